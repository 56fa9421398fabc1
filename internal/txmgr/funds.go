package txmgr

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/show"
)

// l1FeeOracles are the predeploys whose getL1Fee(bytes) prices a transaction's data, on the rollups
// that charge for it on top of gas: the OP Stack's and Scroll's.
var l1FeeOracles = []common.Address{
	common.HexToAddress("0x420000000000000000000000000000000000000F"),
	common.HexToAddress("0x5300000000000000000000000000000000000002"),
}

// checkBalance makes sure that the balance covers a new transaction and those in flight, as a node will.
func (s *Sender) checkBalance(ctx context.Context, balance, cost *big.Int, inFlight []Tx) error {
	if balance.Cmp(cost) < 0 {
		return s.fundsError(balance, cost, new(big.Int))
	}
	need := new(big.Int).Set(cost)
	for _, tx := range inFlight {
		w, err := s.watch(ctx, tx, s.prices.head)
		if err != nil {
			return err
		}
		need.Add(need, w.tx.Cost())
	}
	if balance.Cmp(need) < 0 {
		// They will cost less than their caps, so the balance may be enough once they are mined.
		return fmt.Errorf("%w: they may use up the %s that %s holds", ErrBusy, show.Ether(balance), s.account)
	}
	return nil
}

func (s *Sender) fundsError(balance, forGas, l1Fee *big.Int) error {
	need := show.Ether(new(big.Int).Add(forGas, l1Fee))
	if l1Fee.Sign() > 0 {
		need += fmt.Sprintf(", of which %s is the L1 data fee", show.Ether(l1Fee))
	}
	return fmt.Errorf("%w: %s holds %s and needs %s", ErrInsufficientFunds, s.account, show.Ether(balance), need)
}

func (s *Sender) balance(ctx context.Context) (*big.Int, error) {
	balance, err := s.backend.BalanceAt(ctx, s.account, nil)
	if err != nil {
		return nil, fmt.Errorf("read the balance of %s: %w", s.account, err)
	}
	return balance, nil
}

// l1Fee returns what the chain charges for the transaction's data on top of gas: on most, nothing.
func (s *Sender) l1Fee(ctx context.Context, tx *types.Transaction) (*big.Int, error) {
	raw, err := tx.MarshalBinary()
	if err != nil {
		return nil, fmt.Errorf("encode transaction: %w", err)
	}
	argument, err := abi.Arguments{{Type: abi.Type{T: abi.BytesTy}}}.Pack(raw)
	if err != nil {
		return nil, fmt.Errorf("encode getL1Fee: %w", err)
	}
	input := slices.Concat(crypto.Keccak256([]byte("getL1Fee(bytes)"))[:4], argument)
	for _, oracle := range l1FeeOracles {
		output, err := s.backend.CallContract(ctx, ethereum.CallMsg{To: &oracle, Data: input}, nil)
		if err != nil && !chain.Refused(err) {
			return nil, fmt.Errorf("read the L1 data fee: %w", err)
		}
		if len(output) == common.HashLength {
			return new(big.Int).SetBytes(output), nil
		}
	}
	return new(big.Int), nil
}

// Fee is what a transaction paid for its gas, in wei.
func Fee(receipt *types.Receipt) *big.Int {
	if receipt.EffectiveGasPrice == nil {
		return new(big.Int)
	}
	return new(big.Int).Mul(new(big.Int).SetUint64(receipt.GasUsed), receipt.EffectiveGasPrice)
}
