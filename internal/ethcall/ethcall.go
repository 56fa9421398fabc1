// Package ethcall makes many contract reads in one eth_call, with no helper contract on chain. It
// sends creation code whose constructor makes the reads and reverts with their results.
package ethcall

import (
	"bytes"
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/accounts/abi/bind/v2"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/chain"
)

// ErrNoAnswer means that a call of [BulkRead] failed, or returned less than a word.
var ErrNoAnswer = errors.New("the contract gave no answer")

var (
	proberABI      = bindings.NewProber()
	proberCode     = common.FromHex(bindings.ProberMetaData.Bin)
	bulkReaderABI  = bindings.NewBulkReader()
	bulkReaderCode = common.FromHex(bindings.BulkReaderMetaData.Bin)

	errGarbled = errors.New("the node's answer is garbled")
)

// ForRevert makes an eth_call that is meant to revert, and returns the revert data.
func ForRevert(ctx context.Context, caller bind.ContractCaller, call ethereum.CallMsg, block *big.Int) ([]byte, error) {
	_, err := caller.CallContract(ctx, call, block)
	if data, ok := RevertData(err); ok && len(data) >= 4 {
		return data, nil
	}
	if err == nil {
		err = chain.Limited(errors.New("the node returned no revert data"))
	}
	return nil, err
}

// getterGas is enough for any real getter, and limits the gas that a malicious one can waste.
const getterGas = 1_500_000

// Probe calls several getters of one contract in one request. A call that fails has an empty answer.
func Probe(ctx context.Context, caller bind.ContractCaller, target common.Address, calls ...[]byte) ([][]byte, error) {
	return ProbeWithGas(ctx, caller, target, getterGas, calls...)
}

// ProbeWithGas is Probe with a gas limit for each call.
func ProbeWithGas(ctx context.Context, caller bind.ContractCaller, target common.Address, gas int64, calls ...[]byte) ([][]byte, error) {
	return probe(ctx, caller, target, nil, gas, calls)
}

// ProbeAt is Probe at a block, or at the latest block if that is nil.
func ProbeAt(ctx context.Context, caller bind.ContractCaller, target common.Address, block *big.Int, calls ...[]byte) ([][]byte, error) {
	return probe(ctx, caller, target, block, getterGas, calls)
}

func probe(ctx context.Context, caller bind.ContractCaller, target common.Address, block *big.Int, gas int64, calls [][]byte) ([][]byte, error) {
	creation := slices.Concat(proberCode, proberABI.PackConstructor(target, big.NewInt(gas), calls))
	data, err := ForRevert(ctx, caller, ethereum.CallMsg{Data: creation}, block)
	if err != nil {
		return nil, err
	}
	result, err := proberABI.UnpackAnswersError(data[4:])
	if err != nil || len(result.Answers) != len(calls) {
		return nil, errGarbled
	}
	return result.Answers, nil
}

// BulkRead calls getters of one contract that each return one word. It makes several hundred calls per request, or
// fewer if the node refuses that many.
//
// Each function in packs returns the calldata of one call for an item. That calldata must be under 256 bytes, and the
// same length for every item. The answers are in the order of the items, and within an item in the order of packs.
func BulkRead[T any](
	ctx context.Context, caller bind.ContractCaller, target common.Address, block *big.Int, items []T, packs ...func(T) []byte,
) ([]uint256.Int, error) {
	if len(items) == 0 {
		return nil, nil
	}
	encode := func(items []T) (calls []byte) {
		for _, item := range items {
			for _, pack := range packs {
				call := pack(item)
				calls = append(append(calls, byte(len(call))), call...)
			}
		}
		return calls
	}
	// The ABI encoding of the constructor's arguments adds four words, and up to a word of padding.
	room := params.MaxInitCodeSize - len(bulkReaderCode) - 5*32
	words := make([]uint256.Int, 0, len(items)*len(packs))
	err := chain.InParts(items, room/len(encode(items[:1])), func(part []T) (int, error) {
		count := len(part) * len(packs)
		creation := slices.Concat(bulkReaderCode, bulkReaderABI.PackConstructor(target, big.NewInt(int64(count)), encode(part)))
		data, err := ForRevert(ctx, caller, ethereum.CallMsg{Data: creation}, block)
		if err != nil {
			return 0, err
		}
		if !bytes.HasPrefix(data, bindings.BulkReaderAnswersErrorID().Bytes()[:4]) {
			return 0, ErrNoAnswer
		}
		result, err := bulkReaderABI.UnpackAnswersError(data[4:])
		if err != nil || len(result.Words) != count {
			return 0, errGarbled
		}
		for _, word := range result.Words {
			words = append(words, *uint256.MustFromBig(word))
		}
		return len(part), nil
	})
	if err != nil {
		return nil, err
	}
	return words, nil
}

// RevertData returns the revert data in a node's error, if it has any.
func RevertData(err error) ([]byte, bool) { return chain.Reverted(err) }
