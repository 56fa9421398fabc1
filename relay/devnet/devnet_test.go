package devnet_test

import (
	"math/big"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/tracing"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/params"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// writer is a contract that sets its empty slot 0 to 1, for 6 gas besides the SSTORE.
var writer = common.HexToAddress("0x00000000000000000000000000000000000c0de0")

func start(t *testing.T, config devnet.Config) *devnet.Chain {
	t.Helper()
	config.Alloc = types.GenesisAlloc{writer: {Code: []byte{byte(vm.PUSH1), 1, byte(vm.PUSH1), 0, byte(vm.SSTORE)}}}
	chain, err := devnet.New(config)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, chain.Close()) })
	return chain
}

func callWriter(t *testing.T, chain *devnet.Chain, nonce uint64) common.Hash {
	t.Helper()
	signer := types.LatestSignerForChainID(new(big.Int).SetUint64(chain.ChainID()))
	tx := types.MustSignNewTx(devnet.Accounts()[0].Key, signer, &types.LegacyTx{
		Nonce: nonce, To: &writer, Gas: 200_000, GasPrice: big.NewInt(2 * params.GWei),
	})
	require.NoError(t, chain.Client().SendTransaction(t.Context(), tx))
	return tx.Hash()
}

func header(t *testing.T, chain *devnet.Chain, number rpc.BlockNumber) *types.Header {
	t.Helper()
	h, err := chain.Client().HeaderByNumber(t.Context(), big.NewInt(number.Int64()))
	require.NoError(t, err)
	return h
}

func TestForksChargeTheirNetworksPrices(t *testing.T) {
	for fork, gas := range map[devnet.Fork]uint64{
		devnet.Osaka:     21_000 + 6 + 22_100,
		devnet.Amsterdam: 15_000 + 6 + 110_020,
	} {
		t.Run(string(fork), func(t *testing.T) {
			var stores int
			chain := start(t, devnet.Config{Fork: fork, ChainID: 11155111, Tracer: &tracing.Hooks{
				OnOpcode: func(_ uint64, op byte, _, _ uint64, scope tracing.OpContext, _ []byte, _ int, _ error) {
					if vm.OpCode(op) == vm.SSTORE && scope.Address() == writer {
						stores++
					}
				},
			}})
			_, err := chain.Client().CallContract(t.Context(), ethereum.CallMsg{To: &writer}, nil)
			require.NoError(t, err)
			receipt, err := chain.Client().TransactionReceipt(t.Context(), callWriter(t, chain, 0))
			require.NoError(t, err)
			require.Equal(t, gas, receipt.GasUsed)
			require.Equal(t, 1, stores)
			require.Equal(t, receipt.BlockHash, header(t, chain, rpc.FinalizedBlockNumber).Hash())
			require.EqualValues(t, devnet.BlockGasLimit, header(t, chain, rpc.LatestBlockNumber).GasLimit)
		})
	}
}

func TestReorgReturnsTransactionsToThePool(t *testing.T) {
	for _, fork := range []devnet.Fork{devnet.Osaka, devnet.Amsterdam} {
		chain := start(t, devnet.Config{Fork: fork, Manual: true, FinalityDepth: 2})
		receipt := func(hash common.Hash) (*types.Receipt, error) {
			return chain.Client().TransactionReceipt(t.Context(), hash)
		}
		hash := callWriter(t, chain, 0)
		_, err := receipt(hash)
		require.ErrorIs(t, err, ethereum.NotFound)
		_, err = chain.Commit()
		require.NoError(t, err)

		require.ErrorContains(t, chain.Reorg(3), "only 2 are not final")
		require.NoError(t, chain.Reorg(1))
		_, err = receipt(hash)
		require.ErrorIs(t, err, ethereum.NotFound)

		block, err := chain.Commit()
		require.NoError(t, err)
		again, err := receipt(hash)
		require.NoError(t, err)
		require.Equal(t, block, again.BlockHash)
		require.EqualValues(t, 2, header(t, chain, rpc.FinalizedBlockNumber).Number.Uint64())

		hash = callWriter(t, chain, 1)
		chain.DropPending()
		_, err = chain.Commit()
		require.NoError(t, err)
		_, err = receipt(hash)
		require.ErrorIs(t, err, ethereum.NotFound)
	}
}

func TestInstantMiningTakesQueuedTransactions(t *testing.T) {
	chain := start(t, devnet.Config{})
	second := callWriter(t, chain, 1)
	callWriter(t, chain, 0)
	_, err := chain.Client().TransactionReceipt(t.Context(), second)
	require.NoError(t, err)
}

func TestListenerServesATickingChainWhoseClockCanMove(t *testing.T) {
	chain := start(t, devnet.Config{Listen: true, BlockTime: 10 * time.Millisecond})
	client, err := ethclient.Dial(chain.URL())
	require.NoError(t, err)
	defer client.Close()
	hash := callWriter(t, chain, 0)
	require.Eventually(t, func() bool {
		_, err := client.TransactionReceipt(t.Context(), hash)
		return err == nil
	}, time.Minute, 10*time.Millisecond)

	before := header(t, chain, rpc.LatestBlockNumber).Time
	require.NoError(t, client.Client().Call(nil, "evm_increaseTime", 86_400))
	require.GreaterOrEqual(t, header(t, chain, rpc.LatestBlockNumber).Time, before+86_400)
	require.Error(t, client.Client().Call(nil, "admin_nodeInfo"))
}

func TestFactoryCanBeLeftOut(t *testing.T) {
	for _, without := range []bool{false, true} {
		code, err := start(t, devnet.Config{NoFactory: without}).Client().CodeAt(t.Context(), params.DeterministicFactoryAddress, nil)
		require.NoError(t, err)
		require.Equal(t, without, len(code) == 0)
	}
}

func TestAccountsAreAnvils(t *testing.T) {
	anvil, err := rpc.Dial(testenv.Anvil(t))
	require.NoError(t, err)
	defer anvil.Close()
	var theirs, ours []common.Address
	require.NoError(t, anvil.Call(&theirs, "eth_accounts"))
	for _, account := range devnet.Accounts() {
		ours = append(ours, account.Address)
	}
	require.Equal(t, theirs, ours)
}

func TestBadConfigIsRefused(t *testing.T) {
	_, err := devnet.New(devnet.Config{Fork: "prague"})
	require.ErrorContains(t, err, `unknown fork "prague"`)

	port := testenv.FreePort(t)
	start(t, devnet.Config{Listen: true, Port: port})
	_, err = devnet.New(devnet.Config{Listen: true, Port: port})
	require.ErrorContains(t, err, "address already in use")
}
