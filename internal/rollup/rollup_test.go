package rollup

import (
	"bytes"
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/params"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// contractCall is OP Mainnet's transaction 0x8eb9dd4eb6d33f4dc25fb015919e4b1e9f7542f9b0322bf6622e268cd116b594.
var contractCall = common.FromHex("02f901550a758302df1483be21b88304743f94f80e51afb613d764fa61751affd3313c190a86bb870151bd62fd12adb8e41ef24f3f" +
	"000000000000000000000000000000000000000000000000000000000000006e000000000000000000000000af88d065e77c8cc2239327c5edb3a432268e5831" +
	"000000000000000000000000000000000000000000000000000000000003c1e50000000000000000000000000000000000000000000000000000000000000000" +
	"00000000000000000000000000000000000000000000000000000000000000a00000000000000000000000000000000000000000000000000000000000000014" +
	"8c89ed219d02f1a5be012c689b4f5b731827bebe000000000000000000000000" +
	"c001a033fd89cb37c31b2cba46b6466e040c61fc9b2a3675a7f5f493ebd5ad77c497f8a07cdf65680e238392693019b4092f610222e71b7cec06449cb922b93b6a12744e")

// The values are those of TestFlzCompressLen in core/types/rollup_cost_test.go of github.com/ethereum-optimism/op-geth.
func TestFastLZSizeIsOpGeths(t *testing.T) {
	assert.Equal(t, 0, FastLZSize(nil))
	assert.Equal(t, 21, FastLZSize(bytes.Repeat([]byte{1}, 1000)))
	assert.Equal(t, 21, FastLZSize(make([]byte, 1000)))
	assert.Equal(t, 202, FastLZSize(contractCall))
}

// ofFastLZSize returns bytes that do not compress, and so grow by a header for every 32.
func ofFastLZSize(t *testing.T, size int) (data []byte) {
	for i := range size - (size+32)/33 {
		data = append(data, byte(i))
	}
	require.Equal(t, size, FastLZSize(data))
	return data
}

func TestFjordFeeIsTheOPStacks(t *testing.T) {
	fee := func(baseFee, blobBaseFee, baseScalar, blobScalar int64, tx []byte) int64 {
		o := OPStack{BaseFee: big.NewInt(baseFee), BlobBaseFee: big.NewInt(blobBaseFee), BaseFeeScalar: big.NewInt(baseScalar), BlobBaseFeeScalar: big.NewInt(blobScalar)}
		return o.Fee(tx, 21_000, common.Big1).Int64()
	}
	// TestFjordL1CostFuncMinimumBounds and TestFjordL1CostSolidityParity, in the same file of op-geth.
	assert.EqualValues(t, 3_203_000, fee(1000e6, 10e6, 2, 3, ofFastLZSize(t, 150)))
	assert.EqualValues(t, 3_203_000, fee(1000e6, 10e6, 2, 3, ofFastLZSize(t, 170)))
	assert.Greater(t, fee(1000e6, 10e6, 2, 3, ofFastLZSize(t, 171)), int64(3_203_000))
	assert.EqualValues(t, 105_484, fee(2e6, 3e6, 20, 15, ofFastLZSize(t, 235)))
	// test_calculate_tx_l1_cost_fjord in crates/op-revm/src/l1block.rs of github.com/bluealloy/revm.
	assert.EqualValues(t, 1700, fee(1000, 1000, 1000, 1000, common.FromHex("facade")))
	assert.EqualValues(t, 2148, fee(1000, 1000, 1000, 1000, contractCall))
}

// Nitro's tests fix no fee: TestSequencerFeePaid, in system_tests/fees_test.go of github.com/OffchainLabs/nitro,
// computes one by the formula. Arbitrum's second client fixes two, in Execution/ArbitrumTransactionProcessorTests.cs
// of github.com/NethermindEth/nethermind-arbitrum, at 92 wei a unit and a base fee of 1,000. These are
// transactions with the fields of those two, apart from the key and the first one's recipient.
func TestPosterFeeIsArbitrums(t *testing.T) {
	key := crypto.ToECDSAUnsafe(crypto.Keccak256([]byte("sender")))
	recipient := common.BytesToAddress(crypto.Keccak256([]byte("recipient")))
	gasPrice := big.NewInt(1000)
	for posterGas, unsigned := range map[int64]types.TxData{
		151: &types.LegacyTx{To: &recipient, Value: common.Big1, Gas: 21_251, GasPrice: big.NewInt(1002)},
		172: &types.DynamicFeeTx{
			ChainID: big.NewInt(412346), To: &arbGasInfo, Data: calldata("getL1BaseFeeEstimate()"), Gas: 23_338,
			GasTipCap: common.Big1, GasFeeCap: big.NewInt(10 * params.GWei),
		},
	} {
		chainID := common.Big1
		if tx, ok := unsigned.(*types.DynamicFeeTx); ok {
			chainID = tx.ChainID
		}
		tx, err := types.MustSignNewTx(key, types.LatestSignerForChainID(chainID), unsigned).MarshalBinary()
		require.NoError(t, err)
		fee := Arbitrum{PricePerUnit: big.NewInt(92), BrotliLevel: BrotliLevel}.Fee(tx, 21_000, gasPrice)
		assert.Equal(t, posterGas*gasPrice.Int64(), fee.Int64())
	}
}
