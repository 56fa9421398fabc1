package cli_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/test/fixtures"
)

// payerKey is that of a world's first payer.
var payerKey = hexutil.Encode(crypto.Keccak256([]byte("payer 0")))

// desk is a folder with a payout file, in which the command runs against a world.
type desk struct {
	*relaytest.World
	t          testing.TB
	dir, url   string
	recipients []common.Address
}

// newDesk writes rows.csv, in which row i pays i+1 millionths of a token to a new account.
func newDesk(t testing.TB, w *relaytest.World, url string, rows int) *desk {
	if testing.Short() {
		t.Skip("runs the built command")
	}
	d := &desk{World: w, t: t, dir: t.TempDir(), url: url}
	file := []byte("name,address,amount\n")
	for i := range rows {
		d.recipients = append(d.recipients, relaytest.Address("recipient", i))
		file = fmt.Appendf(file, "Person %d,%s,0.%06d\n", i, d.recipients[i], i+1)
	}
	d.write("rows.csv", string(file))
	return d
}

func newLocalDesk(t testing.TB, config relaytest.Config, rows int) *desk {
	config.Chain.Listen = true
	w := relaytest.New(t, config)
	return newDesk(t, w, w.Chain.URL(), rows)
}

func (d *desk) write(name, text string) {
	require.NoError(d.t, os.WriteFile(filepath.Join(d.dir, name), []byte(text), 0o600))
}

func (d *desk) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(d.t.Context(), testenv.Binary(d.t), args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = d.dir, &bytes.Buffer{}, &bytes.Buffer{}
	cmd.Env = []string{
		"ETH_RPC_URL=" + d.url, "TRANSFERRELAY_RELAY=" + d.Client.Domain().Relay.Hex(),
		"TRANSFERRELAY_PRIVATE_KEY=" + payerKey, "TRANSFERRELAY_DB=journal.db",
	}
	return cmd
}

// payCommand pays rows.csv under the id march, unless args give another.
func (d *desk) payCommand(args ...string) *exec.Cmd {
	return d.command(append([]string{"pay", "rows.csv", "--yes", "--token", d.Token.Hex(), "--id", "march"}, args...)...)
}

func (d *desk) run(exitCode int, cmd *exec.Cmd) (stdout, stderr string) {
	d.t.Helper()
	err := cmd.Run()
	stdout, stderr = fmt.Sprint(cmd.Stdout), fmt.Sprint(cmd.Stderr)
	require.Equal(d.t, exitCode, cmd.ProcessState.ExitCode(), "%v\n%.2000s%.2000s", err, stderr, stdout)
	return stdout, stderr
}

func (d *desk) requirePaidOnce() {
	d.t.Helper()
	d.requirePaid(1)
}

func (d *desk) requirePaid(times int) {
	d.t.Helper()
	funds, err := d.Client.Funds(d.t.Context(), d.Token, d.recipients)
	require.NoError(d.t, err)
	for i := range funds {
		require.Equal(d.t, uint64(times*(i+1)), funds[i].Balance.Uint64(), "recipient %d", i)
	}
}

// On Amsterdam a full message of first-time recipients takes most of a transaction.
func TestEveryVariantOnBothForks(t *testing.T) {
	for i, fork := range devnet.Forks() {
		for j, variant := range relay.Variants() {
			t.Run(fmt.Sprint(fork, "/", variant), func(t *testing.T) {
				if i != j%len(devnet.Forks()) {
					testenv.FullOnly(t, "this variant runs on another fork too")
				}
				t.Parallel()
				d := newLocalDesk(t, relaytest.Config{Variant: variant, Chain: devnet.Config{Fork: fork}}, 230)
				d.run(0, d.payCommand("--receipt", "first.csv"))
				stdout, _ := d.run(0, d.payCommand("--receipt", "second.csv", "--db", "other.db"))
				assert.Contains(t, stdout, "230 rows: already paid")
				d.requirePaidOnce()

				first, err := os.ReadFile(filepath.Join(d.dir, "first.csv"))
				require.NoError(t, err)
				second, err := os.ReadFile(filepath.Join(d.dir, "second.csv"))
				require.NoError(t, err)
				assert.Equal(t, 230, bytes.Count(first, []byte(",executed,true,")))
				assert.Equal(t, string(first), string(second))
			})
		}
	}
}

