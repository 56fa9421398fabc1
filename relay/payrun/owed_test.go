package payrun_test

import (
	"bytes"
	"context"
	"math/big"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/relay/payrun"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

func (m *machine) letExpire() {
	m.t.Helper()
	require.NoError(m.t, m.Chain.AdjustTime(2*relay.DefaultLifetime))
}

// openOwed opens what is owed by way of its file.
func (m *machine) openOwed(id string, owed *payrun.Owed) (*payrun.Run, error) {
	m.t.Helper()
	var text bytes.Buffer
	require.NoError(m.t, owed.Write(&text, m.config.Token.Decimals))
	written, err := sheet.Read(&text, sheet.Options{Token: m.Token, Decimals: m.config.Token.Decimals})
	require.NoError(m.t, err)
	config := m.config
	config.ID, config.Payer = id, m.payer.Address()
	if err := config.ReadTitle(written); err != nil {
		return nil, err
	}
	return payrun.Open(m.t.Context(), config, written.Rows)
}

func TestAFileOfWhatIsOwedStopsIfItsRunHasPaidSince(t *testing.T) {
	skipIfShort(t)
	m, rows := newMachine(t, relaytest.Config{}), file(2)
	m.sign("march", rows)
	m.letExpire()
	owed := m.owed("march", rows)
	run, err := m.openOwed("", owed)
	require.NoError(t, err)
	require.NoError(t, run.Conflict())
	_, err = m.openOwed("march", owed)
	require.ErrorContains(t, err, `"march+owed"`)

	m.another().pay("march", rows)
	for _, m := range []*machine{m, m.another()} {
		run, err = m.openOwed("", owed)
		require.NoError(t, err)
		require.ErrorIs(t, run.Conflict(), payrun.ErrOutdated)
		require.ErrorIs(t, run.Settled(), payrun.ErrOutdated)
	}
	assert.Empty(t, m.owed("march", rows).Rows)
}

func TestEveryRemainderCanBeFoundFromItsFirstRun(t *testing.T) {
	skipIfShort(t)
	m, rows := newMachine(t, relaytest.Config{}), file(2)
	m.pay("march", rows[:1])
	first := m.owed("march", rows)
	m.sign(first.ID, first.Rows)
	m.letExpire()
	require.ErrorIs(t, m.open("march", rows).Settled(), payrun.ErrUnseen)

	m.cancel(m.open("march", rows))
	second := m.owed("march", rows)
	m.pay(second.ID, second.Rows)
	assert.Empty(t, m.another().owed("march", rows).Rows)
	m.requirePaid(rows, 1)
}

func TestWhatSeveralRunsLeftOwingFollowsTheUnfinishedOne(t *testing.T) {
	skipIfShort(t)
	m, rows := newMachine(t, relaytest.Config{}), file(3)
	m.sign("", rows[:1])
	m.pay("bonus", rows[1:2])
	m.sign("refund", rows[2:])
	m.letExpire()
	require.ErrorIs(t, m.open("", rows).Settled(), payrun.ErrTangled)

	owed := m.owed("", rows[:2])
	m.pay(owed.ID, owed.Rows)
	assert.Empty(t, m.owed("", rows[:1]).Rows)
	m.requirePaid(rows[:2], 1)
}

func TestCancellingARunOfUnknownLengthReachesPastTheFile(t *testing.T) {
	skipIfShort(t)
	m, rows := newMachine(t, relaytest.Config{}), file(101)
	old := m.sign("march", rows)

	m = m.another()
	m.cancel(m.open("march", rows[1:]))
	require.NoError(t, m.open("march", rows[1:]).Settled())
	plan, _ := m.Execute(batch.Options{}, old...)
	assert.Len(t, plan.Refused, len(old))
}

type fullNode = ethclient.Client

// failingOver gives the true head once, and from then on that of a node which lags.
type failingOver struct {
	*fullNode
	heads []*types.Header
}

func (n *failingOver) HeaderByNumber(ctx context.Context, number *big.Int) (*types.Header, error) {
	if number != nil {
		return n.fullNode.HeaderByNumber(ctx, number)
	}
	head := n.heads[0]
	n.heads = slices.Delete(n.heads, 0, min(1, len(n.heads)-1))
	return head, nil
}

func TestALaggingNodeCannotMakePaidRowsLookOwed(t *testing.T) {
	m, rows := newMachine(t, relaytest.Config{}), file(2)
	head := func() *types.Header {
		header, err := m.Chain.Client().HeaderByNumber(t.Context(), nil)
		require.NoError(t, err)
		return header
	}
	beforePayment := head()
	m.submit(m.sign("march", rows)...)
	m.letExpire()

	node := &failingOver{m.Chain.Client(), []*types.Header{head(), beforePayment}}
	client, err := relay.NewClient(t.Context(), node, m.Client.Domain().Relay)
	require.NoError(t, err)
	m.config.Client, m.config.Node = client, node
	assert.ErrorIs(t, m.open("march", rows).Settled(), payrun.ErrNotFinal)
}
