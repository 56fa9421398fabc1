package txmgr_test

import (
	"math/big"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/internal/txmgr"
)

type faults = faultproxy.Faults

const broadcast = "eth_sendRawTransaction"

func gwei(n int64) *big.Int { return big.NewInt(n * params.GWei) }

func TestSignerFailureLeavesNoGap(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.send()
		r.signer.fail = true
		_, err := r.trySend()
		require.ErrorIs(r, err, errInjected)
		require.EqualValues(r, 1, r.send().Nonce())
		r.finish()
	})
}

func TestNothingIsBroadcastUnsaved(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.send()
		r.store.down = true
		r.proxy.Set(faults{BaseFee: gwei(20)})
		r.proxy.ResetCounts()
		_, err := r.trySend()
		require.ErrorIs(r, err, errInjected)
		r.wait(txmgr.DefaultBumpAfter)
		_, err = r.sender.Step(r.Context())
		require.ErrorIs(r, err, errInjected)
		require.Zero(r, r.proxy.Counts()[broadcast])
	})
}

func TestRestartResumes(t *testing.T) {
	for name, fault := range map[string]faults{
		"after the broadcast":     {},
		"before the broadcast":    {Swallow: true},
		"after the reply is lost": {DropReply: faultproxy.Method(broadcast)},
	} {
		t.Run(name, func(t *testing.T) {
			onBothNodes(t, func(r *rig) {
				r.proxy.Set(fault)
				r.send()
				r.mine(1)
				r.send()
				r.proxy.Set(faults{})
				r.restart()
				require.EqualValues(r, 2, r.send().Nonce())
				r.finish()
			})
		})
	}
}

func TestEventThatWasNotRecordedIsFoundAgain(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		crash := func() {
			r.store.down = true
			progress, err := r.sender.Step(r.Context())
			require.ErrorIs(r, err, errInjected)
			require.Empty(r, progress.Events)
			r.store.down = false
			r.restart()
		}
		r.send()
		r.mine(1)
		crash()
		r.expect(txmgr.Included)
		r.mine(finalityDepth)
		crash()
		r.expect(txmgr.Final)
	})
}

func TestEvictedTransactionsAreSentAgainEvenAtTheCeiling(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.config.MaxFeePerGas = gwei(10)
		r.restart()
		r.proxy.Set(faults{BaseFee: gwei(8)})
		require.Equal(r, r.config.MaxFeePerGas, r.send().GasFeeCap())
		r.send()
		for range 3 {
			require.NoError(r, r.proxy.Evict())
			r.mine(1)
			r.wait(txmgr.DefaultBumpAfter)
			r.proxy.ResetCounts()
			require.Zero(r, r.step().Bumps)
			require.Equal(r, 2, r.proxy.Counts()[broadcast])
		}
		r.finish()
	})
}

func TestSequencerThatRefusesFutureNonces(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.proxy.Set(faults{RefuseFutureNonces: true})
		for range 5 {
			r.send()
		}
		for range 5 {
			require.NoError(r, r.step().Stalled)
			r.mine(1)
		}
		require.Zero(r, r.step().InFlight)
		r.finish()
	})
}

func TestOutageCausesNoDrift(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.send()
		r.proxy.Set(faults{Down: true})
		for range 3 {
			_, err := r.trySend()
			require.ErrorContains(r, err, "503")
			_, err = r.sender.Step(r.Context())
			require.ErrorContains(r, err, "503")
			r.mine(1)
			r.wait(time.Hour)
		}
		r.proxy.Set(faults{})
		require.EqualValues(r, 1, r.send().Nonce())
		r.finish()
	})
}

func TestLaggingReceiptIsNoFailureEvenPastFinality(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.send()
		r.proxy.Set(faults{HideReceipts: true})
		for range 3 * finalityDepth {
			r.mine(1)
			r.wait(time.Hour)
			r.expect()
		}
		r.proxy.Set(faults{})
		r.expect(txmgr.Included, txmgr.Final)
		r.finish()
	})
}

func TestReorgedTransactionsExecuteOnce(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		for range 3 {
			r.send()
			r.mine(1)
			r.expect(txmgr.Included)
		}
		require.NoError(r, r.reorg(2))
		require.NoError(r, r.proxy.Evict())
		events := r.expect(txmgr.Reorged, txmgr.Reorged)
		require.Equal(r, []uint64{2, 1}, []uint64{events[0].Nonce, events[1].Nonce})
		require.Zero(r, r.executions(r.sent[1]))
		r.finish()
	})
}

func TestDryKeySaysSoAndResumes(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.useNewKey()
		_, err := r.trySend()
		require.ErrorIs(r, err, txmgr.ErrInsufficientFunds)
		require.ErrorContains(r, err, r.signer.Address().Hex()+" holds 0 ETH and needs 0.00")
		r.fund(big.NewInt(params.Ether))
		require.Zero(r, r.send().Nonce())
		r.finish()
	})
}

func TestL1DataFeeIsNamedAsTheCause(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.proxy.Set(faults{L1Fee: big.NewInt(2 * params.Ether), Reword: "computer says no"})
		r.send()
		for range 3 {
			progress := r.step()
			require.ErrorIs(r, progress.Stalled, txmgr.ErrInsufficientFunds)
			require.ErrorContains(r, progress.Stalled, "of which 2 ETH is the L1 data fee")
			require.Zero(r, progress.Bumps)
			r.mine(1)
			r.wait(time.Hour)
		}
		r.fund(big.NewInt(2 * params.Ether))
		require.NoError(r, r.step().Stalled)
		r.finish()
	})
}

