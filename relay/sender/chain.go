package sender

import (
	"context"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/rpc"
)

// block is a block as the node describes it. ethclient is of no use here: it computes a header's
// hash itself, wrongly on chains with extra fields, and cannot decode rollups' system transactions.
type block struct {
	Number       hexutil.Uint64 `json:"number"`
	Hash         common.Hash    `json:"hash"`
	Time         hexutil.Uint64 `json:"timestamp"`
	GasLimit     hexutil.Uint64 `json:"gasLimit"`
	BaseFee      *hexutil.Big   `json:"baseFeePerGas"`
	Transactions []common.Hash  `json:"transactions"`
}

func (b *block) number() uint64 { return uint64(b.Number) }

func (b *block) stamp() (number, time uint64) { return b.number(), uint64(b.Time) }

// block returns an error that wraps ethereum.NotFound if the node has no such block.
func (s *Sender) block(ctx context.Context, number rpc.BlockNumber) (*block, error) {
	var b *block
	err := s.backend.Client().CallContext(ctx, &b, "eth_getBlockByNumber", number, false)
	if err == nil && b == nil {
		err = ethereum.NotFound
	}
	if err != nil {
		return nil, fmt.Errorf("read block %s: %w", number, err)
	}
	return b, nil
}

// nonceAt returns the account nonce after a block, or after the latest if number is nil.
func (s *Sender) nonceAt(ctx context.Context, number *big.Int) (uint64, error) {
	nonce, err := s.backend.NonceAt(ctx, s.account, number)
	if err != nil {
		return 0, fmt.Errorf("read the account nonce of %s: %w", s.account, err)
	}
	return nonce, nil
}

// blockThatUsed finds the block that used an account nonce, given a block by which it was used.
// It searches backwards in doubling strides, because most nodes keep only recent state.
func (s *Sender) blockThatUsed(ctx context.Context, nonce, usedBy uint64) (*block, error) {
	low, high := uint64(0), usedBy
	for stride := uint64(1); low < high; stride *= 2 {
		stride = min(stride, (high-low+1)/2)
		probe := high - stride
		next, err := s.nonceAt(ctx, new(big.Int).SetUint64(probe))
		if err != nil {
			return nil, err
		}
		if next > nonce {
			high = probe
		} else {
			low = probe + 1
		}
	}
	return s.block(ctx, rpc.BlockNumber(high))
}
