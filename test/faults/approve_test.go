package faults

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/signer/core/apitypes"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
)

func (w *world) approveArgs(amount string, flags ...string) []string {
	return append([]string{"approve", "--token", w.Token.Hex(), "--amount", amount}, flags...)
}

// requireAllowance checks the relay's allowance, in the token's smallest units.
func (w *world) requireAllowance(want string) {
	w.t.Helper()
	funds, err := w.Client.Funds(w.t.Context(), w.Token, []common.Address{w.payer.Address()})
	require.NoError(w.t, err)
	require.Equal(w.t, want, funds[0].Allowance.Dec())
}

// presentPermit has an outsider execute a message along with its permit.
func (w *world) presentPermit(message *relay.Signed) {
	w.t.Helper()
	call, err := w.Client.ExecuteBatch(relay.Batch{Frames: []relay.Frame{{Messages: []*relay.Signed{message}, GasCap: 300_000}}})
	require.NoError(w.t, err)
	w.Send(relay.NewKey(minterKey), call)
}

func TestAQueuedPermitDoesNotUndoARevocation(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{})
	w.mint(1000 * token)
	m := w.machine()

	m.Run(0, w.approveArgs("10")...)
	scheduled := w.signAndQueue(m, "--permit", "--valid-after", "1h")
	m.Run(0, w.approveArgs("0")...)
	requireReport(t, w.signAndQueue(m, "--amount", "2"), relay.Queued, "insufficient_allowance")
	w.advance(2 * time.Hour)
	requireReport(t, m.Run(1, "submit", scheduled.ID.Hex(), "--json").Report(), relay.Queued, "insufficient_allowance")
	w.requireAllowance("0")
	require.Zero(t, w.BalanceOf(shop))
}

func TestALimitVoidsAPermitFromAnotherMachine(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{})
	w.mint(1000 * token)
	m := w.machine()

	m.Run(0, w.approveArgs("5")...)
	message := w.read(w.machine().Run(0, w.signArgs("--permit")...))[0]
	m.Run(0, w.approveArgs("5")...) // the allowance is that already
	w.presentPermit(message)
	w.requireAllowance("4000000")
}

func TestAnEarlierPermitDoesNotLowerAnUnlimitedAllowance(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{})
	w.mint(1000 * token)
	m := w.machine()

	message := w.file(w.read(m.Run(0, w.signArgs("--permit=1")...))...)
	m.Run(0, w.approveArgs("max")...)
	m.Run(0, "submit", message)
	w.requireAllowance(common.MaxHash.Big().String())
}

func TestAWalletCanVoidItsPermits(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{})
	w.mint(1000 * token)
	m := w.machine()
	message := w.read(m.Run(0, w.signArgs("--permit")...))[0]
	limit := func(exitCode int, flags ...string) (stdout, stderr string) {
		p := m.Run(exitCode, w.approveArgs("5", append(flags, "--from", w.payer.Address().Hex(), "--unsigned")...)...)
		return p.Stdout(), p.Stderr()
	}

	_, advice := limit(0)
	require.Contains(t, advice, "--permit")

	var request apitypes.TypedData
	text, _ := limit(0, "--permit")
	require.NoError(t, json.Unmarshal([]byte(text), &request))
	digest, _, err := apitypes.TypedDataAndHash(request)
	require.NoError(t, err)
	signature, err := crypto.Sign(digest, payerKey)
	require.NoError(t, err)

	_, refusal := limit(2, "--signature", hexutil.Encode(message.Signature))
	require.Contains(t, refusal, "--signature")
	var transaction struct {
		To   common.Address
		Data hexutil.Bytes
	}
	text, _ = limit(0, "--signature", hexutil.Encode(signature))
	require.NoError(t, json.Unmarshal([]byte(text), &transaction))
	w.Send(w.payer, relay.Call{To: &transaction.To, Data: transaction.Data})

	w.presentPermit(message)
	w.requireAllowance("4000000")
}
