package payout_test

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/payout"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/relayer"
	"github.com/transferrelay/transferrelay/relay/sender"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// machine is a payer's computer: a journal of its own, and the chain that all share.
type machine struct {
	*relaytest.World
	t      testing.TB
	payer  *relay.Key
	config payout.Config
}

func newMachine(t testing.TB, config relaytest.Config) *machine {
	t.Helper()
	w := relaytest.New(t, config)
	token, err := w.Client.Token(t.Context(), w.Token)
	require.NoError(t, err)
	first := machine{w, t, w.Payers[0], payout.Config{Client: w.Client, Node: w.Chain.Client(), Token: token}}
	return first.another()
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("executes or looks up thousands of rows")
	}
}

// another returns a machine with an empty journal.
func (m machine) another() *machine {
	db, err := store.Open(m.t.Context(), filepath.Join(m.t.TempDir(), "journal.db"))
	require.NoError(m.t, err)
	m.t.Cleanup(func() { require.NoError(m.t, db.Close()) })
	m.config.Journal, err = db.Journal(m.t.Context(), m.Client.Domain(), m.Chain.Client())
	require.NoError(m.t, err)
	return &m
}

// file returns n rows, in the order in which they are paid.
func file(n int) []sheet.Row {
	rows := make([]sheet.Row, n)
	for i := range rows {
		rows[i].Payment = relaytest.Pay(relaytest.Address("recipient", i), uint64(1_000_000+i))
	}
	slices.SortFunc(rows, func(a, b sheet.Row) int { return a.To.Cmp(b.To) })
	for i := range rows {
		rows[i].Line = i + 2
	}
	return rows
}

func (m *machine) open(id string, rows []sheet.Row) *payout.Run {
	m.t.Helper()
	config := m.config
	config.ID, config.Payer = id, m.payer.Address()
	run, err := payout.Open(m.t.Context(), config, rows)
	require.NoError(m.t, err)
	return run
}

func (m *machine) signMarch(rows []sheet.Row) []*relay.Signed {
	m.t.Helper()
	signed, err := m.open("march", rows).Sign(m.t.Context(), m.payer)
	require.NoError(m.t, err)
	return signed
}

func (m *machine) relayer() *relayer.Relayer {
	return relayer.New(m.Chain.Client(), m.Client, (*journal.Journal)(m.config.Journal),
		relayer.Config{Keys: []sender.Signer{m.payer}, Poll: 10 * time.Millisecond})
}

func (m *machine) pay(id string, rows []sheet.Row) *payout.Run {
	m.t.Helper()
	return m.execute(m.open(id, rows))
}

func (m *machine) execute(run *payout.Run) *payout.Run {
	m.t.Helper()
	signed, err := run.Sign(m.t.Context(), m.payer)
	require.NoError(m.t, err)
	require.NoError(m.t, run.Execute(m.t.Context(), m.relayer(), signed, relay.SubmitOptions{}))
	require.True(m.t, run.Done(), "%+v", run.Results())
	return run
}

// submit has a stranger execute messages.
func (m *machine) submit(messages ...*relay.Signed) {
	m.t.Helper()
	plan, _ := m.Execute(batch.Options{}, messages...)
	require.Empty(m.t, plan.Refused)
}

func (m *machine) cancel(run *payout.Run) {
	m.t.Helper()
	cancellations, err := run.Cancellations(time.Hour)
	require.NoError(m.t, err)
	for _, cancellation := range cancellations {
		m.Send(m.payer, m.Client.Cancel(cancellation))
	}
}

func (m *machine) owedMarch(rows []sheet.Row) *payout.Owed {
	m.t.Helper()
	owed, err := m.open("march", rows).Owed()
	require.NoError(m.t, err)
	return owed
}

// requireStopped checks that a file has a conflict, and that nothing can be signed for it.
func (m *machine) requireStopped(id string, rows []sheet.Row, conflict error) {
	m.t.Helper()
	run := m.open(id, rows)
	require.ErrorIs(m.t, run.Conflict(), conflict)
	_, err := run.Sign(m.t.Context(), m.payer)
	require.ErrorIs(m.t, err, conflict)
}

// requirePaid checks that each recipient holds their row's amount so many times.
func (m *machine) requirePaid(rows []sheet.Row, times uint64) {
	m.t.Helper()
	recipients := make([]common.Address, len(rows))
	for i, row := range rows {
		recipients[i] = row.To
	}
	funds, err := m.Client.Funds(m.t.Context(), m.Token, recipients)
	require.NoError(m.t, err)
	for i, row := range rows {
		require.Equal(m.t, times*row.Amount.Uint64(), funds[i].Balance.Uint64(), "row %d", row.Line)
	}
}
