package faults

import (
	"crypto/ecdsa"
	"encoding/json"
	"flag"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/test/fixtures"
)

func TestMain(m *testing.M) {
	// The tests mostly wait for the command's timers, so more of them can run than there are cores.
	if err := flag.Set("test.parallel", "12"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// token is one token in its smallest units.
const token = 1_000_000

var (
	payerKey  = devnet.Accounts()[1].Key
	minterKey = devnet.Accounts()[9].Key
	shop      = relaytest.Address("shop")
	erc20     = bindings.NewFaucetToken()
)

// world is a chain behind a fault proxy, and a payer who has ether and nothing else yet.
type world struct {
	*relaytest.World
	t     *testing.T
	proxy *faultproxy.Proxy
	payer *relay.Key
}

// newWorld starts a chain that, unless the config says otherwise, mines each transaction at once
// into a final block. It has every standard relay.
func newWorld(t *testing.T, config relaytest.Config) *world {
	t.Helper()
	if testing.Short() {
		t.Skip("runs the built command")
	}
	config.Chain.Listen, config.Chain.Alloc = true, types.GenesisAlloc{}
	for _, variant := range relay.Variants() {
		_, address := relay.Deploy(variant.CreationCode())
		config.Chain.Alloc[address] = types.Account{Code: relaytest.DeployedCode(t, variant.CreationCode()), Nonce: 1}
	}
	w := relaytest.New(t, config)
	return &world{w, t, faultproxy.New(t, w.Chain.URL()), relay.NewKey(payerKey)}
}

// withBlocklist gives the world a token that has both permits and a blocklist, as USDC does.
func (w *world) withBlocklist() *world {
	deploy, address := relay.Deploy(common.FromHex(fixtures.GuardedPermitTokenMetaData.Bin))
	w.Send(relay.NewKey(minterKey), deploy)
	w.Token = address
	return w
}

func (w *world) setBlocked(account common.Address, blocked bool) {
	w.t.Helper()
	w.Send(relay.NewKey(minterKey), relay.Call{To: &w.Token, Data: fixtures.NewGuardedPermitToken().PackSetBlocked(account, blocked)})
}

// funded gives the payer 1,000 tokens, and the relay an unlimited allowance.
func (w *world) funded() *world {
	w.mint(1000 * token)
	w.approve(w.Client.Domain().Relay)
	return w
}

func (w *world) mint(amount int64) {
	w.t.Helper()
	w.Send(relay.NewKey(minterKey), relay.Call{To: &w.Token, Data: erc20.PackMint(w.payer.Address(), big.NewInt(amount))})
}

func (w *world) approve(spender common.Address) {
	w.t.Helper()
	w.Send(w.payer, relay.Call{To: &w.Token, Data: erc20.PackApprove(spender, common.MaxHash.Big())})
}

func (w *world) head() uint64 {
	w.t.Helper()
	head, err := w.Chain.Client().BlockNumber(w.t.Context())
	require.NoError(w.t, err)
	return head
}

func (w *world) mine(blocks int) {
	w.t.Helper()
	for range blocks {
		_, err := w.Chain.Commit()
		require.NoError(w.t, err)
	}
}

func (w *world) advance(by time.Duration) {
	w.t.Helper()
	require.NoError(w.t, w.Chain.AdjustTime(by))
}

// forget makes the node drop the logs, receipts and transactions of every block so far.
func (w *world) forget() { w.proxy.Set(faultproxy.Faults{ForgetBefore: w.head() + 1}) }

// machine returns a computer with a new journal and the payer's key.
func (w *world) machine() *servetest.Machine { return w.machineWith(payerKey) }

func (w *world) machineWith(key *ecdsa.PrivateKey) *servetest.Machine {
	return servetest.NewMachine(w.t, w.World, w.proxy.URL, key)
}

// service returns a relayer on a machine's journal, which is not running yet. It sends with the
// world's Submitter.
func (w *world) service(m *servetest.Machine, args ...string) *servetest.Relayer {
	return servetest.New(w.t, w.World, w.proxy.URL, m.DB, args...)
}

// serve starts a relayer with a new journal.
func (w *world) serve(args ...string) *servetest.Relayer {
	return w.service(w.machine(), args...).Start()
}

// transfer signs a payment to the shop that is valid for a day.
func (w *world) transfer(nonce, amount uint64) *relay.Signed {
	return w.Signed(w.payer, nonce, relaytest.Pay(shop, amount))
}

// scheduled signs a payment to the shop that is valid for an hour, starting after a delay.
func (w *world) scheduled(nonce, amount uint64, delay time.Duration) *relay.Signed {
	message, start := w.Message(w.payer, nonce, relaytest.Pay(shop, amount)), time.Now().Add(delay)
	message.ValidAfter, message.ValidBefore = unix(start), unix(start.Add(time.Hour))
	return w.Sign(w.payer, message)
}

func unix(t time.Time) uint256.Int { return *uint256.NewInt(uint64(t.Unix())) }

// execute has an outsider send a message straight to the relay, and returns its transaction.
func (w *world) execute(message *relay.Signed) common.Hash {
	w.t.Helper()
	call, err := w.Client.Execute(message)
	require.NoError(w.t, err)
	return w.Send(relay.NewKey(minterKey), call).TxHash
}

// file writes messages as `sign` does, and returns the path.
func (w *world) file(messages ...*relay.Signed) string {
	w.t.Helper()
	var lines strings.Builder
	for _, message := range messages {
		require.NoError(w.t, json.NewEncoder(&lines).Encode(message))
	}
	path := filepath.Join(w.t.TempDir(), "messages.jsonl")
	require.NoError(w.t, os.WriteFile(path, []byte(lines.String()), 0o600))
	return path
}

// read reads the messages that a command printed.
func (w *world) read(p *servetest.Process) []*relay.Signed {
	w.t.Helper()
	messages, err := relay.ReadMessages(strings.NewReader(p.Stdout()))
	require.NoError(w.t, err)
	return messages
}

// post posts one message with the API key, and returns the answer.
func (w *world) post(service *servetest.Relayer, message *relay.Signed) relay.Report {
	w.t.Helper()
	return w.postAs(service, "", message)
}

func (w *world) postAs(service *servetest.Relayer, reference string, message *relay.Signed) relay.Report {
	w.t.Helper()
	reports, err := service.Client.Post(w.t.Context(), reference, message)
	require.NoError(w.t, err)
	return reports[0]
}

// employee returns the recipient of a payroll's row. Rows are in the order in which `pay` sorts them.
func employee(row int) common.Address { return common.BigToAddress(big.NewInt(1<<40 + int64(row))) }

// payroll returns a file that pays one token to each employee in the rows from first up to end.
func payroll(first, end int) string {
	var text strings.Builder
	text.WriteString("address,amount\n")
	for row := first; row < end; row++ {
		fmt.Fprintf(&text, "%s,1\n", employee(row))
	}
	return text.String()
}

// requirePaid checks that each employee in the rows from first up to end holds an amount.
func (w *world) requirePaid(first, end int, amount uint64) {
	w.t.Helper()
	var employees []common.Address
	for row := first; row < end; row++ {
		employees = append(employees, employee(row))
	}
	funds, err := w.Client.Funds(w.t.Context(), w.Token, employees)
	require.NoError(w.t, err)
	for i := range funds {
		require.Equal(w.t, amount, funds[i].Balance.Uint64(), "the balance of row %d", first+i)
	}
}

// requireReport checks a report's status and reason code.
func requireReport(t *testing.T, report relay.Report, status relay.Status, reasonCode string) {
	t.Helper()
	require.Equal(t, []string{string(status), reasonCode}, []string{string(report.Status), report.ReasonCode}, "%+v", report)
}

// sendEther gives an account one ether.
func (w *world) sendEther(to common.Address) {
	w.t.Helper()
	ctx, node, from := w.t.Context(), w.Chain.Client(), relay.NewKey(minterKey)
	nonce, err := node.PendingNonceAt(ctx, from.Address())
	require.NoError(w.t, err)
	tx, err := from.SignTx(ctx, types.NewTx(&types.LegacyTx{
		Nonce: nonce, To: &to, Value: big.NewInt(params.Ether), Gas: params.TxGas, GasPrice: big.NewInt(10 * params.GWei),
	}), big.NewInt(devnet.DefaultChainID))
	require.NoError(w.t, err)
	require.NoError(w.t, node.SendTransaction(ctx, tx))
}
