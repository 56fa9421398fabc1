package batch_test

import (
	"testing"

	"github.com/holiman/uint256"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
)

func TestStrangersCancellationsDoNotRevertASharedBatch(t *testing.T) {
	const payers = 300
	w := relaytest.New(t, relaytest.Config{Variant: relay.Shared, Payers: payers + 1})
	var messages []*relay.Signed
	var nonces []uint256.Int
	for i, payer := range w.Payers[:payers] {
		message := w.Message(payer, 0, pay(shop, 1))
		message.Nonce = relay.Shared.Nonce(w.Submitter.Address(), uint256.Int{}, uint64(i))
		messages = append(messages, w.Sign(payer, message))
		nonces = append(nonces, message.Nonce)
	}
	plan, err := batch.Plan(t.Context(), w.Client, messages, batch.Options{Submitter: w.Submitter.Address()})
	require.NoError(t, err)
	require.Len(t, plan.Transactions, 1)

	stranger := w.Payers[payers]
	for _, cancellation := range relay.NewCancellations(w.Client.Domain(), stranger.Address(), nonces, uint256.Int{}) {
		w.Send(stranger, w.Client.Cancel(cancellation))
	}
	tx := plan.Transactions[0]
	receipt := w.SendWithGas(tx.Call, tx.Gas)
	require.Len(t, w.Client.Outcome(receipt).Executed, payers)
	require.Greater(t, receipt.GasUsed, tx.GasUsed+payers*1_500, "the cancellations cost the batch a cold read for each payer")
}
