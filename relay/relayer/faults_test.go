package relayer_test

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/txmgr"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/relayer"
	"github.com/transferrelay/transferrelay/relay/sender"
	"github.com/transferrelay/transferrelay/test/fixtures"
)

const broadcast = "eth_sendRawTransaction"

var untroubled = []relay.Status{relay.Queued, relay.Submitted, relay.Executed}

func TestTheSignerFailsOnce(t *testing.T) {
	onBothNodes(t, bitmapOnly, func(t *testing.T, f *fixture) {
		var failed atomic.Bool
		flaky := hookedKey{f.Submitter, func(context.Context, *types.Transaction) error {
			if !failed.Swap(true) {
				return errors.New("the signer is busy")
			}
			return nil
		}}
		assertExecuted(t, f.finish(f.start(f.relayer(withKeys(flaky)), relay.SubmitOptions{}, f.crowd(0)...)))
		f.assertPaid(3, 1)
	})
}

// The loop goes on without a key that takes over a second of real time. That is no sign of recovery.
func TestSubmitGivesUpOnASignerThatFailsSlowly(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	var tries atomic.Int32
	failing := hookedKey{f.Submitter, func(context.Context, *types.Transaction) error {
		if tries.Add(1) == 1 {
			return errors.New("the signer is busy")
		}
		f.clock.Advance(1200 * time.Millisecond)
		return context.DeadlineExceeded
	}}
	s := f.start(f.relayer(withKeys(failing)), relay.SubmitOptions{Patience: 3 * policy.DefaultPoll / 2}, f.pay(0, 0, 1))
	f.until("it gives up or tries a third time", func() bool { return s.ended() || tries.Load() > 2 })
	require.EqualValues(t, 2, tries.Load())
	require.ErrorIs(t, s.err, txmgr.ErrSigner)
}

func TestTheWaitForAFailureCountsAgainstSubmitsPatience(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	var tries atomic.Int32
	hanging := hookedKey{f.Submitter, func(context.Context, *types.Transaction) error {
		tries.Add(1)
		f.clock.Advance(2 * time.Minute)
		return context.DeadlineExceeded
	}}
	s := f.start(f.relayer(withKeys(hanging)), relay.SubmitOptions{}, f.pay(0, 0, 1))
	f.until("it gives up", s.ended)
	require.EqualValues(t, 1, tries.Load())
}

func TestTheProcessStopsAtItsBroadcast(t *testing.T) {
	onBothNodes(t, bitmapOnly, func(t *testing.T, f *fixture) {
		for seq, reaches := range []bool{true, false} {
			r, messages := f.relayer(), f.crowd(uint64(seq))
			ctx, die := context.WithCancel(t.Context())
			f.Proxy.Set(faultproxy.Faults{Swallow: !reaches, DropReply: func(method string) bool {
				if method == broadcast {
					die()
				}
				return method == broadcast
			}})
			s := f.spawn(func(context.Context) ([]relay.Report, error) { return r.Submit(ctx, messages, relay.SubmitOptions{}) })
			f.until("it stops", s.ended)
			require.ErrorIs(t, s.err, context.Canceled)
			f.Proxy.Set(faultproxy.Faults{})
			f.Mine(1)
			assertExecuted(t, f.submit(messages...))
		}
		f.assertPaid(6, 2)
	})
}

func TestAnotherKeyFinishesADeadProcessesWork(t *testing.T) {
	onBothNodes(t, bitmapOnly, func(t *testing.T, f *fixture) {
		for seq, dropped := range []bool{false, true} {
			messages := f.crowd(uint64(seq))
			s := f.start(f.relayer(), relay.SubmitOptions{}, messages...)
			f.untilPending(1)
			s.interrupt()
			if dropped {
				require.NoError(t, f.Proxy.Evict())
			}
			assertExecuted(t, f.finish(f.start(f.relayer(withKeys(f.Payers[0])), relay.SubmitOptions{}, messages...)))
		}
		f.assertPaid(6, 1)
		assert.Equal(t, 1, f.Transactions(f.Payers[0].Address()))
	})
}

