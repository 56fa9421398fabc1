package faults

import (
	"encoding/json"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
	"github.com/transferrelay/transferrelay/relay/journal"
)

const reference = "order-1001"

// order asks for a payment of 25 units to the shop.
func (w *world) order(reference string) wire.Order {
	return wire.Order{
		Payer: w.payer.Address().Hex(), Token: w.Token.Hex(), Reference: reference,
		Payments: []wire.Payment{{To: shop.Hex(), Amount: "25"}},
	}
}

// prepare returns the service's answer to an order, and the message in it.
func (w *world) prepare(service *servetest.Relayer, order wire.Order) (*wire.Prepared, relay.Message) {
	w.t.Helper()
	prepared, err := service.Client.Prepare(w.t.Context(), order)
	require.NoError(w.t, err)
	message, err := prepared.Message()
	require.NoError(w.t, err)
	return prepared, message
}

// requireOrderPaid checks that preparing the order again gives no new message to sign.
func (w *world) requireOrderPaid(service *servetest.Relayer, paid relay.Message) {
	w.t.Helper()
	again, message := w.prepare(service, w.order(reference))
	require.Equal(w.t, relay.Executed, again.Status, "%+v", again.Report)
	require.Equal(w.t, paid.Nonce, message.Nonce)
	require.EqualValues(w.t, 25, w.BalanceOf(shop))
}

// replacement signs the same payments and nonce with a later expiry.
func (w *world) replacement(message relay.Message) *relay.Signed {
	message.ValidBefore.AddUint64(&message.ValidBefore, 600)
	return w.Sign(w.payer, message)
}

// prune returns once `prune` has deleted a message, which it does a second after that is final.
func prune(t *testing.T, m *servetest.Machine, service *servetest.Relayer, message *relay.Signed) {
	t.Helper()
	for range 100 {
		m.Run(0, "prune", "--older-than", "0s")
		if status, _ := service.Get("/v1/messages/" + message.ID().Hex()); status == http.StatusNotFound {
			return
		}
		time.Sleep(300 * time.Millisecond)
	}
	t.Fatal("the message was never pruned")
}

func TestAReplacementPaysItsOrder(t *testing.T) {
	t.Parallel()
	for name, postedAs := range map[string]string{"posted bare": "", "posted with the reference": reference} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, relaytest.Config{}).funded()
			service := w.serve()
			_, message := w.prepare(service, w.order(reference))

			replacement := w.replacement(message)
			w.postAs(service, postedAs, replacement)
			paid := service.Await(replacement.ID(), relay.Executed)
			w.requireOrderPaid(service, message)
			require.Equal(t, reference, paid.Reference)
		})
	}
}

func TestAReplacementThatTheServiceNeverSawPaysItsOrder(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	service := w.serve()
	_, message := w.prepare(service, w.order(reference))

	w.execute(w.replacement(message))
	w.requireOrderPaid(service, message)
}

func TestOtherPaymentsWithAnOrdersNonceDoNotPayIt(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	service := w.serve()
	_, message := w.prepare(service, w.order(reference))

	message.Payments = []relay.Payment{relaytest.Pay(shop, 1)}
	cheaper := w.Sign(w.payer, message)
	w.post(service, cheaper)
	require.Empty(t, service.Await(cheaper.ID(), relay.Executed).Reference)

	again, fresh := w.prepare(service, w.order(reference))
	require.Equal(t, relay.Open, again.Status)
	require.NotEqual(t, message.Nonce, fresh.Nonce)
}

func TestAnUnrelatedMessageCannotTakeAnOrdersReference(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	service := w.serve()
	w.prepare(service, w.order(reference))

	requireReport(t, w.postAs(service, reference, w.transfer(1, 25)), relay.Rejected, "reference_conflict")
	listed, err := service.Client.List(t.Context(), wire.Query{Reference: reference})
	require.NoError(t, err)
	require.Empty(t, listed.Items)
}

func TestAnOrderStaysPaidAfterPruning(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	m := w.machine()
	service := w.service(m).Start()
	paid := w.payOrder(service, reference)
	w.advance(relay.DefaultLifetime + time.Hour)
	servetest.Eventually(t, func(c *assert.CollectT) {
		message, err := service.Client.Message(t.Context(), paid.ID())
		require.NoError(c, err)
		require.True(c, message.Final)
	})

	// The command prunes by this machine's clock, and the library up to any time: here, past the order's expiry.
	db, err := journal.Open(t.Context(), m.DB)
	require.NoError(t, err)
	defer db.Close()
	j, err := db.Journal(t.Context(), paid.Domain, w.Chain.Client())
	require.NoError(t, err)
	pruned, _, err := j.Prune(t.Context(), time.Unix(unixtime.Seconds(paid.ValidBefore)+1, 0))
	require.NoError(t, err)
	require.Equal(t, 1, pruned)

	w.forget()
	w.requireOrderPaid(service, paid.Message)
}

func TestAnOrderKeepsItsReferenceThroughSubmit(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	m := w.machine()
	service := w.service(m)
	webhooks := servetest.NewReceiver(t, service)
	_, message := w.prepare(service.Start(), w.order(reference))

	m.Run(0, "submit", w.file(w.Sign(w.payer, message)))
	changes, err := service.Client.Changes(t.Context(), wire.Query{Reference: reference, Status: "executed"})
	require.NoError(t, err)
	require.NotEmpty(t, changes.Items)
	require.Equal(t, message.ID(), changes.Items[0].ID)

	servetest.Eventually(t, func(t *assert.CollectT) { require.Contains(t, webhooks.Changes(), changes.Items[0]) })
	for _, change := range webhooks.Changes() {
		require.Equal(t, reference, change.Reference)
	}
}

func TestACursorOlderThanPrunedChangesIsRefused(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	m := w.machine()
	service := w.service(m).Start()
	changes := func(after int64) *wire.Page[wire.Change] {
		page, err := service.Client.Changes(t.Context(), wire.Query{After: after})
		require.NoError(t, err)
		return page
	}

	paid, kept := w.transfer(1, 10), w.scheduled(2, 10, time.Hour)
	w.post(service, paid)
	servetest.Eventually(t, func(c *assert.CollectT) {
		message, err := service.Client.Message(t.Context(), paid.ID())
		require.NoError(c, err)
		require.True(c, message.Final)
	})
	seen := changes(0)
	w.post(service, kept)
	prune(t, m, service, paid)

	status, body := service.Get(fmt.Sprint("/v1/changes?after=", seen.Items[0].Cursor))
	require.Equal(t, http.StatusGone, status, body)
	require.Contains(t, body, `"urn:transferrelay:cursor_pruned"`)

	// A reader who has seen all that was pruned, or who starts afresh, has missed nothing.
	for _, query := range []string{"", "?after=0", fmt.Sprint("?after=", seen.Next)} {
		status, body := service.Get("/v1/changes" + query)
		require.Equal(t, http.StatusOK, status, body)
		var page wire.Page[wire.Change]
		require.NoError(t, json.Unmarshal([]byte(body), &page))
		require.NotEmpty(t, page.Items)
		for _, change := range page.Items {
			require.Equal(t, kept.ID(), change.ID)
		}
	}
}
