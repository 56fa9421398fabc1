package txmgr

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/transferrelay/transferrelay/internal/cost"
)

// recheckBudgets replaces a transaction with a no-op if its budgets no longer cover what it may cost.
//
// That can happen without a fee bump, in two ways. A rollup's data fee, which a transaction cannot cap, may have
// risen with L1's fees. Or a reorg has put the transaction back in flight after its reservation was released.
func (r *round) recheckBudgets(ctx context.Context, w *watch) error {
	if r.isNoop(w.tx) {
		return nil
	}
	surcharge, err := r.surcharge(ctx, requestOf(w.tx), false)
	if err != nil || surcharge.Cmp(cmp.Or(w.surcharge, new(big.Int))) <= 0 && !r.reorged() {
		return err
	}
	err = r.store.Cover(ctx, r.account, w.tx, cost.WorstSurcharge(surcharge))
	if err == nil {
		w.surcharge = surcharge
	}
	if !errors.Is(err, ErrOverBudget) {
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
