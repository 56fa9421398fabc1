package relayer

import (
	"cmp"
	"context"

	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/store"
)

// screenKeyBudgets refuses the messages of customers who have spent their budgets.
func (r *Relayer) screenKeyBudgets(ctx context.Context, candidates []*candidate) error {
	budgets, err := policy.ReadKeyBudgets(ctx, r.journal, lo.UniqMap(candidates, func(c *candidate, _ int) store.Customer { return c.Customer }), r.now())
	if err != nil || len(budgets) == 0 {
		return err
	}
	head, err := r.node.Head(ctx, r.config.Poll)
	if err != nil {
		return err
	}
	for _, c := range candidates {
		c.refusal = cmp.Or(c.refusal, budgets.Refuse(c.Customer, len(c.Signed.Payments), head.BaseFee))
	}
	return nil
}

// checkKeyBudgets postpones the messages that cannot fit in their customers' budgets.
func (w *worker) checkKeyBudgets(ctx context.Context, records []*store.Record) ([]*store.Record, error) {
	budgets, err := policy.ReadKeyBudgets(ctx, w.journal, lo.UniqMap(records, func(r *store.Record, _ int) store.Customer { return r.Customer }), w.now())
	if err != nil || len(budgets) == 0 {
		return records, err
	}
	price, err := w.sender.GasPrice(ctx)
	if err != nil {
		return nil, err
	}
	over := budgets.CannotFit(records, price)
	return lo.Without(records, over...), w.awaitKeyBudget(ctx, over)
}

// shedOverBudget postpones what took a transaction past a customer's budget. It returns [store.ErrStale],
// and has the transaction's other messages planned next. A fresh pick could bring the postponed ones back, for ever.
func (w *worker) shedOverBudget(ctx context.Context, records []*store.Record, over *store.OverBudgetError) error {
	defer w.news.fire()
	excess := policy.Excess(records, over)
	w.replan = seqsOf(lo.Without(records, excess...))
	return cmp.Or(w.awaitKeyBudget(ctx, excess), store.ErrStale)
}

func (w *worker) awaitKeyBudget(ctx context.Context, records []*store.Record) error {
	return w.move(ctx, records, func(record *store.Record) { w.postpone(record, stillLive(store.ErrKeyBudget)) })
}
