package txmgr_test

import (
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/txmgr"
)

func TestASearchThatFailsLeavesTheFirstBidEvenAfterARestart(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.config.MaxFeePerGas = gwei(20)
		r.restart()
		r.proxy.Set(faults{Refuse: func(tx *types.Transaction) bool { return tx.GasFeeCapIntCmp(gwei(20)) <= 0 }})
		first := r.send()
		r.step()
		r.wait(time.Second)
		r.proxy.ResetCounts()
		require.ErrorIs(r, r.step().Stalled, txmgr.ErrRefused, "only a bid over the ceiling would be taken")
		require.Greater(r, r.proxy.Counts()[broadcast], 4)

		r.proxy.Set(faults{})
		r.restart()
		r.step()
		r.mine(1)
		require.Equal(r, first.Hash(), r.expect(txmgr.Included)[0].Inclusion.TxHash)
	})
}

func TestAnOutageThatEndsDuringASearchGetsTheFirstBid(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.proxy.Set(faults{Refuse: func(*types.Transaction) bool { return r.proxy.Counts()[broadcast] <= 8 }})
		first := r.send()
		r.step()
		r.wait(time.Second)
		require.NoError(r, r.step().Stalled)
		r.mine(1)
		require.Equal(r, first.Hash(), r.expect(txmgr.Included)[0].Inclusion.TxHash)
	})
}

func TestTransactionsBehindARefusedOneGetItsTipAtOnce(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.proxy.Set(faults{Refuse: func(tx *types.Transaction) bool { return tx.GasTipCapIntCmp(gwei(25)) < 0 }})
		for range 3 {
			r.send()
		}
		r.step()
		r.wait(time.Second)
		require.Equal(r, 3, r.step().Bumps)
		r.mine(1)
		r.expect(txmgr.Included, txmgr.Included, txmgr.Included)
		r.finish()
	})
}
