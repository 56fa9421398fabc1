package x402_test

import (
	"flag"
	"net/http"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

var slowKill = flag.Bool("slow-kill", false, "also kill a paywall while it settles in the scheme exact")

// market is the built paywall in front of a site, and a newcomer who runs the built fetch.
type market struct {
	*world
	site             site
	token            common.Address
	seller, customer *servetest.Machine
	url              string
	paywall          *servetest.Process
}

func newMarket(t *testing.T, config relaytest.Config, scheme string) *market {
	m, key := &market{world: newWorld(t, config)}, relaytest.PrivateKey("newcomer")
	if m.token = m.Token; scheme == x402.SchemeExact {
		m.token = m.usdc.Address
		m.usdc.Mint(t, 1e9, addressOf(key))
	} else {
		(&shop{World: m.World, T: t}).newcomer()
	}
	m.seller, m.customer = servetest.NewMachine(t, m.World, m.Chain.URL(), devnet.Accounts()[0].Key), servetest.NewMachine(t, m.World, m.Chain.URL(), key)
	return m
}

func (m *market) open(args ...string) {
	m.url, m.paywall = startPaywall(m.T, m.seller, m.token, listen(m.T, &m.site), append(args, "--poll", "50ms")...)
}

func (m *market) fetch(args ...string) []string {
	return append([]string{"fetch", "--token", m.token.Hex(), "--max-price", "0.01"}, args...)
}

func (m *market) paid() int { return int(m.BalanceOf(seller)) + int(m.earned()) }

func TestParallelRunsShareATabThatAStopSettles(t *testing.T) {
	m := newMarket(t, automatic, x402.SchemeTab)
	m.open("--credit", "1")
	for _, run := range lo.Times(6, func(int) *servetest.Process { return m.customer.Start(m.fetch(m.url+"/a", m.url+"/b")...) }) {
		require.Zero(t, run.Wait(), run.Stderr())
		require.Equal(t, "/a/b", run.Stdout())
	}
	require.Len(t, m.site.seen(), 12)
	require.Zero(t, m.paid())

	require.NoError(t, syscall.Kill(m.paywall.Pid(), syscall.SIGTERM))
	require.Zero(t, m.paywall.Wait(), m.paywall.Stderr())
	require.Equal(t, 12*price, m.paid())
	m.open("--credit", "1")
	require.Equal(t, "/c", m.customer.Run(0, m.fetch(m.url+"/c")...).Stdout())
}

func TestParallelTransportsTakeTurnsWithoutCredit(t *testing.T) {
	for name, journal := range journals {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			location := journal(t)
			s := runShop(t, relaytest.New(t, relaytest.Config{Chain: devnet.Config{Listen: true}}), location)
			url, key := s.paywall(0), s.newcomer()
			buyers := lo.Times(5, func(int) buyer { return newBuyer(t, s.World, key, 2, location) })
			require.Equal(t, map[string]int{"200200": 5}, inParallel(5, func(i int) string { return buyers[i].get(url) + buyers[i].get(url) }))
			require.Len(t, s.site.seen(), 10)
			s.awaitEarned(10)
		})
	}
}

func TestAKillWhileSettlingIsNotChargedTwice(t *testing.T) {
	for _, name := range []string{"transferrelay/fetch", "exact/fetch", "transferrelay/paywall", "exact/paywall"} {
		t.Run(name, func(t *testing.T) {
			scheme, victim, _ := strings.Cut(name, "/")
			if name == "exact/paywall" && !*slowKill {
				t.Skip("waits a minute for the dead paywall's reservation to end: pass -slow-kill")
			} else if victim == "paywall" {
				testenv.FullOnly(t, "waits for the dead paywall's hold to end")
			}
			m := newMarket(t, manual, scheme)
			m.seller.Patience, m.customer.Patience = 2*time.Minute, 2*time.Minute
			m.open()
			run := m.customer.Start(m.fetch(m.url + "/a")...)
			servetest.Eventually(t, func(c *assert.CollectT) { require.Contains(c, m.paywall.Stderr(), "sent a batch") })
			lo.Ternary(victim == "fetch", run, m.paywall).Kill()
			lo.Must(m.Chain.Commit())
			if victim == "paywall" {
				require.Equal(t, 1, run.Wait())
				require.Contains(t, run.Stderr(), "presents the same payment")
				m.open()
			}
			require.Contains(t, m.customer.Run(1, m.fetch(m.url+"/broken")...).Stderr(), "has been paid 0.01")
			require.Equal(t, "/b", m.customer.Run(0, m.fetch(m.url+"/b")...).Stdout())
			require.Equal(t, price, m.paid())
		})
	}
}

func TestFetchSaysWhatWentWrong(t *testing.T) {
	m := newMarket(t, automatic, x402.SchemeTab)
	m.open()
	for range 2 { // the second run reuses the payment
		run := m.customer.Run(1, m.fetch(m.url+"/cut")...)
		require.Contains(t, run.Stdout(), "cut short, so nothing is charged")
		require.Contains(t, run.Stderr(), "Signed for 0.01")
	}
	require.Len(t, m.site.seen(), 2)

	_, header := send(t, m.url, nil, nil)
	required := lo.Must(x402.Decode[x402.Required](header.Get(x402.HeaderRequired)))
	required.Error = "\x1b[31mno"
	rude := listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/hang" && r.Header.Get(x402.HeaderSignature) != "" {
			<-r.Context().Done()
		}
		if r.URL.Path == "/gateway" && r.Header.Get(x402.HeaderSignature) != "" {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		w.Header().Set(x402.HeaderRequired, lo.Must(x402.Encode(required)))
		w.WriteHeader(http.StatusPaymentRequired)
	}))
	require.Contains(t, m.customer.Run(1, m.fetch(rude)...).Stderr(), "refused the payment: \ufffd[31mno")
	require.Contains(t, m.customer.Run(1, m.fetch(rude+"/gateway")...).Stderr(), "may still take it")
	require.Contains(t, m.customer.Run(2, m.fetch(rude, "-m", "soon")...).Stderr(), "--max-time takes seconds")
	require.Regexp(t, `(?s)Waiting: for 127.0.0.1:\d+ to answer.*may still take it.*not served within 5s`, m.customer.Run(1, m.fetch(rude+"/hang", "--max-time", "5")...).Stderr())
}

func TestFetchRepeatsNoPostThatMayHaveRun(t *testing.T) {
	m := newMarket(t, automatic, x402.SchemeTab)
	m.open()
	_, header := send(t, m.url, nil, nil)
	var runs atomic.Int32
	url := listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set(x402.HeaderRequired, header.Get(x402.HeaderRequired))
		if r.Header.Get(x402.HeaderSignature) != "" {
			runs.Add(1)
			w.Header().Set(x402.HeaderResponse, lo.Must(x402.Encode(x402.Settlement{Reason: x402.ReasonTabClosed})))
		}
		w.WriteHeader(http.StatusPaymentRequired)
	}))
	m.customer.Run(1, m.fetch(url, "-d", "order", "--budget", "1")...)
	require.EqualValues(t, 1, runs.Load())
	m.customer.Run(1, m.fetch(url, "--budget", "1")...)
	require.EqualValues(t, 3, runs.Load())
}
