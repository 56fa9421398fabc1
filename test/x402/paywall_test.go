package x402_test

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/amount"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/relay/paywall"
)

func TestOnePaymentSentTwentyTimesRunsTheHandlerOnce(t *testing.T) {
	w := newWorld(t, automatic).serve()
	for name, credit := range map[string]int{x402.SchemeExact: 0, "without credit": 0, "with credit": 10} {
		var behind site
		config := paywall.Config{Token: w.usdc.Address, PayTo: seller, Price: prices(1), Credit: prices(credit)}
		url := listen(t, lo.Must(paywall.Connect(t.Context(), w.service.URL, servetest.APIKey, config)).Wrap(&behind))
		request := w.payment()
		if name != x402.SchemeExact {
			payer := w.Payers[credit/10]
			w.usdc.Mint(t, price, payer.Address())
			w.Send(payer, w.usdc.Call(t, "approve", w.Client.Domain().Relay, new(prices(1)).ToBig()))
			m := w.Message(payer, 0, relaytest.Pay(seller, price))
			m.Token = w.usdc.Address
			request = tabRequest(w.Sign(payer, m), x402.Credit{})
		}
		require.Equal(t, 500, lo.T2(send(t, url+"/broken", request, nil)).A, name)
		require.Equal(t, map[string]int{"200": 1, "402": 19}, inParallel(20, func(int) string { return strconv.Itoa(lo.T2(send(t, url, request, nil)).A) }), name)
		require.Len(t, behind.seen(), 2, name)
	}
	require.EqualValues(t, 2*price, w.earned())
}

func TestNoSpellingOfAPathLowersItsPrice(t *testing.T) {
	s := newShop(t, automatic)
	url := s.paywall(0, func(c *paywall.Config) {
		c.Prices = map[string]uint256.Int{"/free": prices(0), "/dear/": prices(5), "/dear/sample": prices(2), "/free/but": prices(3)}
	})
	for path, want := range map[string]int{
		"/": 1, "/freedom": 1, "/FREE": 1, "/free": 0, "/free/a%20b?x=/dear": 0, "//free/./x/": 0, "/dear/sample/1": 2, "/free/but": 3, "/free/BUT.json": 3,
		"/dear": 5, "//dear": 5, "/free/../dear": 5, "/free/%2e%2e/dear": 5, "/free/..%2fdear": 5, "/%64ear": 5, "/DEAR/x": 5, "/dear.json": 5, "/dear.": 5,
		"/free/..;/dear": 5, "/free/..%5cdear": 5, "/free/%252e%252e/dear": 5, "/dear%2fsample": 5, "/dear/SAMPLE": 5, "/dear%00": 5, "/%EF%BD%84ear": 5,
	} {
		got := "0"
		if status, header := send(t, url+path, nil, nil); status == http.StatusPaymentRequired {
			got = lo.Must(x402.Decode[x402.Required](header.Get(x402.HeaderRequired))).Accepts[0].Amount
		}
		assert.Equal(t, strconv.Itoa(want*price), got, path)
	}
	require.ElementsMatch(t, []string{"/free", "/free/a%20b?x=/dear", "/free/x/"}, lo.Map(s.site.seen(), func(r *http.Request, _ int) string { return r.RequestURI }))
}

