package gas_test

import (
	"math/big"
	"strconv"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm"
	"github.com/ethereum/go-ethereum/core/vm/program"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/gasbench"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

func TestMoneyIsExact(t *testing.T) {
	args := []string{"--fork", "osaka", "--gas-price", "0.100000001", "--coin-price", "3000.000000000000000001"}
	// 52,379 gas × 100,000,001 wei is 5,237,900,052,379 wei.
	require.Equal(t, gasbench.Cost{
		Fork: devnet.Osaka, Workload: "single", Contender: "bitmap", GasFee: "5237900052379", DataFee: "0",
		Money: "0.015713700157137000000005237900052379",
	}, gasJSON(t, args...).Costs[0])

	stdout, _, _ := gas(t, append(args, "--markdown")...)
	require.Contains(t, stdout, "### Osaka: cost per transfer, in money\n\n|  | bitmap | bare calls |\n| --- | ---:| ---:|\n| single | 0.01571 | 0.01186 |\n")
}

// getters returns a contract that answers each of these calls with its number.
func getters(answers map[string]int64) types.Account {
	code := program.New().Op(vm.CALLDATASIZE, vm.PUSH0, vm.PUSH0, vm.CALLDATACOPY, vm.CALLDATASIZE, vm.PUSH0, vm.KECCAK256, vm.SLOAD, vm.PUSH0, vm.MSTORE)
	account := types.Account{Code: code.Return(0, 32).Bytes(), Storage: map[common.Hash]common.Hash{}}
	for calldata, answer := range answers {
		account.Storage[crypto.Keccak256Hash([]byte(calldata))] = common.BigToHash(big.NewInt(answer))
	}
	return account
}

func calldata(function string, arguments ...int64) string {
	data := crypto.Keccak256([]byte(function))[:4]
	for _, argument := range arguments {
		data = append(data, common.BigToHash(big.NewInt(argument)).Bytes()...)
	}
	return string(data)
}

func number(t *testing.T, text string) int64 {
	n, err := strconv.ParseInt(text, 10, 64)
	require.NoError(t, err)
	return n
}

func TestAnOPStackNodeGivesItsOwnParameters(t *testing.T) {
	url := chainWith(t, types.GenesisAlloc{common.HexToAddress("0x420000000000000000000000000000000000000F"): getters(map[string]int64{
		calldata("isFjord()"): 1, calldata("l1BaseFee()"): 2e9, calldata("blobBaseFee()"): 5e8,
		calldata("baseFeeScalar()"): 2000, calldata("blobBaseFeeScalar()"): 1e6,
		calldata("getOperatorFee(uint256)", 0): 7, calldata("getOperatorFee(uint256)", 1e6): 3e6 + 7,
	})})
	report := gasJSON(t, "--rpc-url", url, "--coin-price", "3000", "--show", "data")
	require.Equal(t, "an L1 base fee of 2 gwei, a blob base fee of 0.5 gwei, and scalars of 2000 and 1000000, with the chain's operator fee added",
		report.Pricing["rollupParameters"])
	const weiPerMillionthOfAByte = (16*2e9*2000 + 5e8*1e6) / 1e12
	millionths := 836_500*int64(report.Data[0].FastLZ) - 42_585_600
	require.Equal(t, millionths*weiPerMillionthOfAByte+7+3*int64(report.Workloads[0].GasUsed), number(t, report.Costs[0].DataFee))
}

func TestAnArbitrumNodeGivesItsOwnParameters(t *testing.T) {
	url := chainWith(t, types.GenesisAlloc{
		{19: 0x6c}: getters(map[string]int64{calldata("getL1BaseFeeEstimate()"): 3e9}),
		{19: 0x6b}: getters(map[string]int64{calldata("getBrotliCompressionLevel()"): 1}),
	})
	report := gasJSON(t, "--rpc-url", url, "--gas-price", "0.007", "--show", "data")
	require.Equal(t, "an L1 base fee estimate of 3 gwei, and brotli at level 1", report.Pricing["rollupParameters"])
	const gasPrice = 7_000_000
	require.Equal(t, int64(report.Data[0].Brotli)*16*3e9/gasPrice*gasPrice, number(t, report.Costs[0].DataFee))
}

func TestOnlyDearDataPutsPermit2AheadInACrowd(t *testing.T) {
	report := race(t)
	reversal := gasbench.Reversal{Fork: devnet.Osaka, Workload: "crowd", Cheaper: gasbench.Permit2Packed, Dearer: "bitmap"}
	// At 0.01 gwei a gas, these are 520 and 560 gas for a byte.
	assert.NotContains(t, report.Priced(onArbitrum(325e6)).Reversals, reversal)
	assert.Contains(t, report.Priced(onArbitrum(350e6)).Reversals, reversal)
	assert.Empty(t, report.Priced(onArbitrum(0)).Reversals)
}

func TestBatchesAreWithinATenthOfTheIncompressibleBytes(t *testing.T) {
	checked := 0
	for _, f := range race(t).Data {
		if f.Incompressible != 0 && f.Transfers > 1 {
			assert.LessOrEqual(t, 10*f.Calldata, 11*f.Incompressible, "%s, %s", f.Contender, f.Workload)
			checked++
		}
	}
	require.Equal(t, 2*5, checked)
}

func TestATabCostsOneTransferWhateverItsLength(t *testing.T) {
	report := race(t)
	for _, p := range report.Series {
		if p.Contender == gasbench.Tab {
			// Signatures and amounts differ in their zero bytes, each of which saves 12 gas.
			assert.InDelta(t, gasbench.Find(report.Race, p.Fork, "single, first", "bitmap").GasUsed, p.GasUsed, 4*12, "%s, %d payments", p.Fork, p.Payments)
		}
	}
	require.Len(t, report.Series, 2*5*7)
}
