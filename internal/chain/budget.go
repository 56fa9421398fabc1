package chain

import (
	"context"
	"errors"
	"math"

	"github.com/transferrelay/transferrelay/internal/waiting"
)

// Budget bounds a search of history, whatever the chain's length. It is renewed each time that the
// search finds something it was asked for.
type Budget struct {
	Queries      int    // of logs, old state and blocks
	Transactions int    // read for the messages in them
	Depth        uint64 // how many blocks back from the head it may look, or 0 for all
}

// DefaultBudget holds unless the caller chooses another with [WithBudget].
var DefaultBudget = Budget{Queries: 250, Transactions: 2000}

// ErrBudget ends a search that has used up its budget.
var ErrBudget = errors.New("the search has used up its budget")

type budgetKey struct{}

// WithBudget returns a context under which each search has this budget.
func WithBudget(ctx context.Context, budget Budget) context.Context {
	return context.WithValue(ctx, budgetKey{}, budget)
}

// Meter counts one search's requests against its budget, and shows its progress.
type Meter struct {
	Budget
	queries, transactions int
	progress              func(format string, args ...any)
}

// NewMeter returns a meter with the context's budget.
func NewMeter(ctx context.Context) *Meter {
	budget, chosen := ctx.Value(budgetKey{}).(Budget)
	if !chosen {
		budget = DefaultBudget
	}
	return &Meter{Budget: budget, progress: waiting.Progress(ctx)}
}

// Unmetered returns a meter for a search that must be complete, and whose range is bounded otherwise.
func Unmetered(ctx context.Context) *Meter {
	return &Meter{Budget: Budget{Queries: math.MaxInt, Transactions: math.MaxInt}, progress: waiting.Progress(ctx)}
}

// Oldest returns the first block that the search may look at.
func (m *Meter) Oldest(head uint64) uint64 {
	if m.Depth == 0 {
		return 0
	}
	return head - min(head, m.Depth-1)
}

// Query counts a query about a block, or returns [ErrBudget].
func (m *Meter) Query(block uint64) error {
	if m.queries >= m.Queries {
		return ErrBudget
	}
	m.queries++
	if m.Queries == math.MaxInt {
		m.progress("for a search of old blocks, now at block %d", block)
	} else {
		m.progress("for a search of old blocks, now at block %d: query %d of at most %d", block, m.queries, m.Queries)
	}
	return nil
}

// Transaction counts the reading of a transaction, and reports whether the budget allows it.
func (m *Meter) Transaction() bool {
	if m.transactions >= m.Transactions {
		return false
	}
	m.transactions++
	m.progress("for a search of old transactions, of which %d are read", m.transactions)
	return true
}

// AllowTransactions renews the budget for transactions alone, for a search that has found the right block.
func (m *Meter) AllowTransactions() { m.transactions = 0 }

// Renew starts the count afresh.
func (m *Meter) Renew() { m.queries, m.transactions = 0, 0 }
