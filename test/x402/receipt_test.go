package x402_test

import (
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/eip3009"
	"github.com/transferrelay/transferrelay/relay"
)

func TestEachUsedNonceIsPairedWithItsOwnTransfer(t *testing.T) {
	number := func(n int64) common.Hash { return common.BigToHash(big.NewInt(n)) }
	payer := number(0xa)
	used := func(nonce int64) *types.Log {
		return &types.Log{Topics: []common.Hash{crypto.Keccak256Hash([]byte("AuthorizationUsed(address,bytes32)")), payer, number(nonce)}}
	}
	moved := func(value int64) *types.Log {
		return &types.Log{Topics: []common.Hash{crypto.Keccak256Hash([]byte("Transfer(address,address,uint256)")), payer, number(0xb)}, Data: number(value).Bytes()}
	}
	otherToken, otherPayer := moved(10), moved(10)
	otherToken.Address, otherPayer.Topics[1] = seller, number(0xc)

	for name, c := range map[string]struct {
		logs []*types.Log
		want map[uint64]uint64 // value by nonce
	}{
		"the transfer second":      {[]*types.Log{used(1), moved(10), used(2), moved(20)}, map[uint64]uint64{1: 10, 2: 20}},
		"the transfer first":       {[]*types.Log{moved(10), used(1), moved(20), used(2)}, map[uint64]uint64{1: 10, 2: 20}},
		"among plain transfers":    {[]*types.Log{moved(99), used(1), moved(10), moved(99)}, map[uint64]uint64{1: 10}},
		"another token's transfer": {[]*types.Log{used(1), otherToken}, map[uint64]uint64{}},
		"another payer's transfer": {[]*types.Log{used(1), otherPayer}, map[uint64]uint64{}},
		"a transfer, and no nonce": {[]*types.Log{moved(10)}, map[uint64]uint64{}},
	} {
		got := lo.SliceToMap(eip3009.Executed(1, &types.Receipt{Logs: c.logs}), func(m *relay.Message) (uint64, uint64) {
			return m.Nonce.Uint64(), m.Payments[0].Amount.Uint64()
		})
		require.Equal(t, c.want, got, name)
	}
}
