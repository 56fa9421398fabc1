package service_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

const (
	// hang bounds the wait for something that should come at once.
	hang = 2 * time.Minute
	poll = 20 * time.Millisecond
)

var (
	shop  = relaytest.Address("shop")
	brisk = []string{"--poll", "50ms", "--max-wait", "20ms", "--bump-after", "3s"}
)

func newRig(t *testing.T, config relaytest.Config) *relaytest.Rig {
	if testing.Short() {
		t.Skip("runs the built command")
	}
	t.Parallel()
	return relaytest.NewRig(t, relaytest.Geth, config)
}

func sqlite(t testing.TB) string { return filepath.Join(t.TempDir(), "journal.db") }

// stream returns messages of 1 to the shop, from each payer in turn.
func stream(w *relaytest.World, count int) (messages []*relay.Signed) {
	for i := range count {
		messages = append(messages, w.Signed(w.Payers[i%len(w.Payers)], uint64(i/len(w.Payers)), relaytest.Pay(shop, 1)))
	}
	return messages
}

func post(t *testing.T, r *servetest.Relayer, messages []*relay.Signed) {
	t.Helper()
	reports, err := r.Client.Post(t.Context(), "", messages...)
	require.NoError(t, err)
	for _, report := range reports {
		require.Contains(t, []relay.Status{relay.Queued, relay.Submitted, relay.Executed}, report.Status, report.Reason)
	}
}

// awaitExecuted only reads, so it fails if the relayer has lost a message.
func awaitExecuted(t *testing.T, r *servetest.Relayer, messages []*relay.Signed) {
	t.Helper()
	ids := make([]common.Hash, len(messages))
	for i, m := range messages {
		ids[i] = m.ID()
	}
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		reports, err := r.Client.Lookup(t.Context(), ids)
		require.NoError(c, err)
		for _, report := range reports {
			require.NotNil(c, report)
			require.Equal(c, relay.Executed, report.Status, report.Reason)
		}
	}, hang, 5*poll)
}

// get takes a header's name and value, or none.
func get(url string, header ...string) (status int, body string) {
	request, _ := http.NewRequest(http.MethodGet, url, nil)
	if len(header) > 0 {
		request.Header.Set(header[0], header[1])
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

func awaitStatus(t *testing.T, url string, want int) {
	t.Helper()
	require.Eventually(t, func() bool { status, _ := get(url); return status == want }, hang, poll)
}

// run runs the command in a relayer's environment, and then in any of its own.
func run(t *testing.T, r *servetest.Relayer, env []string, args ...string) (status int, stdout, stderr string) {
	command := exec.CommandContext(t.Context(), testenv.Binary(t), args...)
	var out, errs bytes.Buffer
	command.Env, command.Stdout, command.Stderr, command.Dir = slices.Concat(r.Env, env), &out, &errs, t.TempDir()
	_ = command.Run() // the status tells
	return command.ProcessState.ExitCode(), out.String(), errs.String()
}

func writeFile(t *testing.T, name string, values ...any) string {
	var text bytes.Buffer
	for _, value := range values {
		if line, is := value.(string); is {
			text.WriteString(line + "\n")
		} else {
			require.NoError(t, json.NewEncoder(&text).Encode(value))
		}
	}
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, text.Bytes(), 0o600))
	return path
}

func TestDefaultsServeAndSIGTERMDrains(t *testing.T) {
	rig := newRig(t, relaytest.Config{})
	r := servetest.New(t, rig.World, rig.Proxy.URL, sqlite(t)).Start()
	awaitStatus(t, r.URL+"/readyz", http.StatusOK)
	messages := stream(rig.World, 1000)
	post(t, r, messages)
	require.Eventually(t, func() bool { return rig.Pending() > 0 }, hang, poll)

	r.Terminate()
	awaitStatus(t, r.URL+"/readyz", 0)
	require.NotContains(t, r.Log(), `"stopped"`)
	rig.AutoMine(poll)
	require.NoError(t, r.Wait())
	assert.Zero(t, rig.Pending())
	var said []string
	for line := range strings.Lines(r.Log()) {
		var entry struct{ Msg string }
		require.NoError(t, json.Unmarshal([]byte(line), &entry), line)
		said = append(said, entry.Msg)
	}
	assert.Equal(t, []string{"settled a batch", "stopped"}, said[len(said)-2:])

	r.Start(brisk...)
	awaitExecuted(t, r, messages)
	rig.Mine(relaytest.FinalityDepth)
	require.Eventually(t, func() bool {
		_, stdout, _ := run(t, r, nil, "prune", "--older-than", "0s")
		page, err := r.Client.List(t.Context(), wire.Query{})
		return strings.HasPrefix(stdout, "Deleted ") && err == nil && len(page.Items) == 0
	}, hang, 10*poll)
	post(t, r, messages)
	awaitExecuted(t, r, messages)
	assert.EqualValues(t, len(messages), rig.BalanceOf(shop), "pruning lets nothing be paid twice")
}

