package relayer_test

import (
	"math/big"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/params"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

func (f *fixture) balances(r *relayer.Relayer) map[store.Budget]store.Balance {
	balances, err := r.Journal().Balances(f.t.Context(), nil, f.clock.Now(), store.Overall, store.AnonymousLoss)
	require.NoError(f.t, err)
	return balances
}

func (f *fixture) priceOf(gas int64) *big.Int {
	price, err := f.Node.SuggestGasPrice(f.t.Context())
	require.NoError(f.t, err)
	return price.Mul(price, big.NewInt(gas))
}

// Only a search of all its blocks shows that a window closed a nonce. On a long chain, behind a
// provider's limit on ranges, one that went back to the first would outlast every turn of a key.
func TestTheSearchForEvidenceStopsNearAdmission(t *testing.T) {
	testenv.FullOnly(t, "it mines over 1,000 blocks")
	f := onGeth(t, relay.Sliding)
	f.Mine(chain.FinalDepth + 50)
	r, m := f.relayer(), f.pay(0, 0, 1)
	f.admit(r, store.Anonymous, m)
	f.Transact(f.Payers[0], f.execute(f.pay(0, 200, 1)))

	f.Proxy.Set(faultproxy.Faults{MaxLogRange: chain.FinalDepth + 10})
	records, err := r.Status(t.Context(), m.ID())
	require.NoError(t, err)
	assert.Equal(t, "window_moved", records[0].ReasonCode)
	assert.Equal(t, 1, f.Proxy.Counts()["eth_getLogs"])
}

func TestOneFailureIsNotChargedWithItsWholeBatch(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	r, payout := f.relayer(), f.pay(1, 0, 1, payingStrangers(80))
	f.admit(r, store.Anonymous, f.pay(0, 0, 1), payout)
	f.serve(r)
	f.untilPending(1)
	f.Transact(f.Payers[0], f.Allow(0))
	f.untilStatus(r, relay.Executed, payout)

	balances := f.balances(r)
	assert.Positive(t, balances[store.AnonymousLoss].Held.Sign())
	assert.Less(t, balances[store.AnonymousLoss].Held.Uint64(), balances[store.Overall].Spent.Uint64()/5)
}

func payingStrangers(n int) func(*relay.Message) {
	return func(m *relay.Message) {
		m.Kind, m.Payments = relay.Payout, nil
		for i := range n {
			m.Payments = append(m.Payments, relaytest.Pay(relaytest.Address(m.Nonce.Dec(), i), 1))
		}
	}
}

func TestAnonymousGasInFlightStaysWithinItsBudget(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	r := f.relayer(func(c *relayer.Config) { c.AnonymousLossCap = f.priceOf(6_000_000) })
	var payouts []*relay.Signed // of over 500,000 gas each
	for seq := range uint64(6) {
		payouts = append(payouts, f.pay(0, seq, 1, payingStrangers(20)))
	}
	sponsored := f.pay(1, 0, 1)
	f.admit(r, store.Anonymous, payouts...)
	f.admit(r, store.Sponsored, sponsored)
	f.serve(r)
	f.untilStatus(r, relay.Submitted, sponsored, payouts[0])
	assert.Equal(t, relay.Queued, f.stored(r, payouts[2]).Status)

	f.mining = true
	f.untilStatus(r, relay.Executed, payouts...)
}

func TestAPayerWhoseCancellationRevertsIsBackedOff(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	r, m := f.relayer(), f.pay(0, 0, 1)
	f.admit(r, store.Sponsored, m)
	deadline := *uint256.NewInt(uint64(time.Now().Add(time.Hour).Unix()))
	cancellation, err := relay.SignCancellation(t.Context(), f.Payers[0], relay.NewCancellations(m.Domain, m.From, []uint256.Int{m.Nonce}, deadline)[0])
	require.NoError(t, err)
	_, err = r.Cancel(t.Context(), cancellation)
	require.NoError(t, err)

	f.Proxy.Set(faultproxy.Faults{Swallow: true})
	f.serve(r)
	f.untilStatus(r, relay.Submitted, m)
	f.skip(2 * time.Hour)
	f.Proxy.Set(faultproxy.Faults{})
	f.mining = true
	f.untilIncluded(1)

	backoffs, err := r.Journal().Backoffs(t.Context(), f.clock.Now())
	require.NoError(t, err)
	assert.Contains(t, backoffs, m.From)
}

func TestAnUnfundedAnonymousMessageGivesUpItsPlace(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	r := f.relayer()
	anonymous, sponsored := f.pay(0, 0, 1), f.pay(0, 1, 1)
	f.admit(r, store.Anonymous, anonymous)
	f.admit(r, store.Sponsored, sponsored)
	f.Transact(f.Payers[0], f.Allow(0))
	f.serve(r)
	f.until("both are tried", func() bool { return f.stored(r, anonymous).ReasonCode != "" && f.stored(r, sponsored).ReasonCode != "" })
	assert.Equal(t, relay.Queued, f.stored(r, anonymous).Status)

	f.skip(policy.AnonymousPatience)
	f.untilStatus(r, relay.Rejected, anonymous)
	assert.Equal(t, []string{"rejected insufficient_allowance", "queued insufficient_allowance"},
		statuses([]relay.Report{f.stored(r, anonymous), f.stored(r, sponsored)}))
}

func TestARejectedMessageThatSomeoneExecutesIsReportedSo(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	r, m := f.relayer(), f.pay(0, 0, 1)
	f.admit(r, store.Anonymous, m)
	f.Transact(f.Payers[0], f.Allow(0))
	f.skip(policy.AnonymousPatience)
	f.serve(r)
	f.untilStatus(r, relay.Rejected, m)

	f.Transact(f.Payers[0], f.Allow(1))
	theirs := f.Transact(f.Payers[1], f.execute(m))
	f.untilStatus(r, relay.Executed, m)
	assert.Equal(t, theirs, f.stored(r, m).TxHash)
}

// wasteGas makes the pending transaction fail: the first payer revokes its allowance just ahead of it.
func (f *fixture) wasteGas() {
	f.t.Helper()
	f.untilPending(1)
	included := len(f.seen(relayer.Included))
	f.Transact(f.Payers[0], f.Allow(0))
	f.Transact(f.Payers[0], f.Allow(1))
	f.untilIncluded(included + 1)
}

var validForDays = validFor(-time.Hour, 72*time.Hour)

func TestBackoffsDoubleAndAreForgottenAfterADay(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	r := f.relayer()
	f.serve(r)
	nextBackoff := func() time.Duration {
		f.wasteGas()
		backoffs, err := r.Journal().Backoffs(t.Context(), f.clock.Now())
		require.NoError(t, err)
		return backoffs[f.Payers[0].Address()].Sub(f.clock.Now()).Round(time.Second)
	}
	f.admit(r, store.Sponsored, f.pay(0, 0, 1))
	for _, times := range []time.Duration{1, 2, 4} {
		assert.Equal(t, times*policy.FirstBackoff, nextBackoff())
	}
	f.skip(23 * time.Hour)
	f.admit(r, store.Sponsored, f.pay(0, 1, 1, validForDays))
	assert.Equal(t, 8*policy.FirstBackoff, nextBackoff())
	f.skip(25 * time.Hour)
	assert.Equal(t, policy.FirstBackoff, nextBackoff())
}

func TestBudgetsRollOverAfterADay(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	r := f.relayer()
	f.admit(r, store.Anonymous, f.pay(0, 0, 1, payingStrangers(20)))
	service := f.serve(r)
	f.untilPending(1)
	f.Transact(f.Payers[0], f.Allow(19)) // all but the last payment
	f.untilIncluded(1)
	service.interrupt()

	spent := f.balances(r)
	capped := f.relayer(func(c *relayer.Config) { c.SpendingCap = spent[store.Overall].Held })
	lossCapped := f.relayer(func(c *relayer.Config) { c.AnonymousLossCap = spent[store.AnonymousLoss].Spent })
	post := func() []string {
		return answers(append(
			f.admit(capped, store.Sponsored, f.pay(1, 0, 1, validForDays)),
			f.admit(lossCapped, store.Anonymous, f.pay(2, 0, 1, validForDays))...))
	}
	f.skip(23*time.Hour + 55*time.Minute)
	assert.Equal(t, []string{"rejected spending_cap", "rejected anonymous_budget"}, post())
	f.skip(10 * time.Minute)
	assert.Equal(t, []string{"queued", "queued"}, post())
}

func TestABumpCountsAgainstTheSpendingCap(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	r, m := f.relayer(), f.pay(0, 0, 1)
	f.Proxy.Set(faultproxy.Faults{Swallow: true})
	f.admit(r, store.Sponsored, m)
	f.serve(r)
	f.untilStatus(r, relay.Submitted, m)
	before := f.balances(r)[store.Overall].Held

	f.Proxy.Set(faultproxy.Faults{BaseFee: big.NewInt(100 * params.GWei)})
	f.until("it is bumped", func() bool { return len(f.seen(relayer.Bumped)) > 0 })
	assert.Greater(t, f.balances(r)[store.Overall].Held.Uint64(), 10*before.Uint64())
}

func TestAMessageIsNotSubmittedForEverOnceItsBlockIsForgotten(t *testing.T) {
	testenv.FullOnly(t, "it mines over 1,000 blocks")
	f := onGeth(t, relay.Bitmap)
	r, m := f.relayer(), f.pay(0, 0, 1)
	f.admit(r, store.Sponsored, m)
	service := f.serve(r)
	f.untilPending(1)
	service.interrupt()
	f.Mine(chain.FinalDepth + 1)

	f.Proxy.Set(faultproxy.Faults{ForgetBefore: chain.FinalDepth})
	entries, err := f.relayer().Status(t.Context(), m.ID())
	require.NoError(t, err)
	assert.Equal(t, relay.Unknown, entries[0].Status)
}
