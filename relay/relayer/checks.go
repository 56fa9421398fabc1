package relayer

import (
	"context"
	"fmt"
	"slices"

	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/internal/store"
)

// check deals with the ready messages that must not go in the next batch, and returns the rest.
type check func(ctx context.Context, records []*store.Record) (rest []*store.Record, err error)

// withinBudget moves the anonymous messages that the budget has no room for to the back of the queue.
func (w *worker) withinBudget(ctx context.Context, records []*store.Record) ([]*store.Record, error) {
	if w.budgets == nil || !slices.ContainsFunc(records, func(record *store.Record) bool { return record.Origin == store.Anonymous }) {
		return records, nil
	}
	usage, err := w.budgets.Usage(ctx, w.journal, w.now())
	if err != nil {
		return nil, err
	}
	price, err := w.sender.GasPrice(ctx)
	if err != nil {
		return nil, err
	}
	// Those that are held anyway get their reason from checkBackoffs.
	free := filter(records, func(record *store.Record) bool {
		_, why := usage.Hold(record.Signed.From, record.Origin)
		return why == nil
	})
	over := usage.OverBudget(w.carried(), free, price, len(w.config.Keys))
	return without(records, over), w.move(ctx, over, func(record *store.Record) { record.RetryLast(w.now()) })
}

// checkBackoffs postpones the messages whose payer is backed off, or whose budget is used up.
func (w *worker) checkBackoffs(ctx context.Context, records []*store.Record) ([]*store.Record, error) {
	if w.budgets == nil {
		return records, nil
	}
	usage, err := w.budgets.Usage(ctx, w.journal, w.now())
	if err != nil {
		return nil, err
	}
	held, rest := split(records, func(record *store.Record) bool {
		pause, why := usage.Hold(record.Signed.From, record.Origin)
		if why != nil {
			record.Postpone(w.now(), pause, stillLive(why))
		}
		return why != nil
	})
	_, err = w.journal.Save(ctx, held...)
	return rest, err
}

// checkTimes refuses the messages that the next block cannot execute. Simulation would go by the
// latest block, whose time is behind: by hours on an idle local chain.
func (w *worker) checkTimes(ctx context.Context, records []*store.Record) (_ []*store.Record, err error) {
	next := w.node.NextTime()
	why := func(record *store.Record) error { return record.Signed.CheckTime(uint64(next)) }
	untimely := func(record *store.Record) bool { return why(record) != nil }
	if !slices.ContainsFunc(records, untimely) {
		return records, nil
	}
	// The clock is only a guess at the chain's time, so the node has the last word.
	if next, err = w.node.PendingTime(ctx); err != nil {
		return nil, err
	}
	refused, rest := split(records, untimely)
	return rest, w.refuse(ctx, refused, why)
}

// checkEvictions holds back the messages that would take a sliding window past one that is waiting.
func (w *worker) checkEvictions(ctx context.Context, records []*store.Record) ([]*store.Record, error) {
	variant := w.client.Variant()
	if variant.Window() == 0 {
		return records, nil
	}
	lanes := mapped(records, func(record *store.Record) string { return w.laneOf(record.Signed) })
	waiting, err := w.journal.LowestWaiting(ctx, slices.Compact(slices.Sorted(slices.Values(lanes))))
	if err != nil {
		return nil, err
	}
	lowest := map[string]*store.Record{}
	for _, record := range waiting {
		lowest[w.laneOf(record.Signed)] = record
	}
	held, rest := split(records, func(record *store.Record) bool {
		victim := lowest[w.laneOf(record.Signed)]
		return victim != nil && lane.Evicts(variant, record.Signed.Nonce, victim.Signed.Nonce)
	})
	return rest, w.refuse(ctx, held, func(record *store.Record) error {
		return fmt.Errorf("%w, %s", errWouldEvict, lowest[w.laneOf(record.Signed)].ID)
	})
}
