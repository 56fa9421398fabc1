package x402_test

import (
	"encoding/json"
	"fmt"
	"math/big"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
)

func TestABadPaymentIsRefusedWithItsCauseAndCostsNothing(t *testing.T) {
	w := newWorld(t, automatic)
	payer, blocked := w.payer(price), w.payer(price)
	w.usdc.Admin(t, "blacklist", addressOf(blocked))
	w.serve()

	signed := func(edit func(*authorization)) *x402.Request { return w.request(w.authorize(payer, edit)) }
	edited := func(edit func(*x402.Request)) *x402.Request {
		request := w.request(w.authorize(payer))
		edit(request)
		return request
	}
	forged := w.authorize(payer)
	forged.validBefore++
	head := int64(lo.Must(w.Chain.Client().HeaderByNumber(t.Context(), nil)).Time)
	for _, c := range []struct {
		reason, says string
		request      *x402.Request
	}{
		{"invalid_x402_version", "must be 2", edited(func(r *x402.Request) { r.Version = 1 })},
		{"unsupported_scheme", `"upto"`, edited(func(r *x402.Request) { r.Requirements.Scheme = "upto" })},
		{"invalid_network", "eip155:1337", edited(func(r *x402.Request) { r.Requirements.Network = "eip155:1" })},
		{"invalid_payload", "payload.authorization.from", edited(func(r *x402.Request) { r.Payment.Payload = []byte("{}") })},
		{"invalid_payment_requirements", "paymentRequirements.amount", edited(func(r *x402.Request) { r.Requirements.Amount = "0.01" })},
		{"invalid_payment_requirements", "is zero", signed(func(a *authorization) { a.value = 0 })},
		{"invalid_payment_requirements", "the token itself", signed(func(a *authorization) { a.to = w.usdc.Address })},
		{"invalid_exact_evm_eip3009_not_supported", w.Token.Hex(), edited(func(r *x402.Request) { r.Requirements.Asset = w.Token.Hex() })},
		{"invalid_exact_evm_missing_eip712_domain", `"USD Coin"`, edited(func(r *x402.Request) { r.Requirements.Extra = nil })},
		{"invalid_exact_evm_token_version_mismatch", `version "2"`, edited(func(r *x402.Request) { r.Requirements.Extra["version"] = "1" })},
		{"invalid_exact_evm_recipient_mismatch", seller.Hex(), edited(func(r *x402.Request) { r.Requirements.PayTo = relaytest.Address("other").Hex() })},
		{"invalid_exact_evm_payload_authorization_value_mismatch", "10001", edited(func(r *x402.Request) { r.Requirements.Amount = "10001" })},
		{"invalid_exact_evm_signature", "not the payer's", w.request(forged)},
		{"invalid_exact_evm_insufficient_balance", "it is 10000 and must be 10001", signed(func(a *authorization) { a.value++ })},
		{"invalid_exact_evm_payload_authorization_valid_before", "expired", signed(func(a *authorization) { a.validBefore = 1 })},
		{"invalid_exact_evm_payload_authorization_valid_before", "6 seconds", signed(func(a *authorization) { a.validBefore = head + 5 })},
		{"invalid_exact_evm_payload_authorization_valid_after", "not valid yet", signed(func(a *authorization) { a.validAfter = head + 600 })},
		{"invalid_exact_evm_transaction_simulation_failed", "blacklisted", w.request(w.authorize(blocked))},
	} {
		require.Equal(t, c.reason, w.verify(c.request), c.says)
		answer := w.settle(c.request)
		require.Equal(t, c.reason, answer.Reason)
		require.Contains(t, answer.Message, c.says)
		require.False(t, answer.Success)
	}
	require.Empty(t, w.verify(w.request(w.authorize(payer))))
	_, listed := w.service.Get("/v1/messages")
	require.JSONEq(t, `{"items":[],"next":0}`, listed, "verifying commits nothing")
	require.EqualValues(t, 1, w.transactions(), "only the batcher's deployment")

	for body, want := range map[string]int{"[": http.StatusBadRequest, strings.Repeat(" ", 70_000): http.StatusRequestEntityTooLarge} {
		status, _ := w.post("/x402/verify", servetest.APIKey, []byte(body))
		require.Equal(t, want, status)
	}
	for _, path := range []string{"verify", "settle", "reserve", "release", "lookup"} {
		status, _ := w.post("/x402/"+path, "", lo.Must(json.Marshal(w.request(w.authorize(payer)))))
		require.Equal(t, http.StatusUnauthorized, status, path)
	}
	_, supported := w.service.Get("/x402/supported")
	require.Contains(t, supported, fmt.Sprintf(
		`{"x402Version":2,"scheme":"exact","network":"eip155:1337","extra":{"assets":[{"asset":"%s","name":"USD Coin","version":"2"}]}}`, w.usdc.Address))
}

