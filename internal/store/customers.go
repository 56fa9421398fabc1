package store

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/ethereum/go-ethereum/params"
)

// Customer names someone whom a service sponsors. Each has references, lists and a budget of their own,
// and any number of API keys.
type Customer string

// Operator is the customer who owns the service's own API key, the messages of `submit` and `pay`, and anonymous messages.
const Operator Customer = ""

const operatorName = "operator"

// ParseCustomer is the inverse of [Customer.String].
func ParseCustomer(name string) Customer {
	if name == operatorName {
		return Operator
	}
	return Customer(name)
}

func (c Customer) String() string { return cmp.Or(string(c), operatorName) }

// referenceSeparator is a control character, which neither a name nor a caller's reference can hold.
const referenceSeparator = "\x1f"

// qualify returns a reference as it is stored: prefixed with its customer's name, so that two customers'
// references never collide. The operator's have no prefix.
func (c Customer) qualify(reference string) string {
	if c == Operator || reference == "" {
		return storable(reference)
	}
	return string(c) + referenceSeparator + storable(reference)
}

// unqualify is the inverse of [Customer.qualify].
func (c Customer) unqualify(stored string) string {
	return strings.TrimPrefix(stored, string(c)+referenceSeparator)
}

// condition is the SQL that compares a column with the customer, with %d for the parameter's number. The indexes on
// customers are partial and leave the operator out, so a query must repeat that condition to use them.
func (c Customer) condition(column string) string {
	if c == Operator {
		return column + ` = $%d`
	}
	return column + ` = $%d AND ` + column + ` <> ''`
}

// SetBudget sets the most wei that a customer's gas may cost in a [BudgetPeriod], rounded down to a gwei.
func (db *DB) SetBudget(ctx context.Context, customer Customer, wei *big.Int) error {
	return db.write(ctx, func(s *session) error {
		found, err := value[bool](s, `UPDATE customers SET budget_gwei = $2 WHERE name = $1 RETURNING TRUE AS value`,
			string(customer), wholeGwei(wei))
		if err == nil && !found {
			return fmt.Errorf("no customer with a budget is named %q", customer)
		}
		return err
	})
}

// wholeGwei converts wei to gwei, rounding down.
func wholeGwei(wei *big.Int) int64 {
	if gwei := new(big.Int).Div(wei, big.NewInt(params.GWei)); gwei.IsInt64() {
		return gwei.Int64()
	}
	return math.MaxInt64
}
