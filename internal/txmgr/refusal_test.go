package txmgr_test

import (
	"cmp"
	"context"
	"encoding/json"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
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

// answering changes the answers to broadcasts, after the node has handled them.
func answering(change func(fromNode error) error) faultproxy.Profile {
	return faultproxy.Profile{Wrap: func(next faultproxy.Handler) faultproxy.Handler {
		return func(ctx context.Context, c faultproxy.Call) (json.RawMessage, error) {
			result, err := next(ctx, c)
			if c.Method == broadcast {
				err = change(err)
			}
			return result, err
		}
	}}
}

var errTimeout = &faultproxy.Error{Code: -32000, Message: "upstream request timeout"}

func loseSuccess(fromNode error) error { return cmp.Or[error](fromNode, errTimeout) }

func TestAnErrorAboutAnAcceptedTransactionRaisesNoBid(t *testing.T) {
	for name, change := range map[string]func(error) error{
		"no answer is lost":    func(fromNode error) error { return fromNode },
		"every answer is lost": func(error) error { return errTimeout },
		"successes are lost":   loseSuccess,
	} {
		t.Run(name, func(t *testing.T) {
			onBothNodes(t, func(r *rig) {
				r.proxy.Use(append(faultproxy.Stack("hidden mempool"), answering(change))...)
				first := r.send()
				for second := range 12 {
					if second == 6 {
						r.restart()
					}
					require.Zero(r, r.step().Bumps)
					r.wait(time.Second)
				}
				r.mine(1)
				require.Equal(r, first.Hash(), r.expect(txmgr.Included)[0].Inclusion.TxHash)
			})
		})
	}
}

func TestASearchStopsAtTheFirstTipThatIsTakenThoughItsAnswerIsLost(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.proxy.Use(append(faultproxy.Stack("hidden mempool"), answering(loseSuccess))...)
		r.proxy.Set(faults{Refuse: func(tx *types.Transaction) bool { return tx.GasTipCapIntCmp(gwei(25)) < 0 }})
		r.send()
		for range 12 {
			r.step()
			r.wait(time.Second)
		}
		r.mine(1)
		mined := r.attempt(r.expect(txmgr.Included)[0].Inclusion.TxHash)
		require.Negative(r, mined.GasTipCapIntCmp(gwei(50)))
	})
}

func TestARateLimitOnBroadcastsIsNotTakenForALeastTip(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.proxy.Use(faultproxy.Profile{Wrap: func(next faultproxy.Handler) faultproxy.Handler {
			return func(ctx context.Context, c faultproxy.Call) (json.RawMessage, error) {
				if c.Method == broadcast && r.proxy.Counts()[broadcast]%14 != 0 {
					return nil, &faultproxy.Error{Code: -32000, Message: "429 Too Many Requests"}
				}
				return next(ctx, c)
			}
		}})
		first := r.send()
		for range 30 {
			r.step()
			r.wait(time.Second)
		}
		r.mine(1)
		require.Equal(r, first.GasTipCap(), r.attempt(r.expect(txmgr.Included)[0].Inclusion.TxHash).GasTipCap())
	})
}

func TestATransactionThatTheNodeKeepsDroppingIsReported(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.proxy.Set(faults{Swallow: true})
		r.send()
		r.mine(1)
		r.wait(txmgr.DefaultBumpAfter)
		require.NoError(r, r.step().Stalled)
		r.mine(1)
		r.wait(txmgr.DefaultBumpAfter)
		require.ErrorContains(r, r.step().Stalled, "--tip")
	})
}
