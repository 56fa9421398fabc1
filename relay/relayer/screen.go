package relayer

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"
	"golang.org/x/sync/errgroup"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
)

// admitTimeout bounds the work on one group of candidates.
const admitTimeout = 30 * time.Second

// chainFacts is what the node says of a candidate.
type chainFacts struct {
	spent   bool
	held    *policy.HeldFunds // shared by the candidates of one payer and token
	noToken error             // why there are no funds to read
}

// screen refuses the candidates that cannot execute, going by their nonces, times and funds on chain. For the
// others, it sets the conditions that the journal checks when it stores them.
func (r *Relayer) screen(ctx context.Context, candidates []*candidate) error {
	candidates = undecided(candidates)
	if len(candidates) == 0 {
		return nil
	}
	head, err := r.node.Head(ctx, r.config.Poll)
	if err != nil {
		return err
	}
	next := r.node.NextTime()
	if err := r.readFacts(ctx, lo.Reject(candidates, isAuthorization), next); err != nil {
		return err
	}
	for _, c := range candidates {
		c.MaxQueued = r.config.MaxQueued
		c.Lease = lo.Ternary(c.Origin == store.Sponsored, store.UnusedNonce, store.LeasedNonce)
		c.refusal = r.checkClaim(c, head, next)
		if c.refusal == nil {
			c.refusal = c.checkFunds(next)
		}
	}
	return nil
}

// readFacts reads the candidates' nonces and funds. It makes both requests at once, since the next group is waiting.
func (r *Relayer) readFacts(ctx context.Context, candidates []*candidate, chainTime int64) error {
	reads, ctx := errgroup.WithContext(ctx)
	reads.Go(func() error {
		spent, err := r.kind.spent(ctx, signedOf(candidates))
		for i := range spent {
			candidates[i].spent = spent[i]
		}
		return err
	})
	reads.Go(func() error { return r.readFunds(ctx, candidates, chainTime) })
	return reads.Wait()
}

func (r *Relayer) readFunds(ctx context.Context, candidates []*candidate, chainTime int64) error {
	for _, users := range lo.GroupBy(candidates, func(c *candidate) common.Address { return c.Signed.Token }) {
		holdings := lo.UniqMap(users, func(c *candidate, _ int) store.Holding { return store.HoldingOf(&c.Signed.Message) })
		funds, err := policy.ReadFunds(ctx, r.client, r.journal, holdings, chainTime)
		if err != nil && !errors.Is(err, relay.ErrNotToken) {
			return err
		}
		for _, c := range users {
			c.held, c.noToken = funds[store.HoldingOf(&c.Signed.Message)], err
		}
	}
	return nil
}

// checkClaim checks a candidate's nonce and time.
func (r *Relayer) checkClaim(c *candidate, head *chain.Block, chainTime int64) error {
	if c.spent {
		return relay.ErrNonceSpent
	}
	// The nonce is open at the head, so it was open at a final block, which no reorg or lagging node can contradict.
	c.OpenAt = max(head.Number, chain.FinalDepth) - chain.FinalDepth
	issuer, ours := r.canSubmit(c.Signed)
	untimely := c.Signed.CheckTime(head.Time + 1)
	switch {
	case errors.Is(untimely, relay.ErrExpired):
		return untimely
	case !ours:
		return notIssuer(issuer)
	case unixtime.Seconds(c.Signed.ValidAfter) >= chainTime:
		c.NotYet = untimely
	}
	return nil
}

// checkFunds checks the balance and the allowance. It counts a message's own permit as allowance without verifying
// it. If the token refuses the permit, the simulation before sending finds that, and no gas is spent.
func (c *candidate) checkFunds(chainTime int64) error {
	if c.noToken != nil {
		return c.noToken
	}
	available := c.held.AvailableTo(&c.Signed.Message, chainTime)
	if permit := c.Signed.Permit; permit != nil && permit.Value.Gt(&available.Allowance) {
		available.Allowance = permit.Value
	}
	// A sponsored message that is not valid yet need not fit beside the payer's queued ones: funds may arrive by then.
	if c.NotYet == nil || c.Origin != store.Sponsored || c.Signed.Kind == relay.Authorization {
		c.Funds = &store.Funds{Balance: available.Balance.ToBig(), Allowance: available.Allowance.ToBig()}
	}
	total, _ := relay.Sum(c.Signed.Payments)
	if err := available.Cover(total); err != nil {
		return err
	}
	c.held.Permit = cmp.Or(c.Signed.Permit, c.held.Permit)
	return nil
}
