package txmgr_test

import (
	"math/big"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/internal/txmgr"
	"github.com/transferrelay/transferrelay/relay"
)

func TestIncludedWaitsForConfirmationsAndFinalForTheChain(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.config.Confirmations = 2
		r.restart()
		tx := r.send()
		r.mine(1)
		r.wait(time.Hour)
		r.expect()
		r.mine(1)
		event := r.expect(txmgr.Included)[0]
		require.Equal(r, tx.Hash(), event.Receipt.TxHash)
		require.False(r, event.Void)
		r.mine(finalityDepth - 2)
		r.expect()
		r.mine(1)
		require.Equal(r, event.Inclusion, r.expect(txmgr.Final)[0].Inclusion)
	})
}

func TestInFlightIsLimitedByCountAndByBalance(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.config.MaxInFlight = 2
		r.restart()
		cost := r.send().Cost()
		require.Equal(r, 1, r.step().Room)
		r.send()
		_, err := r.trySend()
		require.ErrorIs(r, err, txmgr.ErrBusy)
		r.mine(1)

		r.useNewKey()
		r.fund(cost)
		r.send()
		_, err = r.trySend()
		require.ErrorIs(r, err, txmgr.ErrBusy)
		require.ErrorContains(r, err, "may use up")
	})
}

func TestFeeSpikeIsFollowedUpToTheCeiling(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.proxy.Set(faults{Swallow: true})
		r.send()
		r.proxy.Set(faults{BaseFee: gwei(100), Swallow: true})
		r.wait(txmgr.DefaultBumpAfter - time.Second)
		require.Zero(r, r.step().Bumps)
		r.wait(time.Second)
		require.Equal(r, 1, r.step().Bumps)
		require.Positive(r, r.latest().GasFeeCapIntCmp(gwei(200)))

		r.proxy.Set(faults{BaseFee: gwei(600)})
		r.wait(txmgr.DefaultBumpAfter)
		r.step()
		require.Equal(r, gwei(500), r.latest().GasFeeCap())
		r.wait(txmgr.DefaultBumpAfter)
		progress := r.step()
		require.ErrorIs(r, progress.Stalled, txmgr.ErrFeeCeiling)
		require.ErrorContains(r, progress.Stalled, "the fee ceiling is 500 gwei")
		_, err := r.trySend()
		require.ErrorIs(r, err, txmgr.ErrFeeCeiling)

		r.proxy.Set(faults{})
		r.finish()
	})
}

func TestOnlyTheFirstInLineIsBumpedAndOnlyAfterABlock(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.proxy.Set(faults{Swallow: true})
		first := r.send()
		r.send()
		r.wait(txmgr.DefaultBumpAfter)
		require.Zero(r, r.step().Bumps)
		r.mine(1)
		require.Equal(r, 1, r.step().Bumps)

		// The attempt that was replaced is the one that gets in.
		require.NotEqual(r, first.Hash(), r.latest().Hash())
		require.NoError(r, r.direct.SendTransaction(r.Context(), first))
		r.mine(1)
		require.Equal(r, first.Hash(), r.expect(txmgr.Included)[0].Inclusion.TxHash)
		r.proxy.Set(faults{})
		r.finish()
	})
}

func TestNodesAcceptABumpInBothFeeStyles(t *testing.T) {
	for name, txType := range map[string]uint8{"legacy": types.LegacyTxType, "EIP-1559": types.DynamicFeeTxType} {
		t.Run(name, func(t *testing.T) {
			onBothNodes(t, func(r *rig) {
				legacy := txType == types.LegacyTxType
				r.proxy.Set(faults{NoBaseFee: legacy, Swallow: true})
				first := r.send()
				require.Equal(r, txType, first.Type())
				r.mine(1)
				require.NoError(r, r.direct.SendTransaction(r.Context(), first))
				r.proxy.Set(faults{NoBaseFee: legacy})
				r.wait(txmgr.DefaultBumpAfter)
				require.Equal(r, 1, r.step().Bumps)
				r.mine(1)
				included := r.attempt(r.expect(txmgr.Included)[0].Inclusion.TxHash)
				require.NotEqual(r, first.Hash(), included.Hash())
				require.Equal(r, txType, included.Type())
			})
		})
	}
}

