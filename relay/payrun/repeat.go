package payrun

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/transferrelay/transferrelay/relay"
)

// RepeatPeriod is how long after their payment the same rows under another id are taken for a
// mistake. It covers a weekend, and is shorter than any payroll's cycle.
const RepeatPeriod = 3 * 24 * time.Hour

var defaultIDPattern = regexp.MustCompile(`^rows-[0-9a-f]{32}$`)

// isRecent reports whether a time is within the last [RepeatPeriod], by the chain's clock.
func (r *Run) isRecent(unix uint64) bool { return unix+uint64(RepeatPeriod/time.Second) > r.now }

// findTwins returns runs of the same rows under other ids: all that could make this one a repeat,
// and the one that paid them last.
func (r *Run) findTwins(ctx context.Context) (twins []*trace, _ error) {
	// Release 0.1.0 named a run after its rows unless it was given an id.
	keys, err := r.findID(ctx, r.defaultID())
	if err != nil {
		return nil, err
	}
	haveOld := false
	for _, record := range r.records {
		old := record.Ended != 0 && !r.isRecent(record.Ended)
		if record.Digest == r.digest && record.ID != r.defaultID() && (!old || !haveOld) {
			keys, haveOld = append(keys, record.RunKey), haveOld || old
		}
	}
	for _, key := range keys {
		if firstID(key.ID) == firstID(r.ID()) {
			continue // a remainder may happen to have the rows of the run that it follows
		}
		t, err := r.trace(ctx, key, r.messages())
		if err != nil {
			return nil, err
		}
		twins = append(twins, t)
	}
	found, err := r.searchForTwin(ctx, twins)
	if err != nil {
		return nil, err
	}
	if found != nil {
		twins = append(twins, found)
	}
	edited, err := r.findEditedTwins(ctx)
	return append(twins, edited...), err
}

// findEditedTwins returns the journal's recent payouts that were edited into these rows, and so paid
// them as a run and its remainders. Each is one trace under its first id.
func (r *Run) findEditedTwins(ctx context.Context) (twins []*trace, _ error) {
	for _, record := range r.records {
		first := firstID(record.ID)
		if first == record.ID || first == firstID(r.ID()) || record.Digest == r.digest || !r.isRecent(cmp.Or(record.Ended, record.ValidBefore)) {
			continue
		}
		whole := &trace{RunKey: record.RunKey, record: &record}
		whole.ID = first
		for key := whole.RunKey; key != record.RunKey; key.ID += owedSuffix {
			origin, err := r.trace(ctx, key, maxMessages)
			if err != nil {
				return nil, err
			}
			whole.add(origin)
		}
		if newLayout(subtract(r.rows, whole.payments()).Rows).digest != record.Digest {
			continue
		}
		remainder, err := r.trace(ctx, record.RunKey, messagesFor(record.Rows))
		if err != nil {
			return nil, err
		}
		whole.add(remainder)
		twins = append(twins, whole)
	}
	return twins, nil
}

// findRepeat judges the run by its twins.
func (r *Run) findRepeat() *Conflict {
	repeated := slices.IndexFunc(r.twins, r.repeats)
	if repeated < 0 || r.config.Again || r.own.record != nil && r.own.record.Again {
		return nil
	}
	return r.conflictWith(r.twins[repeated], ErrRepeat)
}

// missingID returns the conflict of a run with no id. It names the run that the payer may mean: one
// of the same rows, or else a recent one that release 0.1.0 named for them, of which this file may
// be an edit.
func (r *Run) missingID(ctx context.Context) (*Conflict, error) {
	if len(r.twins) > 0 {
		twin := r.twins[max(0, slices.IndexFunc(r.twins, r.repeats))]
		return r.conflictWith(twin, fmt.Errorf("%w, and these rows have had one", ErrNoID)), nil
	}
	for _, record := range r.records {
		if defaultIDPattern.MatchString(record.ID) && !record.Replaced && (record.Ended == 0 || r.isRecent(record.Ended)) {
			t, err := r.trace(ctx, record.RunKey, messagesFor(record.Rows))
			if err != nil {
				return nil, err
			}
			return r.conflictWith(t, fmt.Errorf("%w, and an earlier one of other rows was given none", ErrNoID)), nil
		}
	}
	return &Conflict{reason: ErrNoID}, nil
}

// repeats reports whether paying this run would look like paying a twin a second time.
func (r *Run) repeats(twin *trace) bool {
	if r.own.record != nil && twin.record != nil && twin.record.Again {
		return false // the payer has said that both are meant
	}
	if twin.live(r.view.Head.Time) {
		return true
	}
	last := twin.last(relay.ByMessage)
	switch {
	case last == nil && !twin.has(relay.Untraced):
		return false
	case twin.ID == r.defaultID() && len(twin.open()) > 0 && (twin.record == nil || !twin.record.Replaced):
		return true // its payer never chose an id, so any that they give now is a try at resuming it
	case !twin.has(relay.Untraced) && !r.times[last.BlockNumber].IsZero():
		return r.isRecent(uint64(r.times[last.BlockNumber].Unix()))
	case twin.record != nil && twin.record.Ended != 0:
		return r.isRecent(twin.record.Ended)
	case twin.record != nil && twin.record.ValidBefore != 0:
		return r.isRecent(twin.record.ValidBefore)
	}
	return true // nothing shows that it was long ago
}
