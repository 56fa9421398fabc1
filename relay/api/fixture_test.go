package api_test

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api"
	"github.com/transferrelay/transferrelay/relay/api/client"
	"github.com/transferrelay/transferrelay/relay/api/wire"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/relayer"
	"github.com/transferrelay/transferrelay/relay/sender"
)

const (
	apiKey = "the-operator's-key"
	// price is the fee for an ordinary transfer, where there is one.
	price = 20_000
	// hang bounds the wait for something that should come at once.
	hang = time.Minute
	poll = 20 * time.Millisecond
)

var (
	shop, treasury = relaytest.Address("shop"), relaytest.Address("treasury")
	faucet         = bindings.NewFaucetToken()
)

// fixture is a chain and a journal, on which any number of servers can be started.
type fixture struct {
	*relaytest.World
	t        *testing.T
	location string
}

func newFixture(t *testing.T, config relaytest.Config) *fixture {
	t.Parallel()
	return &fixture{relaytest.New(t, config), t, filepath.Join(t.TempDir(), "journal.db")}
}

// onBothDatabases runs a test on a blank journal of each kind.
func onBothDatabases(t *testing.T, config relaytest.Config, test func(*testing.T, *fixture)) {
	t.Parallel()
	t.Run("sqlite", func(t *testing.T) { test(t, newFixture(t, config)) })
	t.Run("postgres", func(t *testing.T) {
		if testing.Short() {
			t.Skip("short run")
		}
		f := newFixture(t, config)
		f.location = testenv.StartPostgres(t).URL()
		test(t, f)
	})
}

// service is a running server, with a client of each kind.
type service struct {
	*fixture
	url               string
	journal           *store.Journal
	operator, visitor *client.Client
	stop              func()
}

func withFee(c *api.Config) { c.Tokens[0].Fee, c.FeeRecipient = uint256.NewInt(price), treasury }

// holding makes a server that admits and does not send.
func holding(c *api.Config) { c.Relayer.MaxWait, c.Relayer.BatchSize = time.Hour, 1<<20 }

func (f *fixture) serve(edits ...func(*api.Config)) *service {
	return f.serveThrough(f.Chain.Client(), edits...)
}

func (f *fixture) serveThrough(backend api.Backend, edits ...func(*api.Config)) *service {
	t := f.t
	config := api.Config{
		APIKey: apiKey, Tokens: []api.Token{{Token: relay.Token{Address: f.Token, Symbol: "FAUCET", Decimals: 6}}}, Rate: 10_000,
		Relayer: relayer.Config{Keys: []sender.Signer{f.Submitter}, Poll: poll, MaxWait: poll},
	}
	for _, edit := range edits {
		edit(&config)
	}
	db, err := journal.Open(t.Context(), f.location)
	require.NoError(t, err)
	j, err := db.Journal(t.Context(), f.Client.Domain(), backend)
	require.NoError(t, err)
	server, err := api.New(t.Context(), backend, f.Client, j, config)
	require.NoError(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)

	s := &service{fixture: f, url: "http://" + listener.Addr().String(), journal: (*store.Journal)(j)}
	s.operator, s.visitor = s.client(apiKey), s.client("")
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error, 1)
	go func() { served <- server.Serve(ctx, listener, nil) }()
	s.stop = sync.OnceFunc(func() {
		cancel()
		require.NoError(t, <-served)
		require.NoError(t, db.Close())
	})
	t.Cleanup(s.stop)
	return s
}

// client returns a client that does not repeat a call.
func (s *service) client(key string) *client.Client {
	c, err := client.New(s.url, key)
	require.NoError(s.t, err)
	// A connection that is dialled and never used would hold up a drain for five seconds.
	c.HTTP.Transport = &http.Transport{DisableKeepAlives: true}
	c.Poll, c.Patience = poll, time.Nanosecond
	return c
}

// answer is a response less its body.
type answer struct {
	StatusCode int
	Header     http.Header
}

// request sends what a browser or curl would. The headers are names and values in turn.
func (s *service) request(method, path, body string, headers ...string) (answer, string) {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(body))
	require.NoError(s.t, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := s.visitor.HTTP.Do(request)
	require.NoError(s.t, err)
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	require.NoError(s.t, err)
	return answer{response.StatusCode, response.Header}, string(reply)
}

var bearer = []string{"Authorization", "Bearer " + apiKey}

func (s *service) post(c *client.Client, messages ...*relay.Signed) []relay.Report {
	s.t.Helper()
	reports, err := c.Post(s.t.Context(), "", messages...)
	require.NoError(s.t, err)
	return reports
}

// await returns a message once it has a status.
func (s *service) await(id common.Hash, status relay.Status) (m *wire.Message) {
	s.t.Helper()
	for deadline := time.Now().Add(hang); ; time.Sleep(poll) {
		m, err := s.operator.Message(s.t.Context(), id)
		require.NoError(s.t, err)
		if m.Status == status {
			return m
		}
		require.True(s.t, time.Now().Before(deadline), "not %s: %+v", status, m)
	}
}

func (f *fixture) order(payer common.Address, amount string, recipients ...common.Address) wire.Order {
	order := wire.Order{Payer: payer.Hex(), Token: f.Token.Hex()}
	for _, to := range recipients {
		order.Payments = append(order.Payments, wire.Payment{To: to.Hex(), Amount: wire.Number(amount)})
	}
	return order
}

func (s *service) prepare(c *client.Client, order wire.Order) *wire.Prepared {
	s.t.Helper()
	prepared, err := c.Prepare(s.t.Context(), order)
	require.NoError(s.t, err)
	return prepared
}

func (f *fixture) messageOf(prepared *wire.Prepared) relay.Message {
	f.t.Helper()
	m, err := prepared.Message()
	require.NoError(f.t, err)
	require.Equal(f.t, prepared.ID, m.ID())
	return m
}

// signPrepared signs a message, and its permit if it has one.
func (f *fixture) signPrepared(payer *relay.Key, prepared *wire.Prepared) *relay.Signed {
	f.t.Helper()
	signed := f.Sign(payer, f.messageOf(prepared))
	request, err := prepared.PermitRequest(&signed.Message)
	require.NoError(f.t, err)
	if request != nil {
		signed.Permit, err = request.Sign(f.t.Context(), payer)
		require.NoError(f.t, err)
	}
	return signed
}

// fund gives accounts tokens, and no ether.
func (f *fixture) fund(accounts ...common.Address) {
	for _, account := range accounts {
		f.Send(f.Payers[0], relay.Call{To: &f.Token, Data: faucet.PackTransfer(account, uint256.NewInt(1e9).ToBig())})
	}
}

func (f *fixture) deploy(creation string, arguments []byte) common.Address {
	call, address := relay.Deploy(append(common.FromHex(creation), arguments...))
	f.Send(f.Payers[0], call)
	return address
}

func requireRefusal(t *testing.T, err error, status int, code string) {
	t.Helper()
	var refusal *client.Error
	require.ErrorAs(t, err, &refusal)
	require.Equal(t, []any{status, code}, []any{refusal.Status, refusal.Code}, refusal.Detail)
}

// outcomes returns each report's reason code, or with none its status.
func outcomes(reports []relay.Report) (words []string) {
	for _, report := range reports {
		if words = append(words, report.ReasonCode); report.ReasonCode == "" {
			words[len(words)-1] = string(report.Status)
		}
	}
	return words
}

func toJSON(t testing.TB, value any) string {
	data, err := json.Marshal(value)
	require.NoError(t, err)
	return string(data)
}
