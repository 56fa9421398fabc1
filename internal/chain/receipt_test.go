package chain_test

import (
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay/batch"
)

func TestReceiptAgreesWithEthclient(t *testing.T) {
	w := relaytest.New(t, relaytest.Config{})
	payment := relaytest.Pay(relaytest.Address("shop"), 1)
	_, receipts := w.Execute(batch.Options{}, w.Signed(w.Payers[0], 0, payment), w.Signed(w.Payers[1], 0, payment))
	require.Len(t, receipts[0].Logs, 4)

	receipt, err := chain.Receipt(t.Context(), w.Chain.Client().Client(), receipts[0].TxHash)
	require.NoError(t, err)
	require.Equal(t, receipts[0], receipt)
	receipt, err = chain.Receipt(t.Context(), w.Chain.Client().Client(), common.Hash{1})
	require.NoError(t, err)
	require.Nil(t, receipt)
}
