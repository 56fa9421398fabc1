package payout

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// defaultIDPattern matches the id of an unnamed run: one that release 0.1.0 named after its rows. Its
// payer never chose an id, and so cannot be expected to keep it for an edited file.
var defaultIDPattern = regexp.MustCompile(`^rows-[0-9a-f]{32}$`)

// missingID returns the conflict of a run with no id. It names the run that the payer may mean: one
// of the same rows, or else a recent unnamed one, of which this file may be an edit.
func (r *Run) missingID(ctx context.Context) (*Conflict, error) {
	if len(r.duplicates) > 0 {
		duplicate := r.duplicates[max(0, slices.IndexFunc(r.duplicates, r.repeats))]
		return r.conflictWith(duplicate, fmt.Errorf("%w, and these rows have had one", ErrNoID)), nil
	}
	for _, record := range r.records {
		if defaultIDPattern.MatchString(record.ID) && !record.Replaced && (record.Ended == 0 || r.isRecent(record.Ended)) {
			h, err := r.readHistory(ctx, record.RunKey, messagesFor(record.Rows))
			if err != nil {
				return nil, err
			}
			return r.conflictWith(h, fmt.Errorf("%w, and an earlier one of other rows was given none", ErrNoID)), nil
		}
	}
	return &Conflict{reason: ErrNoID}, nil
}

// findUnfinished returns a conflict if this run is new, and the journal has an unnamed payout that is
// unfinished. Nothing shows whether this file is an edit of that one.
func (r *Run) findUnfinished(ctx context.Context) (*Conflict, error) {
	if r.own.record != nil || r.config.Again {
		return nil, nil
	}
	for _, record := range r.records {
		first := firstID(record.ID)
		hasRemainder := slices.ContainsFunc(r.records, func(other store.Run) bool { return other.ID == record.ID+OwedSuffix })
		if !defaultIDPattern.MatchString(first) || first == firstID(r.ID()) || hasRemainder || record.Ended != 0 && !r.isRecent(record.Ended) {
			continue
		}
		h, err := r.readHistory(ctx, record.RunKey, messagesFor(record.Rows))
		if err != nil {
			return nil, err
		}
		if r.isUnfinished(h) {
			conflict := r.conflictWith(h, ErrUnfinished)
			conflict.With.ID = first // an edit goes under the first id, also if a remainder has begun
			return conflict, nil
		}
	}
	return nil, nil
}

// isUnfinished reports whether the last run of a payout can still pay, or leaves the payout half paid.
// One that was cancelled counts for [repeatPeriod], in which its remainder is expected.
func (r *Run) isUnfinished(h *history) bool {
	switch {
	case h.live(r.view.Head.Time):
		return true
	case !h.hasPaid() && h.ID == firstID(h.ID):
		return false
	}
	return len(h.open()) > 0 || h.has(relay.ByCancellation) && r.isRecent(r.ended(h))
}
