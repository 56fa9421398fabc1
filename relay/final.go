package relay

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rpc"
)

// FallbackFinalityDepth is how deep a block must lie to count as final on a node that has no
// "finalized" tag.
const FallbackFinalityDepth = 1024

// FinalBlock returns the newest block that no reorganisation can remove.
func (c *Client) FinalBlock(ctx context.Context) (*types.Header, error) {
	header, err := c.backend.HeaderByNumber(ctx, big.NewInt(rpc.FinalizedBlockNumber.Int64()))
	if isRefusal(err) || errors.Is(err, ethereum.NotFound) {
		if header, err = c.backend.HeaderByNumber(ctx, nil); err == nil {
			header, err = c.backend.HeaderByNumber(ctx, big.NewInt(max(0, header.Number.Int64()-FallbackFinalityDepth)))
		}
	}
	if err != nil {
		return nil, fmt.Errorf("reading the final block: %w", err)
	}
	return header, nil
}