func TestLargeTransactionStaysUnderTheNodesFeeCap(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.fund(big.NewInt(params.Ether))
		large := txmgr.Request{Call: relay.Call{To: &counter}, Gas: 16_000_000}
		r.proxy.Set(faults{BaseFee: gwei(100)})
		_, err := r.sender.Send(r.Context(), large)
		require.ErrorIs(r, err, txmgr.ErrFeeCeiling)
		require.ErrorContains(r, err, "allows 62.5 gwei for 16000000 gas")
		capacity, err := r.sender.Capacity(r.Context())
		require.NoError(r, err)
		require.InDelta(r, 2_500_000, capacity.BlockGas, 25_000)

		r.proxy.Set(faults{BaseFee: gwei(50)})
		r.wait(time.Second)
		tx, err := r.sender.Send(r.Context(), large)
		require.NoError(r, err)
		require.Equal(r, big.NewInt(params.Ether), tx.Cost())
		r.mine(1)
		r.expect(txmgr.Included)
	})
}

func TestRequestThatNoNodeWouldTakeIsRefusedUnsaved(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		for _, request := range []txmgr.Request{
			{Call: relay.Call{To: &counter, Data: make([]byte, 128<<10)}, Gas: 5_000_000},
			{Call: relay.Call{To: &counter}, Gas: 100_000_000},
		} {
			_, err := r.sender.Send(r.Context(), request)
			require.ErrorIs(r, err, txmgr.ErrTooLarge)
		}
		require.Zero(r, r.unsettledAfterStep())
	})
}

func TestPollingDoesNotGrowWithWhatAwaitsFinality(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.proxy.Set(faults{NoFinality: true})
		requestsPerStep := func(unsettled int) int {
			r.mine(1)
			r.proxy.ResetCounts()
			require.Equal(r, unsettled, r.unsettledAfterStep())
			return r.proxy.Total()
		}
		require.Zero(r, requestsPerStep(0))
		for sent := 1; sent <= 20; sent++ {
			r.send()
			r.mine(1)
			r.expect(txmgr.Included)
			require.Equal(r, 4+2, requestsPerStep(sent)) // two of them stand in for the missing tag
		}
	})
}

func TestDepthStandsInForAMissingFinalizedTag(t *testing.T) {
	testenv.FullOnly(t, "makes 1,024 blocks")
	t.Parallel()
	r := newRig(t, startGeth(t))
	r.proxy.Set(faults{NoFinality: true})
	r.send()
	r.mine(1)
	require.NoError(r, r.direct.Client().Call(nil, "evm_increaseTime", 3600)) // which makes a block
	r.mine(1022)
	r.expect(txmgr.Included)
	r.mine(1)
	r.expect(txmgr.Final)
}

// Until the chain has another block there, it looks like a node that is behind.
func TestChainThatGotShorterGetsTheTransactionAgain(t *testing.T) {
	t.Parallel()
	r := newRig(t, startAnvil(t))
	r.send()
	r.mine(3)
	r.send()
	r.mine(1)
	r.expect(txmgr.Included, txmgr.Included)
	require.NoError(t, r.direct.Client().Call(nil, "anvil_rollback", 3))
	r.expect()
	r.wait(time.Hour)
	r.expect()
	r.mine(1)
	r.expect(txmgr.Reorged, txmgr.Included)
	r.finish()
}

func TestPrunedStateDelaysTheVerdictOnAForeignTransaction(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.send()
		r.sendByOtherMeans(0)
		r.mine(3 * finalityDepth)
		r.proxy.Set(faults{StateDepth: finalityDepth + 1})
		r.expect()
		r.wait(3 * time.Minute)
		r.expect(txmgr.Replaced)
	})
}

// A rollup's final block, like one that is 1,024 deep, is older than the state that most nodes keep.
func TestAForeignTransactionIsJudgedWithoutTheFinalBlocksState(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.send()
		r.sendByOtherMeans(0)
		r.mine(1)
		r.proxy.Set(faults{StateDepth: 1})
		r.expect()
		r.wait(time.Hour)
		r.expect()

		r.mine(3 * finalityDepth)
		r.expect()
		r.wait(3 * time.Minute)
		r.expect(txmgr.Replaced)
	})
}
