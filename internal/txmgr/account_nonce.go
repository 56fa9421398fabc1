package txmgr

import (
	"context"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/rpc"

	"github.com/transferrelay/transferrelay/internal/chain"
)

// nonceAt returns the account nonce after a block, or after the latest if number is nil.
func (s *Sender) nonceAt(ctx context.Context, number *big.Int) (uint64, error) {
	nonce, err := s.backend.NonceAt(ctx, s.account, number)
	if err != nil {
		return 0, fmt.Errorf("read the account nonce of %s: %w", s.account, err)
	}
	return nonce, nil
}

// pendingNonce returns the first account nonce for which the node holds no transaction.
func (s *Sender) pendingNonce(ctx context.Context) (uint64, error) {
	nonce, err := s.backend.PendingNonceAt(ctx, s.account)
	if err != nil {
		return 0, fmt.Errorf("read the pending account nonce of %s: %w", s.account, err)
	}
	return nonce, nil
}

// blockThatUsed finds the block that used an account nonce, given a block by which it was used.
// It searches backwards in steps that double, because most nodes keep only recent state.
func (s *Sender) blockThatUsed(ctx context.Context, nonce, usedBy uint64) (*chain.Block, error) {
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
	return chain.Read(ctx, s.backend, rpc.BlockNumber(high))
}
