package relayer

import (
	"context"
	"slices"

	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/txmgr"
)

// A key plans one thing at a time, and its transactions are mined in order. So unproven messages get only a part of its
// time while others want it, and anonymous payouts only that, and a part of a block, in any case. Both are divisors.
const unprovenTimeShare, payoutBlockShare = 8, 4

// shipment is what a key sends of one class of messages in one turn.
type shipment struct {
	*worker
	class    policy.Class
	size     planSize
	capacity txmgr.Capacity
	backlog  bool             // more is waiting than was picked
	behind   bool             // an earlier class has moved in this turn
	funds    policy.Allowance // what the budgets have for it
}

// ship sends messages, or decides why not, or leaves them for a later turn. It reports whether any moved on.
func (s *shipment) ship(ctx context.Context, picked []*store.Record) (moved bool, err error) {
	if picked = s.ration(picked); len(picked) == 0 {
		return false, nil
	}
	if start := s.now(); s.class == policy.Unproven && !start.Before(s.unprovenAt) {
		defer func() { s.unprovenAt = start.Add(unprovenTimeShare * s.now().Sub(start)) }()
	}
	records := picked
	for _, check := range []check{s.checkTimes, s.checkFees, s.checkBudgets, s.sendCancellations, s.checkReplaced, s.checkEvictions} {
		if records, err = check(ctx, records); err != nil {
			return false, err
		}
	}
	moved = slices.ContainsFunc(picked, func(record *store.Record) bool { return record.State != store.Ready })
	s.size.transactions = min(s.size.transactions, s.progress.Room)
	if s.size.transactions <= 0 || len(records) == 0 {
		return moved, nil
	}
	sent, err := s.sendBatches(ctx, records)
	return moved || sent, err
}

// ration returns the messages that may go without holding up a class before theirs.
func (s *shipment) ration(records []*store.Record) []*store.Record {
	if s.budgets == nil {
		return records
	}
	rested := s.class != policy.Unproven || !s.now().Before(s.unprovenAt)
	if s.behind && !rested || !s.class.MaySend(s.anonymousInFlight(), s.progress.InFlight+s.progress.Room) {
		return nil
	}
	taken := countPayments(lo.Filter(s.carried(), func(record *store.Record, _ int) bool { return isAnonymousPayout(record) }))
	most := int(s.capacity.BlockGas / payoutBlockShare / cost.NewHolderPaymentGas)
	return s.keep(records, func(record *store.Record) bool {
		if !isAnonymousPayout(record) {
			return true
		}
		first := taken == 0
		taken += len(record.Signed.Payments)
		return rested && (first || taken <= most)
	})
}

func isAnonymousPayout(record *store.Record) bool {
	return record.Origin == store.Anonymous && len(record.Signed.Payments) > 2
}

func (w *worker) anonymousInFlight() int {
	return lo.CountBy(lo.Values(w.inFlight), func(records []*store.Record) bool { return len(records) > 0 && records[0].Origin == store.Anonymous })
}

// keep filters ready messages. A lane must go in nonce order, so once one of its messages is left out, so is the rest of it.
func (w *worker) keep(records []*store.Record, wanted func(*store.Record) bool) []*store.Record {
	broken := map[string]bool{}
	return lo.Filter(records, func(record *store.Record, _ int) bool {
		lane := w.laneOf(record.Signed)
		kept := !broken[lane] && wanted(record)
		broken[lane] = lane != "" && !kept
		return kept
	})
}
