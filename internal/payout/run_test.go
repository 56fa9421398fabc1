package payout_test

import (
	"cmp"
	"context"
	"io"
	"slices"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/payout"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

func TestARunIsPaidOnceFromAnyMachine(t *testing.T) {
	skipIfShort(t)
	for _, variant := range relay.Variants() {
		t.Run(variant.String(), func(t *testing.T) {
			m, rows := newMachine(t, relaytest.Config{Variant: variant}), file(130)
			first := m.pay("march", rows).Results()

			slices.Reverse(rows)
			again := m.another().open("march", rows)
			require.NoError(t, again.Conflict())
			require.True(t, again.Done())
			for i, outcome := range again.Results() {
				assert.True(t, outcome.AlreadyPaid)
				assert.False(t, first[i].AlreadyPaid)
				assert.Equal(t, first[i].TxHash, outcome.TxHash)
				assert.WithinDuration(t, time.Now(), outcome.Time, time.Hour)
			}
			assert.Empty(t, m.signMarch(rows))
			m.requirePaid(rows, 1)

			require.NoError(t, m.Chain.AdjustTime(72*time.Hour))
			m.pay("next month", rows)
			m.requirePaid(rows, 2)
		})
	}
}

func TestARunResumesElsewhereAndItsOldMessagesDie(t *testing.T) {
	m, rows := newMachine(t, relaytest.Config{}), file(250)
	old := m.signMarch(rows)
	m.submit(old[1])
	require.NoError(t, m.Chain.AdjustTime(time.Hour))

	elsewhere := m.another()
	preview, err := elsewhere.open("march", rows).Preview(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []int{250, 150, 2}, []int{preview.Rows, preview.DueRows, preview.Messages})
	elsewhere.pay("march", rows)

	reports, err := m.relayer().Submit(t.Context(), old, relay.SubmitOptions{})
	require.NoError(t, err)
	assert.Equal(t, relay.Superseded, reports[0].Status)
	m.requirePaid(rows, 1)
}

func TestAMessageCountsWhateverItsTimeWindow(t *testing.T) {
	m, rows := newMachine(t, relaytest.Config{}), file(3)
	run := m.open("march", rows)
	signed, err := run.Sign(t.Context(), m.payer)
	require.NoError(t, err)

	sibling := signed[0].Message
	sibling.ValidAfter.Clear()
	sibling.ValidBefore.SetAllOne()
	m.submit(m.Sign(m.payer, sibling))

	require.NoError(t, run.Execute(t.Context(), m.relayer(), signed, relay.SubmitOptions{}))
	assert.Equal(t, relay.Report{ID: sibling.ID(), Status: relay.Executed}, relay.Report{ID: run.Results()[0].ID, Status: run.Results()[0].Status})
	assert.True(t, m.another().open("march", rows).Done())
	m.requirePaid(rows, 1)
}

func TestMessagesAreReusedWhileHalfTheirLifeIsLeft(t *testing.T) {
	m, rows := newMachine(t, relaytest.Config{}), file(1)
	prepare := func() relay.Message {
		messages, err := m.open("march", rows).Prepare(t.Context(), payout.UnsignedLifetime)
		require.NoError(t, err)
		return messages[0]
	}
	first := prepare()
	assert.InDelta(t, time.Now().Add(7*24*time.Hour).Unix(), first.ValidBefore.Uint64(), 600)
	require.NoError(t, m.Chain.AdjustTime(3*24*time.Hour))
	assert.Equal(t, first, prepare())

	require.NoError(t, m.Chain.AdjustTime(24*time.Hour))
	later := prepare()
	assert.Equal(t, first.Nonce, later.Nonce)
	assert.Greater(t, later.ValidBefore.Uint64(), first.ValidBefore.Uint64())
}

func TestPreviewNamesEveryRefusedRow(t *testing.T) {
	m, rows := newMachine(t, relaytest.Config{}), file(120)
	rows[110].To, rows[7].To = common.Address{}, common.Address{} // which the token refuses
	revoke, err := m.Client.Approve(t.Context(), m.Token, m.payer.Address(), uint256.Int{})
	require.NoError(t, err)

	for _, approved := range []bool{true, false} {
		preview, err := m.open("march", rows).Preview(t.Context())
		require.NoError(t, err)
		assert.Equal(t, approved, preview.Funds.Cover(preview.Due) == nil)
		assert.Equal(t, []payout.RepeatedRecipient{{Lines: []int{9, 112}}}, preview.Repeated)
		require.Len(t, preview.Refused, 2)
		assert.Equal(t, []int{9, 112}, []int{preview.Refused[0].Line, preview.Refused[1].Line})
		require.ErrorIs(t, preview.Refused[0], relay.ErrTokenRefused)
		assert.ErrorContains(t, preview.Refused[0], "ERC20InvalidReceiver")
		m.Send(m.payer, revoke[0])
	}
}

func TestPreviewEstimatesGasWithinFivePercent(t *testing.T) {
	skipIfShort(t)
	for _, fork := range []devnet.Fork{devnet.Osaka, devnet.Amsterdam} {
		m := newMachine(t, relaytest.Config{Chain: devnet.Config{Fork: fork}})
		rows := file(200)
		m.config.Again = true
		for _, id := range []string{"first-time recipients", "the same again"} {
			preview, err := m.open(id, rows).Preview(t.Context())
			require.NoError(t, err)
			require.Empty(t, preview.Refused)

			gas := map[common.Hash]uint64{}
			for _, outcome := range m.pay(id, rows).Results() {
				receipt, err := m.Chain.Client().TransactionReceipt(t.Context(), outcome.TxHash)
				require.NoError(t, err)
				gas[outcome.TxHash] = receipt.GasUsed
			}
			var total uint64
			for _, used := range gas {
				total += used
			}
			t.Log(fork, id, total, preview.Gas)
			assert.InEpsilon(t, total, preview.Gas, 0.05, "%s, %s", fork, id)
		}
	}
}

func TestPreviewOf5000RowsTakesFewRequests(t *testing.T) {
	skipIfShort(t)
	m := newMachine(t, relaytest.Config{Chain: devnet.Config{Listen: true}})
	proxy := faultproxy.New(t, m.Chain.URL())
	node, err := ethclient.Dial(proxy.URL)
	require.NoError(t, err)
	defer node.Close()
	m.config.Node = node
	m.config.Client, err = relay.NewClient(t.Context(), node, m.Client.Domain().Relay)
	require.NoError(t, err)

	proxy.ResetCounts()
	preview, err := m.open("", file(5000)).Preview(t.Context())
	require.NoError(t, err)
	assert.Empty(t, preview.Refused)
	t.Log(proxy.Counts())
	// The command answers eth_chainId from memory.
	assert.LessOrEqual(t, proxy.Total()-proxy.Counts()["eth_chainId"], 25, proxy.Counts())
}

// boaster reports every message executed, and sends none.
type boaster struct{}

func (boaster) Submit(_ context.Context, messages []*relay.Signed, _ relay.SubmitOptions) (reports []relay.Report, _ error) {
	for _, message := range messages {
		reports = append(reports, relay.Report{ID: message.ID(), Status: relay.Executed, TxHash: common.Hash{1}, BlockNumber: 1})
	}
	return reports, nil
}

// dyingSubmitter is a relayer whose answer is lost.
type dyingSubmitter struct{ relay.Submitter }

func (s dyingSubmitter) Submit(ctx context.Context, messages []*relay.Signed, options relay.SubmitOptions) ([]relay.Report, error) {
	_, err := s.Submitter.Submit(ctx, messages, options)
	return nil, cmp.Or(err, io.ErrUnexpectedEOF)
}

func TestARunThatTheChainShowsPaidHasNotFailed(t *testing.T) {
	m := newMachine(t, relaytest.Config{})
	run := m.open("march", file(3))
	signed, err := run.Sign(t.Context(), m.payer)
	require.NoError(t, err)
	require.NoError(t, run.Execute(t.Context(), dyingSubmitter{m.relayer()}, signed, relay.SubmitOptions{}))
	assert.True(t, run.Done())
}

func TestOnlyTheChainCanSayThatARowIsPaid(t *testing.T) {
	m := newMachine(t, relaytest.Config{})
	run := m.open("march", file(101))
	signed, err := run.Sign(t.Context(), m.payer)
	require.NoError(t, err)
	_, receipts := m.Execute(batch.Options{}, signed[1])

	require.NoError(t, run.Execute(t.Context(), boaster{}, signed, relay.SubmitOptions{Patience: time.Millisecond}))
	assert.False(t, run.Done())
	assert.Equal(t, relay.Submitted, run.Results()[0].Status)
	assert.Equal(t, receipts[0].TxHash, run.Results()[1].TxHash)
}
