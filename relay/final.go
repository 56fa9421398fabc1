package relay

import (
	"context"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/transferrelay/transferrelay/relay/internal/finality"
)

func newFinality(backend Backend) *finality.Rule[*types.Header] {
	return &finality.Rule[*types.Header]{
		Read: func(ctx context.Context, number rpc.BlockNumber) (*types.Header, error) {
			return backend.HeaderByNumber(ctx, big.NewInt(number.Int64()))
		},
		Stamp: func(header *types.Header) (uint64, uint64) { return header.Number.Uint64(), header.Time },
	}
}

// FinalBlock returns the newest block that no reorganisation can remove. On a node that has no
// "finalized" tag, that is one at least 1,024 blocks and an hour behind the head.
func (c *Client) FinalBlock(ctx context.Context) (*types.Header, error) {
	header, err := c.finality.Final(ctx)
	if err != nil {
		return nil, fmt.Errorf("reading the final block: %w", err)
	}
	return header, nil
}

func (c *Client) finalAndHead(ctx context.Context) (final, head *types.Header, err error) {
	// What is final is read first: all that is read after it is at least as new.
	if final, err = c.FinalBlock(ctx); err != nil {
		return nil, nil, err
	}
	if head, err = c.head(ctx); err != nil {
		return nil, nil, err
	}
	if final.Number.Cmp(head.Number) > 0 {
		final = head // a second node, which lags, gave the head
	}
	return final, head, nil
}

func (c *Client) head(ctx context.Context) (*types.Header, error) {
	header, err := c.backend.HeaderByNumber(ctx, nil)
	if err != nil {
		return nil, fmt.Errorf("reading the latest block: %w", err)
	}
	return header, nil
}
