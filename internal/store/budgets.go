package store

import (
	"context"
	"math/big"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/reasoncode"
)

// BudgetPeriod is the rolling period over which a budget's charges are added up.
const BudgetPeriod = 24 * time.Hour

// Budget names a limit on the cost of gas. It is a customer's name, or one of the service's own budgets.
type Budget string

// The service's own budgets, which count all of a chain's relays together. No customer's name has a colon.
const (
	Overall       Budget = ":overall"        // all gas
	AnonymousGas  Budget = ":anonymous"      // the gas of anonymous messages
	AnonymousLoss Budget = ":anonymous_loss" // the part of that which executed nothing
)

// What a message is told when a budget has no room for it.
var (
	ErrSpendingCap     = reasoncode.Temporary("spending_cap", "the spending cap for 24 hours has no room for the message")
	ErrAnonymousBudget = reasoncode.Temporary("anonymous_budget", "the gas budget for callers without an API key has no room for the message")
	ErrKeyBudget       = reasoncode.Temporary("key_budget", "the API key's gas budget for 24 hours has no room for the message")
)

// BudgetsOf returns the budgets that a message draws on, the widest first.
func BudgetsOf(origin Origin, customer Customer) []Budget {
	if origin == Anonymous {
		return []Budget{Overall, AnonymousGas, AnonymousLoss}
	}
	return []Budget{Overall, Budget(customer)}
}

// Budgets is [BudgetsOf] for the record's message.
func (r *Record) Budgets() []Budget { return BudgetsOf(r.Origin, r.Customer) }

// Err is the reason of a message that the budget has no room for.
func (b Budget) Err() error {
	switch b {
	case Overall:
		return ErrSpendingCap
	case AnonymousGas, AnonymousLoss:
		return ErrAnonymousBudget
	}
	return ErrKeyBudget
}

func (b Budget) isAnonymous() bool { return b == AnonymousGas || b == AnonymousLoss }

func (b Budget) isService() bool { return strings.HasPrefix(string(b), ":") }

// Limits are the sizes of the service's own budgets, in wei. One that is nil has no limit.
type Limits map[Budget]*big.Int

// Balance is the state of a budget, in wei.
type Balance struct {
	Limit *big.Int // nil if there is none
	Spent *big.Int // in the transactions that are in a block
	Held  *big.Int // Spent, plus what is set aside for transactions that are not final
}

// Balances reads budgets as of a time.
func (j *Journal) Balances(ctx context.Context, limits Limits, now time.Time, budgets ...Budget) (map[Budget]Balance, error) {
	names := mapped(budgets, func(b Budget) string { return string(b) })
	found, err := j.chain.usage(j.db.reader(ctx), now.Add(-BudgetPeriod), names...)
	return lo.Associate(found, func(row usageRow) (Budget, Balance) {
		budget, usage := Budget(row.Customer), row.usage()
		limit := lo.Ternary(budget.isService(), limits[budget], usage.Budget)
		return budget, Balance{Limit: limit, Spent: usage.Spent, Held: usage.Held}
	}), err
}

// Load counts the ready messages of one origin, and their payments.
type Load struct {
	Origin             Origin
	Messages, Payments uint64
}

// ReadyLoad counts the ready messages of each origin. It skips the count, and returns nil, while the number of
// open messages is at most negligible.
func (j *Journal) ReadyLoad(ctx context.Context, negligible int64) ([]Load, error) {
	s := j.db.reader(ctx)
	open, err := value[int64](s, `SELECT open_messages AS value FROM relays WHERE id = $1`, j.id)
	if err != nil || open <= negligible {
		return nil, err
	}
	return list[Load](s, `SELECT origin, CAST(SUM(last_seq - first_seq + 1) AS BIGINT) AS messages,
		CAST(SUM((last_seq - first_seq + 1) * payments) AS BIGINT) AS payments
		FROM progress WHERE relay + 0 = $1 AND state = 'ready' GROUP BY origin`, j.id)
}
