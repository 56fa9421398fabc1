package faults

import (
	"net/http"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/client"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// requireStalled checks that a message which the service cannot send has a reason code, that
// `submit --relayer` shows the reason, and that the service is not ready.
func (w *world) requireStalled(service *servetest.Relayer, message *relay.Signed, reasonCode string) {
	w.t.Helper()
	submit := w.machine().Start("submit", w.file(message), "--relayer", service.URL)
	reason := service.Await(message.ID(), relay.Queued, reasonCode).Reason
	require.NotEmpty(w.t, reason)
	awaitReadiness(w.t, service, http.StatusServiceUnavailable)
	servetest.Eventually(w.t, func(t *assert.CollectT) {
		// The end of a reason may quote amounts or an error, which vary.
		require.Contains(t, submit.Stdout()+submit.Stderr(), reason[:min(len(reason), 30)])
	})
}

func awaitReadiness(t *testing.T, service *servetest.Relayer, want int) {
	t.Helper()
	servetest.Eventually(t, func(c *assert.CollectT) {
		status, body := service.Get("/readyz")
		require.Equal(c, want, status, body)
	})
}

func TestAScheduledMessageSaysWhyItWaits(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	service, message := w.serve(), w.scheduled(1, 10, 10*365*24*time.Hour)

	requireReport(t, w.post(service, message), relay.Queued, "not_yet_valid")
	submit := w.machine().Run(1, "submit", w.file(message), "--relayer", service.URL, "--json")
	requireReport(t, submit.Report(), relay.Queued, "not_yet_valid")
	awaitReadiness(t, service, http.StatusOK)
}

func TestAKeyWithNoEtherIsReported(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	key, err := crypto.GenerateKey()
	require.NoError(t, err)
	service, message := w.service(w.machine()), w.transfer(1, 10)
	service.Env = append(service.Env, servetest.KeyEnv(key))

	w.requireStalled(service.Start(), message, "key_unfunded")

	w.sendEther(crypto.PubkeyToAddress(key.PublicKey))
	service.Await(message.ID(), relay.Executed, "")
	awaitReadiness(t, service, http.StatusOK)
}

func TestARemoteSignerThatIsDownIsReported(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	signer := faultproxy.New(t, testenv.Anvil(t, "--chain-id", "1337")) // anvil signs for its accounts
	service, message := w.serve("--signer-url", signer.URL, "--signer-account", w.Submitter.Address().Hex()), w.transfer(1, 10)

	signer.Set(faultproxy.Faults{Down: true})
	w.requireStalled(service, message, "signer_unavailable")

	signer.Set(faultproxy.Faults{})
	service.Await(message.ID(), relay.Executed, "")
	awaitReadiness(t, service, http.StatusOK)
}

// No block becomes final in this test, so a `submit` that waits for finality never ends.
func TestSubmitSendsAgainWhenItsAccountNonceIsTaken(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{Chain: devnet.Config{FinalityDepth: 64}}).funded()
	m, file := w.machine(), w.file(w.transfer(1, 10))

	w.proxy.Set(faultproxy.Faults{Swallow: true})
	killed := m.Start("submit", file)
	servetest.Eventually(t, func(t *assert.CollectT) { require.NotZero(t, w.proxy.Counts()["eth_sendRawTransaction"]) })
	killed.Kill()
	w.approve(shop) // any other transaction from the same key
	w.proxy.Set(faultproxy.Faults{})

	m.Run(0, "submit", file)
	require.EqualValues(t, 10, w.BalanceOf(shop))
}

func TestMessagesOfARetiredSharedKeyReachTheirTrueOutcome(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{Variant: relay.Shared}).funded()
	m := w.machine()
	old := w.service(m, "--max-wait", "1h").Start()
	prepare := func() *relay.Signed {
		_, message := w.prepare(old, w.order(""))
		return w.Sign(w.payer, message)
	}
	cancelled, expired, late := prepare(), prepare(), prepare()
	requireReport(t, w.post(old, cancelled), relay.Queued, "")
	requireReport(t, w.post(old, expired), relay.Queued, "")
	old.Kill()

	// Messages that cannot be sent are looked at once in several polls.
	service := w.service(m, "--poll", "100ms")
	service.Env = append(service.Env, servetest.KeyEnv(devnet.Accounts()[2].Key))
	requireReport(t, w.post(service.Start(), late), relay.Rejected, "not_issuer")
	servetest.Eventually(t, func(c *assert.CollectT) {
		for _, message := range []*relay.Signed{cancelled, expired} {
			held, err := service.Client.Message(t.Context(), message.ID())
			require.NoError(c, err)
			require.Equal(c, "not_issuer", held.ReasonCode)
		}
	})

	w.machine().Run(0, "cancel", w.file(cancelled), "--yes")
	service.Await(cancelled.ID(), relay.Cancelled)
	w.advance(25 * time.Hour)
	service.Await(expired.ID(), relay.Expired)
}

func TestARejectedAnonymousMessageIsSponsoredWhenPostedWithTheKey(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).withBlocklist().funded()
	treasury := relaytest.Address("treasury")
	service := w.serve("--fee", "0.02", "--fee-recipient", treasury.Hex())
	anonymous, err := client.New(service.URL, "")
	require.NoError(t, err)
	message := w.Signed(w.payer, 1, relaytest.Pay(shop, 10), relaytest.Pay(treasury, token))

	w.setBlocked(shop, true)
	_, err = anonymous.Post(t.Context(), "", message)
	require.NoError(t, err)
	service.Await(message.ID(), relay.Rejected, "token_refused")
	w.setBlocked(shop, false)

	// With no budget for anonymous messages, only a sponsored one is sent.
	service.Kill()
	w.post(service.Start("--anonymous-budget", "0"), message)
	service.Await(message.ID(), relay.Executed)
}
