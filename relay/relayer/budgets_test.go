package relayer_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"
	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

// Hostile payers withdraw their allowances ahead of transactions in the mempool. Meanwhile gas jumps between 1 and 300
// gwei, blocks are reorganised away, and a rollup's data fee climbs. What the key has paid is read from the chain.
func TestBudgetsAreBounds(t *testing.T) {
	t.Parallel()
	for seed := range testenv.Size[uint64](4, 24) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			// Each seed has one kind of trouble, or all. With the first, there are sponsored messages and a tight spending cap.
			jumps, reorgs, dataFees, sponsors := seed%4 < 2, seed%4 == 2, seed%4 == 3, seed%4 == 0
			if seed >= 16 {
				jumps, reorgs, dataFees = true, true, true
			}
			const payers = 16 // one for each round
			w := &wager{fixture: newFixture(t, relaytest.Geth, relaytest.Config{Payers: payers + 1}), random: rand.New(rand.NewPCG(seed, 0))}
			w.Proxy.Use(w.market.Profile())
			w.market.SetGwei(10)
			w.market.SetDataFee(lo.Ternary[int64](dataFees, 1000*params.GWei, 0))
			spendingCap, lossCap := lo.Ternary[uint64](sponsors, params.Ether/25, params.Ether), params.Ether/200*(1+seed%3)
			w.r = w.relayer(func(c *relayer.Config) {
				c.SpendingCap, c.AnonymousLossCap = new(big.Int).SetUint64(spendingCap), new(big.Int).SetUint64(lossCap)
				c.Sender.BumpAfter = 2 * time.Second
			})
			w.serve(w.r)

			// Only payers with a record can use all of a budget.
			for payer := range payers {
				m := w.pay(payer, 0, 1)
				w.Transact(w.Payers[payers], w.execute(m))
				w.admit(w.r, store.Anonymous, m)
			}
			sponsored := map[common.Hash]bool{}
			for round := range payers {
				if jumps {
					w.market.SetGwei([]int64{1, 2, 5, 10, 30, 300}[w.random.IntN(6)])
				}
				w.offer(round)
				if m := w.pay(payers, uint64(round), 1); sponsors {
					sponsored[m.ID()] = true
					w.admit(w.r, store.Sponsored, m)
				}
				w.pass(2 * time.Second)
				switch draw := w.random.IntN(4); {
				case reorgs && draw%2 == 0 && round+1 < payers:
					w.reorg(round + 1)
				case dataFees && draw == 1:
					w.raiseDataFee()
				case jumps && draw > 0: // the mempool loses what was sent, and the price moves before it is sent again
					require.NoError(t, w.Proxy.Evict())
					w.market.SetGwei(4 << w.random.IntN(7))
					w.pass(3 * time.Second)
				}
				w.spoil()
				w.mine()
			}
			w.Mine(relaytest.FinalityDepth)
			w.pass(2 * time.Second)

			costs := w.Costs(w.Submitter.Address(), &w.market, func(id common.Hash) bool { return sponsored[id] })
			t.Logf("spent %d%% of the cap, anonymous messages %d%% of their half, and lost %d%% of the budget; %d bumps",
				costs.All/(spendingCap/100), costs.Anonymous/(spendingCap/200), costs.Lost/(lossCap/100), len(w.seen(relayer.Bumped)))
			assert.LessOrEqual(t, costs.All, spendingCap)
			assert.LessOrEqual(t, costs.Anonymous, spendingCap/2)
			assert.LessOrEqual(t, costs.Lost, lossCap)
			assert.True(t, costs.Lost > lossCap/4 || costs.All > spendingCap/2, "no budget came near its limit")
			balances := w.balances(w.r)
			assert.GreaterOrEqual(t, balances[store.Overall].Held.Uint64(), costs.All)
			assert.GreaterOrEqual(t, balances[store.AnonymousLoss].Held.Uint64(), costs.Lost-lo.Ternary(sponsors, costs.Empty, 0))
		})
	}
}

// wager is a relayer whose anonymous payers want their messages to fail.
type wager struct {
	*fixture
	r       *relayer.Relayer
	market  faultproxy.Market
	random  *rand.Rand
	nonce   uint64
	offered map[int][]*relay.Signed // by payer
}

