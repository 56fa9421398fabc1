package relayer

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/txmgr"
	"github.com/transferrelay/transferrelay/relay"
)

// CheckLimits returns for each request why a budget, a back-off or a pause would refuse it or hold it back, or nil.
// It checks nothing else, and stores nothing. It is for a caller who must know before doing what the payment is for.
func (r *Relayer) CheckLimits(ctx context.Context, requests []Request) ([]error, error) {
	if len(requests) == 0 {
		return nil, nil
	}
	now := r.now()
	candidates := lo.Map(requests, func(request Request, _ int) *candidate {
		return &candidate{Entry: r.entry(request, now), newSlots: policy.NewSlots(request)}
	})
	usage, err := r.usageToAdmit(ctx, candidates)
	if err != nil {
		return nil, err
	}
	stalled, err := r.CheckSending(ctx)
	if err != nil {
		return nil, err
	}
	paused := lo.Ternary(relay.ReasonCode(stalled) == relay.ReasonCode(store.ErrPaused), stalled, nil)
	return lo.Map(candidates, func(c *candidate, _ int) error {
		_, backedOff := usage.BackedOff(c.Signed.From)
		return cmp.Or(usage.Refuse(&c.Entry, c.newSlots), backedOff, paused)
	}), nil
}

func (r *Relayer) usageToAdmit(ctx context.Context, candidates []*candidate) (*policy.Usage, error) {
	return r.budgets.ToAdmit(ctx, r.now(), lo.Map(candidates, func(c *candidate, _ int) *store.Entry { return &c.Entry }))
}

// screenBudgets refuses the messages that the relayer does not expect to be able to send.
func (r *Relayer) screenBudgets(ctx context.Context, candidates []*candidate) error {
	candidates = undecided(candidates)
	if len(candidates) == 0 {
		return nil
	}
	usage, err := r.usageToAdmit(ctx, candidates)
	if err != nil {
		return err
	}
	for _, c := range candidates {
		c.refusal = usage.Refuse(&c.Entry, c.newSlots)
	}
	return nil
}

// checkFees postpones the anonymous messages whose fees no longer cover their gas.
func (s *classRound) checkFees(ctx context.Context, records []*store.Record) (_ []*store.Record, err error) {
	paying := lo.Filter(records, func(r *store.Record, _ int) bool { return paysFee(r) })
	if s.budgets == nil || s.config.CheckFees == nil || len(paying) == 0 {
		return records, nil
	}
	if s.checkedPrice, err = s.sender.GasPrice(ctx); err != nil {
		return nil, err
	}
	reasons, err := s.config.CheckFees(ctx, messagesOf(paying), s.checkedPrice)
	if err != nil {
		return nil, err
	}
	for i, why := range reasons {
		if why != nil {
			s.postpone(paying[i], warnStillExecutable(why))
		}
	}
	return s.savePostponed(ctx, records)
}

// recheckPrice returns [store.ErrStale] if gas has risen while a transaction was planned, and now costs more than its
// break-even price.
func (s *classRound) recheckPrice(ctx context.Context, breakEven int64) error {
	if breakEven == 0 || s.checkedPrice == nil {
		return nil
	}
	price, err := s.sender.GasPrice(ctx)
	if err == nil && price.Cmp(s.checkedPrice) > 0 && price.Cmp(big.NewInt(breakEven)) > 0 {
		return store.ErrStale
	}
	return err
}

func paysFee(r *store.Record) bool { return r.Origin == store.Anonymous && r.Cancellation == "" }

// breakEvenPrice returns the price of gas, in wei, at which a transaction uses up its messages' fees.
// It is 0 if the transaction is not paid for by fees.
func (w *worker) breakEvenPrice(records []*store.Record, gasUsed uint64, surcharge *big.Int) int64 {
	if w.budgets == nil || w.config.FeeValue == nil || !lo.EveryBy(records, paysFee) {
		return 0
	}
	wei := new(big.Int).Neg(surcharge)
	for _, record := range records {
		value := w.config.FeeValue(record.Signed)
		if value == nil {
			return 0
		}
		wei.Add(wei, value)
	}
	wei.Div(wei, new(big.Int).SetUint64(max(gasUsed, 1)))
	if !wei.IsInt64() {
		return 0
	}
	return max(wei.Int64(), 1)
}

