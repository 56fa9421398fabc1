package faults

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/client"
	"github.com/transferrelay/transferrelay/relay/api/wire"
)

// requireConflict checks that the service refuses an order for its reference.
func (w *world) requireConflict(service *servetest.Relayer, order wire.Order) {
	w.t.Helper()
	w.requireRefused(service, order, "reference_conflict")
}

// requireRefused checks that an order gets a 409 with a code, and returns the detail.
func (w *world) requireRefused(service *servetest.Relayer, order wire.Order, code string) string {
	w.t.Helper()
	_, err := service.Client.Prepare(w.t.Context(), order)
	var refusal *client.Error
	require.ErrorAs(w.t, err, &refusal)
	require.Equal(w.t, []any{http.StatusConflict, code}, []any{refusal.Status, refusal.Code}, refusal.Detail)
	return refusal.Detail
}

// payOrder prepares an order, and returns its message once that has executed.
func (w *world) payOrder(service *servetest.Relayer, reference string) *relay.Signed {
	w.t.Helper()
	_, message := w.prepare(service, w.order(reference))
	signed := w.Sign(w.payer, message)
	w.post(service, signed)
	service.Await(signed.ID(), relay.Executed)
	return signed
}

// executedChanges returns the changes in which a message with a reference is executed.
func executedChanges(t require.TestingT, w *world, service *servetest.Relayer, reference string) []wire.Change {
	page, err := service.Client.Changes(w.t.Context(), wire.Query{Reference: reference, Status: "executed"})
	require.NoError(t, err)
	return page.Items
}

func TestAReferenceHoldsOnAnotherRelay(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	service := w.serve()
	paid := w.payOrder(service, reference)
	w.prepare(service, w.order("unpaid"))
	service.Kill()

	service.Start("--relay", "sliding")
	w.requireOrderPaid(service, paid.Message)
	w.requireConflict(service, w.order("unpaid"))

	w.advance(relay.DefaultLifetime + time.Hour)
	renewed, message := w.prepare(service, w.order("unpaid"))
	require.Equal(t, relay.Open, renewed.Status)
	require.NotEqual(t, paid.Domain, message.Domain)

	w.approve(message.Domain.Relay)
	message.Nonce.SetOne()
	requireReport(t, w.postAs(service, reference, w.Sign(w.payer, message)), relay.Rejected, "reference_conflict")
}

func TestAPostedReferenceIsNotChargedAgain(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	m := w.machine()
	service := w.service(m).Start()
	paid, dearer := w.transfer(1, 25), w.order(reference)
	dearer.Payments[0].Amount = "26"
	w.postAs(service, reference, paid)
	service.Await(paid.ID(), relay.Executed)
	w.requireOrderPaid(service, paid.Message)
	w.requireConflict(service, dearer)

	prune(t, m, service, paid)
	w.forget()
	w.requireOrderPaid(service, paid.Message)
	w.requireConflict(service, dearer)

	// A label is still not unique among posts.
	require.Equal(t, relay.Queued, w.postAs(service, reference, w.transfer(2, 25)).Status)
}

func TestAnOrderPaidThroughAnotherRelayerIsReported(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	m := w.machine()
	service := w.service(m)
	webhooks := servetest.NewReceiver(t, service)
	_, asked := w.prepare(service.Start(), w.order(reference))
	_, watched := w.prepare(service, w.order("watched"))

	signed := w.Sign(w.payer, asked)
	w.execute(signed)
	w.requireOrderPaid(service, asked)
	require.Len(t, executedChanges(t, w, service, reference), 1)

	// Nobody asks about this one, and it expires while the service is down.
	service.Kill()
	txHash := w.execute(w.Sign(w.payer, watched))
	w.advance(relay.DefaultLifetime + time.Hour)
	service.Start()
	servetest.Eventually(t, func(t *assert.CollectT) {
		changes := executedChanges(t, w, service, "watched")
		require.Len(t, changes, 1)
		require.Equal(t, []any{watched.ID(), txHash}, []any{changes[0].ID, changes[0].TxHash})
		require.Contains(t, webhooks.Changes(), changes[0])
	})

	// A payment that was pruned is not reported a second time.
	prune(t, m, service, signed)
	again, _ := w.prepare(service, w.order(reference))
	require.Equal(t, relay.Executed, again.Status)
	require.Empty(t, executedChanges(t, w, service, reference))
}

