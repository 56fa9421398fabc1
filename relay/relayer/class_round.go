package relayer

import (
	"context"
	"math/big"
	"slices"

	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/txmgr"
)

// A key plans one batch at a time, and its transactions are mined in order, so untrusted messages could delay all others.
const (
	// Unproven messages get 1/unprovenTimeShare of a key's time while other classes have work. Unproven payouts
	// never get more.
	unprovenTimeShare = 8
	// The anonymous payouts that a key has in flight may fill 1/payoutBlockShare of a block.
	payoutBlockShare = 4
)

// classRound sends one key's messages of one [policy.Class] in one turn.
type classRound struct {
	*worker
	class    policy.Class
	size     planSize
	capacity txmgr.Capacity
	backlog  bool             // more is waiting than was picked
	behind   bool             // a more trusted class had work in this turn
	funds    policy.Allowance // what the budgets have for it

	checkedPrice *big.Int // the price of gas at which its fees were checked, if they were
}

// sendClass sends messages, or decides why not, or leaves them for a later turn. It reports whether any moved on.
func (s *classRound) sendClass(ctx context.Context, picked []*store.Record) (moved bool, err error) {
	picked = s.withinShare(picked)
	if len(picked) == 0 {
		return false, nil
	}
	if start := s.now(); s.class == policy.Unproven && !start.Before(s.nextUnprovenAt) {
		defer func() { s.nextUnprovenAt = start.Add(unprovenTimeShare * s.now().Sub(start)) }()
	}
	records := picked
	checks := []check{s.checkTimes, s.checkFees, s.checkBudgets, s.sendCancellations, s.checkReplaced, s.checkMissed, s.checkEvictions}
	for _, check := range checks {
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

// withinShare returns the messages that fit their class's share of the key's time, its transactions in flight and the
// block.
func (s *classRound) withinShare(records []*store.Record) []*store.Record {
	if s.budgets == nil {
		return records
	}
	hasTime := s.class != policy.Unproven || !s.now().Before(s.nextUnprovenAt)
	if s.behind && !hasTime || !s.class.MaySend(s.anonymousInFlight(), s.progress.InFlight+s.progress.Room) {
		return nil
	}
	payouts := lo.Filter(s.inFlightMessages(), func(record *store.Record, _ int) bool { return isAnonymousPayout(record) })
	taken := countPayments(payouts)
	most := int(s.capacity.BlockGas / payoutBlockShare / cost.NewHolderPaymentGas)
	return s.keep(records, func(record *store.Record) bool {
		if !isAnonymousPayout(record) {
			return true
		}
		first := taken == 0
		taken += len(record.Signed.Payments)
		return hasTime && (first || taken <= most)
	})
}

func isAnonymousPayout(record *store.Record) bool {
	return record.Origin == store.Anonymous && len(record.Signed.Payments) > 2
}

func (w *worker) anonymousInFlight() int {
	return lo.CountBy(lo.Values(w.inFlight), func(records []*store.Record) bool {
		return len(records) > 0 && records[0].Origin == store.Anonymous
	})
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