func TestTwoInstancesFinishEachOthersWork(t *testing.T) {
	rig := newRig(t, relaytest.Config{})
	database := testenv.StartPostgres(t)
	const password, providerKey = "the-database-password", "the-providers-key"
	db := strings.Replace(database.URL(), "postgres@", "postgres:"+password+"@", 1)
	first := servetest.New(t, rig.World, rig.Proxy.URL+"/"+providerKey, db, brisk...).Start()
	second := servetest.New(t, rig.World, rig.Proxy.URL+"/"+providerKey, db, brisk...)
	messages := stream(rig.World, 900)
	post(t, first, messages[:1])
	require.Eventually(t, func() bool { return rig.Pending() > 0 }, hang, poll) // so the first holds the key
	second.Start()

	// It dies between a broadcast and its reply.
	killed := make(chan struct{})
	kill := sync.OnceFunc(func() { first.Kill(); close(killed) })
	rig.Proxy.Set(faultproxy.Faults{DropReply: func(method string) bool {
		if method == "eth_sendRawTransaction" {
			kill()
		}
		return false
	}})
	post(t, second, messages[:300])
	<-killed
	stopMining := rig.AutoMine(poll)
	awaitExecuted(t, second, messages[:300])

	// The database goes down with a batch in flight.
	stopMining()
	first.Start()
	post(t, first, messages[300:600])
	require.Eventually(t, func() bool { return rig.Pending() > 0 }, hang, poll)
	database.Stop()
	rig.AutoMine(poll)
	awaitStatus(t, first.URL+"/readyz", http.StatusServiceUnavailable)
	awaitStatus(t, first.URL+"/healthz", http.StatusOK)
	status, reply := get(first.URL + "/v1/messages/" + messages[0].ID().Hex())
	assert.Equal(t, http.StatusServiceUnavailable, status)
	assert.NotContains(t, reply, "127.0.0.1")
	database.Start()

	rig.Proxy.Set(faultproxy.Faults{Down: true})
	awaitStatus(t, second.URL+"/readyz", http.StatusServiceUnavailable)
	rig.Proxy.Set(faultproxy.Faults{})
	post(t, second, messages[600:])
	awaitExecuted(t, first, messages)
	assert.EqualValues(t, len(messages), rig.BalanceOf(shop))
	for _, secret := range []string{password, providerKey, servetest.APIKey} {
		assert.NotContains(t, first.Log()+second.Log(), secret)
	}
}

func TestKeysBehindARemoteSigner(t *testing.T) {
	rig := newRig(t, relaytest.Config{Variant: relay.Shared, Payers: 8})
	rig.AutoMine(poll)
	// Anvil only signs here, as Web3Signer would.
	signer, keys := testenv.Anvil(t, "--chain-id", fmt.Sprint(devnet.DefaultChainID)), devnet.Accounts()[1:3]
	r := servetest.New(t, rig.World, rig.Proxy.URL, sqlite(t), brisk...).
		Start("--signer-url", signer, "--signer-account", keys[0].Address.Hex(), "--signer-account", keys[1].Address.Hex())

	var messages []*relay.Signed
	for _, payer := range rig.Payers {
		prepared, err := r.Client.Prepare(t.Context(), wire.Order{
			Payer: payer.Address().Hex(), Token: rig.Token.Hex(), Payments: []wire.Payment{{To: shop.Hex(), Amount: "1"}},
		})
		require.NoError(t, err)
		m, err := prepared.Message()
		require.NoError(t, err)
		messages = append(messages, rig.Sign(payer, m))
	}
	post(t, r, messages)
	awaitExecuted(t, r, messages)
	assert.Positive(t, rig.Transactions(keys[0].Address))
	assert.Positive(t, rig.Transactions(keys[1].Address))
	assert.Zero(t, rig.Transactions(rig.Submitter.Address()))
}

