package x402_test

import (
	"bytes"
	"context"
	"crypto/ecdsa"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"net/http"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/signer/core/apitypes"
	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/fiattoken"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

const price = 10_000

var seller = relaytest.Address("seller")

// world is a chain with Circle's token, and the built command as a facilitator for it.
type world struct {
	*relaytest.World
	*testing.T
	usdc    *fiattoken.Token
	node    *faultproxy.Proxy
	db      string
	service *servetest.Relayer
	x402    *x402.Client
}

// newWorld returns a world whose service is not running yet. The seller holds the token already.
func newWorld(t *testing.T, config relaytest.Config) *world {
	if testing.Short() {
		t.Skip("runs the built command")
	}
	t.Parallel()
	config.Chain.Listen = true
	w := &world{World: relaytest.New(t, config), T: t, db: filepath.Join(t.TempDir(), "journal.db")}
	w.usdc, w.node = fiattoken.Deploy(t, w.Chain.Send), faultproxy.New(t, w.Chain.URL())
	w.usdc.Mint(t, 1, seller)
	if config.Chain.Manual { // the service would wait for a block
		deploy, _ := relay.Deploy(common.FromHex(bindings.AuthorizationBatcherMetaData.Bin))
		w.Send(w.Payers[0], deploy)
	}
	return w
}

// automatic and manual are chains that make a block for each transaction, and only when told to.
var automatic, manual = relaytest.Config{}, relaytest.Config{Chain: devnet.Config{Manual: true}}

// newService returns another instance, on the same journal.
func (w *world) newService(args ...string) (*servetest.Relayer, *x402.Client) {
	service := servetest.New(w.T, w.World, w.node.URL, w.db, append([]string{"--token", w.usdc.Address.Hex(), "--poll", "100ms"}, args...)...)
	return service, &x402.Client{URL: service.URL + "/x402", APIKey: servetest.APIKey}
}

func (w *world) serve(args ...string) *world {
	w.service, w.x402 = w.newService(args...)
	w.service.Start()
	return w
}

func payerKeys(count int) []*ecdsa.PrivateKey {
	return lo.Times(count, func(i int) *ecdsa.PrivateKey { return relaytest.PrivateKey(fmt.Sprint("customer ", i)) })
}

func addressOf(key *ecdsa.PrivateKey) common.Address { return crypto.PubkeyToAddress(key.PublicKey) }

func addressesOf(keys []*ecdsa.PrivateKey) []common.Address {
	return lo.Map(keys, func(key *ecdsa.PrivateKey, _ int) common.Address { return addressOf(key) })
}

// payer returns a new account that has an amount of the token, and no ether.
func (w *world) payer(funds int64) *ecdsa.PrivateKey {
	key := relaytest.PrivateKey(rand.Text())
	w.usdc.Mint(w.T, funds, addressOf(key))
	return key
}

// authorization is the fields of an EIP-3009 payment, and its signature.
type authorization struct {
	from, to                       common.Address
	value, validAfter, validBefore int64
	nonce                          common.Hash
	signature                      []byte
}

// authorize signs a payment of the price to the seller, after any edits.
func (w *world) authorize(key *ecdsa.PrivateKey, edits ...func(*authorization)) *authorization {
	a := &authorization{
		from: addressOf(key), to: seller, value: price, validBefore: time.Now().Add(time.Hour).Unix(), nonce: crypto.Keccak256Hash([]byte(rand.Text())),
	}
	for _, edit := range edits {
		edit(a)
	}
	a.signature = w.signTyped(key, "TransferWithAuthorization", []apitypes.Type{
		{Name: "from", Type: "address"}, {Name: "to", Type: "address"}, {Name: "value", Type: "uint256"},
		{Name: "validAfter", Type: "uint256"}, {Name: "validBefore", Type: "uint256"}, {Name: "nonce", Type: "bytes32"},
	}, a.fields())
	return a
}

// signTyped hashes with go-ethereum's EIP-712 code, and so does not depend on ours.
func (w *world) signTyped(key *ecdsa.PrivateKey, name string, members []apitypes.Type, message map[string]any) []byte {
	data := apitypes.TypedData{PrimaryType: name, Message: message, Types: apitypes.Types{name: members, "EIP712Domain": {
		{Name: "name", Type: "string"}, {Name: "version", Type: "string"}, {Name: "chainId", Type: "uint256"}, {Name: "verifyingContract", Type: "address"},
	}}}
	require.NoError(w.T, json.Unmarshal(fmt.Appendf(nil, `{"name":%q,"version":%q,"chainId":%d,"verifyingContract":%q}`,
		fiattoken.Name, fiattoken.Version, w.Chain.ChainID(), w.usdc.Address.Hex()), &data.Domain))
	digest, _, err := apitypes.TypedDataAndHash(data)
	require.NoError(w.T, err)
	signature, err := crypto.Sign(digest, key)
	require.NoError(w.T, err)
	signature[64] += 27
	return signature
}

func (a *authorization) fields() map[string]any {
	return map[string]any{
		"from": a.from.Hex(), "to": a.to.Hex(), "value": fmt.Sprint(a.value),
		"validAfter": fmt.Sprint(a.validAfter), "validBefore": fmt.Sprint(a.validBefore), "nonce": a.nonce.Hex(),
	}
}

// request returns what a seller who asks for just that payment sends to its facilitator.
func (w *world) request(a *authorization) *x402.Request {
	required := x402.Requirements{
		Scheme: "exact", Network: x402.Network(w.Chain.ChainID()), Asset: w.usdc.Address.Hex(), Amount: fmt.Sprint(a.value), PayTo: a.to.Hex(),
		MaxTimeoutSeconds: 60, Extra: map[string]any{"name": fiattoken.Name, "version": fiattoken.Version},
	}
	payload := lo.Must(json.Marshal(map[string]any{"authorization": a.fields(), "signature": hexutil.Encode(a.signature)}))
	return &x402.Request{Version: 2, Requirements: required, Payment: x402.Payment{Version: 2, Accepted: required, Payload: payload}}
}

// payment returns the request for a new payer who has just the price.
func (w *world) payment() *x402.Request { return w.request(w.authorize(w.payer(price))) }

func impatient(request *x402.Request) *x402.Request {
	request = new(*request)
	request.Requirements.MaxTimeoutSeconds = 2
	return request
}

func reservedAs(name string, request *x402.Request) *x402.Request {
	request = new(*request)
	request.Reservation = name
	return request
}

// executeElsewhere has a stranger submit an authorization to the token.
func (w *world) executeElsewhere(a *authorization) *types.Receipt {
	return w.Send(w.Payers[0], w.usdc.Call(w.T, w.overload("transferWithAuthorization", 7),
		a.from, a.to, big.NewInt(a.value), big.NewInt(a.validAfter), big.NewInt(a.validBefore), a.nonce, a.signature))
}

// overload returns go-ethereum's name for the token's method that has this many arguments.
func (w *world) overload(name string, arguments int) string {
	found, _ := lo.FindKeyBy(w.usdc.ABI.Methods, func(_ string, m abi.Method) bool { return m.RawName == name && len(m.Inputs) == arguments })
	return found
}

// verify returns the reason for a refusal, or "".
func (w *world) verify(request *x402.Request) string {
	w.Helper()
	answer, err := w.x402.Verify(w.Context(), request)
	require.NoError(w.T, err)
	require.Equal(w.T, answer.Reason == "", answer.Valid)
	return answer.Reason
}

func (w *world) settle(request *x402.Request) *x402.Settlement {
	w.Helper()
	return w.settleAll(w.x402, request)()[0]
}

// settleAll starts to settle requests at once, and returns the wait for their answers.
func (w *world) settleAll(facilitator *x402.Client, requests ...*x402.Request) func() []*x402.Settlement {
	return all(w.T, requests, facilitator.Settle)
}

func all[Answer any](t *testing.T, requests []*x402.Request, call func(context.Context, *x402.Request) (*Answer, error)) func() []*Answer {
	answers := make([]*Answer, len(requests))
	var calls errgroup.Group
	for i, request := range requests {
		calls.Go(func() (err error) {
			answers[i], err = call(t.Context(), request)
			return err
		})
	}
	return func() []*Answer {
		t.Helper()
		require.NoError(t, calls.Wait())
		return answers
	}
}

// reasons counts answers by their reasons, of which a success has none.
func reasons(answers ...[]*x402.Settlement) map[string]int {
	return lo.CountValuesBy(slices.Concat(answers...), func(answer *x402.Settlement) string { return answer.Reason })
}

type standing struct {
	ID       common.Hash
	Status   relay.Status
	TxHash   common.Hash
	Final    bool
	Redeemed bool
}

func (w *world) lookUp(request *x402.Request) (found standing) {
	w.Helper()
	status, body := w.post("/x402/lookup", servetest.APIKey, lo.Must(json.Marshal(request)))
	require.Equal(w.T, http.StatusOK, status, body)
	require.NoError(w.T, json.Unmarshal([]byte(body), &found))
	return found
}

func (w *world) await(status relay.Status, requests ...*x402.Request) {
	w.Helper()
	for _, request := range requests {
		id := w.lookUp(request).ID
		servetest.Eventually(w.T, func(t *assert.CollectT) {
			message, err := w.service.Client.Message(w.Context(), id)
			require.NoError(t, err)
			require.Equal(t, status, message.Status)
		})
	}
}

func (w *world) post(path, apiKey string, body []byte) (int, string) {
	w.Helper()
	request := lo.Must(http.NewRequestWithContext(w.Context(), http.MethodPost, w.service.URL+path, bytes.NewReader(body)))
	if apiKey != "" {
		request.Header.Set("Authorization", "Bearer "+apiKey)
	}
	response, err := http.DefaultClient.Do(request)
	require.NoError(w.T, err)
	defer response.Body.Close()
	return response.StatusCode, string(lo.Must(io.ReadAll(response.Body)))
}

// awaitBroadcast waits until the service has a transaction in the mempool.
func (w *world) awaitBroadcast() {
	w.Helper()
	servetest.Eventually(w.T, func(t *assert.CollectT) {
		require.Greater(t, lo.Must(w.Chain.Client().PendingNonceAt(w.Context(), w.Submitter.Address())), w.transactions())
	})
}

func (w *world) mine() { lo.Must(w.Chain.Commit()) }

// transactions counts those of the service that are in a block.
func (w *world) transactions() uint64 {
	return lo.Must(w.Chain.Client().NonceAt(w.Context(), w.Submitter.Address(), nil))
}

// earned is what the seller has been paid.
func (w *world) earned() int64 {
	call := w.usdc.Call(w.T, "balanceOf", seller)
	return new(big.Int).SetBytes(lo.Must(w.Chain.Client().CallContract(w.Context(), ethereum.CallMsg{To: call.To, Data: call.Data}, nil))).Int64() - 1
}

// gasOf returns the gas of the transactions that some settlements name, and their number.
func gasOf(t testing.TB, node ethereum.TransactionReader, answers []*x402.Settlement) (gas uint64, transactions int) {
	hashes := lo.UniqMap(answers, func(answer *x402.Settlement, _ int) common.Hash { return common.HexToHash(answer.Transaction) })
	for _, hash := range hashes {
		receipt, err := node.TransactionReceipt(t.Context(), hash)
		require.NoError(t, err)
		gas += receipt.GasUsed
	}
	return gas, len(hashes)
}

// journals are the databases that a journal can be in.
var journals = map[string]func(*testing.T) string{
	"sqlite": func(t *testing.T) string { return filepath.Join(t.TempDir(), "journal.db") },
	"postgres": func(t *testing.T) string {
		testenv.FullOnly(t, "starts PostgreSQL")
		return testenv.StartPostgres(t).URL()
	},
}

// fund gives an account ether.
func (w *world) fund(key *ecdsa.PrivateKey) *ecdsa.PrivateKey {
	from, node := devnet.Accounts()[7], w.Chain.Client()
	require.NoError(w.T, node.SendTransaction(w.Context(), types.MustSignNewTx(from.Key, types.LatestSignerForChainID(big.NewInt(devnet.DefaultChainID)), &types.LegacyTx{
		Nonce: lo.Must(node.NonceAt(w.Context(), from.Address, nil)), To: new(addressOf(key)), Value: big.NewInt(1e18), Gas: 300_000, GasPrice: big.NewInt(1e10),
	})))
	w.mine()
	return key
}

func (w *world) postMessage(m *relay.Signed) {
	w.Helper()
	status, body := w.post("/v1/messages", servetest.APIKey, lo.Must(json.Marshal([]*relay.Signed{m})))
	require.Equal(w.T, http.StatusAccepted, status, body)
	require.Contains(w.T, body, `"status":"queued"`)
}

// command runs the built command on the service's journal.
func (w *world) command(args ...string) string {
	w.Helper()
	machine := servetest.NewMachine(w.T, w.World, w.Chain.URL(), devnet.Accounts()[0].Key)
	machine.DB = w.db
	return machine.Run(0, args...).Stdout()
}
