package relayer

import (
	"cmp"
	"context"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// CheckLimits returns for each request why a budget, a back-off or a pause would refuse it or hold it back, or nil.
// It checks nothing else, and stores nothing. It is for a caller who must know before doing what the payment is for.
func (r *Relayer) CheckLimits(ctx context.Context, requests []Request) ([]error, error) {
	if len(requests) == 0 {
		return nil, nil
	}
	now := r.now()
	candidates := lo.Map(requests, func(request Request, _ int) *candidate { return &candidate{Entry: r.entry(request, now)} })
	if err := r.screenKeyBudgets(ctx, candidates); err != nil {
		return nil, err
	}
	usage, err := r.budgets.Usage(ctx, r.journal, now)
	if err != nil {
		return nil, err
	}
	stall, err := r.stall(ctx, common.Address{})
	if err != nil {
		return nil, err
	}
	paused := lo.Ternary(stall.ReasonCode == relay.ReasonCode(store.ErrPaused), store.ErrPaused, nil)
	return lo.Map(candidates, func(c *candidate, _ int) error {
		_, held := usage.Hold(c.Signed.From, c.Origin)
		return cmp.Or(usage.Refuse(c.Signed.From, c.Origin), c.refusal, held, paused)
	}), nil
}
