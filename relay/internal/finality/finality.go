// Package finality holds the one rule for which blocks no reorganisation can remove.
package finality

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/transferrelay/transferrelay/relay/internal/rpcerr"
)

// On a node that has no "finalized" tag, a block is final once it lies this deep and is this much
// older than the head. The age is for rollups, which make that many blocks in minutes.
const (
	Depth      = 1024
	ageSeconds = 3600
)

// Rule finds the final block of one node, in the caller's type of block. It is safe for concurrent use.
type Rule[Block any] struct {
	Read  func(context.Context, rpc.BlockNumber) (Block, error)
	Stamp func(Block) (number, time uint64)

	tagged atomic.Bool
}

// Final returns the newest final block.
func (r *Rule[Block]) Final(ctx context.Context) (Block, error) {
	block, err := r.Read(ctx, rpc.FinalizedBlockNumber)
	if err == nil {
		r.tagged.Store(true) // from now on a refusal is a passing fault
	}
	if r.tagged.Load() || !rpcerr.Refused(err) && !errors.Is(err, ethereum.NotFound) {
		return block, err
	}
	if block, err = r.Read(ctx, rpc.LatestBlockNumber); err != nil {
		return block, err
	}
	head, now := r.Stamp(block)
	for depth := uint64(Depth); ; depth *= 2 {
		if block, err = r.Read(ctx, rpc.BlockNumber(head-min(head, depth))); err != nil {
			return block, err
		}
		if number, time := r.Stamp(block); number == 0 || time+ageSeconds <= now {
			return block, nil
		}
	}
}
