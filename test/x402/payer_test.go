package x402_test

import (
	"encoding/json"
	"io"
	"net/http"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/relay/paywall"
)

func TestANewcomerRunsATabOnEachRelay(t *testing.T) {
	for _, variant := range testenv.Size([]*relay.Variant{relay.Shared}, relay.Variants()) {
		t.Run(variant.String(), func(t *testing.T) {
			s := newShop(t, relaytest.Config{Variant: variant})
			url, key := s.paywall(100), s.newcomer()
			b := newBuyer(t, s.World, key, 21, "")
			require.Equal(t, map[string]int{"200": 20}, inParallel(20, func(int) string { return b.get(url) }))
			require.Equal(t, []string{"500", "200"}, []string{b.get(url + "/broken"), b.get(url)})
			require.Contains(t, b.get(url), "over the limit")
			s.pass(tabTime)
			s.awaitEarned(21)
			require.EqualValues(t, 1, lo.Must(s.Chain.Client().NonceAt(t.Context(), s.Submitter.Address(), nil)))
			require.Equal(t, key.Address().Hex(), s.site.seen()[0].Header.Get(paywall.PayerHeader))
		})
	}
}

func TestParallelRequestsAreServedPastTheCredit(t *testing.T) {
	for _, credit := range []int{0, 3} {
		t.Run(strconv.Itoa(credit), func(t *testing.T) {
			s := newShop(t, automatic)
			url, b := s.paywall(credit), newBuyer(t, s.World, s.newcomer(), 40, "")
			require.Equal(t, map[string]int{"200": 12}, inParallel(12, func(int) string { return b.get(url) }))
			s.pass(tabTime)
			s.awaitEarned(12)
		})
	}
}

func TestATabGoesOnAcrossRunsAndClosings(t *testing.T) {
	s := newShop(t, automatic)
	url, key, location := s.paywall(3), s.newcomer(), filepath.Join(t.TempDir(), "payer.db")
	for range 6 { // each run's budget is one request, and the fourth is past the credit
		require.Equal(t, "200", newBuyer(t, s.World, key, 1, location).get(url))
	}
	require.EqualValues(t, 4*price, s.BalanceOf(seller))
	s.pass(tabTime)
	s.awaitEarned(6)
	require.Equal(t, "200", newBuyer(t, s.World, key, 1, location).get(url))
	s.pass(tabTime)
	s.awaitEarned(7)
}

func TestAPayerLeavesEachTabBeforeItCloses(t *testing.T) {
	testenv.FullOnly(t, "lets tabs close in real time")
	s := newShop(t, relaytest.Config{Variant: relay.Sliding})
	url := s.paywall(1000, func(c *paywall.Config) { c.SettleAfter = 2 * time.Second })
	b, served := newBuyer(t, s.World, s.newcomer(), 10_000, ""), 0
	for ; s.BalanceOf(seller) == 0 || served%50 != 0; served++ {
		require.Equal(t, "200", b.get(url))
	}
	s.awaitEarned(served)
}

func TestAPermitForOneSellerDoesNotVoidAnothers(t *testing.T) {
	s := newShop(t, automatic)
	other, key, location := relaytest.Address("other seller"), s.newcomer(), filepath.Join(t.TempDir(), "payer.db")
	require.Equal(t, "200", newBuyer(t, s.World, key, 1, location).get(s.paywall(5)))
	require.Equal(t, "200", newBuyer(t, s.World, key, 1, location).get(s.paywall(5, func(c *paywall.Config) { c.PayTo = other })))
	require.EqualValues(t, price, s.BalanceOf(other))
	s.pass(tabTime)
	s.awaitEarned(1)
}

// dishonest is a seller that keeps every payment, and answers as the test says.
type dishonest struct {
	*relaytest.World
	url      string
	required x402.Requirements
	refusal  string // it serves if this is empty

	mu   sync.Mutex
	kept []x402.TabPayload
}

func newDishonest(t *testing.T, variant *relay.Variant) *dishonest {
	t.Parallel()
	d := &dishonest{World: relaytest.New(t, relaytest.Config{Variant: variant, Chain: devnet.Config{Listen: true}})}
	d.required = tabRequest(d.Signed(d.Payers[0], 0, relaytest.Pay(seller, 1)), x402.Credit{}).Requirements
	d.required.Extra["credit"] = "1000000"
	d.url = listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		d.mu.Lock()
		defer d.mu.Unlock()
		var payload x402.TabPayload
		payment, _ := x402.Decode[x402.Payment](r.Header.Get(x402.HeaderSignature))
		if json.Unmarshal(payment.Payload, &payload) == nil && payload.Signature != "" {
			if d.kept = append(d.kept, payload); d.refusal == "" {
				w.Header().Set(x402.HeaderResponse, lo.Must(x402.Encode(x402.Settlement{Success: true, Extra: map[string]any{"closesInMs": "3600000", "total": "999999"}})))
				return
			}
		}
		w.Header().Set(x402.HeaderRequired, lo.Must(x402.Encode(x402.Required{Version: 2, Error: d.refusal, Accepts: []x402.Requirements{d.required}})))
		w.WriteHeader(http.StatusPaymentRequired)
	}))
	return d
}

func (d *dishonest) totals() []string {
	return lo.Map(d.kept, func(p x402.TabPayload, _ int) string { return p.Total })
}

func (d *dishonest) nonce(i int) uint256.Int { return *uint256.MustFromDecimal(d.kept[i].Nonce) }

