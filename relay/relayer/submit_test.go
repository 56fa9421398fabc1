package relayer_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/holiman/uint256"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

const stillLive = "anyone can still execute it"

func TestSubmitReportsEachMessageInOrder(t *testing.T) {
	onBothNodes(t, relay.Variants(), func(t *testing.T, f *fixture) {
		good, cancelled := f.pay(0, 0, 10), f.pay(1, 3, 1)
		forged := new(*f.pay(1, 0, 1))
		forged.Signature = good.Signature
		forgedCopy := new(*good)
		forgedCopy.Signature = cancelled.Signature
		f.Transact(f.Payers[1], f.Client.Cancel(relay.NewCancellations(cancelled.Domain, cancelled.From, []uint256.Int{cancelled.Nonce}, uint256.Int{})[0]))

		var progress relay.Progress
		r := f.relayer()
		reports := f.finish(f.start(r, relay.SubmitOptions{Progress: func(p relay.Progress) { progress = p }},
			forgedCopy, good, forged, good,
			f.pay(0, 0, 20),
			f.pay(0, 1, 1, func(m *relay.Message) { m.Domain.ChainID++ }),
			f.pay(1, 1, 1, validFor(time.Hour, 2*time.Hour)),
			f.pay(1, 2, 1, validFor(-2*time.Hour, -time.Hour)),
			cancelled,
			f.pay(2, 0, relaytest.Balance+1),
			f.pay(2, 1, 1, func(m *relay.Message) { m.Token = relaytest.Address("no code") }),
			f.pay(2, 2, 100)))

		assert.Equal(t, []string{
			"rejected bad_signature", "executed", "rejected bad_signature", "executed", "superseded nonce_spent", "rejected wrong_domain",
			"queued not_yet_valid", "expired expired", "cancelled cancelled", "queued insufficient_balance", "rejected not_token", "executed",
		}, statuses(reports))
		assert.Contains(t, reports[9].Reason, stillLive)
		assert.Contains(t, reports[10].Reason, stillLive)
		assert.NotContains(t, reports[2].Reason, stillLive)
		assert.Empty(t, f.stored(r, forged), "an unverified message is never stored")
		assert.Equal(t, relay.Progress{Total: 11, Settled: 9, Payments: 9, Waiting: 2}, progress)
		f.assertPaid(110, 1)
	})
}

func TestSubmittingAgainSendsNothing(t *testing.T) {
	onBothNodes(t, relay.Variants(), func(t *testing.T, f *fixture) {
		messages := f.crowd(0)
		first := f.submit(messages...)
		assertExecuted(t, first)
		assert.Equal(t, first, f.submit(messages...))

		f.location += "-on-another-machine"
		assert.Equal(t, first, f.submit(messages...))
		f.assertPaid(3, 1)
	})
}

func TestAPaymentFundedByAnotherGoesThrough(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	// Each pays on more than it has, and they come in the worst order.
	passOn := func(from, to int, balances uint64) *relay.Signed {
		return f.pay(from, 0, balances*relaytest.Balance, func(m *relay.Message) { m.Payments[0].To = f.Payers[to].Address() })
	}
	assertExecuted(t, f.submit(f.pay(2, 0, 3*relaytest.Balance), passOn(1, 2, 2), passOn(0, 1, 1)))
	assert.EqualValues(t, 3*relaytest.Balance, f.BalanceOf(shop))
}

func TestWaitingMessagesGoOutWhenTheyCan(t *testing.T) {
	onBothNodes(t, bitmapOnly, func(t *testing.T, f *fixture) {
		f.Transact(f.Payers[1], f.Allow(0))
		f.Transact(f.Payers[2], f.Allow(0))
		scheduled, short := f.pay(0, 0, 1, validFor(time.Hour, 3*time.Hour)), f.pay(1, 0, 10)
		neverFunded := f.pay(2, 0, 100, validFor(-time.Hour, time.Hour))
		assert.Equal(t, []string{"queued not_yet_valid", "queued insufficient_allowance", "queued insufficient_allowance"},
			statuses(f.submit(scheduled, short, neverFunded)))

		r := f.relayer()
		s := f.start(r, relay.SubmitOptions{Wait: true}, scheduled, short, neverFunded)
		f.Transact(f.Payers[1], f.Allow(10))
		f.skip(2 * time.Hour)
		assert.Equal(t, []string{"executed", "executed", "expired expired"}, statuses(f.finish(s)))
		assert.EqualValues(t, 11, f.BalanceOf(shop))
	})
}

