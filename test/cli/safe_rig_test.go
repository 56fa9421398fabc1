package cli_test

import (
	"encoding/json"
	"fmt"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
)

var (
	safeAddress, multiSend = relaytest.Address("safe"), relaytest.Address("MultiSendCallOnly")
	// owners are in the order of their addresses, in which a Safe wants their signatures.
	owners = slices.SortedFunc(slices.Values([]string{"ann", "bob", "cy"}), func(a, b string) int {
		return relaytest.Key(a).Address().Cmp(relaytest.Key(b).Address())
	})
)

// safeDesk is a desk whose payer is a Safe 1.4.1 that needs two of three owners, from its makers' artifacts.
type safeDesk struct {
	*desk
	safeABI, multiSendABI abi.ABI
}

func newSafeDesk(t *testing.T, config relaytest.Config, rows int) *safeDesk {
	artifact := func(folder, name string) (contract struct {
		ABI              abi.ABI
		DeployedBytecode hexutil.Bytes
	}) {
		text, err := os.ReadFile(filepath.Join(testenv.NodeModule(t, "@safe-global/safe-contracts"), "build/artifacts/contracts", folder, name+".sol", name+".json"))
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(text, &contract))
		return contract
	}
	singleton, batcher := artifact("", "Safe"), artifact("libraries", "MultiSendCallOnly")
	singletonAt, handlerAt := relaytest.Address("singleton"), relaytest.Address("handler")
	config.Chain.Alloc = types.GenesisAlloc{
		singletonAt: {Code: singleton.DeployedBytecode}, multiSend: {Code: batcher.DeployedBytecode},
		handlerAt: {Code: artifact("handler", "CompatibilityFallbackHandler").DeployedBytecode},
		safeAddress: {
			Code: artifact("proxies", "SafeProxy").DeployedBytecode, Storage: map[common.Hash]common.Hash{{}: common.BytesToHash(singletonAt[:])},
		},
	}
	d := &safeDesk{newLocalDesk(t, config, rows), singleton.ABI, batcher.ABI}
	var addresses []common.Address
	for _, owner := range owners {
		addresses = append(addresses, relaytest.Key(owner).Address())
	}
	var none common.Address
	d.Send(d.Submitter, d.call("setup", addresses, big.NewInt(2), none, []byte{}, handlerAt, none, common.Big0, none))
	d.fund(d.Token)
	return d
}

func (d *safeDesk) fund(token common.Address) {
	d.Send(d.Submitter, relay.Call{To: &token, Data: bindings.NewFaucetToken().PackMint(safeAddress, big.NewInt(relaytest.Balance))})
}

func (d *safeDesk) call(method string, args ...any) relay.Call {
	data, err := d.safeABI.Pack(method, args...)
	require.NoError(d.t, err)
	return relay.Call{To: &safeAddress, Data: data}
}

func (d *safeDesk) ask(call relay.Call) ([]byte, error) {
	return d.Chain.Client().CallContract(d.t.Context(), ethereum.CallMsg{To: call.To, Data: call.Data}, nil)
}

func signAs(t testing.TB, owner string, hash []byte) []byte {
	signature, err := crypto.Sign(hash, relaytest.PrivateKey(owner))
	require.NoError(t, err)
	signature[crypto.RecoveryIDOffset] += 27
	return signature
}

// execution returns the Safe's next transaction, as its web app makes it of the calls, signed by two owners.
func (d *safeDesk) execution(calls []relay.Call) relay.Call {
	var packed []byte
	for _, call := range calls {
		size := common.BigToHash(big.NewInt(int64(len(call.Data))))
		packed = slices.Concat(packed, []byte{0}, call.To[:], make([]byte, 32), size[:], call.Data)
	}
	data, err := d.multiSendABI.Pack("multiSend", packed)
	require.NoError(d.t, err)
	const delegateCall = uint8(1)
	args := []any{multiSend, common.Big0, data, delegateCall, common.Big0, common.Big0, common.Big0, common.Address{}, common.Address{}}
	nonce, err := d.ask(d.call("nonce"))
	require.NoError(d.t, err)
	hash, err := d.ask(d.call("getTransactionHash", append(args, new(big.Int).SetBytes(nonce))...))
	require.NoError(d.t, err)
	return d.call("execTransaction", append(args, slices.Concat(signAs(d.t, owners[0], hash), signAs(d.t, owners[2], hash)))...)
}

