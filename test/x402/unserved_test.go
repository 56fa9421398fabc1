package x402_test

import (
	"context"
	"encoding/json"
	"net/http"
	"strconv"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/holiman/uint256"
	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/amount"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay/paywall"
)

// paywall returns the URL of a site behind the middleware, which settles through the service.
func (w *world) paywall(token common.Address, behind http.Handler) string {
	config := paywall.Config{Token: token, PayTo: seller, Price: prices(1), Prices: map[string]uint256.Int{"/free": prices(0)}}
	return listen(w.T, lo.Must(paywall.Connect(w.Context(), w.service.URL, servetest.APIKey, config)).Wrap(behind))
}

func statusOf(t *testing.T, url string, request *x402.Request) int {
	return lo.T2(send(t, url, request, nil)).A
}

// withSecret returns a request with what only its payer knows: the ticket from the 402, or the tab's secret.
func withSecret(request *x402.Request, secret string) *x402.Request {
	request = new(*request)
	if request.Requirements.Scheme == x402.SchemeExact {
		request.Payment.Accepted.Extra = lo.Assign(request.Payment.Accepted.Extra, map[string]any{x402.ExtraTicket: secret})
	} else {
		request.Payment.Payload = append([]byte(`{"secret":"`+secret+`",`), request.Payment.Payload[1:]...)
	}
	return request
}

func TestAPaymentCopiedFromCalldataBuysAStrangerNothing(t *testing.T) {
	w := newWorld(t, manual)
	ticketed, bare := w.payment(), w.payment()
	w.serve()
	exact, tabs := w.paywall(w.usdc.Address, new(site)), w.paywall(w.Token, new(site))
	_, header := send(t, exact, nil, nil)
	ticket := lo.Must(x402.Decode[x402.Required](header.Get(x402.HeaderRequired))).Accepts[0].Extra[x402.ExtraTicket].(string)
	total := tabRequest(w.Signed(w.Payers[1], 0, relaytest.Pay(seller, price)), x402.Credit{})

	for _, c := range []struct {
		url          string
		own, copied  *x402.Request
		strangerAsks string
	}{
		{exact, withSecret(ticketed, ticket), ticketed, "/own"},
		{exact, bare, bare, "/other"},
		{tabs, withSecret(total, "secret"), total, "/own"},
	} {
		call, hangUp := context.WithCancel(t.Context())
		request := lo.Must(http.NewRequestWithContext(call, http.MethodGet, c.url+"/own", http.NoBody))
		request.Header.Set(x402.HeaderSignature, lo.Must(x402.Encode(c.own.Payment)))
		lost := lo.Async(func() error { return lo.T2(http.DefaultTransport.RoundTrip(request)).B }) //nolint:bodyclose // there is no response
		w.awaitBroadcast()
		hangUp()
		require.Error(t, <-lost)
		reason := func(path string, request *x402.Request) string {
			_, header := send(t, c.url+path, request, nil)
			return lo.Must(x402.Decode[x402.Settlement](header.Get(x402.HeaderResponse))).Reason
		}
		servetest.Eventually(t, func(t *assert.CollectT) {
			require.Regexp(t, "nonce_(spent|already_used)", reason(c.strangerAsks, c.copied))
		})
		w.mine()
		require.Regexp(t, "nonce_(spent|already_used)", reason(c.strangerAsks, c.copied))
		require.Regexp(t, "nonce_(spent|already_used)", reason("/own", withSecret(c.copied, "a guess")))
		servetest.Eventually(t, func(t *assert.CollectT) { require.Empty(t, reason("/own", c.own)) })
	}
}

func TestAReservedPaymentThatSomeoneElseExecutesIsServed(t *testing.T) {
	w := newWorld(t, automatic).serve()
	for _, handlerFails := range []bool{false, true} {
		a := w.authorize(w.payer(price))
		request := reservedAs("a", w.request(a))
		require.True(t, lo.Must(w.x402.Reserve(t.Context(), request)).Valid)
		if handlerFails {
			require.NoError(t, w.x402.Release(t.Context(), request))
		}
		receipt := w.executeElsewhere(a)
		stranger := new(*request)
		stranger.Binding = "another request"
		require.Equal(t, "invalid_exact_evm_nonce_already_used", lo.Must(w.x402.Verify(t.Context(), stranger)).Reason)
		require.Equal(t, receipt.TxHash.Hex(), w.settle(request).Transaction)
		require.Equal(t, duplicate, w.settle(request).Reason)
	}
}

