// Package chain holds what we know of a node.
package chain

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rpc"
)

// HeaderReader is the least that a node's client must offer.
type HeaderReader interface {
	HeaderByNumber(ctx context.Context, number *big.Int) (*types.Header, error)
}

// HashAt returns the hash of the node's block with this number, or zero if it has no such block.
// It takes the node's word where it can, since on some chains a hash that we compute is wrong.
func HashAt(ctx context.Context, node HeaderReader, number uint64) (hash common.Hash, err error) {
	if raw, ok := node.(interface{ Client() *rpc.Client }); ok {
		var block struct{ Hash common.Hash }
		err = raw.Client().CallContext(ctx, &block, "eth_getBlockByNumber", rpc.BlockNumber(number), false)
		hash = block.Hash
	} else if header, headerErr := node.HeaderByNumber(ctx, new(big.Int).SetUint64(number)); headerErr == nil {
		hash = header.Hash()
	} else if !errors.Is(headerErr, ethereum.NotFound) {
		err = headerErr
	}
	if err != nil {
		return hash, fmt.Errorf("read block %d: %w", number, err)
	}
	return hash, nil
}