// Each fault holds from before the messages are submitted until the relayer has met it.
func TestAMisbehavingNodeCostsNoPayment(t *testing.T) {
	onBothNodes(t, bitmapOnly, func(t *testing.T, f *fixture) {
		faults := map[string]faultproxy.Faults{
			"replies are lost":         {DropReply: faultproxy.Method(broadcast), Reword: "computer says no"},
			"transactions are dropped": {Swallow: true},
			"receipts lag":             {HideReceipts: true},
			"it is down":               {Down: true},
			"it limits the rate":       {RateLimited: 1000},
		}
		f.mining = true
		var seq uint64
		for name, fault := range faults {
			r, messages := f.relayer(), f.crowd(seq)
			seq++
			f.Proxy.Set(fault)
			f.Proxy.ResetCounts()
			s := f.start(r, relay.SubmitOptions{}, messages...)
			f.until(name, func() bool { return s.ended() || f.Proxy.Total() > 20 })
			f.Proxy.Set(faultproxy.Faults{})
			assertExecuted(t, s.wait())
			assert.Equal(t, untroubled, f.history(r, messages[0]), name)
		}
		f.assertPaid(3*seq, len(faults))
	})
}

// A sequencer takes only an account's next transaction. The one behind it waits, and that is no trouble.
func TestANodeRefusesFutureNonces(t *testing.T) {
	onBothNodes(t, bitmapOnly, func(t *testing.T, f *fixture) {
		r, messages := f.relayer(), f.crowd(0)
		f.Proxy.Set(faultproxy.Faults{RefuseFutureNonces: true})
		f.serve(r)
		for _, m := range messages {
			f.admit(r, store.Sponsored, m)
			f.untilStatus(r, relay.Submitted, m)
		}
		f.pass(5 * time.Second)
		require.Equal(t, 1, f.Pending())

		f.mining = true
		f.untilStatus(r, relay.Executed, messages...)
		for _, m := range messages {
			assert.Equal(t, untroubled, f.history(r, m))
		}
		assert.Empty(t, f.seen(relayer.Troubled))
		assert.Empty(t, f.seen(relayer.Bumped))
		f.assertPaid(3, 3)
	})
}

func TestAnEvictedTransactionIsSentAgainAtTheFeeCeiling(t *testing.T) {
	onBothNodes(t, bitmapOnly, func(t *testing.T, f *fixture) {
		price, err := f.Node.SuggestGasPrice(t.Context())
		require.NoError(t, err)
		s := f.start(f.relayer(func(c *relayer.Config) { c.Sender.MaxFeePerGas = price.Add(price, big.NewInt(params.GWei/4)) }),
			relay.SubmitOptions{}, f.crowd(0)...)
		f.untilPending(1)
		require.NoError(t, f.Proxy.Evict())
		assertExecuted(t, f.finish(s))
		f.assertPaid(3, 1)
	})
}

func TestAReorganisedBatchExecutesOnce(t *testing.T) {
	onBothNodes(t, relay.Variants(), func(t *testing.T, f *fixture) {
		r, messages := f.relayer(), f.crowd(0)
		f.admit(r, store.Sponsored, messages...)
		f.serve(r)
		f.untilPending(1)
		f.Mine(1)
		f.untilStatus(r, relay.Executed, messages...)
		before := f.stored(r, messages[0])

		f.Reorg(1)
		f.untilStatus(r, relay.Submitted, messages...)
		assert.Zero(t, f.BalanceOf(shop))
		f.untilPending(1)
		f.Mine(1)
		f.untilStatus(r, relay.Executed, messages...)
		after := f.stored(r, messages[0])
		assert.Greater(t, after.BlockNumber, before.BlockNumber)
		assert.False(t, after.Final)

		f.Mine(relaytest.FinalityDepth)
		f.until("it is final", func() bool { return f.stored(r, messages[0]).Final })
		assert.NotEmpty(t, f.seen(relayer.Reorged))
		f.assertPaid(3, 1)
	})
}

func TestARerunNoticesAReorg(t *testing.T) {
	onBothNodes(t, bitmapOnly, func(t *testing.T, f *fixture) {
		ours, theirs := f.pay(0, 0, 1), f.pay(1, 0, 10)
		f.Transact(f.Payers[2], f.execute(theirs))
		assertExecuted(t, f.submit(ours, theirs))
		f.Reorg(2)
		require.Zero(t, f.BalanceOf(shop))

		assertExecuted(t, f.submit(ours, theirs))
		f.assertPaid(11, 2)
	})
}

