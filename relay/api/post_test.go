package api_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api"
	"github.com/transferrelay/transferrelay/relay/api/wire"
)

func TestABadMessageSpoilsNoOther(t *testing.T) {
	onBothDatabases(t, relaytest.Config{}, func(t *testing.T, f *fixture) {
		s, payer := f.serve(), f.Payers[0]
		signed := func(seq uint64, edit func(*relay.Message)) string {
			m := f.Message(payer, seq, relaytest.Pay(shop, 5))
			edit(&m)
			return toJSON(t, f.Sign(payer, m))
		}
		first, last := f.Signed(payer, 0, relaytest.Pay(shop, 1)), f.Signed(f.Payers[1], 0, relaytest.Pay(shop, 2), relaytest.Pay(shop, 4))
		forged := *last
		forged.Signature = first.Signature
		cases := []struct{ json, outcome string }{
			{toJSON(t, first), "queued"},
			{`null`, "malformed"},
			{`7`, "malformed"},
			{strings.Replace(toJSON(t, first), `"amount":"1"`, `"amount":"1.5"`, 1), "malformed"},
			{toJSON(t, forged), "bad_signature"},
			{signed(1, func(m *relay.Message) { m.Domain.ChainID++ }), "wrong_domain"},
			{signed(2, func(m *relay.Message) { m.Token = shop }), "token_not_listed"},
			{signed(3, func(m *relay.Message) { m.ValidBefore.SetUint64(1e9) }), "expired"},
			{signed(4, func(m *relay.Message) { m.Payments[0].Amount.SetUint64(relaytest.Balance + 1) }), "insufficient_balance"},
			{signed(5, func(m *relay.Message) { m.Payments[0].Amount.SetUint64(relaytest.Balance) }), "funds_committed"},
			{toJSON(t, first), "queued"},
			{toJSON(t, last), "queued"},
		}
		var elements, want []string
		for _, c := range cases {
			elements, want = append(elements, c.json), append(want, c.outcome)
		}

		response, body := s.request(http.MethodPost, "/v1/messages", "["+strings.Join(elements, ",")+"]",
			append(bearer, "Content-Type", "application/x-www-form-urlencoded")...)
		require.Equal(t, http.StatusAccepted, response.StatusCode, body)
		var reports []relay.Report
		require.NoError(t, json.Unmarshal([]byte(body), &reports))
		require.Equal(t, want, outcomes(reports))
		assert.Contains(t, body, fmt.Sprintf(`{"id":"%s","status":"queued","reason":""`, first.ID()))
		assert.Contains(t, reports[3].Reason, "message.amount")
		assert.Contains(t, reports[6].Reason, "anyone can still execute it")

		executed := s.await(last.ID(), relay.Executed)
		s.await(first.ID(), relay.Executed)
		again := s.post(s.operator, last)[0]
		assert.Equal(t, []any{relay.Executed, executed.TxHash}, []any{again.Status, again.TxHash})
		assert.EqualValues(t, 7, f.BalanceOf(shop))
		_, err := s.operator.Message(t.Context(), reports[6].ID)
		requireRefusal(t, err, http.StatusNotFound, "not_held")
	})
}

func TestWhatIsAcceptedOutlivesTheServer(t *testing.T) {
	f := newFixture(t, relaytest.Config{})
	messages := make([]*relay.Signed, 1500)
	for i := range messages {
		messages[i] = f.Signed(f.Payers[i%3], uint64(i/3), relaytest.Pay(shop, 1))
	}
	first := f.serve(holding, func(c *api.Config) { c.Rate = 0 })
	for i, report := range first.post(first.operator, messages...) {
		require.Equal(t, relay.Report{ID: messages[i].ID(), Status: relay.Queued}, report)
	}
	first.stop()
	require.Zero(t, f.BalanceOf(shop))

	f.serve()
	require.Eventually(t, func() bool { return f.BalanceOf(shop) == 1500 }, hang, poll)
}

func TestWithoutAFeeOnlyTheKeyIsServed(t *testing.T) {
	f := newFixture(t, relaytest.Config{})
	s, m := f.serve(), f.Signed(f.Payers[0], 0, relaytest.Pay(shop, 1))
	ctx := t.Context()
	for _, c := range []string{"", "wrong"} {
		_, err := s.client(c).Post(ctx, "", m)
		requireRefusal(t, err, http.StatusUnauthorized, "unauthorized")
	}
	_, err := s.visitor.Prepare(ctx, f.order(m.From, "1", shop))
	requireRefusal(t, err, http.StatusUnauthorized, "key_required")
	for _, path := range []string{"/v1/messages", "/v1/changes", "/metrics"} {
		response, _ := s.request(http.MethodGet, path, "")
		assert.Equal(t, http.StatusUnauthorized, response.StatusCode, path)
		assert.Equal(t, "Bearer", response.Header.Get("WWW-Authenticate"))
	}
	_, err = s.operator.Message(ctx, m.ID())
	requireRefusal(t, err, http.StatusNotFound, "not_held")

	keyless := f.serve(func(c *api.Config) { c.APIKey = "" })
	response, _ := keyless.request(http.MethodPost, "/v1/messages", toJSON(t, []any{m}), "Authorization", "Bearer ")
	assert.Equal(t, http.StatusUnauthorized, response.StatusCode)
}