func TestAKilledRunResumes(t *testing.T) {
	for _, node := range []relaytest.NodeKind{relaytest.Geth, relaytest.Anvil} {
		for _, journal := range []string{"journal.db", "lost.db"} {
			t.Run(fmt.Sprint(node, "/", journal), func(t *testing.T) {
				if node == relaytest.Anvil {
					testenv.FullOnly(t, "repeats the test on a second node")
				}
				t.Parallel()
				rig := relaytest.NewRig(t, node, relaytest.Config{})
				d := newDesk(t, rig.World, rig.Proxy.URL, 150)
				first := d.payCommand()
				require.NoError(t, first.Start())
				require.Eventually(t, func() bool { return rig.Pending() > 0 }, time.Minute, 10*time.Millisecond)
				require.NoError(t, first.Process.Kill())
				require.Error(t, first.Wait())

				// The first transaction is still pending when the second run has made its own plans.
				rig.Proxy.ResetCounts()
				second := d.payCommand("--db", journal)
				require.NoError(t, second.Start())
				require.Eventually(t, func() bool { return rig.Proxy.Counts()["eth_getTransactionCount"] > 0 }, time.Minute, 10*time.Millisecond)
				rig.AutoMine(100 * time.Millisecond)
				require.NoError(t, second.Wait(), "%s%s", second.Stdout, second.Stderr)
				d.requirePaidOnce()
			})
		}
	}
}

func TestAWalletElsewhereSignsAndGetsItsReceipt(t *testing.T) {
	d := newLocalDesk(t, relaytest.Config{}, 101)
	keyless := func() *exec.Cmd {
		cmd := d.payCommand("--from", d.Payers[0].Address().Hex(), "--unsigned", "--receipt", "receipt.csv")
		cmd.Env = append(cmd.Env, "TRANSFERRELAY_PRIVATE_KEY=")
		return cmd
	}
	unsigned, preview := d.run(0, keyless())
	assert.Regexp(t, `Signatures +2,`, preview)

	var signatures []byte
	for line := range strings.Lines(unsigned) {
		var typed struct {
			Message struct{ ValidBefore json.Number }
		}
		require.NoError(t, json.Unmarshal([]byte(line), &typed))
		validBefore, err := typed.Message.ValidBefore.Int64()
		require.NoError(t, err)
		assert.WithinDuration(t, time.Now().AddDate(0, 0, 7), time.Unix(validBefore, 0), 2*time.Hour)

		signature, err := exec.CommandContext(t.Context(), testenv.Tool(t, "cast"), "wallet", "sign", "--private-key", payerKey, "--data", line).Output()
		require.NoError(t, err)
		signatures = append(signatures, signature...)
	}
	d.write("unsigned.jsonl", unsigned)
	d.write("signatures.txt", string(signatures))
	d.run(0, d.command("submit", "unsigned.jsonl", "--signatures", "signatures.txt", "--db", "submitter.db"))

	stdout, stderr := d.run(0, keyless())
	assert.Empty(t, stdout)
	assert.Contains(t, stderr, "101 rows: already paid")
	assert.FileExists(t, filepath.Join(d.dir, "receipt.csv"))
	asJSON := keyless()
	asJSON.Args = append(asJSON.Args, "--json")
	stdout, _ = d.run(0, asJSON)
	assert.Equal(t, 101, strings.Count(stdout, `"status":"executed"`))
	d.requirePaidOnce()
}

// useToken deploys a token, and gives it to the payer.
func (d *desk) useToken(creationCode string) {
	deploy, address := relay.Deploy(common.FromHex(creationCode))
	d.Token = address
	d.Send(d.Submitter, deploy)
	d.callToken(bindings.NewFaucetToken().PackMint(d.Payers[0].Address(), big.NewInt(relaytest.Balance)))
}

func (d *desk) callToken(data []byte) { d.Send(d.Submitter, relay.Call{To: &d.Token, Data: data}) }

func (d *desk) approve(amount string) {
	d.run(0, d.command("approve", "--token", d.Token.Hex(), "--amount", amount))
}

func TestABlockedRecipient(t *testing.T) {
	d := newLocalDesk(t, relaytest.Config{}, 150)
	d.useToken(fixtures.GuardedTokenMetaData.Bin)
	d.approve("max")
	block := func(blocked bool) { d.callToken(fixtures.NewGuardedToken().PackSetBlocked(d.recipients[40], blocked)) }

	block(true)
	stdout, stderr := d.run(2, d.payCommand("--sign-only"))
	assert.Empty(t, stdout)
	assert.Regexp(t, `(?m)^row 42: the token refused .*: account is blocked$`, stderr)
	assert.Equal(t, 1, strings.Count(stderr, "\nrow "))

	// Blocked only after the preview, they hold up their own message and no other.
	block(false)
	cmd := d.payCommand("--yes=false", "--json")
	cmd.Stdin = onceAsked(t, cmd, func() { block(true) })
	stdout, _ = d.run(1, cmd)
	assert.Contains(t, []int{50, 100}, strings.Count(stdout, `"status":"executed"`))
	assert.Contains(t, strings.Split(stdout, "\n")[40], "account is blocked")

	block(false)
	stdout, _ = d.run(0, d.payCommand())
	assert.Contains(t, stdout, "already paid")
	d.requirePaidOnce()
}

