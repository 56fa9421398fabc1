package api_test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api"
	"github.com/transferrelay/transferrelay/relay/api/wire"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

var update = flag.Bool("update", false, "rewrite docs/openapi.json")

func TestTheCommittedOpenAPIDocumentIsFresh(t *testing.T) {
	_, served := newFixture(t, relaytest.Config{}).serve().request(http.MethodGet, "/openapi.json", "")
	var document bytes.Buffer
	require.NoError(t, json.Indent(&document, []byte(served+"\n"), "", "  "))
	path := filepath.Join(testenv.Root(), "docs", "openapi.json")
	if *update {
		require.NoError(t, os.WriteFile(path, document.Bytes(), 0o644))
	}
	committed, err := os.ReadFile(path)
	require.NoError(t, err)
	require.JSONEq(t, served, string(committed), "run: go test ./relay/api -run OpenAPI -update")
}

var webhookSecret = "whsec_" + base64.StdEncoding.EncodeToString([]byte("a secret that is long enough to use"))

// receiver takes webhooks, and checks their signatures.
type receiver struct {
	url      string
	mu       sync.Mutex
	refuse   func(wire.Change) bool
	refused  map[int64]string // the webhook id of each cursor
	received []wire.Change
}

func newReceiver(t *testing.T) *receiver {
	r := &receiver{refused: map[int64]string{}}
	verifier, err := standardwebhooks.NewWebhook(webhookSecret)
	require.NoError(t, err)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		var event wire.Event
		assert.NoError(t, verifier.Verify(body, request.Header))
		assert.NoError(t, json.Unmarshal(body, &event))
		r.mu.Lock()
		defer r.mu.Unlock()
		id := request.Header.Get(standardwebhooks.HeaderWebhookID)
		if earlier, again := r.refused[event.Data.Cursor]; again {
			assert.Equal(t, earlier, id)
		}
		if r.refuse(event.Data) {
			r.refused[event.Data.Cursor] = id
			http.Redirect(w, request, "/login", http.StatusFound)
		} else {
			r.received = append(r.received, event.Data)
		}
	}))
	t.Cleanup(server.Close)
	r.url = server.URL
	return r
}

func (r *receiver) refusing(refuse func(wire.Change) bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.refuse = refuse
}

func (r *receiver) about(id common.Hash) []wire.Change {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(r.received), func(change wire.Change) bool { return change.ID != id })
}

func TestWebhooksAreRetriedFromTheJournal(t *testing.T) {
	onBothDatabases(t, relaytest.Config{}, func(t *testing.T, f *fixture) {
		hook := newReceiver(t)
		notifying := func(c *api.Config) { c.WebhookURL, c.WebhookSecret = hook.url, webhookSecret }
		stuck, other := f.Signed(f.Payers[0], 0, relaytest.Pay(shop, 1)), f.Signed(f.Payers[1], 0, relaytest.Pay(shop, 2))
		isFinal := func(m *relay.Signed) func() bool {
			return func() bool {
				return slices.ContainsFunc(hook.about(m.ID()), func(c wire.Change) bool { return c.Final })
			}
		}
		hook.refusing(func(change wire.Change) bool { return change.ID == stuck.ID() && change.Status == relay.Queued })
		first := f.serve(notifying)
		_, err := first.operator.Post(t.Context(), "order 9", stuck, other)
		require.NoError(t, err)
		require.Eventually(t, isFinal(other), hang, poll, "one that is refused holds up no other message's")
		require.Empty(t, hook.about(stuck.ID()), "it holds up its own message's")
		first.stop()

		hook.refusing(func(wire.Change) bool { return false })
		s := f.serve(notifying)
		f.serve(notifying)
		require.Eventually(t, isFinal(stuck), hang, poll)
		for _, m := range []*relay.Signed{stuck, other} {
			page, err := s.operator.Changes(t.Context(), wire.Query{Payer: m.From.Hex()})
			require.NoError(t, err)
			assert.Equal(t, page.Items, hook.about(m.ID()), "each once, and in order")
			assert.Equal(t, "order 9", page.Items[0].Reference)
		}
		require.Eventually(t, func() bool {
			_, metrics := s.request(http.MethodGet, "/metrics", "", bearer...)
			return bytes.Contains([]byte(metrics), []byte("transferrelay_webhook_backlog 0\n"))
		}, hang, poll)
	})
}

