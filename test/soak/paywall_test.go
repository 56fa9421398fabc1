package soak_test

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"math/big"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/amount"
	"github.com/transferrelay/transferrelay/internal/clock"
	"github.com/transferrelay/transferrelay/internal/payer"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/relay/paywall"
	"github.com/transferrelay/transferrelay/test/soak"
)

// The price is 0.01. Credit is in requests.
const requestPrice, payerCredit, dailyCredit, buyers = 10_000, 6, 25, 5

var shopkeeper = relaytest.Address("shopkeeper")

// TestPaywall checks that every request that was served is paid or within the credit, and that no payer is
// charged for one that was not. Its buyers sign their own messages, so the soak gives it none.
func TestPaywall(t *testing.T) {
	testenv.FullOnly(t, "waits out the holds of killed requests")
	config := configFromFlags(t)
	t.Parallel()
	s := &shop{t: t, perWave: max(config.Messages/config.Faults/buyers, 1), address: "127.0.0.1:" + strconv.Itoa(testenv.FreePort(t))}
	config.Messages = 0
	soak.Run(t, config, s.open)

	// Once the holds of killed requests have run out, buyers send those payments again, and get what they have paid for.
	defer s.rig.AutoMine(50 * time.Millisecond)()
	time.Sleep(11 * time.Second)
	for _, b := range s.buyers {
		for range b.cut.Load() {
			b.get("http://" + s.address)
		}
	}
	// The tabs that are still open get their time. The cheat's may never be paid.
	owes := func(b *buyer) bool { return b != s.buyers[0] && s.paidBy(b) < b.received.Load() }
	for deadline := time.Now().Add(15 * time.Second); lo.SomeBy(s.buyers, owes) && time.Now().Before(deadline); {
		time.Sleep(200 * time.Millisecond)
	}
	var unpaid, earned int64
	for i, b := range s.buyers {
		paid, received, cut, lost := s.paidBy(b), b.received.Load(), b.cut.Load(), b.lost.Load()
		t.Logf("payer %d: %d handled, %d received, %d cut off by a kill, %d of those after their success, %d paid", i, b.handled.Load(), received, cut, lost, paid)
		assert.LessOrEqual(t, received, paid+payerCredit, "payer %d was served past the credit", i)
		// A kill between the commit and the write loses a response that is charged.
		assert.LessOrEqual(t, lost, cut)
		assert.LessOrEqual(t, paid, min(received+lost, b.handled.Load()), "payer %d was charged and not served", i)
		unpaid, earned = unpaid+max(received-paid, 0), earned+paid
	}
	assert.LessOrEqual(t, unpaid, int64(dailyCredit))
	assert.GreaterOrEqual(t, s.rig.BalanceOf(shopkeeper), uint64(earned*requestPrice))
}

// shop is `transferrelay paywall`, the site behind it, and its buyers.
type shop struct {
	t          *testing.T
	rig        *relaytest.Rig
	address    string
	perWave    int
	buyers     []*buyer // the first cheats
	process    atomic.Pointer[servetest.Process]
	unfinished atomic.Int64
	work       sync.WaitGroup
}

func (s *shop) open(rig *relaytest.Rig) soak.Subject {
	s.rig = rig
	db := lo.Must(store.Open(s.t.Context(), filepath.Join(s.t.TempDir(), "payers.db")))
	for _, account := range devnet.Accounts()[1 : 1+buyers] {
		b := &buyer{key: relay.NewKey(account.Key)}
		rig.Transact(rig.Payers[0], relay.Call{To: &rig.Token, Data: bindings.NewFaucetToken().PackMint(account.Address, big.NewInt(relaytest.Balance))})
		limit := amount.Amount(*uint256.NewInt(relaytest.Balance))
		b.client.Transport = lo.Must(payer.New(s.t.Context(), payer.Config{
			Node: rig.Node, DB: db, Signer: b.key, Token: relay.Token{Address: rig.Token}, MaxPrice: limit, Budget: limit, Base: b,
		}))
		s.buyers = append(s.buyers, b)
	}
	rig.Transact(s.buyers[0].key, rig.Allow(relaytest.Balance))
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		b, known := lo.Find(s.buyers, func(b *buyer) bool { return b.key.Address().Hex() == r.Header.Get(paywall.PayerHeader) })
		if !assert.True(s.t, known) || r.URL.Path == "/broken" {
			w.WriteHeader(http.StatusInternalServerError)
		} else {
			b.handled.Add(1)
		}
	}))
	machine := servetest.NewMachine(s.t, rig.World, rig.Proxy.URL, devnet.Accounts()[0].Key)
	machine.Patience = 24 * time.Hour
	start := func() *servetest.Process {
		return machine.Start("paywall", "--listen", s.address, "--upstream", site.URL, "--token", rig.Token.Hex(), "--price", "0.01", "--pay-to", shopkeeper.Hex(),
			"--credit", "0.06", "--daily-credit", "0.25", "--settle-after", "1s", "--poll", "50ms", "--max-wait", "20ms", "--bump-after", "1s")
	}
	s.process.Store(start())
	s.work.Go(func() {
		for stop := s.t.Context(); stop.Err() == nil; {
			process := s.process.Load()
			unhook := context.AfterFunc(stop, process.Kill)
			if process.Wait(); unhook() && clock.Sleep(stop, 50*time.Millisecond) {
				s.process.Store(start())
			}
		}
	})
	s.t.Cleanup(func() {
		s.work.Wait()
		site.Close()
		assert.NoError(s.t, db.Close())
	})
	return s
}

