package policy

import (
	"context"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/params"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/internal/store"
)

// KeyBudgets is how much of their budgets some customers have used.
//
// The journal makes a budget a bound: it sets a transaction's worst cost aside before that is sent, and refuses
// one that does not fit. The rules here choose which messages wait, and spare the node from simulating those
// that cannot fit.
type KeyBudgets map[store.Customer]store.CustomerUsage

// ReadKeyBudgets reads the budgets of customers. The operator has none, and costs no query.
func ReadKeyBudgets(ctx context.Context, j *store.Journal, customers []store.Customer, now time.Time) (KeyBudgets, error) {
	usage, err := j.Chain().Usage(ctx, now.Add(-store.BudgetPeriod), lo.Without(customers, store.Operator)...)
	usage = lo.Filter(usage, func(u store.CustomerUsage, _ int) bool { return u.Budget != nil })
	return lo.KeyBy(usage, func(u store.CustomerUsage) store.Customer { return u.Customer }), err
}

// Refuse returns [store.ErrKeyBudget] for a message that what is spent leaves no room for. What is only set
// aside does not count, since much of it soon comes back. The gas price may be nil.
func (b KeyBudgets) Refuse(customer store.Customer, payments int, gasPrice *big.Int) error {
	usage, limited := b[customer]
	if !limited {
		return nil
	}
	least := gasCost(params.TxGas+uint64(payments)*cost.LeastPaymentGas, gasPrice)
	if least.Add(least, usage.Spent).Cmp(usage.Budget) >= 0 {
		return store.ErrKeyBudget
	}
	return nil
}

// CannotFit returns the messages that would pass their budgets even at the least gas that a payment can take.
func (b KeyBudgets) CannotFit(records []*store.Record, gasPrice *big.Int) []*store.Record {
	gas := map[store.Customer]uint64{}
	return lo.Filter(records, func(r *store.Record, _ int) bool {
		usage, limited := b[r.Customer]
		if !limited || r.Origin != store.Sponsored {
			return false
		}
		with := gas[r.Customer] + uint64(len(r.Signed.Payments))*cost.LeastPaymentGas
		if least := gasCost(with, gasPrice); least.Add(least, usage.Held).Cmp(usage.Budget) >= 0 {
			return true
		}
		gas[r.Customer] = with
		return false
	})
}

// Excess returns the messages to take out of a transaction that the journal has refused, so that the rest are
// likely to fit. It is at least one message. Each that does not fit is passed over, so that one large payout
// keeps no small payment waiting.
func Excess(records []*store.Record, over *store.OverBudgetError) []*store.Record {
	own := lo.Filter(records, func(r *store.Record, _ int) bool { return r.Customer == over.Customer && r.Origin == store.Sponsored })
	payments := func(r *store.Record) int64 { return int64(len(r.Signed.Payments)) }
	room := lo.SumBy(own, payments) * over.Left / over.Needed
	return lo.Filter(own, func(r *store.Record, _ int) bool {
		if payments(r) > room {
			return true
		}
		room -= payments(r)
		return false
	})
}

func gasCost(gas uint64, price *big.Int) *big.Int {
	if price == nil {
		return new(big.Int)
	}
	return new(big.Int).Mul(new(big.Int).SetUint64(gas), price)
}
