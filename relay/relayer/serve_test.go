package relayer_test

import (
	"context"
	"math/big"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/nonces"
	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

func answers(admissions []relayer.Admission) []string {
	reports := make([]relay.Report, len(admissions))
	for i, admission := range admissions {
		reports[i] = admission.Report
	}
	return statuses(reports)
}

func TestAdmission(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	executed, forged := f.pay(1, 0, 1), new(*f.pay(0, 9, 1))
	forged.Signature = executed.Signature
	f.Transact(f.Payers[1], f.execute(executed))
	f.Transact(f.Payers[2], f.Allow(5))

	r := f.relayer(func(c *relayer.Config) { c.MaxQueued = 3 })
	messages := []*relay.Signed{
		f.pay(0, 0, relaytest.Balance-1), f.pay(0, 1, 2), f.pay(0, 2, 1, validFor(time.Hour, 2*time.Hour)), forged,
		executed, f.pay(1, 0, 2), f.pay(1, 1, 1, validFor(-time.Hour, -time.Minute)), f.pay(2, 0, 6), f.pay(2, 1, 5),
	}
	want := []string{
		"queued", "rejected funds_committed", "queued not_yet_valid", "rejected bad_signature",
		"executed", "superseded nonce_spent", "expired expired", "rejected insufficient_allowance", "queued",
	}
	admissions := f.admit(r, store.Anonymous, messages[:8]...)
	assert.Equal(t, want[:8], answers(admissions))
	assert.Contains(t, admissions[1].Reason, stillLive)
	for i, admission := range admissions {
		assert.Equal(t, admission.Err == nil, f.stored(r, messages[i]).Status != "", "message %d", i)
	}
	assert.Equal(t, []string{"queued", "queued", "rejected queue_full"}, answers(f.admit(r, store.Anonymous, messages[0], messages[8], f.pay(1, 2, 1))))
}

func TestAPaymentThatTheJournalHasNotSeenExecutedCountsOnce(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	r, half := f.relayer(), uint64(relaytest.Balance/2)
	f.admit(r, store.Sponsored, f.pay(0, 0, half))
	service := f.serve(r)
	f.untilPending(1)
	service.interrupt()
	f.Mine(1)
	assert.Equal(t, []string{"queued", "rejected funds_committed"}, answers(f.admit(r, store.Sponsored, f.pay(0, 1, half), f.pay(0, 2, 1))))
}

func TestPostingAgainPaysOnce(t *testing.T) {
	onBothNodes(t, bitmapOnly, func(t *testing.T, f *fixture) {
		r, m := f.relayer(), f.pay(0, 0, 1)
		f.serve(r)
		f.mining = true
		f.until("it is executed", func() bool {
			var clients sync.WaitGroup
			admissions := make([]relayer.Admission, 8)
			for i := range admissions {
				clients.Go(func() { admissions[i] = f.admit(r, store.Anonymous, m)[0] })
			}
			f.clock.Tick() // so that the relayer works while they post
			clients.Wait()
			for _, admission := range admissions {
				require.NoError(t, admission.Err)
				require.Equal(t, m.ID(), admission.ID)
			}
			return slices.Equal(answers(admissions), slices.Repeat([]string{"executed"}, len(admissions)))
		})
		f.assertPaid(1, 1)
	})
}

func TestABatchClosesOnSizeOrNearAnExpiry(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	r := f.relayer(func(c *relayer.Config) { c.BatchSize, c.MaxWait = 6, time.Hour })
	f.serve(r)
	f.mining = true
	for _, m := range slices.Concat(f.crowd(0), f.crowd(1)) {
		f.pass(2 * time.Second)
		f.admit(r, store.Sponsored, m)
	}
	f.untilIncluded(1)
	f.assertPaid(6, 1)

	urgent := f.pay(0, 2, 1, validFor(-time.Hour, 50*time.Second))
	f.admit(r, store.Sponsored, urgent)
	f.untilStatus(r, relay.Executed, urgent)
}

func TestRunDrains(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	r, m := f.relayer(func(c *relayer.Config) { c.DrainTimeout = relaytest.Hang }), f.pay(0, 0, 1)
	f.admit(r, store.Sponsored, m)
	service := f.serve(r)
	f.untilPending(1)
	service.cancel()
	f.pass(5 * time.Second)
	require.False(t, service.ended())
	f.finish(service)
	assert.Equal(t, relay.Executed, f.stored(r, m).Status)
}

func TestADrainEndsAtItsTimeout(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	r, m := f.relayer(func(c *relayer.Config) { c.DrainTimeout = 10 * time.Second }), f.pay(0, 0, 1)
	f.admit(r, store.Sponsored, m)
	service := f.serve(r)
	f.untilPending(1)
	service.cancel()
	service.wait()
	assert.Equal(t, relay.Submitted, f.stored(r, m).Status)
}

func TestAPayerWhoWastesGasIsBackedOff(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	r := f.relayer()
	messages := f.crowd(0)
	f.admit(r, store.Anonymous, messages...)
	f.serve(r)
	f.untilPending(1)
	f.Transact(f.Payers[0], f.Allow(0))
	f.untilStatus(r, relay.Executed, messages[1:]...)
	f.Transact(f.Payers[0], f.Allow(100))
	f.until("it is held back", func() bool { return f.stored(r, messages[0]).ReasonCode == "backed_off" })

	assert.Equal(t, []string{"rejected backed_off"}, answers(f.admit(r, store.Anonymous, f.pay(0, 1, 1))))
	sponsored := f.pay(1, 2, 10)
	f.admit(r, store.Sponsored, sponsored)
	f.mining = true
	f.untilStatus(r, relay.Executed, sponsored)
	f.assertPaid(12, 2)
}

func TestSpendingStaysUnderItsCap(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	var mostCost *big.Int // of the last transaction that was signed
	key := hookedKey{f.Submitter, func(_ context.Context, tx *types.Transaction) error {
		mostCost = tx.Cost()
		return nil
	}}
	withCap := func(wei *big.Int) *relayer.Relayer {
		return f.relayer(withKeys(key), func(c *relayer.Config) { c.SpendingCap = wei })
	}
	assertHeldBack := func(r *relayer.Relayer) {
		t.Helper()
		sent, troubles := len(f.seen(relayer.Sent)), len(f.seen(relayer.Troubled))
		defer f.serve(r).interrupt()
		f.pass(3 * policy.DefaultMaxWait)
		require.Len(t, f.seen(relayer.Sent), sent)
		require.Len(t, f.seen(relayer.Troubled), troubles+1)
		require.ErrorIs(t, f.seen(relayer.Troubled)[troubles].Err, store.ErrSpendingCap)
	}
	f.mining = true
	r := f.relayer()
	f.admit(r, store.Sponsored, f.pay(0, 0, 1))
	assertHeldBack(withCap(big.NewInt(params.GWei)))

	service := f.serve(withCap(big.NewInt(params.Ether)))
	f.untilIncluded(1)
	service.interrupt()
	spent, second := f.balances(r)[store.Overall].Held, f.pay(0, 1, 1)
	assert.Equal(t, []string{"rejected spending_cap"}, answers(f.admit(withCap(new(big.Int).Add(spent, f.priceOf(100_000))), store.Sponsored, second)))
	assert.Equal(t, []string{"queued"}, answers(f.admit(withCap(new(big.Int).Add(spent, f.priceOf(400_000))), store.Sponsored, second)))

	// This try shows what the second transaction could cost. The journal rounds that up to a gwei.
	assertHeldBack(withCap(spent))
	needed := new(big.Int).Add(spent, mostCost)
	assertHeldBack(withCap(new(big.Int).Sub(needed, big.NewInt(1))))
	f.serve(withCap(new(big.Int).Add(needed, big.NewInt(params.GWei))))
	f.untilStatus(r, relay.Executed, second)
	f.assertPaid(2, 2)
}

func TestACancellationIsRelayed(t *testing.T) {
	onBothNodes(t, relay.Variants(), func(t *testing.T, f *fixture) {
		r, m := f.relayer(), f.pay(0, 0, 1, validFor(time.Hour, 2*time.Hour))
		cancellation, err := relay.SignCancellation(t.Context(), f.Payers[0],
			relay.NewCancellations(m.Domain, m.From, []uint256.Int{m.Nonce}, m.ValidBefore)[0])
		require.NoError(t, err)
		_, err = r.Cancel(t.Context(), cancellation)
		require.Equal(t, "not_held", relay.ReasonCode(err))

		f.admit(r, store.Sponsored, m)
		forged := new(*cancellation)
		forged.Signature = m.Signature
		_, err = r.Cancel(t.Context(), forged)
		require.ErrorIs(t, err, relay.ErrBadSignature)
		reports, err := r.Cancel(t.Context(), cancellation)
		require.NoError(t, err)
		assert.Equal(t, []string{"queued"}, statuses(reports))

		f.serve(r)
		f.mining = true
		f.untilStatus(r, relay.Cancelled, m)
		f.assertPaid(0, 1)
	})
}

func TestIssuedNumbersGoThroughTheirKey(t *testing.T) {
	f := onGeth(t, relay.Shared)
	keys := []*relay.Key{f.Submitter, f.Payers[2]}
	r := f.relayer(withKeys(keys[0], keys[1]))
	var messages []*relay.Signed
	for i, key := range keys {
		messages = append(messages, f.pay(i, 0, 1, func(m *relay.Message) {
			require.NoError(t, nonces.New(r.Journal(), r.Client()).Issue(t.Context(), key.Address(), m, store.Anonymous))
		}))
	}
	stolen := f.pay(1, 0, 1, func(m *relay.Message) { m.Nonce = messages[0].Nonce })
	foreign := f.pay(0, 0, 1, func(m *relay.Message) { m.Nonce = relay.Shared.Nonce(shop, uint256.Int{}, 0) })
	assert.Equal(t, []string{"rejected nonce_not_leased", "rejected nonce_not_leased", "rejected not_issuer", "queued", "queued"},
		answers(f.admit(r, store.Anonymous, stolen, f.pay(0, 7, 1), foreign, messages[0], messages[1])))

	f.serve(r)
	f.mining = true
	f.untilStatus(r, relay.Executed, messages...)
	f.assertPaid(2, 1)
}

func TestAnInstanceCutOffFromItsNodeGivesUpItsKey(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	cutOff, itsProxy := f.relayer(), f.Proxy
	f.Proxy = faultproxy.New(t, f.Chain.URL())
	healthy := f.relayer()
	f.serve(cutOff)
	f.admit(cutOff, store.Sponsored, f.pay(0, 0, 1))
	f.untilPending(1)

	itsProxy.Set(faultproxy.Faults{Down: true})
	f.serve(healthy)
	f.mining = true
	later := f.pay(0, 1, 1)
	f.admit(healthy, store.Sponsored, later)
	f.untilStatus(healthy, relay.Executed, later)
}

func TestInstancesSurviveEachOtherAndADatabaseRestart(t *testing.T) {
	f := onGeth(t, relay.Sliding)
	server := testenv.StartPostgres(t)
	f.location = server.URL()
	first, second := f.relayer(), f.relayer(withKeys(f.Submitter, f.Payers[0]))
	service := f.serve(first)
	f.admit(second, store.Sponsored, f.crowd(0)...)
	f.untilPending(1)
	f.serve(second)
	server.Restart()

	f.until("the database is back", func() bool { return second.Ready(t.Context()) == nil })
	f.until("it admits again", func() bool {
		_, err := second.Admit(t.Context(), []relayer.Request{{Message: f.pay(0, 1, 10)}})
		return err == nil
	})
	service.interrupt()
	require.NoError(t, f.Proxy.Evict())
	f.mining = true
	f.until("the queue is empty", func() bool {
		open, _, err := second.Journal().Depth(t.Context())
		return err == nil && open == 0
	})
	assert.EqualValues(t, 13, f.BalanceOf(shop))
}