// offer posts a payout, or a few transfers.
func (w *wager) offer(payer int) {
	payments, messages := 2, 1+w.random.IntN(4)
	if w.random.IntN(4) == 0 {
		payments, messages = 3+w.random.IntN(10), 1
	}
	offered := lo.Times(messages, func(int) *relay.Signed {
		w.nonce++
		return w.pay(payer, w.nonce, 1, payingStrangers(payments))
	})
	w.offered = lo.Assign(w.offered, map[int][]*relay.Signed{payer: append(w.offered[payer], offered...)})
	w.admit(w.r, store.Anonymous, offered...)
}

// spoil lowers the allowances of the payers who have messages in flight. Only the last payment fails, when all the gas is spent.
func (w *wager) spoil() {
	for payer := range w.Payers {
		if payments := lo.SumBy(w.offered[payer], func(m *relay.Signed) int {
			return lo.Ternary(w.stored(w.r, m).Status == relay.Submitted, len(m.Payments), 0)
		}); payments > 0 {
			w.FrontRun(w.Payers[payer], w.Allow(int64(payments-1)))
		}
	}
}

func (w *wager) mine() {
	w.market.Charge(must(w.Node.BlockNumber(w.t.Context())) + 1)
	w.Mine(1)
}

// reorg lets what is pending succeed, has another payer take the room that this frees, and then undoes the block.
func (w *wager) reorg(next int) {
	w.mine()
	w.pass(2 * time.Second)
	w.offer(next)
	w.pass(2 * time.Second)
	w.Reorg(1)
	w.pass(3 * time.Second)
}

// raiseDataFee keeps what is pending out of blocks while the data fee rises elevenfold, and lets it fall after the next one.
func (w *wager) raiseDataFee() {
	for fee := int64(1500); fee < 12_000; fee += fee / 2 {
		w.market.SetDataFee(fee * params.GWei)
		w.clock.Advance(12 * time.Second)
		w.pass(time.Second)
	}
	w.spoil()
	w.mine()
	w.market.SetDataFee(1000 * params.GWei)
	w.clock.Advance(12 * time.Second)
}

// The counterpart of the hostile soak, in turns of the loop and in blocks.
func TestHostilePayersDelayNobodyWhoHasPaidBefore(t *testing.T) {
	t.Parallel()
	const honest, customer, bulk, firstSpoiler, payers = 0, 1, 2, 3, 16
	w := &wager{fixture: newFixture(t, relaytest.Geth, relaytest.Config{Payers: payers})}
	w.Proxy.Use(w.market.Profile())
	w.market.SetGwei(10)
	inNextBlock := func(nonce uint64) {
		t.Helper()
		regular, sponsored := w.pay(honest, nonce, 1), w.pay(customer, nonce, 1)
		require.Equal(t, []string{"queued", "queued"}, answers(append(w.admit(w.r, store.Anonymous, regular), w.admit(w.r, store.Sponsored, sponsored)...)))
		w.pass(2 * time.Second)
		w.Mine(1)
		w.pass(time.Second)
		assertExecuted(t, []relay.Report{w.stored(w.r, regular), w.stored(w.r, sponsored)})
	}
	w.r = w.relayer(func(c *relayer.Config) { c.AnonymousLossCap = big.NewInt(params.Ether / 100) })
	service := w.serve(w.r)
	inNextBlock(0)

	w.offered = map[int][]*relay.Signed{}
	for payer := firstSpoiler; payer < payers; payer++ {
		w.offered[payer] = []*relay.Signed{w.pay(payer, 0, 1, payingStrangers(2))}
		w.admit(w.r, store.Anonymous, w.offered[payer]...)
		w.pass(2 * time.Second)
		w.spoil()
		w.Mine(1)
	}
	w.pass(time.Second)
	assert.Equal(t, []string{"rejected anonymous_budget"}, answers(w.admit(w.r, store.Anonymous, w.pay(bulk, 0, 1))), "new payers have used up their part")
	inNextBlock(1)
	service.interrupt()

	// With no budget to stop them, payouts that fill two blocks are queued first.
	w.r = w.relayer()
	for nonce := range uint64(10) {
		w.admit(w.r, store.Anonymous, w.pay(bulk, nonce, 1, payingStrangers(500)))
	}
	w.serve(w.r)
	w.pass(2 * time.Second)
	inNextBlock(2)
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
