// Package policy decides who is served and at what price: fees, quotas, budgets and back-offs.
package policy

import (
	"context"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
)

// BudgetPeriod is the rolling period over which spending is added up, and after which a payer's
// failures are forgotten.
const BudgetPeriod = 24 * time.Hour

// budgetRetry is how long anonymous messages wait before their budget is looked at again.
const budgetRetry = time.Minute

// AnonymousPatience is how long an anonymous message that is valid, and cannot execute, keeps its
// place in the queue. A sponsored one keeps it until it expires.
const AnonymousPatience = 10 * time.Minute

// Why a message is not sent for now.
var (
	ErrBackedOff  = reasoncode.New("backed_off", "this payer's messages failed on chain after passing simulation")
	ErrLossBudget = reasoncode.New("anonymous_budget", "the budget for gas lost to anonymous callers is used up")
)

// Budgets are a service's defences against wasted gas.
type Budgets struct {
	// In wei for any [BudgetPeriod]; nil means no limit.
	SpendingCap      *big.Int // for all gas
	AnonymousLossCap *big.Int // for gas spent on anonymous messages without executing them

	// GasAllowance, if set, may lower the gas that an anonymous message can use. Zero lowers nothing.
	GasAllowance func(*relay.Signed) uint64
}

// Spending returns the limit that each new transaction is checked against.
func (b *Budgets) Spending(now time.Time) store.Budget {
	return store.Budget{Cap: b.SpendingCap, Since: now.Add(-BudgetPeriod)}
}

// WaitedTooLong reports whether an anonymous message is past [AnonymousPatience]. Otherwise one balance, passed
// from address to address, could fill the queue with messages that neither pay nor expire.
func WaitedTooLong(record *store.Record, now time.Time) bool {
	since := now.Add(-AnonymousPatience)
	return record.Origin == store.Anonymous && !record.Admitted.After(since) && unixtime.Seconds(record.Signed.ValidAfter) <= since.Unix()
}

// MaxGas returns the most gas that a message may use, or 0 for the planner's default. withPermit says
// that it is to present a permit which came with another message.
func (b *Budgets) MaxGas(record *store.Record, withPermit bool) uint64 {
	if b.GasAllowance == nil || record.Origin != store.Anonymous {
		return 0
	}
	m := record.Signed
	if withPermit {
		m = &relay.Signed{Message: m.Message, Proof: m.Proof, Permit: new(relay.Permit)}
	}
	return min(cost.DefaultAllowance(len(m.Payments)), b.GasAllowance(m))
}

// Usage is how much of the budgets is used at one moment, and who is backed off.
type Usage struct {
	*Budgets
	now      time.Time
	backoffs map[common.Address]time.Time
	spending store.Spending
}

// Usage reads the journal.
func (b *Budgets) Usage(ctx context.Context, j *store.Journal, now time.Time) (u *Usage, err error) {
	u = &Usage{Budgets: b, now: now}
	if u.backoffs, err = j.Backoffs(ctx, now); err == nil && (b.SpendingCap != nil || b.AnonymousLossCap != nil) {
		u.spending, err = j.Spending(ctx, now.Add(-BudgetPeriod))
	}
	return u, err
}

// Hold says why a message must not be sent now, and for how long.
func (u *Usage) Hold(payer common.Address, origin store.Origin) (pause time.Duration, why error) {
	if until, backedOff := u.backoffs[payer]; backedOff {
		return until.Sub(u.now), fmt.Errorf("%w, so none is sent before %s", ErrBackedOff, until.UTC().Format(time.RFC3339))
	}
	if origin == store.Anonymous && u.AnonymousLossCap != nil && u.spending.Lost.Cmp(u.AnonymousLossCap) >= 0 {
		return budgetRetry, ErrLossBudget
	}
	return 0, nil
}

// Refuse says why a message is not even queued. A sponsored one may wait out its payer's back-off.
func (u *Usage) Refuse(payer common.Address, origin store.Origin) error {
	if u.SpendingCap != nil && u.spending.Total.Cmp(u.SpendingCap) >= 0 {
		return store.ErrSpendingCap
	}
	if origin == store.Sponsored {
		return nil
	}
	_, why := u.Hold(payer, origin)
	return why
}

// OverBudget returns the anonymous messages that must wait, so that those in flight stay within one
// key's share of what is left of their budget even if they all fail. A loss is known only once it is
// in a block, and by then many more could be on their way.
func (u *Usage) OverBudget(inFlight, records []*store.Record, gasPrice *big.Int, keys int) (over []*store.Record) {
	if u.AnonymousLossCap == nil {
		return nil
	}
	left := new(big.Int).Sub(u.AnonymousLossCap, u.spending.Lost)
	left.Div(left, big.NewInt(int64(keys)))
	atRisk := lo.SumBy(inFlight, u.gasAtRisk)
	for _, record := range records {
		// The one that crosses the line still goes, so that none is too large ever to be sent.
		if record.Origin == store.Anonymous && new(big.Int).Mul(gasPrice, new(big.Int).SetUint64(atRisk)).Cmp(left) > 0 {
			over = append(over, record)
		} else {
			atRisk += u.gasAtRisk(record)
		}
	}
	return over
}

// gasAtRisk is about the most gas that sending a message can take from the anonymous budget.
func (b *Budgets) gasAtRisk(record *store.Record) uint64 {
	switch {
	case record.Origin != store.Anonymous:
		return 0
	case record.Cancellation != "" && record.Signed.Proof != relay.ByKey:
		return cost.MaxCancellationGas
	}
	return max(uint64(len(record.Signed.Payments))*cost.NewHolderPaymentGas, b.MaxGas(record, false))
}
