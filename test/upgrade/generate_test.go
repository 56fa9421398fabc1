package upgrade

import (
	"bytes"
	"compress/gzip"
	"crypto/ecdsa"
	"encoding/json"
	"flag"
	"math/big"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/client"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/test/fixtures"
)

var generate = flag.Bool("generate", false, "rewrite testdata, with release 0.1.0 in TRANSFERRELAY_TEST_BINARY")

// TestGenerate writes the test data. Only the released command writes to the journal. The generator
// reads its tables to time a kill, and to check that every state was reached.
func TestGenerate(t *testing.T) {
	if !*generate {
		t.Skip("needs -generate")
	}
	require.NotEmpty(t, os.Getenv("TRANSFERRELAY_TEST_BINARY"), "name the command of release 0.1.0 in TRANSFERRELAY_TEST_BINARY")
	for database := range journalFile {
		t.Run(database, func(t *testing.T) {
			g := &generator{site: newSite(t, database, savedChain{Genesis: genesis(t)})}
			g.Messages, g.Unsent = map[string]*relay.Signed{}, map[string]*relay.Signed{}
			g.fundPayers()
			stopMining := g.autoMine()
			g.startBitmapService()
			g.finishSome()
			g.breakWebhooks()
			g.loseTrackOfOne()
			g.queueOnOtherRelays()
			g.payHalfARun()
			g.await(g.postOrder("executed", "order-executed"), relay.Executed)
			stopMining()
			g.leaveWorkOpen()
			g.killWhilePlanning()
			g.write()
		})
	}
}

func genesis(t *testing.T) *core.Genesis {
	rules := *params.AllDevChainProtocolChanges
	rules.BogotaTime = nil // which leaves Osaka
	alloc := core.SystemContractAllocs()
	for _, account := range devnet.Accounts()[:5] {
		alloc[account.Address] = types.Account{Balance: big.NewInt(9 * params.Ether)}
	}
	install := func(address common.Address, creation []byte) {
		alloc[address] = types.Account{Code: relaytest.DeployedCode(t, creation), Nonce: 1, Balance: new(big.Int)}
	}
	for _, variant := range relay.Variants() {
		_, address := relay.Deploy(variant.CreationCode())
		install(address, variant.CreationCode())
	}
	install(token, common.FromHex(bindings.FaucetTokenMetaData.Bin))
	install(guardedToken, common.FromHex(fixtures.GuardedTokenMetaData.Bin))
	start := time.Date(2100, time.January, 1, 0, 0, 0, 0, time.UTC)
	return &core.Genesis{Config: &rules, Alloc: alloc, GasLimit: devnet.BlockGasLimit, Difficulty: new(big.Int), Timestamp: uint64(start.Unix())}
}

type generator struct {
	*site
	fixture
	bitmap       *servetest.Relayer
	webhooksDown atomic.Bool
	lastNonce    uint64
}

func (g *generator) fundPayers() {
	erc20 := bindings.NewFaucetToken()
	mint := func(asset common.Address, key *ecdsa.PrivateKey) {
		g.send(outsideKey, relay.Call{To: &asset, Data: erc20.PackMint(relay.NewKey(key).Address(), big.NewInt(1000*amount))})
	}
	approve := func(asset common.Address, key *ecdsa.PrivateKey, variant *relay.Variant) {
		g.send(key, relay.Call{To: &asset, Data: erc20.PackApprove(g.client(variant).Domain().Relay, common.MaxHash.Big())})
	}
	mint(token, payerKey)
	mint(token, newKey)
	mint(guardedToken, payerKey)
	for _, variant := range []*relay.Variant{relay.Bitmap, relay.Sliding, relay.Shared} {
		approve(token, payerKey, variant)
	}
	approve(token, poorKey, relay.Bitmap)
	approve(guardedToken, payerKey, relay.Bitmap)
	g.send(outsideKey, relay.Call{To: &guardedToken, Data: fixtures.NewGuardedToken().PackSetBlocked(recipient("rejected"), true)})
}

func (g *generator) startBitmapService() {
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if g.webhooksDown.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	}))
	g.t.Cleanup(receiver.Close)
	g.bitmap = g.service(relay.Bitmap)
	g.bitmap.Env = append(g.bitmap.Env, "TRANSFERRELAY_WEBHOOK_URL="+receiver.URL, "TRANSFERRELAY_WEBHOOK_SECRET="+servetest.WebhookSecret)
	g.bitmap.Start()
}