func TestMetrics(t *testing.T) {
	f := newFixture(t, relaytest.Config{})
	s := f.serve()
	payout, later := f.Signed(f.Payers[0], 0, relaytest.Pay(shop, 1), relaytest.Pay(shop, 2)), f.Message(f.Payers[1], 0, relaytest.Pay(shop, 1))
	later.ValidAfter.SetUint64(uint64(time.Now().Add(time.Hour).Unix()))
	s.post(s.operator, payout, f.Sign(f.Payers[1], later), f.Signed(f.Payers[2], 0, relaytest.Pay(shop, 2*relaytest.Balance)))
	receipt, err := f.Chain.Client().TransactionReceipt(t.Context(), s.await(payout.ID(), relay.Executed).TxHash)
	require.NoError(t, err)
	s.request(http.MethodGet, "/no/such/path", "")

	require.EventuallyWithT(t, func(t *assert.CollectT) {
		_, metrics := s.request(http.MethodGet, "/metrics", "", bearer...)
		for _, line := range []string{
			"queue_depth 1\n", "queue_oldest_age_seconds ", "transfers_total 2\n", "bumps_total 0\n", "reorgs_total 0\n",
			fmt.Sprintf("gas_used_total %d\n", receipt.GasUsed), fmt.Sprintf("gas_per_transfer_sum %v\n", float64(receipt.GasUsed)/2),
			fmt.Sprintf(`key_balance_ether{key="%s"} `, f.Submitter.Address()), `budget_ether{budget="overall"} 10`,
			`messages_posted_total{reason="insufficient_balance",status="rejected"} 1`,
			`http_requests_total{code="202",route="POST /v1/messages"} 1`, `http_requests_total{code="404",route=""} 1`,
		} {
			assert.Contains(t, metrics, "\ntransferrelay_"+line)
		}
	}, hang, poll)
}

func TestADrainWaitsForWhatIsInFlight(t *testing.T) {
	f := newFixture(t, relaytest.Config{Chain: devnet.Config{Manual: true}})
	hook := newReceiver(t)
	hook.refusing(func(wire.Change) bool { return false })
	s := f.serve(func(c *api.Config) {
		c.WebhookURL, c.WebhookSecret, c.Relayer.DrainTimeout = hook.url, webhookSecret, hang
	})
	m := f.Signed(f.Payers[0], 0, relaytest.Pay(shop, 1))
	s.post(s.operator, m)
	s.await(m.ID(), relay.Submitted)

	var stopping sync.WaitGroup
	stopping.Go(s.stop)
	require.Eventually(t, func() bool {
		_, err := s.operator.Info(t.Context())
		return err != nil
	}, hang, poll)
	require.Eventually(t, func() bool {
		_, err := f.Chain.Commit()
		return err == nil && f.BalanceOf(shop) == 1
	}, hang, poll)
	stopping.Wait()
	told := hook.about(m.ID())
	assert.Equal(t, relay.Executed, told[len(told)-1].Status)
}

func TestABadConfigurationIsRefused(t *testing.T) {
	for want, edit := range map[string]func(*api.Config){
		"one token":          func(c *api.Config) { c.Tokens = nil },
		"no fee recipient":   func(c *api.Config) { withFee(c); c.FeeRecipient = common.Address{} },
		"is zero":            func(c *api.Config) { withFee(c); c.Tokens[0].Fee.Clear() },
		"a host alone":       func(c *api.Config) { c.Origins = []string{"https://shop.example/"} },
		"white space":        func(c *api.Config) { c.APIKey = "hunter2\n" },
		"must start with":    func(c *api.Config) { c.WebhookURL = "shop.example/hunter2" },
		"at least 24 bytes ": func(c *api.Config) { c.WebhookURL, c.WebhookSecret = "https://shop.example", "hunter2" },
	} {
		config := api.Config{Tokens: make([]api.Token, 1)}
		config.Relayer.Keys = append(config.Relayer.Keys, relaytest.Key("relayer"))
		require.NoError(t, config.Validate())
		edit(&config)
		err := config.Validate()
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}
