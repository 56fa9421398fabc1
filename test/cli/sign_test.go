package cli_test

import (
	"crypto/ecdsa"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/deployment"
	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// signDesk is a payer's machine: a key and a journal, on a chain that has every standard relay.
type signDesk struct {
	*relaytest.World
	t       *testing.T
	proxy   *faultproxy.Proxy
	machine *servetest.Machine
}

var signShop = relaytest.Address("shop")

func newSignDesk(t *testing.T, variant *relay.Variant) *signDesk {
	if testing.Short() {
		t.Skip("runs the built command")
	}
	t.Parallel()
	relays := types.GenesisAlloc{}
	for _, v := range relay.Variants() {
		relays[deployment.Relay(v).Address()] = types.Account{Code: relaytest.DeployedCode(t, v.CreationCode()), Nonce: 1}
	}
	w := relaytest.New(t, relaytest.Config{Variant: variant, Chain: devnet.Config{Listen: true, Alloc: relays}})
	return (&signDesk{World: w, t: t, proxy: faultproxy.New(t, w.Chain.URL())}).elsewhere()
}

// elsewhere returns the first payer on a machine with a new journal.
func (d signDesk) elsewhere() *signDesk {
	d.machine = servetest.NewMachine(d.t, d.World, d.proxy.URL, crypto.ToECDSAUnsafe(crypto.Keccak256([]byte("payer 0"))))
	return &d
}

// withKey returns the same machine with another key.
func (d signDesk) withKey(key *ecdsa.PrivateKey) *signDesk {
	d.machine = new(*d.machine)
	d.machine.Env = append(slices.Clip(d.machine.Env), servetest.KeyEnv(key))
	return &d
}

// file returns the path of a file that holds some messages.
func (d *signDesk) file(messages string) string { return d.machine.Write("messages.jsonl", messages) }

// run runs the command, and checks its exit code.
func (d *signDesk) run(code int, args ...string) (stdout, stderr string) {
	d.t.Helper()
	process := d.machine.Run(code, args...)
	return process.Stdout(), process.Stderr()
}

// trySign signs a payment of 1 to the shop, unless later flags say otherwise.
func (d *signDesk) trySign(code int, flags ...string) (stdout, stderr string) {
	d.t.Helper()
	return d.run(code, slices.Concat([]string{"sign", "--token", d.Token.Hex(), "--to", signShop.Hex(), "--amount", "1"}, flags)...)
}

func (d *signDesk) sign(flags ...string) string {
	d.t.Helper()
	message, _ := d.trySign(0, flags...)
	return message
}

// refused returns what sign says when it stops.
func (d *signDesk) refused(flags ...string) string {
	d.t.Helper()
	message, why := d.trySign(2, flags...)
	require.Empty(d.t, message)
	return why
}

func (d *signDesk) offline(flags ...string) []string {
	return append(flags, "--chain-id", fmt.Sprint(d.Chain.ChainID()), "--decimals", "6", "--rpc-url", "no node")
}

// submit returns the report on one message.
func (d *signDesk) submit(code int, message string, flags ...string) relay.Report {
	d.t.Helper()
	return d.machine.Run(code, append([]string{"submit", d.file(message), "--json"}, flags...)...).Report()
}

// submitAndDie kills submit at its broadcast, which reaches the chain or not.
func (d *signDesk) submitAndDie(message string, arrives bool) {
	d.t.Helper()
	var broadcast atomic.Bool
	dead := make(chan struct{})
	defer close(dead)
	d.proxy.Set(faultproxy.Faults{Swallow: !arrives, DropReply: func(method string) bool {
		if method == "eth_sendRawTransaction" {
			broadcast.Store(true)
			<-dead
		}
		return false
	}})
	d.killWhen(&broadcast, "submit", d.file(message))
	d.proxy.Set(faultproxy.Faults{})
}

// killWhen runs the command until a flag is set, and clears the flag.
func (d *signDesk) killWhen(flag *atomic.Bool, args ...string) {
	d.t.Helper()
	process := d.machine.Start(args...)
	servetest.Eventually(d.t, func(t *assert.CollectT) { assert.True(t, flag.Swap(false)) })
	process.Kill()
}

func (d *signDesk) parse(message string) *relay.Signed {
	d.t.Helper()
	documents, err := relay.ReadDocuments(strings.NewReader(message))
	require.NoError(d.t, err)
	return documents[0].Message
}

func (d *signDesk) id(message string) string { return d.parse(message).ID().Hex() }

func (d *signDesk) shopHas(tokens uint64) {
	d.t.Helper()
	require.Equal(d.t, tokens*1e6, d.BalanceOf(signShop))
}

func TestSignIDPaysOnce(t *testing.T) {
	for _, variant := range relay.Variants() {
		t.Run(variant.String(), func(t *testing.T) {
			d := newSignDesk(t, variant)
			first := d.sign("--id", "a")
			paid := d.submit(0, first)
			require.NoError(t, d.Chain.AdjustTime(48*time.Hour))
			for _, machine := range []*signDesk{d, d.elsewhere()} {
				again, note := machine.trySign(0, "--id", "a")
				assert.Equal(t, first, again)
				assert.Regexp(t, `\AAlready paid: .*`+paid.TxHash.Hex()+`.*\n\z`, note)
				assert.Equal(t, paid.TxHash, machine.submit(0, again).TxHash)
			}
			d.shopHas(1)
			d.submit(0, d.sign("--id", "b"))
			d.shopHas(2)
		})
	}
}

func TestSignIDOfAPaymentInEveryForm(t *testing.T) {
	d := newSignDesk(t, relay.Bitmap)
	d.Send(d.Payers[0], (&relaytest.Rig{World: d.World}).Allow(0))
	first := d.sign("--id", "a", "--permit=1")
	require.NotNil(t, d.parse(first).Permit)
	paid := d.submit(0, first)
	require.NoError(t, d.Chain.AdjustTime(48*time.Hour))

	again := d.elsewhere().sign("--id", "a", "--permit=1")
	assert.Nil(t, d.parse(again).Permit, "a paid message needs no new allowance")
	service := servetest.New(t, d.World, d.Chain.URL(), d.elsewhere().machine.DB).Start()
	remote := d.elsewhere()
	assert.Equal(t, paid.TxHash, remote.submit(0, again, "--relayer", service.URL).TxHash)
	assert.Equal(t, paid.ID.Hex(), d.id(d.elsewhere().sign("--id", "a", "--unsigned", "--from", d.Payers[0].Address().Hex())))

	for _, machine := range []*signDesk{d, remote} {
		message, note := machine.trySign(0, d.offline("--id", "a")...)
		assert.Equal(t, again, message)
		assert.Contains(t, note, paid.TxHash.Hex())
	}
	d.shopHas(1)
}

func TestSignIDStandsForOnePayment(t *testing.T) {
	d := newSignDesk(t, relay.Bitmap)
	other := relaytest.Address("other").Hex()
	message := d.sign("--id", "a")
	assert.Regexp(t, `(?s)other details: to `+signShop.Hex()+`, amount 1 [A-Z]+, and that message can execute from now.*cancel --nonce `+
		d.parse(message).Nonce.Dec()+` .*sign under a new id`, d.refused("--id", "a", "--amount", "2"))
	assert.Contains(t, d.refused("--id", "A"), `only in letter case from "a"`)
	assert.Contains(t, d.refused(d.offline("--id", "a", "--to", other)...), "signed with other details")
	assert.Contains(t, d.refused("--id", "a", "--relay", "sliding"), "signed on another relay")
	assert.Contains(t, d.withKey(devnet.Accounts()[1].Key).refused("--id", "a", "--again"), "another key, that of "+d.Payers[0].Address().Hex())

	paid := d.submit(0, message).TxHash.Hex()
	assert.Regexp(t, "paid with other details.*"+paid, d.elsewhere().refused("--id", "a", "--to", other))
	assert.Regexp(t, "paid on another relay.*"+paid, d.elsewhere().refused("--id", "a", "--relay", "shared"))

	d.run(0, "cancel", d.file(d.sign("--id", "b")))
	assert.Contains(t, d.refused("--id", "b"), "it was cancelled")
	assert.Contains(t, d.refused(d.offline("--id", "b")...), "it was cancelled")

	d.proxy.Set(faultproxy.Faults{HideLogs: true})
	assert.Contains(t, d.elsewhere().refused("--id", "a"), "do not pay again")
	assert.Equal(t, message, d.sign("--id", "a"), "this journal saw it execute")

	assert.Contains(t, d.refused("--id", ""), "must not be empty")
	assert.Contains(t, d.refused("--id", "c", "--nonce", "1"), "[id nonce]")
	d.shopHas(1)
}

func TestSignIDRetryFollowsTheFirstMessage(t *testing.T) {
	d := newSignDesk(t, relay.Bitmap)
	first := d.sign("--id", "a")
	require.NoError(t, d.Chain.AdjustTime(time.Hour))
	assert.Equal(t, first, d.sign("--id", "a"))

	require.NoError(t, d.Chain.AdjustTime(24*time.Hour))
	d.submit(0, d.sign("--id", "a"))
	assert.NotEqual(t, relay.Executed, d.submit(1, first).Status)
	d.shopHas(1)
}

func TestSignStopsARetryUntilTheOutcomeIsReported(t *testing.T) {
	d := newSignDesk(t, relay.Bitmap)
	lost := d.sign()
	d.submitAndDie(lost, false)
	why := d.refused()
	assert.Regexp(t, `(?s)message `+d.id(lost)+`.*now: submitted.*submit `+d.id(lost)+`.*status `+d.id(lost)+`.*--again`, why)
	d.run(0, "status", d.id(lost))
	d.refused("--relay", "naive")
	d.refused(d.offline()...)
	d.sign("--again")
	d.sign("--amount", "2")
	d.sign("--nonce", d.parse(lost).Nonce.Dec())
	d.run(0, "submit", d.id(lost))
	d.shopHas(1)

	unseen := d.sign()
	d.submitAndDie(unseen, true)
	assert.Contains(t, d.refused(), "now: executed")
	assert.Contains(t, d.refused(), "now: executed", "a refusal is no report")
	d.run(0, "status", d.id(unseen))

	d.submit(0, d.sign())
	d.run(0, "submit", d.file(d.sign()+d.sign()))
	d.shopHas(5)
}

func TestSignStopsARetryThroughARelayer(t *testing.T) {
	d := newSignDesk(t, relay.Bitmap)
	var called atomic.Bool
	hung := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		called.Store(true)
		<-r.Context().Done()
	}))
	t.Cleanup(hung.Close)
	handOver := func() string {
		message := d.sign()
		d.killWhen(&called, "submit", d.file(message), "--relayer", hung.URL, "--rpc-url", "no node")
		return message
	}

	message := handOver()
	out, _ := d.run(0, "status", d.id(message))
	assert.Contains(t, out, "open")
	d.run(0, "status", d.file(message), "--relay", "naive")
	assert.Contains(t, d.refused(), "now: open", "neither of those was an outcome")
	d.run(0, "cancel", "--nonce", d.parse(message).Nonce.Dec())

	handOver()
	d.refused()
	require.NoError(t, d.Chain.AdjustTime(48*time.Hour))

	last := handOver()
	d.run(0, "cancel", d.id(last))
	d.run(2, "submit", d.id(last))
	d.shopHas(0)
}

