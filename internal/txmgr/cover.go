package txmgr

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/transferrelay/transferrelay/internal/cost"
)

// Two things can pass a budget with no higher bid of ours. A rollup's data fee, which no transaction can cap, follows
// L1's fees, and those rise by an eighth at most in each L1 block. A reorg puts back in flight a transaction whose
// reservation may have gone to others. So we look again after each, and give up what no longer fits.

// keepCovered replaces a transaction with a no-op if its budgets have no room for what it can now cost.
func (r *round) keepCovered(ctx context.Context, w *watch) error {
	if r.isNoop(w.tx) {
		return nil
	}
	surcharge, err := r.surcharge(ctx, requestOf(w.tx), false)
	if err != nil || surcharge.Cmp(cmp.Or(w.surcharge, new(big.Int))) <= 0 && !r.reorged() {
		return err
	}
	if err := r.store.Cover(ctx, r.account, w.tx, cost.WorstSurcharge(surcharge)); !errors.Is(err, ErrOverBudget) {
		if err == nil {
			w.surcharge = surcharge
		}
		return err
	}
	p, err := r.currentPrices(ctx)
	if err != nil {
		return err
	}
	noop := r.noopRequest(ctx)
	if bid, ok := feesOf(w.tx).replacement(p.wanted, r.limit(noop.Gas)); ok {
		return r.replace(ctx, w, noop, bid)
	}
	return nil // it bids the fee ceiling, so nothing can replace it
}

// reorged reports whether this step has found a reorg.
func (r *round) reorged() bool {
	return slices.ContainsFunc(r.Events, func(e Event) bool { return e.Kind == Reorged })
}
