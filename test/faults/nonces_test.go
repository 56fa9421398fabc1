package faults

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
)

// Executing sliding nonce 200 closes nonce 1, so it has to wait for it.
func TestSubmitDoesNotEvictAMessageThatWaitsForFunds(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{Variant: relay.Sliding}).funded()
	sign := func(nonce, amount string) *relay.Signed {
		return w.read(w.machine().Run(0, "sign", "--token", w.Token.Hex(), "--to", shop.Hex(), "--nonce", nonce, "--amount", amount))[0]
	}
	m, early, late := w.machine(), sign("1", "1500"), sign("200", "7")

	requireReport(t, m.Run(1, "submit", w.file(early), "--json").Report(), relay.Queued, "insufficient_balance")
	requireReport(t, m.Run(1, "submit", w.file(late), "--json").Report(), relay.Queued, "would_evict")
	require.Zero(t, w.BalanceOf(shop))

	w.mint(1000 * token)
	m.Run(0, "submit", w.file(late, early))
	require.EqualValues(t, 1507*token, w.BalanceOf(shop))
}

func TestServeDoesNotEvictAScheduledMessage(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{Variant: relay.Sliding}).funded()
	service, early, late := w.serve(), w.scheduled(1, 5, time.Hour), w.transfer(200, 7)

	w.post(service, early)
	w.post(service, late)
	service.Await(late.ID(), relay.Queued, "would_evict")

	w.advance(61 * time.Minute)
	service.Await(early.ID(), relay.Executed)
	service.Await(late.ID(), relay.Executed)
	require.EqualValues(t, 12, w.BalanceOf(shop))
}

func TestMessagesWithOneNonceSayThatTheyConflict(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	service, first := w.serve("--max-wait", "1h"), w.transfer(1, 10)

	// Two rivals come in the first message's post, and two on their own.
	reports, err := service.Client.Post(t.Context(), "", first, w.transfer(1, 20), w.transfer(1, 30))
	require.NoError(t, err)
	reports = append(reports, w.post(service, w.transfer(1, 40)), w.post(service, w.transfer(1, 50)))

	requireReport(t, reports[0], relay.Queued, "")
	for _, report := range reports[1:] {
		require.Equal(t, "nonce_conflict", report.ReasonCode, "%+v", report)
		require.Contains(t, report.Reason, first.ID().Hex())
	}

	service.Kill()
	service.Start("--max-wait", "1s").Await(first.ID(), relay.Executed)
	require.EqualValues(t, 10, w.BalanceOf(shop))
}
