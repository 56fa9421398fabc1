package x402_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/holiman/uint256"
	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/amount"
	"github.com/transferrelay/transferrelay/internal/clock"
	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api"
	"github.com/transferrelay/transferrelay/relay/endpoint"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/paywall"
	"github.com/transferrelay/transferrelay/relay/relayer"
	"github.com/transferrelay/transferrelay/relay/sender"
)

// tabTime is the settleAfter of the tests' tabs, which close when a test moves the clock.
const tabTime = time.Hour

// shop is a relayer in this process, on a clock that the test can move ahead, and a site for it to charge for.
type shop struct {
	*relaytest.World
	*testing.T
	x402.Facilitator
	server *api.Server
	node   *faultproxy.Proxy
	clock  aheadClock
	site   site
	expiry int64
}

type aheadClock struct {
	clock.Clock
	by atomic.Int64
}

func (c *aheadClock) Now() time.Time { return time.Now().Add(time.Duration(c.by.Load())) }

func newShop(t *testing.T, config relaytest.Config) *shop {
	t.Parallel()
	config.Chain.Listen = true
	return runShop(t, relaytest.New(t, config), filepath.Join(t.TempDir(), "journal.db"))
}

func runShop(t *testing.T, w *relaytest.World, location string) *shop {
	s := &shop{World: w, T: t, node: faultproxy.New(t, w.Chain.URL()), expiry: time.Now().Add(72 * time.Hour).Unix()}
	s.clock.Clock = clock.System
	node, db := lo.Must(endpoint.Dial(t.Context(), s.node.URL)), lo.Must(journal.Open(t.Context(), location))
	client := lo.Must(relay.NewClient(t.Context(), node, w.Client.Domain().Relay))
	s.server = lo.Must(api.New(t.Context(), node, client, lo.Must(db.Journal(t.Context(), client.Domain(), node)), api.Config{
		Tokens: []api.Token{{Token: relay.Token{Address: w.Token}}},
		Relayer: relayer.Config{
			Keys: []sender.Signer{w.Submitter}, Clock: &s.clock, Poll: 50 * time.Millisecond, MaxWait: time.Millisecond, DrainTimeout: time.Millisecond,
		},
	}))
	s.Facilitator = s.server.Facilitator()
	var running sync.WaitGroup
	running.Go(func() { assert.NoError(t, s.server.Run(t.Context())) })
	t.Cleanup(func() {
		running.Wait()
		node.Close()
		assert.NoError(t, db.Close())
	})
	return s
}

func (s *shop) pass(d time.Duration) { s.clock.by.Add(int64(d)) }

// prices returns the amount of some requests.
func prices(count int) uint256.Int { return *uint256.NewInt(uint64(count) * price) }

// awaitEarned waits until the seller has the price of some requests.
func (s *shop) awaitEarned(count int) {
	s.Helper()
	servetest.Eventually(s.T, func(t *assert.CollectT) { require.EqualValues(t, count*price, s.BalanceOf(seller)) })
}

// tab signs totals by hand.
type tab struct {
	s       *shop
	payer   *relay.Key
	message relay.Message
	credit  x402.Credit
}

// tab returns one of a payer's tabs, for which the seller gives the credit of some requests.
func (s *shop) tab(payer int, seq uint64, credit int) *tab {
	m := s.Message(s.Payers[payer], seq, relaytest.Pay(seller, 0))
	m.ValidBefore.SetUint64(uint64(s.expiry))
	return &tab{s, s.Payers[payer], m, x402.Credit{PerPayer: amount.Amount(prices(credit)), SettleAfter: tabTime}}
}

func (b *tab) signed(count int) *relay.Signed {
	m := b.message
	m.Payments = []relay.Payment{{To: m.Payments[0].To, Amount: prices(count)}}
	return b.s.Sign(b.payer, m)
}

// total returns the request whose total is the price of count requests.
func (b *tab) total(count int) *x402.Request { return tabRequest(b.signed(count), b.credit) }

func tabRequest(m *relay.Signed, credit x402.Credit) *x402.Request {
	required := x402.Requirements{
		Scheme: x402.SchemeTab, Network: x402.Network(m.Domain.ChainID), Asset: m.Token.Hex(), Amount: strconv.Itoa(price), PayTo: seller.Hex(),
		MaxTimeoutSeconds: 60, Extra: map[string]any{"relay": m.Domain.Relay.Hex()},
	}
	credit.AddTo(required.Extra)
	payload := lo.Must(json.Marshal(map[string]string{
		"from": m.From.Hex(), "total": m.Payments[0].Amount.Dec(), "validBefore": m.ValidBefore.Dec(), "nonce": m.Nonce.Dec(), "signature": hexutil.Encode(m.Signature),
	}))
	return &x402.Request{Version: 2, Requirements: required, Payment: x402.Payment{Version: 2, Accepted: required, Payload: payload}}
}

// The outcomes of a settlement that has no reason.
const onCredit, inBlock = "on credit", "in a block"

// settle returns the outcome of each request, in turn.
func (s *shop) settle(requests ...*x402.Request) []string {
	s.Helper()
	return lo.Map(requests, func(request *x402.Request, _ int) string {
		answer, err := s.Settle(s.Context(), request)
		require.NoError(s.T, err)
		return cmp.Or(answer.Reason, lo.Ternary(answer.Transaction == "", onCredit, inBlock))
	})
}

