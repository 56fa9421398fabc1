// Package safe knows what we need of a Safe wallet, versions 1.3 and later: its owners, how their
// signatures join into one, where an execution's logs end, and the files of its Transaction Builder.
package safe

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/accounts/abi/bind/v2"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/transferrelay/transferrelay/internal/ethcall"
)

// Account is a Safe, as the chain has it now.
type Account struct {
	Address common.Address
	Owners  []common.Address
	// Threshold is how many of the owners must sign.
	Threshold int
	// Unused says that it has not executed a transaction yet.
	Unused bool

	domain common.Hash // its EIP-712 domain separator
}

var addressList = abi.Arguments{{Type: abi.Type{T: abi.SliceTy, Elem: &abi.Type{T: abi.AddressTy, Size: common.AddressLength}}}}

// Read returns the Safe at an address, or nil if what is there does not answer as one.
func Read(ctx context.Context, node bind.ContractCaller, address common.Address) (*Account, error) {
	answers, err := ethcall.Probe(ctx, node, address,
		selector("getOwners()"), selector("getThreshold()"), selector("domainSeparator()"), selector("nonce()"))
	if err != nil {
		return nil, fmt.Errorf("read the owners of %s: %w", address, err)
	}
	var owners []common.Address
	if values, err := addressList.Unpack(answers[0]); err == nil {
		owners, _ = values[0].([]common.Address)
	}
	threshold := new(big.Int).SetBytes(answers[1])
	if threshold.Sign() == 0 || threshold.Cmp(big.NewInt(int64(len(owners)))) > 0 {
		return nil, nil
	}
	return &Account{
		Address:   address,
		Owners:    owners,
		Threshold: int(threshold.Int64()),
		Unused:    common.BytesToHash(answers[3]) == common.Hash{},
		domain:    common.BytesToHash(answers[2]),
	}, nil
}

func selector(signature string) []byte { return crypto.Keccak256([]byte(signature))[:4] }

var successTopics = []common.Hash{
	crypto.Keccak256Hash([]byte("ExecutionSuccess(bytes32,uint256)")),
	crypto.Keccak256Hash([]byte("ExecutionFromModuleSuccess(address)")),
}

// EndsExecution reports whether a log is the last of one of a Safe's executions. A transaction may hold several.
func EndsExecution(log *types.Log, account common.Address) bool {
	return log.Address == account && len(log.Topics) > 0 && slices.Contains(successTopics, log.Topics[0])
}