func TestThePaywallCommandSurvivesAKill(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the built command")
	}
	t.Parallel()
	w := relaytest.New(t, relaytest.Config{Chain: devnet.Config{Listen: true}})
	s := &shop{World: w, T: t}
	m, upstream := servetest.NewMachine(t, w, w.Chain.URL(), devnet.Accounts()[0].Key), listen(t, &s.site)
	args := []string{"--price", "/free=0", "--credit", "0.03", "--poll", "50ms"}
	url, process := startPaywall(t, m, w.Token, upstream, args...)
	b := &tab{s, w.Payers[0], w.Message(w.Payers[0], 0, relaytest.Pay(seller, 0)), x402.Credit{PerPayer: amount.Amount(prices(3))}}
	status := func(path string, request *x402.Request) int { return lo.T2(send(t, url+path, request, nil)).A }

	forged := http.Header{"X402-Payer": {"me"}, "X402_payer": {"me"}, "X402.payer": {"me"}, "X~402payer": {"me"}, "Connection": {"X402-Payer"}, "X-Payment": {"x"}}
	send(t, url+"/free", b.total(1), forged)
	_, header := send(t, url+"/a", b.total(1), forged)
	require.Equal(t, "private, max-age=60", header.Get("Cache-Control"))
	for i, payer := range []string{"", b.payer.Address().Hex()} {
		seen := s.site.seen()[i].Header
		require.Equal(t, payer, seen.Get(paywall.PayerHeader))
		require.NotRegexp(t, "(?i)payment|x402[_.]|x~402", fmt.Sprint(seen))
	}
	require.Equal(t, []int{200, 402, 500, 200}, []int{status("/healthz", nil), status("/a", nil), status("/broken", b.total(2)), status("/a", b.total(2))})
	require.Equal(t, http.StatusBadGateway, status("/cut", b.total(3)))

	process.Kill()
	url, _ = startPaywall(t, m, w.Token, upstream, args...)
	require.Equal(t, []int{402, 402, 200, 200}, []int{status("/a", b.total(1)), status("/a", b.total(2)), status("/a", b.total(3)), status("/a", b.total(4))})
	require.EqualValues(t, 4*price, w.BalanceOf(seller))

	// fetch, from an account that has no allowance.
	customer, token := servetest.NewMachine(t, w, w.Chain.URL(), relaytest.PrivateKey("newcomer")), "--token="+w.Token.Hex()
	s.newcomer()
	require.Contains(t, customer.Run(1, "fetch", url+"/a", token, "--max-price", "0.009").Stderr(), "the price is 0.01 FAUCET")
	p := customer.Run(1, "fetch", url+"/a", url+"/free", url+"/b", url+"/c", token, "--max-price", "0.01", "--budget", "0.02")
	require.Equal(t, "/a/free/b", p.Stdout())
	require.Contains(t, p.Stderr(), "0 FAUCET of the budget of 0.02 FAUCET is left")
	large := strings.Repeat(rand.Text(), 50_000)
	require.NoError(t, os.WriteFile(customer.Dir+"/body", []byte(large), 0o600))
	require.True(t, large+large == customer.Run(0, "fetch", url+"/echo", url+"/echo", "-d", "@body", token, "--max-price", "0.01").Stdout())
	require.EqualValues(t, 8*price, w.BalanceOf(seller))
	funds := lo.Must(w.Client.Funds(t.Context(), w.Token, []common.Address{relaytest.Key("newcomer").Address()}))
	require.Equal(t, relay.Funds{Balance: *uint256.NewInt(1e9 - 4*price)}, funds[0], "its permits left nothing over")
}

func TestFetchPaysX402sOwnServer(t *testing.T) {
	testenv.FullOnly(t, "runs two TypeScript programs")
	w := newWorld(t, relaytest.Config{Chain: devnet.Config{ChainID: 31337}}) // the chain that peer.ts knows
	var facilitator, url string
	network := x402.Network(w.Chain.ChainID())
	peer := startScript(t, "peer.ts", map[string]any{"rpcUrl": w.Chain.URL(), "key": hexKey(devnet.Accounts()[1].Key, 0), "network": network})
	require.NoError(t, peer.output.Decode(&facilitator))
	stock := openShop(t, facilitator, w.Chain.ChainID(), w.usdc.Address, nil)
	lo.Must(fmt.Fprintln(stock.input, "url"))
	require.NoError(t, stock.output.Decode(&url))

	customer := servetest.NewMachine(t, w.World, w.Chain.URL(), w.payer(3*price))
	customer.Env = append(customer.Env, "TRANSFERRELAY_RELAY="+seller.Hex()) // exact needs no relay
	p := customer.Run(1, "fetch", url+"/broken", url+"/weather", url+"/weather", "--token", w.usdc.Address.Hex(), "--max-price", "0.01", "--budget", "0.02")
	require.Equal(t, "brokensunnysunny", p.Stdout())
	require.EqualValues(t, 2*price, w.earned())
}
