package service_test

import (
	"math/big"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"
	"github.com/holiman/uint256"
	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/client"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

var treasury = relaytest.Address("treasury")

// public is a service with --fee 0.02, on a chain whose gas price the test sets. That starts at about a gwei.
type public struct {
	*relaytest.Rig
	*servetest.Relayer
	t       *testing.T
	market  faultproxy.Market
	visitor *client.Client
	signed  uint64
}

// newPublic returns a service that has not started.
func newPublic(t *testing.T, rig *relaytest.Rig, db string) *public {
	p := &public{Rig: rig, t: t}
	p.market.SetGwei(1)
	rig.Proxy.Use(p.market.Profile())
	p.Relayer = servetest.New(t, rig.World, rig.Proxy.URL, db, append([]string{"--fee", "0.02", "--fee-recipient", treasury.Hex()}, brisk...)...)
	p.visitor = holderOf(t, p.Relayer, "").Client
	return p
}

// paying signs a message with a fee line.
func (p *public) paying(payer int, fee uint64, payments ...relay.Payment) *relay.Signed {
	p.signed++
	return p.Signed(p.Payers[payer], p.signed, append(payments, relaytest.Pay(treasury, fee))...)
}

// offer posts a message with no API key, and returns its status and reason code.
func (p *public) offer(m *relay.Signed) string {
	p.t.Helper()
	reports, err := p.visitor.Post(p.t.Context(), "", m)
	require.NoError(p.t, err)
	return strings.TrimSpace(string(reports[0].Status) + " " + reports[0].ReasonCode)
}

// requireSponsoredWork checks that a caller with the API key is served.
func (p *public) requireSponsoredWork() {
	p.t.Helper()
	p.signed++
	m := p.Signed(p.Payers[2], p.signed, relaytest.Pay(shop, 1))
	post(p.t, p.Relayer, []*relay.Signed{m})
	p.Await(m.ID(), relay.Executed)
}

func (p *public) spent() uint64 {
	return p.Costs(p.Submitter.Address(), &p.market, func(common.Hash) bool { return false }).All
}

func TestAPayoutThatCannotBeSentWaitsAlone(t *testing.T) {
	t.Parallel()
	for code, c := range map[string]struct {
		balance, gwei int64
		flags         []string
	}{
		"key_unfunded": {balance: params.Ether / 100, gwei: 1, flags: []string{"--anonymous-budget", "1"}},
		"fee_ceiling":  {balance: 9 * params.Ether, gwei: 100, flags: []string{"--anonymous-budget", "5", "--spending-cap", "20"}},
	} {
		t.Run(code, func(t *testing.T) {
			alloc := types.GenesisAlloc{devnet.Accounts()[0].Address: {Balance: big.NewInt(c.balance)}}
			p := newPublic(t, newRig(t, relaytest.Config{Chain: devnet.Config{Alloc: alloc}}), sqlite(t))
			p.market.SetGwei(c.gwei)
			p.AutoMine(poll)
			p.Start(c.flags...)

			payout, small := p.paying(0, 10e6, relaytest.Strangers(code, 540)...), p.paying(1, 1e6, relaytest.Pay(shop, 1))
			require.Equal(t, []string{"queued", "queued"}, []string{p.offer(payout), p.offer(small)})
			p.Await(small.ID(), relay.Executed)
			p.requireSponsoredWork()
			p.Await(payout.ID(), relay.Queued, code)
			awaitStatus(t, p.URL+"/readyz", http.StatusOK)
		})
	}
}

func TestASpoiledPayoutCostsNoMoreThanTheBudget(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, rig *relaytest.Rig, db string) {
		p := newPublic(t, rig, db)
		p.market.SetGwei(20)
		p.Start()
		assert.Equal(t, "rejected too_costly", p.offer(p.paying(0, 10e6, relaytest.Strangers(0, 500)...)))

		// One that just fits is spoiled in the mempool, and leaves no room for another.
		m := p.paying(0, 10e6, relaytest.Strangers(0, 25)...)
		require.Equal(t, "queued", p.offer(m))
		require.Eventually(t, func() bool { return p.Pending() > 0 }, hang, poll)
		p.FrontRun(p.Payers[0], p.Allow(25)) // all but the fee, which is last
		p.Mine(1)
		p.Await(m.ID(), relay.Queued, "backed_off")

		_, err := p.visitor.Post(t.Context(), "", p.paying(1, 10e6, relaytest.Strangers(1, 25)...))
		requireRefusal(t, err, http.StatusServiceUnavailable)
		assert.Greater(t, p.spent(), uint64(params.Ether/100))
		assert.LessOrEqual(t, p.spent(), uint64(params.Ether/40))
	})
}

func TestAnonymousCallersLeaveHalfOfTheSpendingCap(t *testing.T) {
	p := newPublic(t, newRig(t, relaytest.Config{}), sqlite(t))
	p.market.SetGwei(100)
	p.AutoMine(poll)
	p.Start("--spending-cap", "0.1")
	for {
		m := p.paying(0, 1e6, relaytest.Pay(shop, 1))
		if _, err := p.visitor.Post(t.Context(), "", m); err != nil {
			requireRefusal(t, err, http.StatusServiceUnavailable)
			break
		}
		p.Await(m.ID(), relay.Executed)
	}
	assert.Positive(t, p.BalanceOf(shop))
	assert.LessOrEqual(t, p.spent(), uint64(params.Ether/20))
	p.requireSponsoredWork()
}

