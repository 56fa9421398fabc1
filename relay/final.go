package relay

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rpc"
)

// On a node that has no "finalized" tag, a block is final once it lies this deep and is this much
// older than the head. The age is for rollups, which make that many blocks in minutes.
const (
	FallbackFinalityDepth = 1024
	fallbackFinalityAge   = time.Hour
)

// FinalBlock returns the newest block that no reorganisation can remove.
func (c *Client) FinalBlock(ctx context.Context) (*types.Header, error) {
	header, err := c.backend.HeaderByNumber(ctx, big.NewInt(rpc.FinalizedBlockNumber.Int64()))
	if err == nil {
		c.tagsFinality.Store(true) // from now on a refusal is a passing fault
	} else if !c.tagsFinality.Load() && (isRefusal(err) || errors.Is(err, ethereum.NotFound)) {
		header, err = c.deepBlock(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the final block: %w", err)
	}
	return header, nil
}

func (c *Client) deepBlock(ctx context.Context) (*types.Header, error) {
	head, err := c.backend.HeaderByNumber(ctx, nil)
	if err != nil {
		return nil, err
	}
	for depth := int64(FallbackFinalityDepth); ; depth *= 2 {
		header, err := c.backend.HeaderByNumber(ctx, big.NewInt(max(0, head.Number.Int64()-depth)))
		if err != nil || header.Number.Sign() == 0 || header.Time+uint64(fallbackFinalityAge.Seconds()) <= head.Time {
			return header, err
		}
	}
}