func TestADryKeySaysSoAndResumes(t *testing.T) {
	onBothNodes(t, bitmapOnly, func(t *testing.T, f *fixture) {
		key, messages := relaytest.Key("dry"), f.crowd(0)
		impatient := f.start(f.relayer(withKeys(key)), relay.SubmitOptions{}, messages...)
		f.until("it gives up", impatient.ended)
		require.ErrorIs(t, impatient.err, sender.ErrInsufficientFunds)
		assert.Equal(t, slices.Repeat([]string{"queued key_unfunded"}, 3), statuses(impatient.reports))

		var note atomic.Value
		note.Store("")
		says := func(text string) func() bool {
			return func() bool { return strings.Contains(note.Load().(string), text) }
		}
		refill := func(ether int64) {
			f.Broadcast(f.Payers[0], relay.Call{To: new(key.Address())}, big.NewInt(ether*params.Ether))
			f.Mine(1)
		}
		f.Proxy.Set(faultproxy.Faults{L1Fee: big.NewInt(2 * params.Ether)})
		s := f.start(f.relayer(withKeys(key)), relay.SubmitOptions{Wait: true, Progress: func(p relay.Progress) { note.Store(p.Note) }}, messages...)
		f.until("it names the key", says(key.Address().Hex()))
		refill(1)
		f.until("it names the data fee", says("L1 data fee"))
		refill(2)
		assertExecuted(t, f.finish(s))
		assert.EqualValues(t, 3, f.BalanceOf(shop))
	})
}

func TestSomeoneElseExecutesFirst(t *testing.T) {
	onBothNodes(t, relay.Variants(), func(t *testing.T, f *fixture) {
		own := func(payer int) *relay.Signed { return f.Signed(f.Payers[payer], 0, relaytest.Pay(shop, 1)) }
		long, just := own(0), own(1)
		longAgo := f.Transact(f.Payers[2], f.execute(long))
		f.Mine(5)
		f.Proxy.Set(faultproxy.Faults{MaxLogRange: 2})

		s := f.start(f.relayer(), relay.SubmitOptions{}, long, just, own(2))
		f.untilPending(1)
		justBefore := f.Broadcast(f.Payers[2], f.execute(just), nil)
		reports := f.finish(s)
		assertExecuted(t, reports)
		assert.Equal(t, longAgo, reports[0].TxHash)
		assert.Equal(t, justBefore, reports[1].TxHash)
		f.assertPaid(3, 1)
	})
}

func TestAPayerRevokesAfterQueueing(t *testing.T) {
	onBothNodes(t, relay.Variants(), func(t *testing.T, f *fixture) {
		s := f.start(f.relayer(), relay.SubmitOptions{}, f.pay(0, 0, 1), f.pay(1, 0, 10), f.pay(1, 1, 100), f.pay(2, 0, 1000))
		f.untilPending(1)
		f.Broadcast(f.Payers[1], f.Allow(10), nil)

		// The payer's two messages fail together, and are then tried apart.
		assert.Equal(t, []string{"executed", "executed", "queued insufficient_allowance", "executed"}, statuses(f.finish(s)))
		f.assertPaid(1011, 2)
	})
}

func TestAPayerIsBlocklistedAfterQueueing(t *testing.T) {
	onBothNodes(t, bitmapOnly, func(t *testing.T, f *fixture) {
		guarded, admin := fixtures.NewGuardedToken(), f.Payers[0]
		deploy, token := relay.Deploy(common.FromHex(fixtures.GuardedTokenMetaData.Bin))
		f.Transact(admin, deploy)
		f.Token = token
		for _, payer := range f.Payers {
			f.Broadcast(payer, relay.Call{To: &token, Data: guarded.PackMint(payer.Address(), big.NewInt(1))}, nil)
			f.Transact(payer, f.Allow(1))
		}
		s := f.start(f.relayer(), relay.SubmitOptions{}, f.crowd(0)...)
		f.untilPending(1)
		f.Broadcast(admin, relay.Call{To: &token, Data: guarded.PackSetBlocked(f.Payers[1].Address(), true)}, nil)

		reports := f.finish(s)
		assert.Equal(t, []string{"executed", "rejected token_refused", "executed"}, statuses(reports))
		assert.Contains(t, reports[1].Reason, stillLive)
		f.assertPaid(2, 1)
	})
}

func TestAMessageThatKeepsFailingOnChainIsGivenUp(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	r, m := f.relayer(), f.pay(0, 0, 1)
	f.admit(r, store.Sponsored, m)
	f.serve(r)
	for range 3 {
		f.wasteGas()
	}
	f.untilStatus(r, relay.Rejected, m)
	assert.Equal(t, "keeps_failing", f.stored(r, m).ReasonCode)
	f.assertPaid(0, 3)
}
