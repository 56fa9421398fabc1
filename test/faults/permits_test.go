package faults

import (
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
)

func TestAPermitCoversAWholeRunThroughARelayer(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{})
	w.mint(1000 * token)
	m := w.machine()

	m.Run(0, "pay", m.Write("payroll.csv", payroll(0, 150)), "--token", w.Token.Hex(), "--id", "2027-01", "--yes", "--permit", "--relayer", w.serve().URL)
	w.requirePaid(0, 150, token)
}

func TestAQueuedPermitCoversLaterOrders(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{})
	w.mint(1000 * token)
	service := w.serve()

	orders := testenv.Size(40, 200)
	var messages []*relay.Signed
	permits := 0
	for range orders {
		prepared, message := w.prepare(service, w.order(""))
		signed := w.Sign(w.payer, message)
		request, err := prepared.PermitRequest(&message)
		require.NoError(t, err)
		if request != nil {
			permits++
			signed.Permit, err = request.Sign(t.Context(), w.payer)
			require.NoError(t, err)
		}
		requireReport(t, w.post(service, signed), relay.Queued, "")
		messages = append(messages, signed)
	}
	require.Equal(t, 1, permits)
	for _, message := range messages {
		service.Await(message.ID(), relay.Executed)
	}
	require.EqualValues(t, orders*25, w.BalanceOf(shop))
}

// The message that carries a run's permit fails, and the permit with it. The others still need it.
func TestABlockedRecipientDoesNotHoldUpTheRestOfAPermitRun(t *testing.T) {
	t.Parallel()
	for _, route := range []string{"submit", "serve"} {
		t.Run(route, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, relaytest.Config{}).withBlocklist()
			w.mint(1000 * token)
			m := w.machine()
			run := w.read(m.Run(0, "pay", m.Write("payroll.csv", payroll(0, 250)), "--token", w.Token.Hex(), "--id", "2027-01", "--yes", "--permit", "--sign-only"))
			w.setBlocked(employee(0), true)

			submit := []string{"submit", w.file(run...), "--json"}
			if route == "serve" {
				submit = append(submit, "--relayer", w.serve().URL)
			}
			reports := w.machine().Run(1, submit...).Reports()
			require.Len(t, reports, 3)
			requireReport(t, reports[1], relay.Executed, "")
			requireReport(t, reports[2], relay.Executed, "")
			require.Equal(t, "token_refused", reports[0].ReasonCode)
			w.requirePaid(0, 100, 0)
			w.requirePaid(100, 250, token)
		})
	}
}

func TestAPermitDoesNotOutliveItsMessage(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{})
	w.mint(1000 * token)
	m := w.machine()
	cancel := m.Run(0, "cancel", w.signAndQueue(m, "--permit", "--valid-after", "2d").ID.Hex())
	require.Contains(t, cancel.Stderr(), "came with a permit")

	requireReport(t, w.signAndQueue(m), relay.Queued, "insufficient_allowance")
	require.Zero(t, w.BalanceOf(shop))
}

func (w *world) allowance() uint64 {
	w.t.Helper()
	funds, err := w.Client.Funds(w.t.Context(), w.Token, []common.Address{w.payer.Address()})
	require.NoError(w.t, err)
	return funds[0].Allowance.Uint64()
}

func TestARetryReplacesAQueuedMessagesPermit(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{})
	w.mint(1000 * token)
	m := w.machine()
	w.signAndQueue(m, "--id", "rent", "--valid-after", "2d", "--permit")
	queued := w.signAndQueue(m, "--id", "rent", "--valid-after", "2d", "--permit=3")

	w.advance(49 * time.Hour)
	m.Run(0, "submit", queued.ID.Hex())
	require.EqualValues(t, 2*token, w.allowance())
}

func TestARunsPermitCoversTheMessageWhosePermitItVoids(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{})
	w.mint(1000 * token)
	m := w.machine()
	queued := w.signAndQueue(m, "--valid-after", "2d", "--permit=1")
	m.Run(0, w.pay(m, payroll(0, 2), "2027-01", "--permit")...)

	w.advance(49 * time.Hour)
	m.Run(0, "submit", queued.ID.Hex())
	require.Zero(t, w.allowance())
}