func TestAReservedTotalThatSomeoneElseExecutesIsServed(t *testing.T) {
	s := newShop(t, automatic)
	for payer, handlerFails := range []bool{false, true} {
		b := s.tab(payer, 0, 0)
		require.Empty(t, s.reserve("a", b.total(1)))
		if handlerFails {
			require.NoError(t, s.Release(t.Context(), reservedAs("a", b.total(1))))
		}
		s.Send(b.payer, lo.Must(s.Client.Execute(b.signed(1))))
		require.Empty(t, s.reserve("a", b.total(1)))
		require.Equal(t, []string{inBlock, duplicate}, s.settle(reservedAs("a", b.total(1)), b.total(1)))
	}
}

func TestOnlyOnePaymentWithANonceRunsAHandler(t *testing.T) {
	w := newWorld(t, manual)
	payer := w.payer(100 * price)
	w.serve()
	requests := lo.Times(5, func(i int) *x402.Request {
		return reservedAs(strconv.Itoa(i), w.request(w.authorize(payer, func(a *authorization) { a.nonce, a.value = common.Hash{1}, int64(price+i) })))
	})
	answers := all(t, requests, w.x402.Reserve)()
	require.Equal(t, map[string]int{"": 1, x402.ReasonReserved: 4}, lo.CountValuesBy(answers, func(v *x402.Verification) string { return v.Reason }))

	// The queue holds the nonce once the reservation has ended.
	_, first, _ := lo.FindIndexOf(answers, func(v *x402.Verification) bool { return v.Valid })
	require.NoError(t, w.x402.Release(t.Context(), requests[first]))
	settled := w.settleAll(w.x402, reservedAs("", requests[0]))
	w.awaitBroadcast()
	require.Equal(t, "invalid_exact_evm_nonce_already_used", lo.Must(w.x402.Reserve(t.Context(), requests[1])).Reason)
	w.mine()
	require.True(t, settled()[0].Success)
}

func TestARedirectIsChargedOnlyIfItsTargetIsNot(t *testing.T) {
	m := newMarket(t, automatic, x402.SchemeExact)
	m.open("--price", "/free=0")
	request := m.payment()
	require.Equal(t, []int{302, 200}, []int{statusOf(t, m.url+"/redirect?to=/a", request), statusOf(t, m.url+"/a", request)})
	require.Equal(t, "/b", m.customer.Run(0, m.fetch(m.url+"/redirect?to="+m.url+"/b")...).Stdout())
	require.Equal(t, 2*price, m.paid())
	for _, target := range []string{"/free", "http://elsewhere.invalid/a"} {
		require.Equal(t, 302, statusOf(t, m.url+"/redirect?to="+target, m.payment()))
	}
	require.Equal(t, 4*price, m.paid())

	// The target of a POST's 302 is another request.
	m.customer.Run(0, m.fetch(m.url+"/redirect?to=/c", "-d", "x", "--budget", "0.02")...)
	require.Equal(t, 6*price, m.paid())
	require.Regexp(t, `(?s)POST \S+ was served and paid for.*over the limit`, m.customer.Run(1, m.fetch(m.url+"/redirect?to=/c", "-d", "x")...).Stderr())
}

func TestAHandlerEndsWhenItsPaymentIsTooOldToSettle(t *testing.T) {
	testenv.FullOnly(t, "waits for a payment to grow old")
	w := newWorld(t, automatic)
	payer := w.payer(price)
	url := w.serve().paywall(w.usdc.Address, new(site))
	head := int64(lo.Must(w.Chain.Client().HeaderByNumber(t.Context(), nil)).Time)
	brief := w.authorize(payer, func(a *authorization) { a.validBefore = max(head, time.Now().Unix()) + 12 })
	require.Equal(t, http.StatusGatewayTimeout, statusOf(t, url+"/slow", w.request(brief)))
	require.Zero(t, w.earned())
}