func TestOrdersStayPaidAfterARestore(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	m, restored := w.machine(), w.machine()
	service := w.service(m).Start()
	w.prepare(service, w.order("lapsed"))
	w.advance(relay.DefaultLifetime + time.Hour)
	w.prepare(service, w.order("known"))
	m.Run(0, "backup", "backup.db")
	paid := map[string]*relay.Signed{}
	for _, reference := range []string{"known", "lapsed", "new"} {
		paid[reference] = w.payOrder(service, reference)
	}
	service.Kill()

	require.NoError(t, os.Rename(filepath.Join(m.Dir, "backup.db"), restored.DB))
	service = w.service(restored).Start()
	for _, reference := range []string{"lapsed", "new"} {
		w.requireRefused(service, w.order(reference), "maybe_paid")
		require.Equal(t, relay.Executed, w.postAs(service, reference, paid[reference]).Status)
	}
	for reference, message := range paid {
		again, _ := w.prepare(service, w.order(reference))
		require.Equal(t, []any{message.ID(), relay.Executed}, []any{again.ID, again.Status}, reference)
		require.Len(t, executedChanges(t, w, service, reference), 1, reference)
	}
	fresh, _ := w.prepare(service, w.order("next"))
	require.Equal(t, relay.Open, fresh.Status, "every payment is accounted for")
}

func TestARestoreStopsOnlyOrdersLikeAMissedPayment(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	m, restored := w.machine(), w.machine()
	service := w.service(m).Start()
	m.Run(0, "backup", "backup.db")
	paid := w.payOrder(service, reference)
	service.Kill()

	require.NoError(t, os.Rename(filepath.Join(m.Dir, "backup.db"), restored.DB))
	service = w.service(restored).Start()
	require.Contains(t, w.requireRefused(service, w.order(reference), "maybe_paid"), paid.ID().Hex())

	dearer, repeated := w.order("dearer"), w.order("repeated")
	dearer.Payments[0].Amount, repeated.Again = "26", true
	for _, order := range []wire.Order{dearer, repeated, w.order("")} {
		prepared, _ := w.prepare(service, order)
		require.Equal(t, relay.Open, prepared.Status, order.Reference)
	}
	w.advance(30 * 24 * time.Hour)
	w.requireRefused(service, w.order(reference), "maybe_paid")
}

func TestAnOrderThatWasUnpaidAtARestoreIsChargedOnce(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	m, restored := w.machine(), w.machine()
	service := w.service(m).Start()
	m.Run(0, "backup", "backup.db")
	orders, lost := map[string]wire.Order{}, map[string]*relay.Signed{}
	for reference, amount := range map[string]wire.Number{"posted late": "1", "posted first": "10", "executed elsewhere": "100"} {
		order := w.order(reference)
		order.Payments[0].Amount = amount
		_, message := w.prepare(service, order)
		orders[reference], lost[reference] = order, w.Sign(w.payer, message)
	}
	service.Kill()
	require.NoError(t, os.Rename(filepath.Join(m.Dir, "backup.db"), restored.DB))
	service = w.service(restored).Start()

	_, second := w.prepare(service, orders["posted late"])
	requireReport(t, w.post(service, lost["posted late"]), relay.Rejected, "maybe_paid")
	service.Await(w.post(service, w.Sign(w.payer, second)).ID, relay.Executed)

	w.post(service, lost["posted first"])
	w.requireRefused(service, orders["posted first"], "maybe_paid")
	service.Await(lost["posted first"].ID(), relay.Executed)

	_, second = w.prepare(service, orders["executed elsewhere"])
	w.execute(lost["executed elsewhere"])
	twin := orders["executed elsewhere"]
	twin.Reference = "twin"
	w.requireRefused(service, twin, "maybe_paid")
	requireReport(t, w.post(service, w.Sign(w.payer, second)), relay.Rejected, "maybe_paid")
	require.EqualValues(t, 111, w.BalanceOf(shop))
}