// finishSome brings a message to each final status, and has one rejected.
func (g *generator) finishSome() {
	final := g.postOrder("final", "order-final")
	g.await(final, relay.Executed)
	g.await(g.post("rejected", g.sign("rejected", payerKey, func(m *relay.Message) { m.Token = guardedToken })), relay.Rejected)

	cancelled := g.post("cancelled", g.sign("cancelled", payerKey, g.validFromNextHour(48*time.Hour)))
	superseded := g.post("superseded", g.sign("superseded", payerKey, g.validFromNextHour(48*time.Hour)))
	expired := g.post("expired", g.sign("expired", payerKey, g.validFromNextHour(2*time.Hour)))
	g.send(payerKey, g.client(relay.Bitmap).Cancel(g.cancellation(cancelled)))
	g.executeOutside(g.sign("rival", payerKey, func(m *relay.Message) { m.Nonce = superseded.Nonce }))
	g.advance(3 * time.Hour)
	g.finalize()
	for _, message := range []*relay.Signed{final, cancelled, superseded, expired} {
		servetest.Eventually(g.t, func(t *assert.CollectT) {
			held, err := g.bitmap.Client.Message(g.t.Context(), message.ID())
			require.NoError(t, err)
			require.True(t, held.Final)
		})
	}
}

// breakWebhooks lets every change so far be delivered, and none after.
func (g *generator) breakWebhooks() {
	g.stopBitmapService()
	require.Zero(g.t, g.query("SELECT COUNT(*) FROM outbox"))
	g.Delivered = g.query("SELECT MAX(copied) FROM outbox_cursors")
	g.webhooksDown.Store(true)
}

// loseTrackOfOne has an outsider execute a queued message while the node shows no logs.
func (g *generator) loseTrackOfOne() {
	g.bitmap.Start("--max-wait", "1h")
	message := g.post("unknown", g.sign("unknown", payerKey))
	g.bitmap.Kill()
	g.executeOutside(message)
	g.proxy.Set(faultproxy.Faults{HideLogs: true})
	g.bitmap.Start().Await(message.ID(), relay.Unknown)
	g.proxy.Set(faultproxy.Faults{})
	g.stopBitmapService()
}

// stopBitmapService lets webhook attempts end, so that none stays leased to a dead process.
func (g *generator) stopBitmapService() {
	g.bitmap.Terminate()
	require.NoError(g.t, g.bitmap.Wait())
}

// queueOnOtherRelays fills the columns that the bitmap relay does not use: a sliding lane, whose
// later nonce comes first and would evict the earlier, and shared nonces, one of them only leased.
func (g *generator) queueOnOtherRelays() {
	sliding := g.service(relay.Sliding).Start("--max-wait", "1h")
	for _, nonce := range []uint64{200, 1} {
		name := "sliding " + strconv.FormatUint(nonce, 10)
		g.postTo(sliding.Client, name, "", g.sign(name, payerKey, func(m *relay.Message) {
			m.Domain, m.Nonce = g.client(relay.Sliding).Domain(), *uint256.NewInt(nonce)
		}))
	}
	sliding.Kill()

	shared := g.service(relay.Shared).Start("--max-wait", "1h")
	g.postTo(shared.Client, "shared", "", g.prepare(shared.Client, "shared", "order-shared"))
	g.Unsent["shared lease"] = g.prepare(g.anonymous(shared), "shared lease", "")
	shared.Kill()
}

// payHalfARun executes the first of a run's two messages. A second run is signed and never sent.
func (g *generator) payHalfARun() {
	m := g.machine(relay.Bitmap, payerKey)
	run := g.read(m.Run(0, pay(m, "2100-01", payrollRows, "--sign-only")...))
	g.Messages["payroll"] = run[0]
	m.Run(0, "submit", g.file(m, run[0]))
	m.Run(0, pay(m, "2100-02", 2, "--sign-only")...)
	g.bitmap.Start()
}