func TestSignStopsARetryOfWhatARelayerRejected(t *testing.T) {
	d := newSignDesk(t, relay.Bitmap)
	d.Send(d.Payers[0], (&relaytest.Rig{World: d.World}).Allow(0))
	url := servetest.New(t, d.World, d.Chain.URL(), d.elsewhere().machine.DB).Start().URL
	message := d.sign()
	signature := fmt.Sprintf("%x", d.parse(message).Signature)
	forged := strings.Replace(message, signature, fmt.Sprintf("%x", d.parse(d.sign("--amount", "2")).Signature), 1)

	assert.Equal(t, "bad_signature", d.submit(1, forged, "--relayer", url).ReasonCode)
	d.sign()
	assert.Equal(t, relay.Rejected, d.submit(1, message, "--relayer", url).Status)
	assert.Equal(t, "bad_signature", d.submit(1, forged, "--relayer", url).ReasonCode)
	assert.Contains(t, d.refused(), d.id(message))
	d.run(0, "cancel", d.id(message))
	d.sign()
}

func TestSignAfterAMessageThatWaits(t *testing.T) {
	d := newSignDesk(t, relay.Bitmap)
	assert.Equal(t, "not_yet_valid", d.submit(1, d.sign("--valid-after", "7d")).ReasonCode)
	d.sign()
	assert.Equal(t, "wrong_domain", d.submit(1, d.sign("--relay", "naive")).ReasonCode)
	d.sign()
	assert.Equal(t, "insufficient_balance", d.submit(1, d.sign("--amount", "2000000")).ReasonCode)
	assert.Contains(t, d.refused("--amount", "2000000"), "now: queued")
}
