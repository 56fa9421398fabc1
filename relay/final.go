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

// Block is a block's number and its time in Unix seconds.
type Block struct{ Number, Time uint64 }

// View is a node's latest block, and the newest that no reorg can remove.
type View struct{ Head, Final Block }

// View reads the node's latest and final blocks.
func (c *Client) View(ctx context.Context) (View, error) {
	// What is final is read first: all that is read after it is at least as new.
	final, err := c.FinalBlock(ctx)
	if err != nil {
		return View{}, err
	}
	head, err := c.backend.HeaderByNumber(ctx, nil)
	if err != nil {
		return View{}, fmt.Errorf("reading the latest block: %w", err)
	}
	if final.Number.Cmp(head.Number) > 0 {
		final = head // a second node, which lags, gave the head
	}
	return View{Block{head.Number.Uint64(), head.Time}, Block{final.Number.Uint64(), final.Time}}, nil
}
