package faults

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// paidAndForgotten pays a sliding message, and returns the machine that saw it in a block that was
// not final. The node then forgets that block, and the window moves past the message's nonce.
func paidAndForgotten(t *testing.T) (w *world, witness *servetest.Machine, message *relay.Signed, paid relay.Report) {
	t.Helper()
	w = newWorld(t, relaytest.Config{Variant: relay.Sliding, Chain: devnet.Config{FinalityDepth: 4}}).funded()
	witness, message = w.machine(), w.transfer(1, 10)
	paid = witness.Run(0, "submit", w.file(message), "--json").Report()
	require.False(t, paid.Final)

	w.forget()
	w.execute(w.transfer(200, 1))
	w.mine(5)
	return w, witness, message, paid
}

func TestAJournalRemembersAnExecutionThatTheNodeForgot(t *testing.T) {
	t.Parallel()
	w, witness, message, paid := paidAndForgotten(t)
	paid.Final = true

	require.Equal(t, paid, witness.Run(0, "status", w.file(message), "--json").Report())
	require.Equal(t, paid, witness.Run(0, "status", message.ID().Hex(), "--json").Report())
	require.Equal(t, paid, witness.Run(0, "submit", w.file(message), "--json").Report())
}

func TestServeRemembersAnExecutionThatTheNodeForgot(t *testing.T) {
	t.Parallel()
	w, witness, message, paid := paidAndForgotten(t)
	paid.Final = true
	service := w.service(witness).Start()

	var held *wire.Message
	servetest.Eventually(t, func(c *assert.CollectT) {
		var err error
		held, err = service.Client.Message(t.Context(), message.ID())
		require.NoError(c, err)
		require.True(c, held.Final)
	})
	require.Equal(t, paid, relay.Report(held.Report))
}

func TestAForgottenExecutionIsUnknownElsewhere(t *testing.T) {
	t.Parallel()
	w, _, message, _ := paidAndForgotten(t)

	status := w.machine().Start("status", w.file(message), "--json")
	status.Wait()
	requireUnknown(t, status.Report())
	requireUnknown(t, w.post(w.serve(), message))
	requireUnknown(t, w.machine().Run(1, "submit", w.file(message), "--json").Report())
}

func TestStatusOfAnIDWithNoEvidenceCannotTell(t *testing.T) {
	t.Parallel()
	w, _, message, _ := paidAndForgotten(t)

	status := w.machine().Run(1, "status", message.ID().Hex())
	require.NotContains(t, status.Stdout()+status.Stderr(), "was not executed")
	require.Contains(t, status.Stdout(), "unknown")
	require.Contains(t, status.Stdout()+status.Stderr(), "cannot tell")
	requireUnknown(t, w.machine().Run(1, "status", message.ID().Hex(), "--json").Report())
}

func requireUnknown(t *testing.T, report relay.Report) {
	t.Helper()
	require.Equal(t, relay.Unknown, report.Status, "%+v", report)
	require.False(t, report.Final, "a better node may yet tell")
}

// paidUnseen has a message wait for funds through five tries. Someone else then executes it while
// the node shows no logs, and the journal finds its nonce spent.
func paidUnseen(t *testing.T) (w *world, m *servetest.Machine, message *relay.Signed) {
	t.Helper()
	w = newWorld(t, relaytest.Config{}).funded()
	m, message = w.machine(), w.transfer(1, 1500*token)
	for range 5 {
		requireReport(t, m.Run(1, "submit", w.file(message), "--json").Report(), relay.Queued, "insufficient_balance")
	}
	w.mint(500 * token)
	w.proxy.Set(faultproxy.Faults{HideLogs: true})
	w.execute(message)
	m.Start("submit", w.file(message)).Wait()
	return w, m, message
}

func TestServeFindsAnExecutionOnceLogsCatchUp(t *testing.T) {
	t.Parallel()
	w, m, message := paidUnseen(t)

	w.proxy.Set(faultproxy.Faults{})
	w.service(m).Start().Await(message.ID(), relay.Executed)
}

func TestUnknownIsNeverFinal(t *testing.T) {
	t.Parallel()
	w, m, message := paidUnseen(t)

	// The service has seen a final block past the message's expiry once a later message has expired.
	later := w.scheduled(2, 0, 25*time.Hour)
	service := w.service(m).Start()
	w.post(service, later)
	w.advance(27 * time.Hour)
	service.Await(later.ID(), relay.Expired)
	requireUnknown(t, relay.Report(service.Await(message.ID(), relay.Unknown).Report))

	w.proxy.Set(faultproxy.Faults{})
	report := m.Run(0, "status", w.file(message), "--json").Report()
	requireReport(t, report, relay.Executed, "")
	require.True(t, report.Final)
}

func TestAnExpiredMessageStaysExpiredWhenItsNonceIsSpent(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	holder, message := w.machine(), w.scheduled(1, 10, time.Hour)
	file := w.file(message)
	requireReport(t, holder.Run(1, "submit", file, "--json").Report(), relay.Queued, "not_yet_valid")
	w.advance(3 * time.Hour)

	requireExpired := func() {
		t.Helper()
		for _, m := range []*servetest.Machine{holder, w.machine()} {
			report := m.Run(0, "status", file, "--json").Report()
			requireReport(t, report, relay.Expired, "expired")
			require.True(t, report.Final)
		}
	}
	requireExpired()
	w.execute(w.transfer(1, 20))
	requireExpired()
}

func TestALaggingNodeIsNotTakenForAReorg(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{Chain: devnet.Config{FinalityDepth: 8}}).funded()
	w.mine(8)
	lagging := faultproxy.New(t, w.Chain.URL())
	lagging.Set(faultproxy.Faults{Lag: 3})

	// A lagging node is given time in proportion to --bump-after, so a short one makes seconds count as minutes.
	m, quick := w.machine(), []string{"--bump-after", "300ms", "--poll", "50ms", "--max-wait", "10ms"}
	service := w.service(m, quick...).Start()
	const payments = 12
	for nonce := range uint64(payments) {
		message := w.transfer(nonce, 1)
		w.post(service, message)
		service.Await(message.ID(), relay.Executed)
		if nonce == 0 { // the first instance now holds the key
			servetest.New(t, w.World, lagging.URL, m.DB, quick...).Start()
		}
		time.Sleep(200 * time.Millisecond)
	}

	changes, err := service.Client.Changes(t.Context(), wire.Query{Limit: 1000})
	require.NoError(t, err)
	for i, change := range changes.Items {
		wasExecuted := slices.ContainsFunc(changes.Items[:i], func(earlier wire.Change) bool {
			return earlier.ID == change.ID && earlier.Status == relay.Executed
		})
		if wasExecuted {
			require.Equal(t, relay.Executed, change.Status, "change %d takes back an execution", change.Cursor)
		}
	}
	require.EqualValues(t, payments, w.BalanceOf(shop))
	require.NotZero(t, lagging.Total())
}
