package gas_test

import (
	"bytes"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

func TestLoneMessageTakesTheCheaperPath(t *testing.T) {
	for _, fork := range []devnet.Fork{devnet.Osaka, devnet.Amsterdam} {
		w := relaytest.New(t, relaytest.Config{Chain: devnet.Config{Fork: fork}})
		var payments []relay.Payment
		seq := uint64(0)
		next := func() *relay.Signed { seq++; return w.Signed(w.Payers[0], seq, payments...) }
		used := func(call relay.Call, err error) uint64 {
			require.NoError(t, err)
			return w.Send(w.Submitter, call).GasUsed
		}
		for i := range 5 {
			payments = append(payments, relaytest.Pay(relaytest.Address(i), 1_300_000))
			used(w.Client.Execute(next())) // so that every recipient holds the token

			plain := used(w.Client.Execute(next()))
			packed := used(w.Client.ExecuteBatch(relay.Batch{Frames: []relay.Frame{{Messages: []*relay.Signed{next()}, GasCap: 300_000}}}))
			_, receipts := w.Execute(batch.Options{}, next())
			t.Logf("%s, %d payments: plain %d, packed %d", fork, len(payments), plain, packed)
			// Signatures differ in their zero bytes, each of which saves 12 gas.
			assert.LessOrEqual(t, receipts[0].GasUsed, min(plain, packed)+6*12, "%s, %d payments", fork, len(payments))
		}
	}
}

// The contracts keep their message buffer at 0x80. A compiler that runs short of stack moves variables there,
// and then starts the free memory pointer higher.
func TestCompilerLeavesTheMessageBufferAlone(t *testing.T) {
	creations := [][]byte{common.FromHex(bindings.PayoutSimulatorMetaData.Bin)}
	for _, variant := range relay.Variants() {
		creations = append(creations, variant.CreationCode())
	}
	for i, creation := range creations {
		code := relaytest.DeployedCode(t, creation)
		// PUSH1 0x80, perhaps DUP1, PUSH1 0x40, MSTORE
		assert.True(t, bytes.HasPrefix(code, common.FromHex("6080604052")) || bytes.HasPrefix(code, common.FromHex("608080604052")),
			"contract %d starts with %x", i, code[:8])
	}
}
