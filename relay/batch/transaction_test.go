package batch_test

import (
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/test/fixtures"
)

func TestATokensOwnBatchCannotMakeAnExecutedMessageLookFailed(t *testing.T) {
	w := relaytest.New(t, relaytest.Config{})
	honest := w.Signed(w.Payers[0], 0, pay(shop, 1))
	payer := w.Payers[1]
	erc20 := bindings.NewFaucetToken()
	deploy, token := relay.Deploy(common.FromHex(fixtures.ReentrantTokenMetaData.Bin))
	starved, err := w.Client.ExecuteBatch(relay.Batch{Frames: []relay.Frame{{Messages: []*relay.Signed{honest}}}})
	require.NoError(t, err)
	w.Send(payer, deploy)
	for _, data := range [][]byte{
		erc20.PackMint(payer.Address(), common.Big1),
		erc20.PackApprove(w.Client.Domain().Relay, common.Big1),
		fixtures.NewReentrantToken().PackArm(starved.Data),
	} {
		w.Send(payer, relay.Call{To: &token, Data: data})
	}
	callingBack := w.Message(payer, 0, pay(shop, 1))
	callingBack.Token = token

	plan, receipts := w.Execute(batch.Options{}, honest, w.Sign(payer, callingBack))
	require.Contains(t, w.Client.Outcome(receipts[0]).Failed, 0)
	require.Empty(t, plan.Transactions[0].Failures(w.Client, receipts[0]))
}
