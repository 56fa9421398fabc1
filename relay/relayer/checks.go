package relayer

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/internal/store"
)

// check postpones or refuses the ready messages that must not go in the next batch, and returns the rest.
type check func(ctx context.Context, records []*store.Record) (rest []*store.Record, err error)

// checkTimes refuses the messages that the next block cannot execute. Simulation would go by the
// latest block, whose time is behind: by hours on an idle local chain. A cancellation goes at any time.
func (w *worker) checkTimes(ctx context.Context, records []*store.Record) (_ []*store.Record, err error) {
	next := w.node.NextTime()
	why := func(record *store.Record) error { return record.Signed.CheckTime(uint64(next)) }
	untimely := func(record *store.Record) bool { return record.Cancellation == "" && why(record) != nil }
	if !slices.ContainsFunc(records, untimely) {
		return records, nil
	}
	// The clock is only a guess at the chain's time, so ask the node before refusing any.
	if next, err = w.node.PendingTime(ctx); err != nil {
		return nil, err
	}
	refused, rest := lo.FilterReject(records, func(record *store.Record, _ int) bool { return untimely(record) })
	return rest, w.refuse(ctx, refused, why)
}

// checkMissed refuses the orders that a message from before a restore may have paid since they were posted. A transaction
// that the lost journal had sent can reach a block at any time, and can displace ours.
func (w *worker) checkMissed(ctx context.Context, records []*store.Record) ([]*store.Record, error) {
	orders := lo.Filter(records, func(record *store.Record, _ int) bool { return record.Reference != "" })
	if len(orders) == 0 {
		return records, nil
	}
	restore, err := w.journal.Restore(ctx)
	if err != nil || restore.UnreadSince == nil || restore.CatchingUp() {
		return records, err
	}
	view, err := w.client.View(ctx)
	if err != nil {
		return nil, err
	}
	if err := w.evidence.ReadMissed(ctx, *restore.UnreadSince, view); err != nil {
		return nil, err
	}
	paid := map[*store.Record]error{}
	for _, record := range orders {
		if err := w.journal.CheckMissed(ctx, &record.Signed.Message); errors.Is(err, store.ErrMaybePaid) {
			paid[record] = err
		} else if err != nil {
			return nil, err
		}
	}
	refused, rest := lo.FilterReject(records, func(record *store.Record, _ int) bool { return paid[record] != nil })
	return rest, w.refuse(ctx, refused, func(record *store.Record) error { return paid[record] })
}

// checkEvictions holds back the messages that would move a sliding window past the nonce of a message that is still
// waiting.
func (w *worker) checkEvictions(ctx context.Context, records []*store.Record) ([]*store.Record, error) {
	variant := w.client.Variant()
	if variant.Window() == 0 {
		return records, nil
	}
	lanes := lo.Map(records, func(record *store.Record, _ int) string { return w.laneOf(record.Signed) })
	waiting, err := w.journal.LowestWaiting(ctx, lo.Uniq(lanes))
	if err != nil {
		return nil, err
	}
	lowest := lo.KeyBy(waiting, func(record *store.Record) string { return w.laneOf(record.Signed) })
	held, rest := lo.FilterReject(records, func(record *store.Record, _ int) bool {
		victim := lowest[w.laneOf(record.Signed)]
		return victim != nil && lane.Evicts(variant, record.Signed.Nonce, victim.Signed.Nonce)
	})
	return rest, w.refuse(ctx, held, func(record *store.Record) error {
		return fmt.Errorf("%w, %s", errWouldEvict, lowest[w.laneOf(record.Signed)].ID)
	})
}