// leaveWorkOpen runs with no new blocks.
func (g *generator) leaveWorkOpen() {
	g.await(g.postOrder("submitted", "order-submitted"), relay.Submitted)
	scheduled := g.post("scheduled", g.sign("scheduled", payerKey, g.validFromNextHour(48*time.Hour)))
	g.bitmap.Await(scheduled.ID(), relay.Queued, "not_yet_valid")
	g.bitmap.Kill()

	g.bitmap.Start("--max-wait", "1h", "--drain-timeout", "1s")
	g.postTo(g.bitmap.Client, "ready", "label", g.sign("ready", payerKey))
	g.postTo(g.anonymous(g.bitmap), "anonymous", "", g.prepare(g.anonymous(g.bitmap), "anonymous", ""))
	g.post("permit", g.withPermit(g.sign("permit", newKey)))
	withdrawn := g.post("cancellation", g.sign("cancellation", payerKey))
	cancellation, err := relay.SignCancellation(g.t.Context(), relay.NewKey(payerKey), g.cancellation(withdrawn))
	require.NoError(g.t, err)
	_, err = g.bitmap.Client.Cancel(g.t.Context(), cancellation)
	require.NoError(g.t, err)
	g.Unsent["prepared"] = g.prepare(g.bitmap.Client, "prepared", "order-prepared")
	g.stopBitmapService()

	payer := g.machine(relay.Bitmap, payerKey)
	g.Unsent["signed"] = g.read(payer.Run(0, "sign", "--token", token.Hex(), "--to", recipient("signed").Hex(), "--amount", "1"))[0]

	// Each try doubles the pause, which has to outlast the next command.
	sender := g.machine(relay.Bitmap, senderKey)
	g.Messages["postponed"] = g.sign("postponed", poorKey)
	submit := sender.Start("submit", g.file(sender, g.Messages["postponed"]), "--wait")
	servetest.Eventually(g.t, func(t *assert.CollectT) {
		require.NotZero(t, g.query("SELECT COUNT(*) FROM messages WHERE stage = 3 AND retries >= 6"))
	})
	submit.Kill()
}

// killWhilePlanning kills `submit` after it has taken a message, and before it has sent it.
func (g *generator) killWhilePlanning() {
	taken, killed := make(chan struct{}), make(chan struct{})
	var seen atomic.Bool
	g.proxy.Set(faultproxy.Faults{DropReply: func(string) bool {
		if g.query("SELECT COUNT(*) FROM messages WHERE stage = 4") == 0 {
			return false
		}
		if !seen.Swap(true) {
			close(taken)
		}
		<-killed
		return true
	}})
	sender := g.machine(relay.Bitmap, senderKey)
	g.Messages["taken"] = g.sign("taken", payerKey)
	submit := sender.Start("submit", g.file(sender, g.Messages["taken"]))
	<-taken
	submit.Kill()
	close(killed)
	g.proxy.Set(faultproxy.Faults{})
}

// write saves the journal and the chain, and then what 0.1.0 reads from them.
func (g *generator) write() {
	for _, rows := range []string{
		"messages WHERE stage = 1", "messages WHERE stage = 2", "messages WHERE stage = 3", "messages WHERE stage = 4",
		"messages WHERE stage = 5", "messages WHERE stage = 6", "messages WHERE stage = 7", "messages WHERE stage = 8",
		"messages WHERE cancellation IS NOT NULL", "messages WHERE origin = 'anonymous'", "messages WHERE lane IS NOT NULL",
		"outbox WHERE attempts > 0", "attempts", "runs", "nonces", "preparations",
	} {
		require.NotZero(g.t, g.query("SELECT COUNT(*) FROM "+rows), rows)
	}
	g.LastChange = g.query("SELECT last_change FROM relays WHERE id IN (SELECT relay FROM outbox_cursors)")
	saved := g.save()
	require.Len(g.t, saved.Pending, 1)
	g.writeData(journalFile[g.database], g.dump())
	g.writeJSON(chainFile, saved)

	g.Statuses = g.statuses(&g.fixture)
	g.Lists = g.lists(&g.fixture, g.bitmap.Start())
	g.writeJSON(fixtureFile, g.fixture)
}