// checkBudgets postpones the messages whose payers are backed off, or that their budgets have no room for.
// It also notes what the rest may spend.
func (s *classRound) checkBudgets(ctx context.Context, records []*store.Record) ([]*store.Record, error) {
	if s.budgets == nil || len(records) == 0 {
		return records, nil
	}
	// The spending cap is left to the journal, whose refusal can stall the key.
	budgets := lo.FlatMap(records, func(r *store.Record, _ int) []store.Budget { return r.Budgets() })
	usage, err := s.budgets.ToSend(ctx, s.now(), lo.Without(budgets, store.Overall))
	if err != nil {
		return nil, err
	}
	s.funds = usage.Allowance(s.class)
	free := lo.Filter(records, func(record *store.Record, _ int) bool {
		pause, why := usage.BackedOff(record.Signed.From)
		if why != nil {
			record.Postpone(s.now(), pause, warnStillExecutable(why))
		}
		return why == nil
	})
	holds := usage.Holds(s.class, free)
	if s.class == policy.Regular && s.anonymousInFlight() > 0 {
		// The next block makes room, and they keep their place for it.
		return s.keep(free, func(record *store.Record) bool { return holds[record] == nil }), nil
	}
	for record, why := range holds {
		s.postpone(record, warnStillExecutable(why))
	}
	return s.savePostponed(ctx, records)
}

// savePostponed saves those of the records that are no longer ready, and returns the rest.
func (w *worker) savePostponed(ctx context.Context, records []*store.Record) ([]*store.Record, error) {
	ready, postponed := lo.FilterReject(records, func(r *store.Record, _ int) bool { return r.State == store.Ready })
	_, err := w.journal.Save(ctx, postponed...)
	return ready, err
}

// postponeExcess handles an error from sending a transaction. If the transaction only cost too much, it postpones the
// messages that do not fit and returns [store.ErrStale], so that the others are planned again. If not even a small
// transaction could be paid for, the whole key is stalled, and it returns err as it does for any other cause.
func (w *worker) postponeExcess(ctx context.Context, records []*store.Record, gas uint64, err error) error {
	var needed, left *big.Int
	var why error
	sharedLimit := true // the limit is one that all messages share
	if over, is := errors.AsType[*store.OverBudgetError](err); is {
		needed, left = over.Needed, over.Left
		why = over.Budget.Err()
		sharedLimit = over.Budget == store.Overall
		records = lo.Filter(records, func(r *store.Record, _ int) bool { return slices.Contains(r.Budgets(), over.Budget) })
	} else if short, is := errors.AsType[*txmgr.ShortfallError](err); is && w.budgets != nil {
		needed, left = short.Needed, short.Left
		why = lo.Ternary(errors.Is(err, txmgr.ErrInsufficientFunds), errOverBalance, errOverFeeCap)
	} else {
		return err
	}
	affordableGas := new(big.Int).Mul(left, new(big.Int).SetUint64(gas))
	if sharedLimit && affordableGas.Div(affordableGas, needed).Uint64() < cost.SmallTxGas {
		return err
	}
	defer w.news.fire()
	err = w.move(ctx, policy.Excess(records, needed, left), func(r *store.Record) { w.postpone(r, warnStillExecutable(why)) })
	return cmp.Or(err, store.ErrStale)
}

// gasAllowance returns the most gas that a message may use, or 0 for the planner's default. withPermit says
// that it is to present a permit which came with another message.
func (w *worker) gasAllowance(record *store.Record, withPermit bool) uint64 {
	if w.config.GasAllowance == nil || record.Origin != store.Anonymous {
		return 0
	}
	m := record.Signed
	if withPermit {
		m = &relay.Signed{Message: m.Message, Proof: m.Proof, Permit: new(relay.Permit)}
	}
	return min(cost.DefaultAllowance(len(m.Payments)), w.config.GasAllowance(m))
}