func TestOnlyATotalThatIsNotOnCreditLimitsItsHandler(t *testing.T) {
	s := newShop(t, automatic)
	require.Empty(t, lo.Must(s.Reserve(t.Context(), reservedAs("a", s.tab(0, 0, 10).total(1)))).Extra)
	text := lo.Must(s.Reserve(t.Context(), reservedAs("a", s.tab(1, 0, 0).total(1)))).Extra[x402.ExtraSettleWithin].(string)
	require.InDelta(t, s.expiry, time.Now().Add(lo.Must(time.ParseDuration(text+"ms"))).Unix(), x402.TabMargin.Seconds())
}

func TestAPausedServiceIsUnavailableAndDoesNotBlameThePayment(t *testing.T) {
	w := newWorld(t, automatic).serve()
	status, body := w.post("/v1/pause", servetest.APIKey, nil)
	require.Equal(t, http.StatusOK, status, body)
	total := w.Signed(w.Payers[1], 0, relaytest.Pay(seller, price))
	servetest.Eventually(t, func(t *assert.CollectT) { require.Equal(t, "paused", w.verify(tabRequest(total, x402.Credit{}))) })
	require.Equal(t, http.StatusServiceUnavailable, statusOf(t, w.paywall(w.Token, new(site)), tabRequest(total, x402.Credit{})))
	require.Equal(t, "paused", w.verify(tabRequest(total, x402.Credit{PerPayer: amount.Amount(prices(10))})), "a new tab on credit")
}

func TestWithNoEtherNoHandlerRuns(t *testing.T) {
	w, behind := newWorld(t, automatic), new(site)
	exact := w.payment()
	w.withEmptyKey()
	total := tabRequest(w.Signed(w.Payers[1], 0, relaytest.Pay(seller, price)), x402.Credit{})
	require.Equal(t, []int{503, 503}, []int{statusOf(t, w.paywall(w.usdc.Address, behind), exact), statusOf(t, w.paywall(w.Token, behind), total)})
	lending := paywall.Config{Token: w.Token, PayTo: seller, Price: prices(1), Credit: prices(10)}
	require.Equal(t, 503, statusOf(t, listen(t, lo.Must(paywall.Connect(t.Context(), w.service.URL, servetest.APIKey, lending)).Wrap(behind)), total))
	require.Empty(t, behind.seen())
	require.Contains(t, w.service.Log(), "the token has no EIP-3009")
}

func TestFetchStopsOnceASellerHasTakenAPaymentAndRefusedIt(t *testing.T) {
	for scheme, reason := range map[string]string{x402.SchemeExact: "invalid_exact_evm_nonce_already_used", x402.SchemeTab: closed} {
		t.Run(scheme, func(t *testing.T) {
			m := newMarket(t, automatic, scheme)
			required := m.payment().Requirements
			thief, key := &dishonest{World: m.World}, relaytest.PrivateKey("newcomer")
			if scheme == x402.SchemeTab {
				required, key = tabRequest(m.Signed(m.Payers[0], 0, relaytest.Pay(seller, 1)), x402.Credit{}).Requirements, relaytest.PrivateKey("payer 0")
			}
			m.customer = servetest.NewMachine(t, m.World, m.Chain.URL(), key)
			url := listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				var authorized x402.ExactPayload
				var total x402.TabPayload
				switch payment, err := x402.Decode[x402.Payment](r.Header.Get(x402.HeaderSignature)); {
				case err != nil:
				case scheme == x402.SchemeTab && json.Unmarshal(payment.Payload, &total) == nil:
					assert.NotEmpty(t, total.Secret)
					thief.kept = append(thief.kept, total)
					thief.take(len(thief.kept) - 1)
				case json.Unmarshal(payment.Payload, &authorized) == nil:
					m.executeElsewhere(&authorization{
						from: addressOf(key), to: seller, value: price, validBefore: lo.Must(strconv.ParseInt(authorized.Authorization.ValidBefore, 10, 64)),
						nonce: common.HexToHash(authorized.Authorization.Nonce), signature: hexutil.MustDecode(authorized.Signature),
					})
				}
				w.Header().Set(x402.HeaderRequired, lo.Must(x402.Encode(x402.Required{Version: 2, Error: reason, Accepts: []x402.Requirements{required}})))
				w.WriteHeader(http.StatusPaymentRequired)
			}))
			require.Contains(t, m.customer.Run(1, m.fetch(url, url, "--budget", "1")...).Stderr(), "has charged 0.01")
			require.Equal(t, price, m.paid())
		})
	}
}
