package faults

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/relay"
)

// signArgs is the command that signs a payment of one token to the shop, unless later flags say otherwise.
func (w *world) signArgs(flags ...string) []string {
	return slices.Concat([]string{"sign", "--token", w.Token.Hex(), "--to", shop.Hex(), "--amount", "1"}, flags)
}

// signAndQueue is "sign | submit -" for a message that cannot execute yet.
func (w *world) signAndQueue(m *servetest.Machine, flags ...string) relay.Report {
	w.t.Helper()
	return m.Run(1, "submit", w.file(w.read(m.Run(0, w.signArgs(flags...)...))...), "--json").Report()
}

func TestAnIDCannotBeRescheduledWhileItsMessageIsLive(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	m := w.machine()

	first := w.read(m.Run(0, w.signArgs("--id", "now")...))[0]
	for _, times := range [][]string{{"--valid-after", "7d"}, {"--valid-before", "1h"}} {
		refusal := m.Run(2, w.signArgs(append(times, "--id", "now")...)...)
		require.Empty(t, refusal.Stdout())
		require.Contains(t, refusal.Stderr(), fmt.Sprintf("transferrelay cancel --nonce %s --relay %s", first.Nonce.Dec(), first.Domain.Relay))
	}

	rent := w.signArgs("--id", "rent", "--valid-after", "7d")
	scheduled := m.Run(0, rent...).Stdout()
	m.Run(2, w.signArgs("--id", "rent")...)
	w.advance(48 * time.Hour)
	require.Equal(t, scheduled, m.Run(0, rent...).Stdout(), "the same command is a retry")

	m.Run(0, w.signArgs("--id", "now", "--valid-after", "7d")...) // the first has expired
}

func TestARetryOfAScheduledPaymentStops(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	m := w.machine()

	first := w.signAndQueue(m, "--valid-after", "2d")
	requireReport(t, first, relay.Queued, "not_yet_valid")
	retry := w.signArgs("--valid-after", "2d")
	require.Contains(t, m.Run(2, retry...).Stderr(), first.ID.Hex())
	m.Run(0, append(retry, "--again")...)
	m.Run(0, w.signArgs("--valid-after", "30d")...) // another instalment
	m.Run(0, w.signArgs()...)

	w.advance(49 * time.Hour)
	require.Contains(t, m.Run(2, retry...).Stderr(), "now: queued")
	w.service(m).Start().Await(first.ID, relay.Executed)
	require.Contains(t, m.Run(2, retry...).Stderr(), "now: executed")
	m.Run(0, "status", first.ID.Hex())
	m.Run(0, retry...)
	require.EqualValues(t, token, w.BalanceOf(shop))
}

// A message that was posted to serve has not been through submit, like those that 0.1.0 queued.
func TestAnyLiveMessageOfTheJournalStopsTheSamePayment(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	m := w.machine()
	service := w.service(m).Start()
	queued := w.scheduled(1, token, 5*time.Minute)
	requireReport(t, w.post(service, queued), relay.Queued, "not_yet_valid")
	service.Kill()

	for _, variant := range []string{"naive", "bitmap"} {
		require.Contains(t, m.Run(2, w.signArgs("--relay", variant)...).Stderr(), "transferrelay submit "+queued.ID().Hex())
	}
	m.Run(0, w.signArgs("--amount", "2")...)

	w.advance(10 * time.Minute)
	m.Run(0, "submit", queued.ID().Hex())
	m.Run(0, w.signArgs()...)
	require.EqualValues(t, token, w.BalanceOf(shop))
}

func TestARejectedMessageStopsTheSamePaymentUntilItIsCancelled(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).withBlocklist().funded()
	m := w.machine()
	w.setBlocked(shop, true)

	rejected := w.signAndQueue(m)
	requireReport(t, rejected, relay.Rejected, "token_refused")
	require.Contains(t, m.Run(2, w.signArgs()...).Stderr(), "now: rejected")
	m.Run(0, "cancel", rejected.ID.Hex())
	m.Run(0, w.signArgs()...)
}

// The journal has the message as queued, so no command has reported that it was executed.
func TestAPaymentThatWasExecutedUnseenStopsTheSamePayment(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	m := w.machine()
	service := w.service(m).Start()
	queued := w.scheduled(1, token, 5*time.Minute)
	w.post(service, queued)
	service.Kill()
	w.advance(10 * time.Minute)
	w.execute(queued)

	require.Contains(t, m.Run(2, w.signArgs()...).Stderr(), "now: executed")
	require.Contains(t, m.Run(2, w.signArgs("--id", "new")...).Stderr(), "now: executed")
	m.Run(0, "status", queued.ID().Hex())
	m.Run(0, w.signArgs()...)
}
