package chain

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/rpc"
)

// On a node that has no "finalized" tag, a block is final once it lies this deep and is this much
// older than the head. The age is for rollups, which make that many blocks in minutes.
const (
	FinalDepth      = 1024
	finalAgeSeconds = 3600
)

// Finality finds the blocks of one node that no reorg can remove. The zero value is ready to use,
// also concurrently.
type Finality struct {
	tagged atomic.Bool // the node has served the "finalized" tag
}

// Final returns the newest final block.
func (f *Finality) Final(ctx context.Context, node HeaderReader) (*Block, error) {
	block, err := Read(ctx, node, rpc.FinalizedBlockNumber)
	if err == nil {
		f.tagged.Store(true) // from now on a refusal is a temporary failure, so we never fall back on depth
	}
	if f.tagged.Load() || !Refused(err) && !errors.Is(err, ethereum.NotFound) {
		return block, err
	}
	head, err := Read(ctx, node, rpc.LatestBlockNumber)
	if err != nil {
		return nil, err
	}
	for depth := uint64(FinalDepth); ; depth *= 2 {
		block, err := Read(ctx, node, rpc.BlockNumber(head.Number-min(head.Number, depth)))
		if err != nil || block.Number == 0 || block.Time+finalAgeSeconds <= head.Time {
			return block, err
		}
	}
}