func (g *generator) dump() []byte {
	if g.database == postgres {
		// Session settings and psql's own commands differ between versions of PostgreSQL.
		dump := g.tool(nil, "pg_dump", "--no-owner", "--inserts", g.db)
		return regexp.MustCompile(`(?m)^(SET |\\|--).*\n`).ReplaceAll(dump, nil)
	}
	g.tool(nil, "sqlite3", g.db, "PRAGMA wal_checkpoint(TRUNCATE)")
	file, err := os.ReadFile(g.db)
	require.NoError(g.t, err)
	return file
}

// query returns the one number that a statement selects from the journal.
func (g *generator) query(statement string) int64 {
	var output []byte
	if g.database == postgres {
		output = g.tool(nil, "psql", "-XAtc", statement, g.db)
	} else {
		output = g.tool(nil, "sqlite3", "-cmd", ".timeout 5000", g.db, statement)
	}
	number, err := strconv.ParseInt(string(bytes.TrimSpace(output)), 10, 64)
	require.NoError(g.t, err)
	return number
}

func (g *generator) writeJSON(name string, value any) {
	data, err := json.MarshalIndent(value, "", " ")
	require.NoError(g.t, err)
	g.writeData(name, data)
}

func (g *generator) writeData(name string, data []byte) {
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	_, err := writer.Write(data)
	require.NoError(g.t, err)
	require.NoError(g.t, writer.Close())
	path := dataPath(g.database, name)
	require.NoError(g.t, os.MkdirAll(filepath.Dir(path), 0o750))
	require.NoError(g.t, os.WriteFile(path, compressed.Bytes(), 0o600))
}

func (g *generator) after(delay time.Duration) uint256.Int {
	return *uint256.NewInt(g.head().Time + uint64(delay.Seconds()))
}

func (g *generator) validFromNextHour(to time.Duration) func(*relay.Message) {
	return func(m *relay.Message) { m.ValidAfter, m.ValidBefore = g.after(time.Hour), g.after(to) }
}

// sign makes the message of a name: unless it is edited, one on the bitmap relay that is valid for a day.
func (g *generator) sign(name string, key *ecdsa.PrivateKey, edits ...func(*relay.Message)) *relay.Signed {
	g.lastNonce++
	message := relay.Message{
		Domain: g.client(relay.Bitmap).Domain(), From: relay.NewKey(key).Address(), Token: token, Nonce: *uint256.NewInt(g.lastNonce),
		Payments: []relay.Payment{relaytest.Pay(recipient(name), amount)}, ValidBefore: g.after(24 * time.Hour),
	}
	for _, edit := range edits {
		edit(&message)
	}
	signed, err := relay.Sign(g.t.Context(), relay.NewKey(key), message)
	require.NoError(g.t, err)
	return signed
}

func (g *generator) withPermit(message *relay.Signed) *relay.Signed {
	request, err := g.client(relay.Bitmap).PreparePermit(g.t.Context(), token, message.From, *uint256.NewInt(amount), message.ValidBefore)
	require.NoError(g.t, err)
	message.Permit, err = request.Sign(g.t.Context(), relay.NewKey(newKey))
	require.NoError(g.t, err)
	return message
}

func (g *generator) cancellation(message *relay.Signed) *relay.Cancellation {
	return relay.NewCancellations(message.Domain, message.From, []uint256.Int{message.Nonce}, message.ValidBefore)[0]
}

func (g *generator) executeOutside(message *relay.Signed) {
	call, err := g.client(relay.Bitmap).Execute(message)
	require.NoError(g.t, err)
	g.send(outsideKey, call)
}

func (g *generator) postTo(api *client.Client, name, reference string, message *relay.Signed) *relay.Signed {
	reports, err := api.Post(g.t.Context(), reference, message)
	require.NoError(g.t, err)
	require.Equal(g.t, relay.Queued, reports[0].Status, "%s: %+v", name, reports[0])
	g.Messages[name] = message
	return message
}

func (g *generator) post(name string, message *relay.Signed) *relay.Signed {
	return g.postTo(g.bitmap.Client, name, "", message)
}

func (g *generator) postOrder(name, reference string) *relay.Signed {
	return g.post(name, g.prepare(g.bitmap.Client, name, reference))
}

func (g *generator) await(message *relay.Signed, status relay.Status) {
	g.bitmap.Await(message.ID(), status)
}

func (g *generator) file(m *servetest.Machine, message *relay.Signed) string {
	text, err := json.Marshal(message)
	require.NoError(g.t, err)
	return m.Write("message.json", string(text))
}