// reserve returns the reason for a refusal, or "".
func (s *shop) reserve(name string, request *x402.Request) string {
	s.Helper()
	answer, err := s.Reserve(s.Context(), reservedAs(name, request))
	require.NoError(s.T, err)
	return answer.Reason
}

func (s *shop) allow(payer int, allowance int64) {
	s.Send(s.Payers[payer], relay.Call{To: &s.Token, Data: bindings.NewFaucetToken().PackApprove(s.Client.Domain().Relay, big.NewInt(allowance))})
}

// newcomer returns an account that has tokens, and no ether and no allowance.
func (s *shop) newcomer() *relay.Key {
	key := relaytest.Key("newcomer")
	s.Send(s.Payers[0], relay.Call{To: &s.Token, Data: bindings.NewFaucetToken().PackMint(key.Address(), big.NewInt(1e9))})
	return key
}

// site is what is behind a paywall. It answers with the path, or as the path says.
type site struct {
	mu       sync.Mutex
	requests []*http.Request
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	s.requests = append(s.requests, r.Clone(context.Background()))
	s.mu.Unlock()
	switch w.Header().Set("Cache-Control", "public, max-age=60"); r.URL.Path {
	case "/broken":
		http.Error(w, "broken", http.StatusInternalServerError)
	case "/cut":
		fmt.Fprint(w, "half")
		w.(http.Flusher).Flush()
		panic(http.ErrAbortHandler)
	case "/redirect":
		http.Redirect(w, r, r.URL.Query().Get("to"), http.StatusFound)
	case "/slow":
		<-r.Context().Done()
	case "/echo":
		_, _ = w.Write(lo.Must(io.ReadAll(r.Body)))
	default:
		fmt.Fprint(w, r.URL.Path)
	}
}

func (s *site) seen() []*http.Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.requests
}

func listen(t testing.TB, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// paywall returns the URL of the site behind the middleware, which gives the credit of some requests.
func (s *shop) paywall(credit int, edits ...func(*paywall.Config)) string {
	config := paywall.Config{Token: s.Token, PayTo: seller, Price: prices(1), Credit: prices(credit), SettleAfter: tabTime}
	for _, edit := range edits {
		edit(&config)
	}
	return listen(s.T, lo.Must(paywall.New(s.Context(), s.server, config)).Wrap(&s.site))
}

// buyer is a client that pays.
type buyer struct {
	*paywall.Transport
	t testing.TB
}

// newBuyer returns a buyer with the budget of some requests.
func newBuyer(t testing.TB, w *relaytest.World, key *relay.Key, budget int, location string) buyer {
	transport, err := paywall.NewTransport(t.Context(), w.Chain.URL(), key, paywall.Wallet{
		Token: w.Token, MaxPrice: prices(2), Budget: prices(budget), Journal: cmp.Or(location, filepath.Join(t.TempDir(), "payer.db")),
	})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, transport.Close()) })
	return buyer{transport, t}
}

// get returns the status, or the error's text.
func (b buyer) get(url string) string {
	response, err := (&http.Client{Transport: b}).Get(url)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	if body := lo.Must(io.ReadAll(response.Body)); response.StatusCode == http.StatusPaymentRequired {
		b.t.Logf("refused: %s", body[max(0, len(body)-200):])
	}
	return strconv.Itoa(response.StatusCode)
}

// inParallel counts the results of calls that are made at once.
func inParallel(count int, call func(i int) string) map[string]int {
	results := make([]string, count)
	var calls sync.WaitGroup
	for i := range results {
		calls.Go(func() { results[i] = call(i) })
	}
	calls.Wait()
	return lo.CountValues(results)
}

// send gets a URL with a payment, which may be nil, and some headers.
func send(t testing.TB, url string, request *x402.Request, header http.Header) (status int, answer http.Header) {
	r := lo.Must(http.NewRequestWithContext(t.Context(), http.MethodGet, url, http.NoBody))
	if r.Header = lo.Assign(header); request != nil {
		r.Header.Set(x402.HeaderSignature, lo.Must(x402.Encode(request.Payment)))
	}
	response, err := http.DefaultTransport.RoundTrip(r)
	if err != nil {
		return 0, nil
	}
	defer response.Body.Close()
	_, _ = io.Copy(io.Discard, response.Body)
	return response.StatusCode, response.Header
}

// startPaywall runs the built command in front of a site, and returns its URL.
func startPaywall(t testing.TB, m *servetest.Machine, token common.Address, upstream string, args ...string) (string, *servetest.Process) {
	p := m.Start(append([]string{
		"paywall", "--json", "--listen", "127.0.0.1:0", "--upstream", upstream, "--token", token.Hex(), "--price", "0.01", "--pay-to", seller.Hex(),
	}, args...)...)
	var listening struct{ URL string }
	servetest.Eventually(t, func(t *assert.CollectT) {
		require.NoError(t, json.Unmarshal([]byte(p.Stdout()), &listening), p.Stderr())
	})
	return listening.URL, p
}
