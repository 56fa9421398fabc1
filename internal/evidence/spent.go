package evidence

import (
	"context"
	"math/big"

	"github.com/ethereum/go-ethereum/rpc"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/relay"
)

// ReadAhead reads many nonces together, and returns a Finder that does not ask for them again in this view.
func (f *Finder) ReadAhead(ctx context.Context, claims []relay.Claim, view relay.View) (*Finder, error) {
	next := New(f.client, f.journal)
	flags, err := next.readSpent(ctx, claims, view)
	if err != nil {
		return nil, err
	}
	next.ahead = make(map[relay.Claim]bool, len(claims))
	next.aheadAt = view.Head.Number
	for i, claim := range claims {
		next.ahead[claim] = flags[i]
	}
	return next, nil
}

// Spent returns the claims that the chain shows closed, by any cause.
func (f *Finder) Spent(ctx context.Context, claims []relay.Claim, view relay.View) ([]relay.Claim, error) {
	if f.aheadAt == view.Head.Number && lo.EveryBy(claims, func(claim relay.Claim) bool { return lo.HasKey(f.ahead, claim) }) {
		return lo.Filter(claims, func(claim relay.Claim, _ int) bool { return f.ahead[claim] }), nil
	}
	flags, err := f.readSpent(ctx, claims, view)
	return lo.Filter(claims, func(_ relay.Claim, i int) bool { return err == nil && flags[i] }), err
}

func (f *Finder) readSpent(ctx context.Context, claims []relay.Claim, view relay.View) ([]bool, error) {
	flags, err := f.client.Spent(ctx, claims, new(big.Int).SetUint64(view.Head.Number))
	if chain.RefusedQuery(err) {
		// On a fast chain a node keeps a block's state for less than a minute. A nonce that is open
		// in a later block was open in this one.
		head, headErr := chain.Read(ctx, f.client.Backend(), rpc.LatestBlockNumber)
		if headErr == nil && head.Number > view.Head.Number {
			return f.client.Spent(ctx, claims, new(big.Int).SetUint64(head.Number))
		}
	}
	return flags, err
}
