// Package rollup computes the fees that the OP Stack and Arbitrum charge on top of execution gas, from their published
// formulas. So it can price a transaction that ran on a local chain.
package rollup

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/accounts/abi/bind/v2"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/transferrelay/transferrelay/internal/ethcall"
)

// Rollup is a fee formula with its parameters.
type Rollup interface {
	// Name returns "OP Stack" or "Arbitrum".
	Name() string
	// Parameters describes the prices that the formula uses.
	Parameters() string
	// Fee returns the wei that a signed transaction pays on top of its execution fee, gasUsed × gasPrice.
	Fee(tx []byte, gasUsed uint64, gasPrice *big.Int) *big.Int
}

// Read returns a chain's formula with its present parameters, or nil if it has neither rollup's fee contracts.
func Read(ctx context.Context, node bind.ContractCaller) (Rollup, error) {
	for _, read := range []func(context.Context, bind.ContractCaller) (Rollup, error){readOPStack, readArbitrum} {
		found, err := read(ctx, node)
		if err != nil {
			return nil, fmt.Errorf("reading the chain's data fee: %w", err)
		}
		if found != nil {
			return found, nil
		}
	}
	return nil, nil
}

// readNumbers calls getters in one request. The result is nil for a getter that does not return one word.
func readNumbers(ctx context.Context, node bind.ContractCaller, contract common.Address, calls ...[]byte) ([]*big.Int, error) {
	answers, err := ethcall.Probe(ctx, node, contract, calls...)
	numbers := make([]*big.Int, len(calls))
	for i, answer := range answers {
		if len(answer) == common.HashLength {
			numbers[i] = new(big.Int).SetBytes(answer)
		}
	}
	return numbers, err
}

// calldata encodes a call of a function whose arguments are all unsigned integers.
func calldata(function string, arguments ...int64) []byte {
	data := crypto.Keccak256([]byte(function))[:4]
	for _, argument := range arguments {
		data = slices.Concat(data, common.BigToHash(big.NewInt(argument)).Bytes())
	}
	return data
}

func product(factors ...*big.Int) *big.Int {
	result := big.NewInt(1)
	for _, factor := range factors {
		result.Mul(result, factor)
	}
	return result
}