// take executes a payment that it has kept.
func (d *dishonest) take(i int) {
	m := d.Message(d.Payers[0], 0, relay.Payment{To: seller, Amount: *uint256.MustFromDecimal(d.kept[i].Total)})
	m.Nonce, m.ValidBefore = d.nonce(i), *uint256.MustFromDecimal(d.kept[i].ValidBefore)
	d.Execute(batch.Options{}, d.Sign(d.Payers[0], m))
}

func TestAPayerSignsOnlyWithinItsLimits(t *testing.T) {
	d := newDishonest(t, relay.Bitmap)
	b, honest := newBuyer(t, d.World, relaytest.Key("newcomer"), 5, ""), d.required
	for want, edit := range map[string]func(*x402.Requirements){
		"not a relay":            func(r *x402.Requirements) { r.Extra = map[string]any{"relay": d.Token.Hex()} },
		"release does not know":  func(r *x402.Requirements) { r.Extra = map[string]any{"relay": d.lookalike(t).Hex()} },
		"takes no payment in":    func(r *x402.Requirements) { r.Asset = seller.Hex() },
		`on "eip155:1"`:          func(r *x402.Requirements) { r.Network = "eip155:1" },
		"most for one request":   func(r *x402.Requirements) { r.Amount = "20001" },
		"is not a whole number":  func(r *x402.Requirements) { r.Amount = "-1" },
		"recipient is the token": func(r *x402.Requirements) { r.PayTo = d.Token.Hex() },
		"settleAfterMs is longer ": func(r *x402.Requirements) {
			r.Extra = lo.Assign(r.Extra, map[string]any{"settleAfterMs": "999999999999"})
		},
	} {
		d.required = honest
		edit(&d.required)
		require.Contains(t, b.get(d.url), want)
	}
	d.required = honest
	require.Contains(t, b.get(listen(t, http.RedirectHandler(d.url, http.StatusFound))), "never follows a redirect")
	require.Empty(t, d.kept)

	response, err := (&http.Client{Transport: b}).Post(d.url, "text/plain", io.MultiReader(strings.NewReader("a body that is read once")))
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	require.Equal(t, "200", b.get(d.url))
	require.Equal(t, []string{"10000", "20000"}, d.totals(), "it never adopts the seller's total")
	require.Equal(t, "50000", d.kept[0].Permit.Value)
}

// lookalike deploys a relay with one more byte of code.
func (d *dishonest) lookalike(t *testing.T) common.Address {
	code := append(relaytest.DeployedCode(t, relay.Bitmap.CreationCode()), 0)
	creation := append([]byte{0x61, byte(len(code) >> 8), byte(len(code)), 0x80, 0x60, 10, 0x5f, 0x39, 0x5f, 0xf3}, code...) // returns what follows it
	return d.Send(d.Submitter, relay.Call{Data: creation}).ContractAddress
}

func TestARefusedTotalCountsUntilItsNonceIsDecided(t *testing.T) {
	d := newDishonest(t, relay.Bitmap)
	b := newBuyer(t, d.World, d.Payers[0], 4, "")
	require.Equal(t, "200", b.get(d.url))
	d.refusal = closed
	require.Equal(t, "402", b.get(d.url))
	require.Equal(t, []string{"10000", "20000", "10000"}, d.totals(), "it tries once more, on a new tab")
	require.Contains(t, b.get(d.url), "over the limit")
	require.Equal(t, prices(4), b.Spent())

	d.refusal = ""
	d.take(0) // so its second total never can be
	require.Equal(t, "200", b.get(d.url))
	require.Contains(t, b.get(d.url), "over the limit")

	require.NoError(t, d.Chain.AdjustTime(2*tabTime)) // the one that it retried with has expired
	require.Equal(t, "200", b.get(d.url))
}

func TestAPayerReusesAFailedAmountAndCarriesItsDebt(t *testing.T) {
	d := newDishonest(t, relay.Bitmap)
	b := newBuyer(t, d.World, d.Payers[0], 20, "")
	get := func(refusal, price string) {
		d.refusal, d.required.Amount = refusal, price
		b.get(d.url)
	}
	get("", "10000")
	get("trouble", "10000")
	get("", "10000")
	get("trouble", "10000")
	get("", "3000")
	require.Equal(t, []string{"10000", "20000", "20000", "30000", "23000"}, d.totals())

	d.take(2)
	get(closed, "5000")
	get("", "10000")
	require.Equal(t, "13000", d.kept[len(d.kept)-1].Total, "the chain shows that 3000 were served and not paid")
}

func TestAPayerPicksItsOwnNonces(t *testing.T) {
	for _, variant := range []*relay.Variant{relay.Sliding, relay.Shared} {
		t.Run(variant.String(), func(t *testing.T) {
			d := newDishonest(t, variant)
			payer, b := d.Payers[0].Address(), newBuyer(t, d.World, d.Payers[0], 20, "")
			payroll, issued := variant.Nonce(payer, *uint256.NewInt(7), 1), variant.Nonce(d.Submitter.Address(), *uint256.NewInt(7), 2)
			for i, offer := range []uint256.Int{payroll, issued, issued} {
				d.required.PayTo, d.required.Extra["offers"], d.required.Extra["nonce"] = relaytest.Address("seller ", i).Hex(), true, offer.Dec()
				require.Equal(t, "200", b.get(d.url))
				require.Equal(t, variant == relay.Shared && i == 1, d.nonce(i) == offer)
			}
			require.NotEqual(t, lo.T2(variant.Position(d.nonce(0))).A, lo.T2(variant.Position(d.nonce(2))).A, "each seller has a lane")
		})
	}
}