func TestWordingOfErrorsDecidesNothing(t *testing.T) {
	for _, wording := range []string{"nonce too low", "already known", "insufficient funds"} {
		t.Run(wording, func(t *testing.T) {
			onBothNodes(t, func(r *rig) {
				r.proxy.Set(faults{Reword: wording})
				r.send()
				r.restart() // it broadcasts again what the node has
				require.NoError(r, r.step().Stalled)
				require.Equal(r, 2, r.proxy.Counts()[broadcast])
				r.mine(1)

				r.proxy.Set(faults{Reword: wording, Refuse: func(*types.Transaction) bool { return true }})
				r.send()
				require.ErrorIs(r, r.step().Stalled, txmgr.ErrRefused)
				r.proxy.Set(faults{})
				r.finish()
			})
		})
	}
}

func TestForeignUseOfTheAccountNonceCountsOnlyWhenFinal(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.send()
		r.send()
		r.sendByOtherMeans(0)
		r.mine(1)
		r.wait(time.Hour)
		require.EqualValues(r, 1, r.expect(txmgr.Included)[0].Nonce)
		require.Empty(r, r.step().Displaced, "one look is not enough")
		r.wait(time.Minute)
		progress := r.step()
		require.Equal(r, []any{[]uint64{0}, 0, 2}, []any{progress.Displaced, progress.InFlight, r.unsettled()})
		r.mine(finalityDepth - 1)
		r.expect()
		r.mine(7)
		r.expect(txmgr.Final, txmgr.Replaced)
		r.finish(0)
	})
}

func TestGapLeftByADroppedForeignTransactionIsFilled(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.sendByOtherMeans(0)
		r.sendByOtherMeans(1)
		require.EqualValues(r, 2, r.send().Nonce())
		require.NoError(r, r.proxy.Evict())
		r.finish()
		require.True(r, r.store.events[0].Void)
	})
}

func TestStuckForeignTransactionIsReportedAndLeftAlone(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.sendByOtherMeans(0)
		r.send()
		require.NoError(r, r.step().Stalled)
		r.wait(3 * time.Minute)
		progress := r.step()
		require.ErrorContains(r, progress.Stalled, "was sent by other means and holds up 1")
		require.Equal(r, 1, r.unsettled())
		r.finish()
	})
}

func TestTransactionThatIsAlwaysRefusedMakesWay(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.proxy.Set(faults{Refuse: func(tx *types.Transaction) bool { return tx.Nonce() == 0 && len(tx.Data()) > 0 }})
		first := r.send()
		r.send()
		for range 19 {
			require.ErrorIs(r, r.step().Stalled, txmgr.ErrRefused)
			r.wait(txmgr.DefaultBumpAfter)
		}
		require.Less(r, r.latest().GasFeeCap().Uint64(), 3*first.GasFeeCap().Uint64())
		r.finish(0)
	})
}

func TestProcessesThatShareAStoreNeverShareAnAccountNonce(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		rival := *r
		rival.restart()
		rival.proxy.Set(faults{Swallow: true})
		r.store.afterLoad = func() { r.sent = append(r.sent, common.Hash(rival.send().Data())) }
		_, err := r.trySend()
		require.ErrorIs(r, err, txmgr.ErrNonceTaken)
		require.Equal(r, 1, r.proxy.Counts()[broadcast])
		r.proxy.Set(faults{})
		require.EqualValues(r, 1, r.send().Nonce())
		r.finish()
	})
}

func TestAnotherProcessesBumpIsNotForeign(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.send()
		r.proxy.Set(faults{BaseFee: gwei(20)})
		r.wait(txmgr.DefaultBumpAfter)
		rival := *r
		r.restart()
		r.store.afterLoad = func() {
			require.Equal(r, 1, rival.step().Bumps)
			r.mine(finalityDepth + 1)
		}
		r.expect()
		r.finish()
	})
}

func TestRandomFaultsLoseAndRepeatNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("makes hundreds of blocks")
	}
	choices := []faults{
		{}, {}, {Down: true}, {RateLimited: 3}, {Swallow: true}, {HideReceipts: true}, {RefuseFutureNonces: true},
		{DropReply: faultproxy.Method(broadcast)}, {Reword: "nonce too low"}, {BaseFee: gwei(30)},
	}
	onBothNodes(t, func(r *rig) {
		random := rand.New(rand.NewPCG(1, 2))
		steps := testenv.Size(60, 150)
		for range steps {
			r.proxy.Set(choices[random.IntN(len(choices))])
			r.store.down, r.signer.fail = random.IntN(10) == 0, random.IntN(10) == 0
			_, _ = r.trySend()
			r.wait(time.Duration(random.IntN(40)) * time.Second)
			_, _ = r.sender.Step(r.Context())
			r.mine(1)
			switch random.IntN(10) {
			case 0:
				r.mine(1)
				require.NoError(r, r.reorg(2))
			case 1:
				require.NoError(r, r.proxy.Evict())
			case 2:
				r.proxy.Set(faults{})
				r.restart()
			}
		}
		r.proxy.Set(faults{})
		r.store.down, r.signer.fail = false, false
		require.Greater(r, len(r.sent), steps/3)
		r.finish()
	})
}