// onceAsked returns a command's input, which says yes after its question has been asked and meanwhile has run.
func onceAsked(t testing.TB, cmd *exec.Cmd, meanwhile func()) io.Reader {
	input, answer, err := os.Pipe()
	require.NoError(t, err)
	t.Cleanup(func() { input.Close(); answer.Close() })
	cmd.Stderr = &questionWatcher{asked: func() {
		meanwhile()
		fmt.Fprintln(answer, "y")
	}}
	return input
}

type questionWatcher struct {
	strings.Builder
	asked func()
}

func (w *questionWatcher) Write(text []byte) (int, error) {
	if bytes.Contains(text, []byte("[y/N]")) {
		w.asked()
	}
	return w.Builder.Write(text)
}

func TestATokenLikeTether(t *testing.T) {
	d := newLocalDesk(t, relaytest.Config{}, 3)
	d.useToken(fixtures.TetherLikeTokenMetaData.Bin)
	d.approve("0.000001")
	stdout, stderr := d.run(2, d.payCommand("--dry-run", "--permit"))
	assert.Contains(t, stdout, "Gas ")
	assert.Contains(t, stderr, "The token takes no permit")
	assert.NotContains(t, stderr, "row ")

	d.approve("0.000006")
	d.run(0, d.payCommand())
	d.requirePaidOnce()
}

func TestATokenThatBurnsAllGasStopsTheRun(t *testing.T) {
	d := newLocalDesk(t, relaytest.Config{}, 20)
	d.useToken(fixtures.GasBurningTokenMetaData.Bin)
	d.approve("max")
	_, stderr := d.run(2, d.payCommand())
	assert.Equal(t, 20, strings.Count(stderr, "\nrow "), stderr)
}

func TestAServicePaysTheGas(t *testing.T) {
	d := newLocalDesk(t, relaytest.Config{}, 120)
	const apiKey = "TRANSFERRELAY_API_KEY=a-key-that-only-this-test-knows"
	address := fmt.Sprint("127.0.0.1:", testenv.FreePort(t))
	serve := d.command("serve", "--listen", address, "--token", d.Token.Hex(), "--db", "service.db")
	serve.Env = append(serve.Env, apiKey, "TRANSFERRELAY_PRIVATE_KEY="+hexutil.Encode(crypto.FromECDSA(devnet.Accounts()[0].Key)))
	require.NoError(t, serve.Start())
	t.Cleanup(func() { _ = serve.Wait() }) // killed when the test's context ends

	// The payer's own node shows no logs, so the service's word is checked against receipts.
	d.behindProxy().Set(faultproxy.Faults{HideLogs: true})
	pay := d.payCommand("--relayer", "http://"+address)
	pay.Env = append(pay.Env, apiKey)
	d.run(0, pay)
	stdout, _ := d.run(0, d.payCommand())
	assert.Contains(t, stdout, "120 rows: already paid")
	d.requirePaidOnce()
	sent, err := d.Chain.Client().NonceAt(t.Context(), d.Payers[0].Address(), nil)
	require.NoError(t, err)
	assert.Zero(t, sent)
}

func TestOnePermitServesSeveralTransactions(t *testing.T) {
	d := newLocalDesk(t, relaytest.Config{Chain: devnet.Config{Fork: devnet.Amsterdam}}, 300)
	d.approve("0")
	stdout, _ := d.run(0, d.payCommand("--permit"))
	assert.Contains(t, stdout, "paid in 3 transactions")
	d.requirePaidOnce()
}

func TestATokenThatKeepsAFeeStopsTheRun(t *testing.T) {
	t.Parallel()
	d := newLocalDesk(t, relaytest.Config{}, 1)
	d.useToken(fixtures.FeeTokenMetaData.Bin)
	d.write("rows.csv", fmt.Sprintf("%s,100\n", d.recipients[0]))
	d.stops(d.payCommand(), fmt.Sprintf("row 1: the token would deliver less than is sent: of 100, %s would receive 99", d.recipients[0]))
	d.requirePaid(0)
}
