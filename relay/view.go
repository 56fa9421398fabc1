package relay

import (
	"context"

	"github.com/ethereum/go-ethereum/rpc"

	"github.com/transferrelay/transferrelay/internal/chain"
)

// Block is a block's number and its time in Unix seconds.
type Block struct{ Number, Time uint64 }

// View holds a node's latest block and its newest final block, which no reorg can remove.
type View struct{ Head, Final Block }

// FinalBlock returns the newest block that no reorg can remove. On a node that has no "finalized"
// tag, that is one at least 1,024 blocks and an hour behind the head.
func (c *Client) FinalBlock(ctx context.Context) (Block, error) {
	final, err := c.finality.Final(ctx, c.backend)
	if err != nil {
		return Block{}, err
	}
	return Block{Number: final.Number, Time: final.Time}, nil
}

// View reads the node's latest and final blocks.
func (c *Client) View(ctx context.Context) (view View, err error) {
	// Read the final block first, so that the head is at least as new.
	if view.Final, err = c.FinalBlock(ctx); err != nil {
		return view, err
	}
	head, err := chain.Read(ctx, c.backend, rpc.LatestBlockNumber)
	if err != nil {
		return view, err
	}
	view.Head = Block{Number: head.Number, Time: head.Time}
	if view.Final.Number > head.Number {
		view.Final = view.Head // the head came from another node, which lags
	}
	return view, nil
}
