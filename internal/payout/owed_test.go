package payout_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/payout"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

func (m *machine) letExpire() {
	m.t.Helper()
	require.NoError(m.t, m.Chain.AdjustTime(2*relay.DefaultLifetime))
}

// openOwed opens what is owed by way of its file.
func (m *machine) openOwed(id string, owed *payout.Owed) (*payout.Run, error) {
	m.t.Helper()
	var text bytes.Buffer
	require.NoError(m.t, (&payout.OwedFile{Tokens: []*payout.Owed{owed}}).Write(&text))
	written, err := sheet.Read(&text, sheet.Options{Token: m.Token, Decimals: m.config.Token.Decimals})
	require.NoError(m.t, err)
	config := m.config
	config.ID, config.Payer = id, m.payer.Address()
	if err := config.ReadOwedHeader(written); err != nil {
		return nil, err
	}
	return payout.Open(m.t.Context(), config, written.Rows)
}

func (m *machine) payOwed(owed *payout.Owed) {
	m.t.Helper()
	run, err := m.openOwed("", owed)
	require.NoError(m.t, err)
	m.execute(run)
}

// Release 0.1.0 wrote what was owed once the messages had expired, and left their nonces open.
func TestAnOldFileOfWhatIsOwedStopsIfItsRunHasPaidSince(t *testing.T) {
	m, rows := newMachine(t, relaytest.Config{}), file(2)
	m.signMarch(rows)
	m.letExpire()
	head, err := m.Chain.Client().BlockNumber(t.Context())
	require.NoError(t, err)
	owed := &payout.Owed{OwedHeader: payout.OwedHeader{ID: "march+owed", AsOf: head}, Token: m.config.Token, Rows: rows}
	run, err := m.openOwed("", owed)
	require.NoError(t, err)
	require.NoError(t, run.Conflict())
	_, err = m.openOwed("march", owed)
	require.ErrorContains(t, err, `"march+owed"`)

	m.another().pay("march", rows)
	for _, m := range []*machine{m, m.another()} {
		run, err = m.openOwed("", owed)
		require.NoError(t, err)
		require.ErrorIs(t, run.Conflict(), payout.ErrOutdated)
		require.ErrorIs(t, run.CheckClosed(), payout.ErrOutdated)
	}
	assert.Empty(t, m.owedMarch(rows).Rows)
}

func TestEveryRemainderCanBeFoundFromItsFirstRun(t *testing.T) {
	m, rows := newMachine(t, relaytest.Config{}), file(2)
	m.pay("march", rows[:1])
	m.requireStopped("march+owed", rows, payout.ErrOutdated) // the whole file is no remainder
	first, err := m.openOwed("", m.owedMarch(rows))
	require.NoError(t, err)
	_, err = first.Sign(t.Context(), m.payer)
	require.NoError(t, err)
	require.ErrorIs(t, m.open("march", rows).CheckClosed(), payout.ErrStillLive)

	m.cancel(m.open("march", rows))
	second := m.owedMarch(rows)
	assert.Equal(t, "march+owed+owed", second.ID)
	m.payOwed(second)
	assert.Empty(t, m.another().owedMarch(rows).Rows)
	require.ErrorIs(t, m.open("march+owed+owed", rows).CheckClosed(), payout.ErrOutdated)
	m.requirePaid(rows, 1)
}

func TestAnEditedFileThatIsPaidInPartsIsARepeatUnderAnotherID(t *testing.T) {
	m, rows := newMachine(t, relaytest.Config{}), file(3)
	m.pay("march", rows[:2])
	edited := raised(rows[1:], 0)
	m.payOwed(m.owedMarch(edited))

	m.requireStopped("mar", edited, payout.ErrRepeat)
	assert.ErrorContains(t, m.open("mar", edited).Conflict(), `run "march" with its remainders, which has paid`)
	require.NoError(t, m.open("bonus", edited[:1]).Conflict())
	require.NoError(t, m.Chain.AdjustTime(72*time.Hour))
	require.NoError(t, m.open("april", edited).Conflict())
}

func TestARemainderStopsIfAReorgUndoesItsRun(t *testing.T) {
	m := newMachine(t, relaytest.Config{Chain: devnet.Config{FinalityDepth: 2}})
	rows := file(2)
	m.submit(m.signMarch(rows[:1])...)
	owed := m.another().owedMarch(rows)
	require.NoError(t, m.Chain.Reorg(1))
	run, err := m.another().openOwed("", owed)
	require.NoError(t, err)
	assert.ErrorIs(t, run.Conflict(), payout.ErrOutdated)
}

func TestCancellingARunOfUnknownLengthReachesPastTheFile(t *testing.T) {
	skipIfShort(t)
	m, rows := newMachine(t, relaytest.Config{}), file(101)
	old := m.signMarch(rows)

	m = m.another()
	m.config.SignedElsewhere = true
	m.cancel(m.open("march", rows[1:]))
	require.ErrorIs(t, m.open("march", rows[1:]).CheckClosed(), payout.ErrUnknownRun)
	plan, _ := m.Execute(batch.Options{}, old...)
	assert.Len(t, plan.Refused, len(old))
}