func (d *safeDesk) execute(calls []relay.Call) *types.Receipt {
	d.t.Helper()
	receipt := d.SendWithGas(d.execution(calls), 16_000_000)
	require.Equal(d.t, types.ReceiptStatusSuccessful, receipt.Status)
	return receipt
}

func (d *safeDesk) requireReverts(calls []relay.Call) {
	d.t.Helper()
	_, err := d.ask(d.execution(calls))
	require.ErrorContains(d.t, err, "GS013") // the Safe's code for a call that failed
}

// imported returns the calls of a Transaction Builder file.
func (d *safeDesk) imported(name string) (calls []relay.Call) {
	var file struct {
		ChainID      string
		Transactions []struct {
			To    common.Address
			Value string
			Data  hexutil.Bytes
		}
	}
	require.NoError(d.t, json.Unmarshal([]byte(d.read(name)), &file))
	require.Equal(d.t, fmt.Sprint(d.Chain.ChainID()), file.ChainID)
	for _, call := range file.Transactions {
		require.Equal(d.t, "0", call.Value)
		calls = append(calls, relay.Call{To: &call.To, Data: call.Data})
	}
	return calls
}

// asSafe is payCommand for the Safe, with no key.
func (d *safeDesk) asSafe(args ...string) *exec.Cmd {
	cmd := d.payCommand(append([]string{"--from", safeAddress.Hex()}, args...)...)
	cmd.Env = append(cmd.Env, "TRANSFERRELAY_PRIVATE_KEY=")
	return cmd
}

func (d *safeDesk) batchCommand(args ...string) *exec.Cmd {
	return d.asSafe(append([]string{"--safe-batch", "batch.json"}, args...)...)
}

// batch writes batch.json, and returns its calls.
func (d *safeDesk) batch(args ...string) []relay.Call {
	d.t.Helper()
	d.run(0, d.batchCommand(args...))
	return d.imported("batch.json")
}

func (d *safeDesk) approveRelay() {
	d.execute([]relay.Call{{To: &d.Token, Data: bindings.NewFaucetToken().PackApprove(d.Client.Domain().Relay, abi.MaxUint256)}})
}

// signMessages writes unsigned.jsonl, and for each owner a file of their signatures.
func (d *safeDesk) signMessages(args ...string) {
	unsigned, _ := d.run(0, d.asSafe(append(args, "--unsigned")...))
	d.write("unsigned.jsonl", unsigned)
	documents, err := relay.ReadDocuments(strings.NewReader(unsigned))
	require.NoError(d.t, err)
	signatures := map[string]string{}
	for _, document := range documents {
		// The Safe's handler says what its owners must sign.
		id := document.Message.ID()
		input := slices.Concat(crypto.Keccak256([]byte("getMessageHash(bytes)"))[:4], common.LeftPadBytes([]byte{32}, 32), common.LeftPadBytes([]byte{32}, 32), id[:])
		hash, err := d.ask(relay.Call{To: &safeAddress, Data: input})
		require.NoError(d.t, err)
		for _, owner := range append([]string{"stranger"}, owners...) {
			signatures[owner] = hexutil.Encode(signAs(d.t, owner, hash)) + "\n" + signatures[owner] // the last first
		}
	}
	for owner, text := range signatures {
		d.write(owner, text)
	}
}

func (d *safeDesk) submitSignedBy(signers ...string) *exec.Cmd {
	args := []string{"submit", "unsigned.jsonl", "--json", "--db", "submitter.db"}
	for _, signer := range signers {
		args = append(args, "--signatures", signer)
	}
	return d.command(args...)
}
