package payout

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/relay"
)

// repeatPeriod is how long after their payment the same rows under another id are taken for a
// mistake. It covers a weekend, and is shorter than any payroll's cycle.
const repeatPeriod = 3 * 24 * time.Hour

// isRecent reports whether a time is within the last [repeatPeriod], by the chain's clock.
func (r *Run) isRecent(unix uint64) bool { return unix+uint64(repeatPeriod/time.Second) > r.now }

// findDuplicates returns runs of the same rows under other ids: all that could make this one a repeat,
// and the one that paid them last.
func (r *Run) findDuplicates(ctx context.Context) (duplicates []*history, _ error) {
	// Release 0.1.0 named a run after its rows unless it was given an id.
	keys, err := r.findID(ctx, r.defaultID())
	if err != nil {
		return nil, err
	}
	haveOld := false // of the runs that ended before repeatPeriod, only one is wanted
	for _, record := range r.records {
		old := record.Ended != 0 && !r.isRecent(record.Ended)
		if record.Digest == r.digest && record.ID != r.defaultID() && (!old || !haveOld) {
			keys = append(keys, record.RunKey)
			haveOld = haveOld || old
		}
	}
	for _, key := range keys {
		if firstID(key.ID) == firstID(r.ID()) {
			continue // a remainder may happen to have the rows of the run that it follows
		}
		h, err := r.readHistory(ctx, key, r.messages())
		if err != nil {
			return nil, err
		}
		duplicates = append(duplicates, h)
	}
	found, err := r.searchForDuplicate(ctx, duplicates)
	if err != nil {
		return nil, err
	}
	if found != nil {
		duplicates = append(duplicates, found)
	}
	edited, err := r.findEditedDuplicates(ctx)
	return append(duplicates, edited...), err
}

// findEditedDuplicates returns the journal's recent payouts that paid these rows in parts: a run of an earlier
// version of the file, and then its remainders. The parts of each payout are merged into one history under its first
// id.
func (r *Run) findEditedDuplicates(ctx context.Context) (duplicates []*history, _ error) {
	for _, record := range r.records {
		first := firstID(record.ID)
		if first == record.ID || first == firstID(r.ID()) || record.Digest == r.digest || !r.isRecent(cmp.Or(record.Ended, record.Expiry())) {
			continue
		}
		whole := &history{RunKey: record.RunKey, record: &record, merged: true}
		whole.ID = first
		for key := whole.RunKey; key != record.RunKey; key.ID += OwedSuffix {
			origin, err := r.readHistory(ctx, key, maxMessages)
			if err != nil {
				return nil, err
			}
			whole.add(origin)
		}
		paid := whole.payments()
		stillOwed := newLayout(subtract(r.rows, paid).Rows)
		if stillOwed.digest != record.Digest || !r.couldBeEditOf(paid) {
			continue
		}
		remainder, err := r.readHistory(ctx, record.RunKey, messagesFor(record.Rows))
		if err != nil {
			return nil, err
		}
		whole.add(remainder)
		duplicates = append(duplicates, whole)
	}
	return duplicates, nil
}

// couldBeEditOf reports whether the file may be an edit of the file that made the given payments. It is taken for a
// different file if it keeps none of those payments, drops a recipient, and also gives another recipient more rows
// than before.
func (r *Run) couldBeEditOf(paid []relay.Payment) bool {
	recipient := func(p relay.Payment) common.Address { return p.To }
	rowsNow := lo.CountValuesBy(r.payments, recipient)
	var drops, splits bool
	for to, rowsThen := range lo.CountValuesBy(paid, recipient) {
		drops = drops || rowsNow[to] == 0
		splits = splits || rowsNow[to] > rowsThen
	}
	return !drops || !splits || len(lo.Intersect(paid, r.payments)) > 0
}

// findRepeat returns a conflict if this run would repeat a run of the same rows under another id.
func (r *Run) findRepeat() *Conflict {
	repeated := slices.IndexFunc(r.duplicates, r.repeats)
	if repeated < 0 || r.confirmedAgain() {
		return nil
	}
	duplicate := r.duplicates[repeated]
	if duplicate.merged {
		return r.conflictWith(duplicate, fmt.Errorf("%w, if they are an edit of that payout, which covers each recipient's amount", ErrRepeat))
	}
	return r.conflictWith(duplicate, ErrRepeat)
}

// confirmedAgain reports whether the payer has said, now or when the run began, that its rows are to be paid again.
func (r *Run) confirmedAgain() bool {
	return r.config.Again || r.own.record != nil && r.own.record.Again
}

// repeats reports whether paying this run would look like paying a duplicate a second time.
func (r *Run) repeats(duplicate *history) bool {
	if r.own.record != nil && duplicate.record != nil && duplicate.record.Again {
		return false // the payer has confirmed both runs with Again
	}
	if duplicate.live(r.view.Head.Time) {
		return true
	}
	last := duplicate.last(relay.ByMessage)
	switch {
	case !duplicate.hasPaid():
		return false
	case duplicate.ID == r.defaultID() && len(duplicate.open()) > 0 && (duplicate.record == nil || !duplicate.record.Replaced):
		return true // it never had a chosen id, so a new id is most likely an attempt to resume it
	case !duplicate.has(relay.Untraced) && !r.times[last.BlockNumber].IsZero():
		return r.isRecent(uint64(r.times[last.BlockNumber].Unix()))
	case duplicate.record != nil && duplicate.record.Ended != 0:
		return r.isRecent(duplicate.record.Ended)
	case duplicate.record != nil && duplicate.record.Expiry() != 0:
		return r.isRecent(duplicate.record.Expiry())
	}
	return true // nothing shows that it was long ago
}