func TestSubmitAndPayThroughARelayer(t *testing.T) {
	rig := newRig(t, relaytest.Config{})
	rig.AutoMine(poll)
	r, payer := servetest.New(t, rig.World, rig.Proxy.URL, sqlite(t), brisk...).Start(), rig.Payers[0]
	keyless := []string{"TRANSFERRELAY_PRIVATE_KEY=", "TRANSFERRELAY_DB=" + sqlite(t)}

	later := rig.Message(payer, 99, relaytest.Pay(shop, 1))
	later.ValidAfter.SetUint64(uint64(time.Now().Add(time.Hour).Unix()))
	file := writeFile(t, "messages.jsonl", stream(rig.World, 5), rig.Sign(payer, later))
	status, _, stderr := run(t, r, append(keyless, "TRANSFERRELAY_API_KEY=wrong"), "submit", file, "--relayer", r.URL)
	assert.NotZero(t, status)
	assert.Contains(t, stderr, "API key")
	status, stdout, stderr := run(t, r, keyless, "submit", file, "--relayer", r.URL, "--json")
	assert.Equal(t, 1, status, stderr)
	assert.Equal(t, 5, strings.Count(stdout, `"status":"executed"`), stdout)
	assert.Contains(t, stdout, "not_yet_valid")

	cancellation, err := relay.SignCancellation(t.Context(), payer, relay.NewCancellations(later.Domain, later.From, []uint256.Int{later.Nonce}, later.ValidBefore)[0])
	require.NoError(t, err)
	status, stdout, stderr = run(t, r, keyless, "submit", writeFile(t, "cancel.json", cancellation), "--relayer", r.URL)
	require.Zero(t, status, stdout+stderr)
	assert.Contains(t, stdout, "executed in transaction "+r.Await(later.ID(), relay.Cancelled).TxHash.Hex())

	payroll := writeFile(t, "payroll.csv", "to,amount", shop.Hex()+",0.000010", relaytest.Address("clerk").Hex()+",2")
	asPayer := []string{keyless[1], "TRANSFERRELAY_PRIVATE_KEY=" + hexutil.Encode(crypto.Keccak256([]byte("payer 0")))}
	for range 2 {
		status, stdout, stderr = run(t, r, asPayer, "pay", payroll, "--id", "march", "--token", rig.Token.Hex(), "--relayer", r.URL, "--yes")
		require.Zero(t, status, stdout+stderr)
	}
	assert.EqualValues(t, 15, rig.BalanceOf(shop))
	assert.Zero(t, rig.Transactions(payer.Address()))
}

func TestBadFlagsAreUsageErrors(t *testing.T) {
	rig := newRig(t, relaytest.Config{})
	r := servetest.New(t, rig.World, rig.Proxy.URL, sqlite(t))
	serve := "serve --token " + rig.Token.Hex() + " --listen 127.0.0.1:0 "
	for args, cause := range map[string]string{
		"serve":                       `"token" not set`,
		"serve --token " + shop.Hex(): "not an ERC-20 token",
		serve + "--fee 0.01":          "fee-recipient",
		serve + "--fee 0.0000001 --fee-recipient " + shop.Hex():            "the token has only 6",
		serve + "--fee " + shop.Hex() + "=1 --fee-recipient " + shop.Hex(): "of a --token",
		serve + "--coin-price 3e3 --fee-recipient " + shop.Hex():           "--coin-price",
		serve + "--coin-price 0 --fee-recipient " + shop.Hex():             "not above zero",
		serve + "--fee 1 --fee-recipient " + rig.Token.Hex():               "the token itself",
		serve + "--max-wait 0s":                                            "--max-wait must be above zero",
		serve + "--spending-cap lots":                                      "--spending-cap",
		serve + "--cors-origin shop.example":                               "a scheme and a host",
		serve + "--webhook-url http://127.0.0.1/hook":                      "TRANSFERRELAY_WEBHOOK_SECRET",
		serve + "--listen 8080":                                            "--listen",
		"prune --older-than 30":                                            "not an age",
	} {
		status, _, stderr := run(t, r, nil, strings.Fields(args)...)
		assert.Equal(t, 2, status, args)
		assert.Contains(t, stderr, cause)
	}
}

func TestFeesAreNotPaidToTheRelay(t *testing.T) {
	rig := newRig(t, relaytest.Config{})
	r := servetest.New(t, rig.World, rig.Proxy.URL, sqlite(t))
	require.Error(t, r.TryStart("--fee", "1", "--fee-recipient", rig.Client.Domain().Relay.Hex()))
	assert.Contains(t, r.Log(), "the recipient is the relay")
}
