package relayer_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

// Hostile payers withdraw their allowances ahead of transactions in the mempool, while gas jumps between 1 and
// 300 gwei. What the key has paid is read from the chain.
func TestBudgetsAreBounds(t *testing.T) {
	t.Parallel()
	for seed := range testenv.Size[uint64](2, 6) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			const hostile = 30 // a fresh payer in each round
			random, market := rand.New(rand.NewPCG(seed, 0)), new(faultproxy.Market)
			f := newFixture(t, relaytest.Geth, relaytest.Config{Payers: hostile + 2})
			f.Proxy.Use(market.Profile())
			// With an even seed the spending cap runs out first, and with an odd one the anonymous budget.
			spendingCap, lossCap := params.Ether/25+seed%2*params.Ether, params.Ether/100*(1+seed%3)
			r := f.relayer(func(c *relayer.Config) {
				c.SpendingCap, c.AnonymousLossCap = new(big.Int).SetUint64(spendingCap), new(big.Int).SetUint64(lossCap)
				c.Sender.BumpAfter = 2 * time.Second
			})
			f.serve(r)

			var payouts []*relay.Signed
			sponsored := map[common.Hash]bool{}
			for round := range uint64(hostile) {
				market.SetGwei([]int64{1, 2, 5, 10, 30, 300}[random.IntN(6)])
				payouts = append(payouts, f.pay(int(round), 0, 1, payingStrangers(2+random.IntN(30))))
				f.admit(r, store.Anonymous, payouts[round])
				if random.IntN(6) == 0 {
					f.admit(r, store.Anonymous, f.pay(hostile, round, 1))
				}
				m := f.pay(hostile+1, round, 1)
				sponsored[m.ID()] = true
				f.admit(r, store.Sponsored, m)

				// In half of the rounds the mempool loses what was sent, and the price moves before it is sent again.
				f.pass(2 * time.Second)
				if random.IntN(2) == 0 {
					require.NoError(t, f.Proxy.Evict())
					market.SetGwei(1 << random.IntN(8))
					f.pass(3 * time.Second)
				}
				for payer, m := range payouts {
					if f.stored(r, m).Status == relay.Submitted { // its last payment is to fail, when all the gas is spent
						f.FrontRun(f.Payers[payer], f.Allow(int64(len(m.Payments)-1)))
					}
				}
				f.Mine(1)
			}
			f.pass(2 * time.Second)

			costs := f.Costs(f.Submitter.Address(), func(id common.Hash) bool { return sponsored[id] })
			t.Logf("spent %d%% of the cap, anonymous messages %d%% of their half, and lost %d%% of the budget; %d bumps",
				costs.All/(spendingCap/100), costs.Anonymous/(spendingCap/200), costs.Lost/(lossCap/100), len(f.seen(relayer.Bumped)))
			assert.LessOrEqual(t, costs.All, spendingCap)
			assert.LessOrEqual(t, costs.Anonymous, spendingCap/2)
			assert.LessOrEqual(t, costs.Lost, lossCap)
			assert.True(t, costs.Lost > lossCap/2 || costs.All > spendingCap/2, "no budget came near its limit")
			balances := f.balances(r)
			assert.GreaterOrEqual(t, balances[store.Overall].Held.Uint64(), costs.All)
			assert.GreaterOrEqual(t, balances[store.AnonymousLoss].Held.Uint64(), costs.Lost)
			assert.LessOrEqual(t, balances[store.AnonymousLoss].Held.Uint64(), lossCap)
		})
	}
}

func TestABatchThatCannotFollowThePriceMakesWay(t *testing.T) {
	f, market := onGeth(t, relay.Bitmap), new(faultproxy.Market)
	f.Proxy.Use(market.Profile())
	r := f.relayer(func(c *relayer.Config) { c.Sender.NodeFeeCap = big.NewInt(params.Ether / 20) })
	payout, small := f.pay(0, 0, 1, payingStrangers(50)), f.pay(1, 0, 1)
	f.admit(r, store.Sponsored, payout)
	f.serve(r)
	f.untilPending(1)
	require.NoError(t, f.Proxy.Evict())
	market.SetGwei(100)
	f.pass(2 * time.Second)

	f.admit(r, store.Sponsored, small)
	f.mining = true
	f.untilStatus(r, relay.Executed, small)
	f.until("the payout waits", func() bool {
		return f.stored(r, payout).Status == relay.Queued && f.stored(r, payout).ReasonCode == "fee_ceiling"
	})
	market.SetGwei(1)
	f.untilStatus(r, relay.Executed, payout)
}

func TestALaneOfBothOriginsKeepsItsOrder(t *testing.T) {
	f := onGeth(t, relay.Sliding)
	r, first, far := f.relayer(), f.pay(0, 0, 1), f.pay(0, 200, 1)
	f.admit(r, store.Anonymous, first)
	f.admit(r, store.Sponsored, far)
	f.serve(r)
	f.mining = true
	f.untilStatus(r, relay.Executed, first, far)
}

func TestAHeldMessageThatSomeoneExecutesIsReportedSo(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	r, m := f.relayer(func(c *relayer.Config) { c.AnonymousLossCap = new(big.Int) }), f.pay(0, 0, 1)
	f.admit(f.relayer(), store.Anonymous, m)
	f.serve(r)
	f.until("it is held", func() bool { return f.stored(r, m).ReasonCode == "anonymous_budget" })
	f.Transact(f.Payers[1], f.execute(m))
	f.untilStatus(r, relay.Executed, m)
}