// It runs on anvil, whose clock can be moved without making a block.
func TestAScheduledMessageGoesOutOnAnIdleChain(t *testing.T) {
	t.Parallel()
	f := newFixture(t, relaytest.Anvil, relaytest.Config{})
	s := f.start(f.relayer(), relay.SubmitOptions{Wait: true}, f.pay(0, 0, 1, validFor(time.Hour, 3*time.Hour)))
	f.pass(time.Second)
	require.Zero(t, f.Pending())
	require.NoError(t, f.Node.Client().Call(nil, "evm_increaseTime", 2*60*60))
	f.clock.Advance(2 * time.Hour)
	assertExecuted(t, f.finish(s))
	f.assertPaid(1, 1)
}

func TestExpiryIsFinalOnlyByAFinalBlock(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	m := f.pay(0, 0, 1, validFor(-time.Hour, time.Hour))
	f.skip(2 * time.Hour)
	for _, final := range []bool{false, true} {
		report := f.submit(m)[0]
		assert.Equal(t, relay.Expired, report.Status)
		assert.Equal(t, final, report.Final)
		f.Mine(relaytest.FinalityDepth)
	}
	f.assertPaid(0, 0)
}

func TestSubmitWaitsForConfirmations(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	r, m := f.relayer(func(c *relayer.Config) { c.Confirmations = 3 }), f.pay(0, 0, 1)
	s := f.start(r, relay.SubmitOptions{}, m)
	f.untilPending(1)
	f.Mine(2)
	f.Proxy.ResetCounts()
	f.until("it has looked at the chain", func() bool { return f.Proxy.Counts()["eth_getBlockByNumber"] > 20 })
	assert.Equal(t, relay.Submitted, f.stored(r, m).Status)

	f.Mine(1)
	assertExecuted(t, s.wait())
}

func TestInterruptedSubmitResumes(t *testing.T) {
	onBothNodes(t, bitmapOnly, func(t *testing.T, f *fixture) {
		messages := f.crowd(0)
		s := f.start(f.relayer(), relay.SubmitOptions{}, messages...)
		f.untilPending(1)
		assert.Equal(t, []string{"submitted", "submitted", "submitted"}, statuses(s.interrupt()))
		require.ErrorIs(t, s.err, context.Canceled)

		reports := f.submit(messages...)
		assertExecuted(t, reports)
		assert.Equal(t, s.reports[0].TxHash, reports[0].TxHash)
		f.assertPaid(3, 1)
	})
}

func TestSubmitSendsOnlyItsOwnMessages(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	f.Transact(f.Payers[0], f.Allow(0))
	assert.Equal(t, relay.Queued, f.submit(f.pay(0, 0, 100))[0].Status)
	f.Transact(f.Payers[0], f.Allow(100))

	assertExecuted(t, f.submit(f.pay(1, 0, 1)))
	f.assertPaid(1, 1)
}

func TestProcessesShareAKey(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	var submissions []*process
	for seq := range uint64(4) {
		submissions = append(submissions, f.start(f.relayer(), relay.SubmitOptions{}, slices.Concat(f.crowd(seq), f.crowd(9))...))
	}
	for _, s := range submissions {
		assertExecuted(t, f.finish(s))
	}
	f.serve(f.relayer())
	assertExecuted(t, f.submit(f.crowd(5)...))

	assert.EqualValues(t, 18, f.BalanceOf(shop))
	for _, event := range f.seen(relayer.Included) {
		assert.Zero(t, event.Failed)
	}
}