func TestVerifyCountsWhatThePayerHasQueued(t *testing.T) {
	w := newWorld(t, manual)
	payer := w.payer(2*price + price/2)
	w.Send(relay.NewKey(w.fund(payer)), w.usdc.Call(t, "approve", w.Client.Domain().Relay, big.NewInt(price)))
	w.serve()
	first, second := w.request(w.authorize(payer)), w.request(w.authorize(payer))
	settled := w.settleAll(w.x402, first)
	w.await(relay.Submitted, first)
	require.Empty(t, w.verify(second), "there is enough for two")

	message := w.Message(relay.NewKey(payer), 0, relaytest.Pay(seller, price))
	message.Token = w.usdc.Address
	w.postMessage(w.Sign(relay.NewKey(payer), message)) // the authorization takes none of the allowance
	require.Equal(t, "invalid_exact_evm_insufficient_balance", w.verify(second), "a message for the relay draws on the same balance")
	require.Equal(t, "invalid_exact_evm_insufficient_balance", w.settle(second).Reason)
	w.mine()
	require.True(t, settled()[0].Success)
}

func TestVerifyDoesNotCountAPaymentTwiceWhileItsReceiptIsLate(t *testing.T) {
	w := newWorld(t, manual)
	payer := w.payer(2 * price)
	w.serve()
	w.node.Set(faultproxy.Faults{HideReceipts: true})
	first := w.request(w.authorize(payer))
	settled := w.settleAll(w.x402, first)
	w.awaitBroadcast()
	w.mine()
	require.Empty(t, w.verify(w.request(w.authorize(payer))))
	w.node.Set(faultproxy.Faults{})
	require.True(t, settled()[0].Success)
}

// The order is reserve, run the handler, settle. Two instances share the journal.
func TestAHandlerRunsOnceForOnePayment(t *testing.T) {
	for name, journal := range journals {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, automatic)
			w.db = journal(t)
			payer := w.payer(2 * price)
			other, otherClient := w.serve().newService()
			other.Start()

			// reserve returns the one of 20 requests that may run its handler.
			reserve := func(request func() *x402.Request, refusal string) *x402.Request {
				requests := lo.Times(20, func(i int) *x402.Request { return reservedAs(fmt.Sprint(time.Now(), i), request()) })
				here, there := all(t, requests[:10], w.x402.Reserve), all(t, requests[10:], otherClient.Reserve)
				got := lo.Map(slices.Concat(here(), there()), func(answer *x402.Verification, _ int) string { return answer.Reason })
				require.Equal(t, map[string]int{"": 1, refusal: 19}, lo.CountValues(got))
				return requests[slices.Index(got, "")]
			}
			one := w.request(w.authorize(payer))
			same := func() *x402.Request { return one }

			failed := reserve(same, "payment_reserved")
			require.Equal(t, "payment_reserved", w.settle(one).Reason)
			require.NoError(t, w.x402.Release(t.Context(), reservedAs("another's", one)))
			require.Equal(t, "payment_reserved", w.verify(one))
			require.NoError(t, otherClient.Release(t.Context(), failed))
			require.Zero(t, w.earned(), "a handler that fails is not charged for")

			served := reserve(same, "payment_reserved")
			last := reserve(func() *x402.Request { return w.request(w.authorize(payer)) }, "invalid_exact_evm_insufficient_balance")
			require.Equal(t, map[string]int{"": 2}, reasons(w.settleAll(w.x402, served)(), w.settleAll(otherClient, last)()))
			require.Equal(t, "duplicate_settlement", lo.Must(w.x402.Reserve(t.Context(), served)).Reason)
			require.EqualValues(t, 2*price, w.earned())
		})
	}
}

func TestAPausedServiceVerifiesNothing(t *testing.T) {
	w := newWorld(t, automatic)
	request := w.payment()
	status, body := w.serve().post("/v1/pause", servetest.APIKey, nil)
	require.Equal(t, http.StatusOK, status, body)
	servetest.Eventually(t, func(t *assert.CollectT) { require.Equal(t, "paused", w.verify(request)) })
}