func TestAllThatIsAcceptedFitsInTheSpendingCap(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, rig *relaytest.Rig, db string) {
		p := newPublic(t, rig, db)
		p.market.SetGwei(20)
		p.AutoMine(poll)
		p.Start("--spending-cap", "0.02")
		operator := holderOf(t, p.Relayer, servetest.APIKey)
		var accepted []*relay.Signed
		// First as fast as it answers, and then one at a time.
		for _, patient := range []bool{false, true} {
			for {
				m := p.Signed(p.Payers[len(accepted)%len(p.Payers)], uint64(len(accepted)), relaytest.Pay(shop, 1))
				if _, err := operator.Post(t.Context(), "", m); err != nil {
					requireRefusal(t, err, http.StatusServiceUnavailable)
					require.ErrorContains(t, err, "spending cap")
					break
				}
				if accepted = append(accepted, m); patient {
					p.Await(m.ID(), relay.Executed)
				}
			}
			// The last few may need what earlier transactions have reserved and not used, which finality releases.
			require.Eventually(t, func() bool {
				p.Mine(relaytest.FinalityDepth)
				return lo.Must(p.Client.Status(t.Context())).Queue.Depth == 0
			}, hang, poll)
			awaitExecuted(t, p.Relayer, accepted)
		}
		assert.LessOrEqual(t, p.spent(), uint64(params.Ether/50))
		assert.Greater(t, p.spent(), uint64(params.Ether/200))
	})
}

func TestScheduledPaymentsClaimNoFundsYet(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, rig *relaytest.Rig, db string) {
		const month = 30 * 24 * time.Hour
		r, payer := servetest.New(t, rig.World, rig.Proxy.URL, db, brisk...).Start(), rig.Payers[0]
		rig.Transact(payer, relay.Call{To: &rig.Token, Data: bindings.NewFaucetToken().PackTransfer(treasury, big.NewInt(relaytest.Balance-24e6))})
		for i := range 3 {
			m := rig.Message(payer, uint64(i), relaytest.Pay(shop, 10e6))
			m.ValidAfter.SetUint64(uint64(time.Now().Add(time.Duration(i+1) * month).Unix()))
			m.ValidBefore.AddUint64(&m.ValidAfter, uint64(month.Seconds()))
			post(t, r, []*relay.Signed{rig.Sign(payer, m)})
		}
		today := rig.Signed(payer, 3, relaytest.Pay(shop, 5e6))
		post(t, r, []*relay.Signed{today})
		tooMuch, err := r.Client.Post(t.Context(), "", rig.Signed(payer, 4, relaytest.Pay(shop, 20e6)))
		require.NoError(t, err)
		assert.Equal(t, "funds_committed", tooMuch[0].ReasonCode, "today's payments still count")
		rig.AutoMine(poll)
		r.Await(today.ID(), relay.Executed)
	})
}

func TestTheSpendingCapCountsEveryRelay(t *testing.T) {
	rig, db := newRig(t, relaytest.Config{Others: []*relay.Variant{relay.Shared}}), sqlite(t)
	p := newPublic(t, rig, db)
	p.AutoMine(poll)
	p.Start()
	p.requireSponsoredWork()
	first, err := p.Client.Status(t.Context())
	require.NoError(t, err)
	require.Positive(t, wei(t, first.Budgets[0].Used))
	p.Kill()

	second, err := servetest.New(t, rig.World, rig.Proxy.URL, db).Start("--relay", "shared").Client.Status(t.Context())
	require.NoError(t, err)
	assert.Equal(t, first.Budgets, second.Budgets)
}

func TestFreeCancellationsShutNobodyOut(t *testing.T) {
	p := newPublic(t, newRig(t, relaytest.Config{}), sqlite(t))
	p.market.SetGwei(20)
	p.AutoMine(poll)
	p.Start()
	var messages []*relay.Signed
	for range 40 {
		m := p.paying(0, 1e6, relaytest.Pay(shop, 1)).Message
		m.ValidAfter.SetUint64(uint64(time.Now().Add(30 * time.Minute).Unix()))
		messages = append(messages, p.Sign(p.Payers[0], m))
		require.Equal(t, "queued not_yet_valid", p.offer(messages[len(messages)-1]))
	}
	for _, m := range messages {
		cancellation := relay.NewCancellations(m.Domain, m.From, []uint256.Int{m.Nonce}, m.ValidBefore)[0]
		_, err := p.visitor.Cancel(t.Context(), lo.Must(relay.SignCancellation(t.Context(), p.Payers[0], cancellation)))
		require.NoError(t, err)
	}
	p.Await(messages[0].ID(), relay.Cancelled)
	p.Await(messages[39].ID(), relay.Rejected, "withdrawn")
	assert.Less(t, p.spent(), uint64(params.Ether)/20/6, "an eighth of the budget, and one more cancellation")
	_, metrics := p.Get("/metrics")
	assert.Contains(t, metrics, "transferrelay_messages_failed_total 0\n")

	newcomer, _ := p.prepared(1)
	require.Equal(t, "queued", p.offer(newcomer))
	p.Await(newcomer.ID(), relay.Executed)
}

func TestAnAdminSeesThatNewPayersAreRefused(t *testing.T) {
	p := newPublic(t, newRig(t, relaytest.Config{}), sqlite(t))
	p.Start("--anonymous-budget", "0.01")
	assert.Nil(t, lo.Must(p.Client.Status(t.Context())).NewPayersRefused)

	p.market.SetGwei(100)
	servetest.Eventually(t, func(c *assert.CollectT) {
		refused := lo.Must(p.Client.Status(t.Context())).NewPayersRefused
		require.NotNil(c, refused)
		require.Equal(c, "anonymous_budget", refused.ReasonCode)
	})
	_, metrics := p.Get("/metrics")
	assert.Contains(t, metrics, "transferrelay_new_payers_refused 1\n")
}
