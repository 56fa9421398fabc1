package payrun_test

import (
	"context"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/payrun"
	"github.com/transferrelay/transferrelay/relay/relayer"
	"github.com/transferrelay/transferrelay/relay/sender"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// idleSubmitter queues every message, and sends none.
type idleSubmitter struct{ calls int }

func (s *idleSubmitter) Submit(_ context.Context, messages []*relay.Signed, _ relay.SubmitOptions) (reports []relay.Report, _ error) {
	s.calls++
	for _, m := range messages {
		reports = append(reports, relay.Report{ID: m.ID(), Status: relay.Queued, Reason: "it is waiting"})
	}
	return reports, nil
}

func TestPayFailsUnlessEveryRowIsPaid(t *testing.T) {
	w, ctx := relaytest.New(t, relaytest.Config{}), t.Context()
	payer, node := w.Payers[0], w.Chain.Client()
	db := must(journal.Open(ctx, filepath.Join(t.TempDir(), "journal.db")))
	defer db.Close()
	j := must(db.Journal(ctx, w.Client.Domain(), node))
	open := func(id string, amount uint64) (*payrun.Run, error) {
		config := payrun.Config{Client: w.Client, Node: node, Journal: j, Payer: payer.Address(), Token: must(w.Client.Token(ctx, w.Token)), ID: id}
		return payrun.Open(ctx, config, &sheet.Sheet{Rows: []sheet.Row{{Payment: relaytest.Pay(relaytest.Address("recipient", 0), amount), Line: 2}}})
	}
	idle := new(idleSubmitter)

	_, err := open("", 5)
	require.EqualError(t, err, "a run needs an id")

	tooMuch := must(open("march", 1<<63))
	require.ErrorIs(t, must(tooMuch.Preview(ctx)).Err, relay.ErrInsufficientBalance)
	require.ErrorIs(t, tooMuch.Pay(ctx, payer, idle, relay.SubmitOptions{}), relay.ErrInsufficientBalance)
	require.Zero(t, idle.calls)

	run, edited := must(open("march", 5)), must(open("march", 6))
	require.EqualError(t, run.Pay(ctx, payer, idle, relay.SubmitOptions{}), "row 2 is queued: it is waiting")
	require.ErrorIs(t, edited.Pay(ctx, payer, idle, relay.SubmitOptions{}), payrun.ErrConflict)
	require.Equal(t, 1, idle.calls)

	engine := relayer.New(node, w.Client, j, relayer.Config{Keys: []sender.Signer{payer}})
	defer engine.Close()
	require.NoError(t, run.Pay(ctx, payer, engine, relay.SubmitOptions{}))
}
