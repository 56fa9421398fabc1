package relayer

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
)

// admitTimeout bounds the work on one group of candidates.
const admitTimeout = 30 * time.Second

// screenLimits sets the conditions that the journal is left to check.
func (r *Relayer) screenLimits(_ context.Context, candidates []*candidate) error {
	for _, c := range candidates {
		if c.MaxQueued, c.Lease = r.config.MaxQueued, store.LeasedNonce; c.Origin == store.Sponsored {
			c.Lease = store.UnusedNonce
		}
	}
	return nil
}

// screenClaims checks nonces and times.
func (r *Relayer) screenClaims(ctx context.Context, candidates []*candidate) error {
	if candidates = undecided(candidates); len(candidates) == 0 {
		return nil
	}
	head, err := r.node.Head(ctx, r.config.Poll)
	if err != nil {
		return err
	}
	spent, err := r.kind.spent(ctx, signedOf(candidates))
	if err != nil {
		return err
	}
	next := r.node.NextTime()
	for i, c := range candidates {
		// The margin is for a reorg, and for nodes that lag each other.
		c.OpenAt = max(head.Number, chain.FinalDepth) - chain.FinalDepth
		issuer, ours := r.canSubmit(c.Signed)
		switch untimely := c.Signed.CheckTime(head.Time + 1); {
		case spent[i]:
			c.refusal, c.OpenAt = relay.ErrNonceSpent, 0
		case errors.Is(untimely, relay.ErrExpired):
			c.refusal = untimely
		case !ours:
			c.refusal = notIssuer(issuer)
		case unixtime.Seconds(c.Signed.ValidAfter) >= next:
			c.NotYet = untimely
		}
	}
	return nil
}

// screenFunds checks balances and allowances. It takes a message's own permit at its word, since
// simulation finds out at no cost if the token does not.
func (r *Relayer) screenFunds(ctx context.Context, candidates []*candidate) error {
	for _, users := range lo.GroupBy(lo.Reject(undecided(candidates), isAuthorization), func(c *candidate) common.Address { return c.Signed.Token }) {
		holdings := lo.UniqMap(users, func(c *candidate, _ int) store.Holding { return store.HoldingOf(&c.Signed.Message) })
		funds, err := policy.ReadFunds(ctx, r.client, r.journal, holdings, r.node.NextTime())
		if err != nil && !errors.Is(err, relay.ErrNotToken) {
			return err
		}
		for _, c := range users {
			if c.refusal = err; err != nil {
				continue
			}
			held := funds[store.HoldingOf(&c.Signed.Message)]
			available := held.AvailableTo(&c.Signed.Message, r.node.NextTime())
			if permit := c.Signed.Permit; permit != nil && permit.Value.Gt(&available.Allowance) {
				available.Allowance = permit.Value
			}
			c.Funds = &store.Funds{Balance: available.Balance.ToBig(), Allowance: available.Allowance.ToBig()}
			if c.NotYet != nil && c.Origin == store.Sponsored {
				c.Funds = nil // its payer has time to earn more, so it claims nothing yet
			}
			total, _ := relay.Sum(c.Signed.Payments)
			if c.refusal = available.Cover(total); c.refusal == nil {
				held.Permit = cmp.Or(c.Signed.Permit, held.Permit)
			}
		}
	}
	return nil
}
