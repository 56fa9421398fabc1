package relay_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

func status(t *testing.T, client *relay.Client, signed *relay.Signed) relay.Report {
	t.Helper()
	reports, err := client.Status(t.Context(), []*relay.Message{&signed.Message}, 0)
	require.NoError(t, err)
	return reports[0]
}

func requireStatus(t *testing.T, client *relay.Client, signed *relay.Signed, want relay.Status, evidence *types.Receipt) {
	t.Helper()
	report := status(t, client, signed)
	require.Equal(t, want, report.Status)
	require.Equal(t, evidence.TxHash, report.TxHash)
	require.Equal(t, evidence.BlockNumber.Uint64(), report.BlockNumber)
}

func cancellation(w *relaytest.World, messages ...*relay.Signed) *relay.Cancellation {
	var nonces []uint256.Int
	for _, message := range messages {
		nonces = append(nonces, message.Nonce)
	}
	return relay.NewCancellations(w.Client.Domain(), messages[0].From, nonces, messages[0].ValidBefore)[0]
}

func TestEachStatusHasItsEvidence(t *testing.T) {
	eachVariant(t, devnet.Config{FinalityDepth: 2}, func(t *testing.T, w *relaytest.World) {
		payer, pay := w.Payers[0], relaytest.Pay(shop, 1)
		sign := func(seq uint64, payments ...relay.Payment) *relay.Signed { return w.Signed(payer, seq, payments...) }
		batched, plain, payout := sign(0, pay), sign(2, pay), sign(3, pay, pay)
		direct, bySignature, idle := sign(4, pay), sign(5, pay), sign(6, pay)

		_, receipts := w.Execute(batch.Options{}, batched, sign(1, pay, pay, pay))
		require.False(t, status(t, w.Client, batched).Final)
		plainReceipt := w.Send(w.Submitter, execute(t, w, plain))
		payoutReceipt := w.Send(w.Submitter, execute(t, w, payout))
		// The mask names an executed message too, which must not come to look cancelled.
		directReceipt := w.Send(payer, w.Client.Cancel(cancellation(w, direct, batched)))
		signed, err := relay.SignCancellation(t.Context(), payer, cancellation(w, bySignature))
		require.NoError(t, err)
		signedReceipt := w.Send(w.Submitter, w.Client.ExecuteCancellation(signed))

		requireStatus(t, w.Client, batched, relay.Executed, receipts[0])
		requireStatus(t, w.Client, plain, relay.Executed, plainReceipt)
		requireStatus(t, w.Client, direct, relay.Cancelled, directReceipt)
		requireStatus(t, w.Client, bySignature, relay.Cancelled, signedReceipt)
		for seq, receipt := range []*types.Receipt{receipts[0], receipts[0], plainReceipt, payoutReceipt} {
			requireStatus(t, w.Client, sign(uint64(seq), relaytest.Pay(shop, 2)), relay.Superseded, receipt)
		}
		require.True(t, status(t, w.Client, batched).Final)
		require.Equal(t, relay.Open, status(t, w.Client, idle).Status)

		require.NoError(t, w.Chain.AdjustTime(2*relay.DefaultLifetime))
		report := status(t, w.Client, idle)
		require.Equal(t, []any{relay.Expired, false}, []any{report.Status, report.Final})
		for range 2 {
			require.NoError(t, w.Chain.AdjustTime(time.Second))
		}
		require.True(t, status(t, w.Client, idle).Final)
		require.Equal(t, relay.Executed, status(t, w.Client, batched).Status)
	})
}

func TestStatusBehindASlidingWindow(t *testing.T) {
	w := relaytest.New(t, relaytest.Config{Variant: relay.Sliding})
	payer := w.Payers[0]
	sign := func(seq uint64) *relay.Signed { return w.Signed(payer, seq, relaytest.Pay(shop, 1)) }
	early, evicted, spent, moved := sign(0), sign(1), sign(150), sign(151)
	earlyReceipt := w.Send(w.Submitter, execute(t, w, early))
	evictor := w.Send(w.Submitter, execute(t, w, sign(129)))
	spentReceipt := w.Send(w.Submitter, execute(t, w, spent))
	move := w.Send(payer, w.Client.Cancel(&relay.Cancellation{MoveTo: uint256.NewInt(152)}))

	requireStatus(t, w.Client, early, relay.Executed, earlyReceipt)
	requireStatus(t, w.Client, evicted, relay.Superseded, evictor)
	requireStatus(t, w.Client, spent, relay.Executed, spentReceipt)
	requireStatus(t, w.Client, moved, relay.Cancelled, move)
	requireStatus(t, w.Client, w.Signed(payer, 150, relaytest.Pay(shop, 2)), relay.Superseded, spentReceipt)
}

func TestASharedNumberSpentByAnotherPayerIsNotExecuted(t *testing.T) {
	w := relaytest.New(t, relaytest.Config{Variant: relay.Shared})
	var rivals []*relay.Signed
	for _, payer := range w.Payers[:2] {
		message := w.Message(payer, 0, relaytest.Pay(shop, 1))
		message.Nonce = relay.Shared.Nonce(w.Submitter.Address(), number(7), 3)
		rivals = append(rivals, w.Sign(payer, message))
	}
	_, err := relay.Send(t.Context(), w.Chain.Client(), w.Payers[0], execute(t, w, rivals[0]))
	require.ErrorIs(t, err, relay.ErrNotIssuer)
	require.ErrorContains(t, err, w.Submitter.Address().Hex())

	receipt := w.Send(w.Submitter, execute(t, w, rivals[0]))
	requireStatus(t, w.Client, rivals[0], relay.Executed, receipt)
	requireStatus(t, w.Client, rivals[1], relay.Superseded, receipt)
}

// stingyNode serves logs a few blocks at a time, and none below a block.
type stingyNode struct {
	relay.Backend
	span, oldest uint64
}

func (n stingyNode) FilterLogs(ctx context.Context, query ethereum.FilterQuery) ([]types.Log, error) {
	if first := query.FromBlock.Uint64(); first < n.oldest || query.ToBlock.Uint64()-first >= n.span {
		return nil, rpc.HTTPError{StatusCode: 400}
	}
	return n.Backend.FilterLogs(ctx, query)
}

func TestStatusOnANodeThatLimitsLogs(t *testing.T) {
	w := relaytest.New(t, relaytest.Config{Variant: relay.Sliding})
	var messages []*relay.Signed
	var receipts []*types.Receipt
	for seq := range uint64(7) {
		messages = append(messages, w.Signed(w.Payers[0], 100*seq, relaytest.Pay(shop, 1)))
		receipts = append(receipts, w.Send(w.Submitter, execute(t, w, messages[seq])))
	}
	client, err := relay.NewClient(t.Context(), stingyNode{w.Chain.Client(), 2, receipts[1].BlockNumber.Uint64()}, w.Client.Domain().Relay)
	require.NoError(t, err)
	for i, message := range slices.All(messages[1:]) {
		requireStatus(t, client, message, relay.Executed, receipts[i+1])
	}
	// The window has passed it, but what the node hides may have executed it, and did.
	require.Equal(t, relay.Unknown, status(t, client, messages[0]).Status)
}