func TestAShuffledLaneGoesOutInNonceOrder(t *testing.T) {
	testenv.FullOnly(t, "executes 4,500 messages")
	f := onGeth(t, relay.Sliding)
	messages := make([]*relay.Signed, 4500) // more than a key takes at once
	for i, seq := range rand.New(rand.NewPCG(1, 1)).Perm(len(messages)) {
		messages[i] = f.pay(0, uint64(seq), 1)
	}
	assertExecuted(t, f.submit(messages...))
	assert.EqualValues(t, len(messages), f.BalanceOf(shop))
}

func TestOnlyTheIssuerSubmitsASharedNonce(t *testing.T) {
	f := onGeth(t, relay.Shared)
	issued, own := f.pay(0, 0, 1), f.Signed(f.Payers[1], 0, relaytest.Pay(shop, 10))
	rival := f.pay(2, 0, 100, func(m *relay.Message) { m.Nonce = issued.Nonce })
	stranger := f.relayer(withKeys(f.Payers[2]))

	reports := f.finish(f.start(stranger, relay.SubmitOptions{}, issued, own))
	assert.Equal(t, []string{"rejected not_issuer", "executed"}, statuses(reports))
	assert.Contains(t, reports[0].Reason, f.Submitter.Address().Hex())

	assert.Equal(t, []string{"executed", "superseded nonce_spent"}, statuses(f.submit(issued, rival)))
	assertExecuted(t, f.start(stranger, relay.SubmitOptions{}, issued).wait())
	f.assertPaid(11, 1)
}

func TestARestartedChainStartsAfresh(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	messages := f.crowd(0)
	assertExecuted(t, f.submit(messages...))

	restarted := newFixture(t, relaytest.Geth, relaytest.Config{})
	restarted.location = f.location
	assertExecuted(t, restarted.submit(messages...))
	restarted.assertPaid(3, 1)
}

func TestStatusRefreshesFromTheChain(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	f.Transact(f.Payers[0], f.Allow(0))
	m, stranger := f.pay(0, 0, 1), f.pay(1, 0, 1)
	require.Equal(t, relay.Queued, f.submit(m)[0].Status)
	f.Transact(f.Payers[0], f.Allow(1))
	hash := f.Transact(f.Payers[2], f.execute(m))

	r := f.relayer(withKeys())
	lookUp := func() relay.Report {
		reports, err := r.Lookup(t.Context(), []*relay.Signed{stranger, m})
		require.NoError(t, err)
		assert.Equal(t, relay.Open, reports[0].Status)
		assert.Equal(t, f.stored(r, m), reports[1])
		return reports[1]
	}
	assert.Equal(t, hash, lookUp().TxHash)
	f.Reorg(1)
	assert.Equal(t, relay.Queued, lookUp().Status)
	f.Transact(f.Payers[1], f.execute(m))
	f.Mine(relaytest.FinalityDepth)
	assert.True(t, lookUp().Final)
}

func (f *fixture) execute(m *relay.Signed) relay.Call {
	call, err := f.Client.Execute(m)
	require.NoError(f.t, err)
	return call
}

func TestRequestsGrowWithBatchesNotMessages(t *testing.T) {
	if testing.Short() {
		t.Skip("short run")
	}
	t.Parallel()
	f := newFixture(t, relaytest.Geth, relaytest.Config{Payers: 1000})
	assertExecuted(t, f.submit(f.crowd(0)...))
	t.Log(f.Proxy.Total(), f.Proxy.Counts())
	assert.LessOrEqual(t, f.Proxy.Total("eth_getTransactionReceipt"), 30)
	assert.EqualValues(t, 1000, f.BalanceOf(shop))
}

func TestAPermitMayFollowItsMessage(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	f.Transact(f.Payers[0], f.Allow(0))
	m := f.pay(0, 0, 5)
	assert.Equal(t, []string{"queued insufficient_allowance"}, statuses(f.submit(m)))

	request, err := f.Client.PreparePermit(t.Context(), f.Token, m.From, m.Payments[0].Amount, m.ValidBefore)
	require.NoError(t, err)
	m.Permit, err = request.Sign(t.Context(), f.Payers[0])
	require.NoError(t, err)
	assertExecuted(t, f.submit(m))
	f.assertPaid(5, 1)
}
