package payout_test

import (
	"context"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/payout"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// raised returns the rows with one amount higher.
func raised(rows []sheet.Row, index int) []sheet.Row {
	rows = slices.Clone(rows)
	rows[index].Amount.AddUint64(&rows[index].Amount, 5)
	return rows
}

// Each edit is made where there is no journal, after only some of the old messages have executed.
func TestAnEditUnderAUsedIDPaysEveryoneExactlyOnce(t *testing.T) {
	skipIfShort(t)
	rows := file(420)
	for i, edit := range []struct {
		name          string
		before, after []sheet.Row
		executed      []int
	}{
		{"a row added after a full message", rows[:100], rows[:101], []int{0}},
		{"the last message's rows removed", rows[:101], rows[:100], []int{0}},
		{"an amount changed in an unpaid message", rows[:150], raised(rows[:150], 149), []int{0}},
		{"a paid amount raised", rows[:50], raised(rows[:50], 3), []int{0}},
		{"a row removed, which shifts the rest", rows[:300], rows[1:300], []int{1}},
		{"only a message past the new end executed", rows, rows[380:410], []int{3}},
	} {
		t.Run(edit.name, func(t *testing.T) {
			m := newMachine(t, relaytest.Config{Variant: relay.Variants()[i%len(relay.Variants())]})
			old := m.signMarch(edit.before)
			for _, message := range edit.executed {
				m.submit(old[message])
			}
			m.requireStopped("march", edit.after, payout.ErrRowsDiffer)
			m = m.another()
			m.requireStopped("march", edit.after, payout.ErrRowsDiffer)

			if len(edit.executed) < len(old) {
				_, err := m.open("march", edit.after).Owed()
				require.ErrorIs(t, err, payout.ErrStillLive)
				m.cancel(m.open("march", edit.after))
			}
			if owed := m.owedMarch(edit.after); len(owed.Rows) > 0 {
				m.payOwed(owed)
			}
			plan, _ := m.Execute(batch.Options{}, old...)
			require.Len(t, plan.Refused, len(old))
			m.requirePaid(edit.after, 1)
			assert.Empty(t, m.owedMarch(edit.after).Rows)
		})
	}
}

func TestAnExecutedMessageIsFoundAnywhereInTheLongestRun(t *testing.T) {
	skipIfShort(t)
	m := newMachine(t, relaytest.Config{Variant: relay.Sliding})
	rows := file(13_000)
	old := m.signMarch(rows)
	m.submit(old[129])
	m.another().requireStopped("march", rows[12_999:], payout.ErrRowsDiffer)
}

func TestTheJournalIsCheckedAgainWhenARunIsRecorded(t *testing.T) {
	m, rows := newMachine(t, relaytest.Config{}), file(3)
	otherKey := *m
	otherKey.payer = m.Payers[1]
	racing := map[error]*payout.Run{
		payout.ErrRowsDiffer: m.open("march", raised(rows, 0)),
		payout.ErrRepeat:     m.open("mar", rows),
		payout.ErrElsewhere:  otherKey.open("march", raised(rows, 0)),
	}
	same := m.open("march", rows)
	m.signMarch(rows)
	for conflict, run := range racing {
		require.NoError(t, run.Conflict())
		_, err := run.Prepare(t.Context(), relay.DefaultLifetime)
		require.ErrorIs(t, err, conflict)
	}
	m.execute(same)
	m.requirePaid(rows, 1)
}

func TestNothingIsOwedUntilACancellationIsFinal(t *testing.T) {
	m := newMachine(t, relaytest.Config{Chain: devnet.Config{FinalityDepth: 1}})
	rows := file(2)
	m.signMarch(rows)
	m.letExpire() // which does not stop another machine from signing them again
	require.ErrorIs(t, m.open("march", rows).CheckClosed(), payout.ErrStillLive)
	m.signMarch(rows)
	m.cancel(m.open("march", rows))
	require.ErrorIs(t, m.open("march", rows).CheckClosed(), payout.ErrNotFinal)
	m.requireStopped("april", rows, payout.ErrRepeat)

	_, err := m.Chain.Commit()
	require.NoError(t, err)
	assert.Equal(t, rows, m.owedMarch(rows).Rows)
	m.requireStopped("march", rows, payout.ErrClosed)
	require.NoError(t, m.open("april", rows).Conflict())
}

// forgetful is a node that has dropped its index of old transactions.
type forgetful struct{ relay.Backend }

func (forgetful) TransactionByHash(context.Context, common.Hash) (*types.Transaction, bool, error) {
	return nil, false, ethereum.NotFound
}

func TestASpentNonceThatCannotBeTracedIsNeitherPaidNorOwed(t *testing.T) {
	m, rows := newMachine(t, relaytest.Config{}), file(2)
	m.pay("march", rows)

	m = m.another()
	var err error
	m.config.Client, err = relay.NewClient(t.Context(), forgetful{m.Chain.Client()}, m.Client.Domain().Relay)
	require.NoError(t, err)
	m.requireStopped("march", rows, payout.ErrUntraced)
	run := m.open("march", rows)
	assert.Equal(t, relay.Unknown, run.Results()[0].Status)
	assert.ErrorIs(t, run.CheckClosed(), payout.ErrUntraced)
}
