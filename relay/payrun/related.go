package payrun

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
)

// overlapPeriod is how long after its end a run still makes a file with no id look like its edit.
const overlapPeriod = 7 * 24 * time.Hour

// recordOf returns nil for a run that the journal does not know.
func (r *Run) recordOf(ctx context.Context, key journal.RunKey) (*journal.Run, error) {
	record, err := r.config.Journal.Run(ctx, key)
	if errors.Is(err, journal.ErrNotFound) {
		return nil, nil
	}
	return record, err
}

// findSuccessors returns the run that pays what this one left owing, that run's own successor, and so
// on. It asks the chain too: messages that merely expired leave no trace, so another machine would
// not know otherwise that this run is over.
func (r *Run) findSuccessors(ctx context.Context) (traces []*trace, _ error) {
	for key := r.key(); ; {
		key.ID += owedSuffix
		record, err := r.recordOf(ctx, key)
		if err != nil {
			return nil, err
		}
		if record == nil {
			spent, err := r.config.Client.Spent(ctx, claimsOf(r.config.Client.Variant(), key, messagesPerLane), nil)
			if err != nil || !slices.Contains(spent, true) {
				return traces, err
			}
		}
		t, err := r.trace(ctx, key, record, maxMessages)
		if err != nil {
			return nil, err
		}
		traces = append(traces, t)
	}
}

// overlapping returns the journal's runs that share a recipient with this one, and are unfinished or
// recent. Those of other payers count, or changing the key would pay everyone again.
func (r *Run) overlapping(ctx context.Context) (traces []*trace, err error) {
	cutoff := r.now - uint64(overlapPeriod/time.Second)
	records, err := r.config.Journal.RecentRuns(ctx, r.config.Token.Address, cutoff)
	if err != nil {
		return nil, err
	}
	for _, record := range records {
		if len(r.sharedWith(record)) == 0 {
			continue
		}
		t, err := r.trace(ctx, record.RunKey, record, messagesFor(len(record.Recipients)))
		if err != nil {
			return nil, err
		}
		// Someone else may have submitted its messages long ago, unknown to the journal.
		if ended := r.ended(t); ended == 0 || ended > cutoff {
			if traces, err = r.appendWithOrigins(ctx, traces, t); err != nil {
				return nil, err
			}
		} else if err := r.config.Journal.UpdateRun(ctx, record.RunKey, func(record *journal.Run, _ bool) error {
			record.Ended = ended
			return nil
		}); err != nil {
			return nil, err
		}
	}
	return traces, nil
}

// appendWithOrigins adds a run after those whose remainder it pays, however old they are: what is
// owed depends on them all.
func (r *Run) appendWithOrigins(ctx context.Context, traces []*trace, t *trace) ([]*trace, error) {
	key := t.RunKey
	var isRemainder bool
	if key.ID, isRemainder = strings.CutSuffix(key.ID, owedSuffix); isRemainder &&
		!slices.ContainsFunc(traces, func(known *trace) bool { return known.RunKey == key }) {
		record, err := r.recordOf(ctx, key)
		if err != nil {
			return nil, err
		}
		origin, err := r.trace(ctx, key, record, maxMessages)
		if err == nil && origin.begun() {
			traces, err = r.appendWithOrigins(ctx, traces, origin)
		}
		if err != nil {
			return nil, err
		}
	}
	if slices.ContainsFunc(traces, func(known *trace) bool { return known.RunKey == t.RunKey }) {
		return traces, nil
	}
	return append(traces, t), nil
}

// sharedWith returns the recipients that this run has in common with one in the journal.
func (r *Run) sharedWith(record *journal.Run) (shared []common.Address) {
	if record == nil {
		return nil
	}
	for _, recipient := range record.Recipients {
		if _, found := slices.BinarySearchFunc(r.payments, recipient, func(p relay.Payment, to common.Address) int { return p.To.Cmp(to) }); found {
			shared = append(shared, recipient)
		}
	}
	return slices.Compact(shared)
}
