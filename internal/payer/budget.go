package payer

import (
	"context"
	"errors"
	"fmt"

	"github.com/transferrelay/transferrelay/internal/amount"
)

// budgetShare is how much of the budget one nonce uses. Only one of its messages can execute, so that is the larger of
// two sums.
type budgetShare struct {
	bought amount.Amount // the prices of the requests that were served, or are under way
	signed amount.Amount // how much more a seller could take than before this Transport signed anything
}

func (s budgetShare) size() amount.Amount { return amount.Max(s.bought, s.signed) }

// after returns the share once one of its requests is answered. The payment of a request that failed can still be taken,
// so it counts as signed even if an earlier run signed it.
func (s budgetShare) after(a answer, price amount.Amount) budgetShare {
	if a.outcome == served {
		return s
	}
	s.bought = s.bought.Minus(price)
	if a.outcome == failed {
		s.signed = amount.Max(s.signed, price)
	}
	return s
}

// checkBudget returns [ErrOverLimit] unless the budget lets a share grow to next.
func (t *Transport) checkBudget(s *budgetShare, next budgetShare) error {
	if more := next.size().Minus(s.size()); more.Above(t.budgetLeft()) {
		return fmt.Errorf("%w: the payment needs %s, and %s of the budget of %s is left", ErrOverLimit, t.format(more), t.format(t.budgetLeft()), t.format(t.config.Budget))
	}
	return nil
}

// setShare replaces a share, and updates what is spent.
func (t *Transport) setShare(s *budgetShare, next budgetShare) {
	t.spent = t.spent.Minus(s.size()).Plus(next.size())
	*s = next
}

func (t *Transport) budgetLeft() amount.Amount { return t.config.Budget.Minus(t.spent) }

// reclaim returns to the budget the payments that a final block shows can no longer be taken.
func (t *Transport) reclaim(ctx context.Context) error {
	err := t.reclaimAuthorizations(ctx)
	for _, w := range t.wallets {
		_, failure := w.takeSnapshot(ctx)
		err = errors.Join(err, failure)
	}
	return err
}
