package payer

import (
	"context"
	"errors"
	"fmt"

	"github.com/transferrelay/transferrelay/internal/amount"
)

// share is what one nonce takes of the budget. Only one of its messages can execute, so that is the larger of two sums.
type share struct {
	bought amount.Amount // the prices of the requests that were served, or are under way
	signed amount.Amount // how much more a seller could take than before this Transport signed anything
}

func (s share) size() amount.Amount { return amount.Max(s.bought, s.signed) }

// after returns a share once one of its requests is answered. The payment of one that failed can still be taken,
// even if an earlier run signed it.
func (s share) after(a answer, price amount.Amount) share {
	switch a.outcome {
	case served:
		return s
	case failed:
		return share{s.bought.Minus(price), amount.Max(s.signed, price)}
	}
	return share{s.bought.Minus(price), s.signed}
}

// afford returns [ErrOverLimit] unless a share can become next.
func (t *Transport) afford(s *share, next share) error {
	if more := next.size().Minus(s.size()); more.Above(t.left()) {
		return fmt.Errorf("%w: the payment needs %s, and %s of the budget of %s is left", ErrOverLimit, t.format(more), t.format(t.left()), t.format(t.config.Budget))
	}
	return nil
}

func (t *Transport) resize(s *share, next share) {
	t.spent, *s = t.spent.Minus(s.size()).Plus(next.size()), next
}

func (t *Transport) left() amount.Amount { return t.config.Budget.Minus(t.spent) }

// reclaim gives back to the budget what was signed in vain, and what a final block shows can no longer be taken.
func (t *Transport) reclaim(ctx context.Context) error {
	err := t.reclaimAuthorizations(ctx)
	for _, w := range t.wallets {
		_, failure := w.survey(ctx)
		err = errors.Join(err, failure)
	}
	return err
}