func TestAShopReconciles(t *testing.T) {
	onBothDatabases(t, relaytest.Config{}, func(t *testing.T, f *fixture) {
		s, ctx := f.serve(), t.Context()
		const reference = `order 7 & "50%" ' é`
		ours := []*relay.Signed{f.Signed(f.Payers[0], 0, relaytest.Pay(shop, 1)), f.Signed(f.Payers[0], 1, relaytest.Pay(shop, 2))}
		other := f.Signed(f.Payers[1], 0, relaytest.Pay(treasury, 3))
		_, err := s.operator.Post(ctx, reference, ours...)
		require.NoError(t, err)
		s.post(s.operator, other)
		for _, m := range append(ours, other) {
			s.await(m.ID(), relay.Executed)
		}

		list := func(query wire.Query) (ids []common.Hash) {
			for query.Limit = 1; ; {
				page, err := s.operator.List(ctx, query)
				require.NoError(t, err)
				if query.After = page.Next; len(page.Items) == 0 {
					return ids
				}
				ids = append(ids, page.Items[0].ID)
			}
		}
		both := []common.Hash{ours[0].ID(), ours[1].ID()}
		assert.Equal(t, both, list(wire.Query{Reference: reference}))
		assert.Equal(t, both, list(wire.Query{Recipient: shop.Hex(), Token: f.Token.Hex(), Status: "executed"}))
		assert.Equal(t, []common.Hash{other.ID()}, list(wire.Query{Payer: other.From.Hex()}))
		assert.Empty(t, list(wire.Query{Token: shop.Hex()}))
		assert.Empty(t, list(wire.Query{Status: "queued"}))

		var history []relay.Status
		for query := (wire.Query{Payer: other.From.Hex(), Limit: 2}); ; {
			page, err := s.operator.Changes(ctx, query)
			require.NoError(t, err)
			if query.After = page.Next; len(page.Items) == 0 {
				break
			}
			for _, change := range page.Items {
				history = append(history, change.Status)
			}
		}
		assert.Equal(t, []relay.Status{relay.Queued, relay.Submitted, relay.Executed}, history[:3])

		// The two became one token transfer, and each still shows its own amount.
		m := s.await(ours[1].ID(), relay.Executed)
		assert.Equal(t, []wire.Payment{{To: shop.Hex(), Amount: "2"}}, m.Payments)
		assert.Equal(t, reference, m.Reference)
		_, public := s.request(http.MethodGet, "/v1/messages/"+m.ID.Hex(), "")
		assert.Contains(t, public, m.TxHash.Hex())
		assert.NotContains(t, public, "reference")
		assert.NotContains(t, public, "signature")
	})
}

func TestACancellationIsSentInPlaceOfItsMessage(t *testing.T) {
	f := newFixture(t, relaytest.Config{})
	s, payer, ctx := f.serve(), f.Payers[0], t.Context()
	m := f.Message(payer, 0, relaytest.Pay(shop, 1))
	m.ValidAfter.SetUint64(uint64(time.Now().Add(time.Hour).Unix()))
	cancellation, err := relay.SignCancellation(ctx, payer, relay.NewCancellations(m.Domain, m.From, []uint256.Int{m.Nonce}, m.ValidBefore)[0])
	require.NoError(t, err)

	_, err = s.visitor.Cancel(ctx, cancellation)
	requireRefusal(t, err, http.StatusNotFound, "not_held")
	s.post(s.operator, f.Sign(payer, m))
	forged := *cancellation
	forged.Mask.SetAllOne()
	_, err = s.visitor.Cancel(ctx, &forged)
	requireRefusal(t, err, http.StatusUnprocessableEntity, "bad_signature")

	covered, err := s.visitor.Cancel(ctx, cancellation)
	require.NoError(t, err)
	require.Len(t, covered, 1)
	assert.NotZero(t, s.await(covered[0].ID, relay.Cancelled).TxHash)
}

func TestSubmitThroughTheClient(t *testing.T) {
	f := newFixture(t, relaytest.Config{})
	// A queue that is shorter than the list makes the client post again what found no room.
	s := f.serve(func(c *api.Config) { c.Relayer.MaxQueued = 100 })
	var messages []*relay.Signed
	for seq := range uint64(250) {
		messages = append(messages, f.Signed(f.Payers[0], seq, relaytest.Pay(shop, 1)))
	}
	later := f.Message(f.Payers[1], 0, relaytest.Pay(shop, 1))
	later.ValidAfter.SetUint64(uint64(time.Now().Add(time.Hour).Unix()))
	short := f.Signed(f.Payers[2], 0, relaytest.Pay(shop, relaytest.Balance+1))
	messages = append(messages, f.Sign(f.Payers[1], later), short)

	var last relay.Progress
	reports, err := s.operator.Submit(t.Context(), messages, relay.SubmitOptions{Patience: hang, Progress: func(p relay.Progress) { last = p }})
	require.NoError(t, err)
	assert.Equal(t, []string{"executed", "not_yet_valid", "insufficient_balance"}, outcomes(reports[249:]))
	assert.Equal(t, relay.Progress{Total: 252, Settled: 251, Payments: 251, Waiting: 1}, last)
	assert.EqualValues(t, 250, f.BalanceOf(shop))

	reports, err = s.operator.Submit(t.Context(), []*relay.Signed{short}, relay.SubmitOptions{Wait: true, Progress: func(p relay.Progress) {
		if p.Waiting == 1 {
			f.fund(short.From)
		}
	}})
	require.NoError(t, err)
	assert.Equal(t, []string{"executed"}, outcomes(reports))
}

func TestSubmitGivesUpOnARelayerThatSendsNothing(t *testing.T) {
	f := newFixture(t, relaytest.Config{})
	s, m := f.serve(holding), f.Signed(f.Payers[0], 0, relaytest.Pay(shop, 1))
	reports, err := s.operator.Submit(t.Context(), []*relay.Signed{m}, relay.SubmitOptions{Patience: 5 * poll})
	require.ErrorContains(t, err, "may yet execute")
	assert.Equal(t, []string{"queued"}, outcomes(reports))
}