// Offer has each buyer get its share of a wave at once, and a page that fails.
func (s *shop) Offer([]*relay.Signed) {
	if first := s.buyers[0].firstTotal.Swap(nil); first != nil { // the cheat executes the smallest message of its tab
		m := s.rig.Message(s.buyers[0].key, 0, relaytest.Pay(shopkeeper, requestPrice))
		m.Nonce, m.ValidBefore = *uint256.MustFromDecimal(first.Nonce), *uint256.MustFromDecimal(first.ValidBefore)
		s.rig.Broadcast(s.buyers[0].key, lo.Must(s.rig.Client.Execute(&relay.Signed{Message: m, Signature: common.FromHex(first.Signature)})), nil)
	}
	var wave sync.WaitGroup
	for _, b := range s.buyers {
		wave.Go(func() { b.get("http://" + s.address + "/broken") })
		for range s.perWave {
			wave.Go(func() {
				for !b.get("http://"+s.address) && clock.Sleep(s.t.Context(), 200*time.Millisecond) { //nolint:revive // the work is in the condition
				}
			})
		}
	}
	s.unfinished.Add(1)
	s.work.Go(func() {
		wave.Wait()
		s.unfinished.Add(-1)
	})
}

func (s *shop) Unfinished() int       { return int(s.unfinished.Load()) }
func (s *shop) Kill()                 { s.process.Load().Kill() }
func (*shop) Review()                 {}
func (*shop) Reports() []relay.Report { return nil }

// paidBy returns the number of requests that a buyer's balance has paid for.
func (s *shop) paidBy(b *buyer) int64 {
	return int64(relaytest.Balance-s.rig.BalanceOf(b.key.Address())) / requestPrice
}

type buyer struct {
	key                    *relay.Key
	client                 http.Client
	handled, received, cut atomic.Int64
	lost                   atomic.Int64                    // payments that were sent again, and had been served
	firstTotal             atomic.Pointer[x402.TabPayload] // of a tab, if it was served
}

func (b *buyer) get(url string) (served bool) {
	response, err := b.client.Get(url)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	_, _ = io.Copy(io.Discard, response.Body)
	return response.StatusCode == http.StatusOK
}

// RoundTrip counts what becomes of each payment. A connection of its own keeps net/http from repeating one unseen.
func (b *buyer) RoundTrip(request *http.Request) (*http.Response, error) {
	request.Close = true
	response, err := http.DefaultTransport.RoundTrip(request)
	var payload x402.TabPayload
	payment, _ := x402.Decode[x402.Payment](request.Header.Get(x402.HeaderSignature))
	switch paying := json.Unmarshal(payment.Payload, &payload) == nil && payload.Signature != ""; {
	case err == nil && response.StatusCode == http.StatusOK:
		if b.received.Add(1); payload.Total == strconv.Itoa(requestPrice) {
			b.firstTotal.Store(&payload)
		}
	case paying && err != nil && !errors.Is(err, syscall.ECONNREFUSED) && request.URL.Path != "/broken":
		b.cut.Add(1)
	case err == nil && lo.T2(payer.Refusal(response)).A == x402.ReasonUsed:
		b.lost.Add(1)
	}
	return response, err
}
