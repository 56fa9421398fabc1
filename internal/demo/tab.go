package demo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay/paywall"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

// Carol's API gives credit for all of Alice's requests but the last, which therefore settles the tab.
const tabRequests, tabPrice = 50, 10_000

func (s *story) runTab(ctx context.Context) (err error) {
	s.chapter("Carol charges for each request to her API, and Alice runs a tab: one nonce, and a larger total each time")
	folder, err := os.MkdirTemp("", "transferrelay-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	price := *uint256.NewInt(tabPrice)
	wall, err := paywall.Open(ctx, s.chain.URL(), s.relayer, relayer.Options{Journal: filepath.Join(folder, "carol.db")}, paywall.Config{
		Token: s.token.Address, PayTo: s.carol.Address(), Price: price, Credit: *uint256.NewInt((tabRequests - 1) * tabPrice),
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, wall.Close()) }()
	api := httptest.NewServer(wall.Wrap(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "sunny") })))
	defer api.Close()
	transport, err := paywall.NewTransport(ctx, s.chain.URL(), s.alice, paywall.Wallet{
		Token: s.token.Address, MaxPrice: price, Budget: *uint256.NewInt(tabRequests * tabPrice), Journal: filepath.Join(folder, "alice.db"),
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, transport.Close()) }()

	before, err := s.balance(ctx, s.carol)
	if err != nil {
		return err
	}
	var settlement x402.Settlement
	served := 0
	for settlement.Transaction == "" { // until a request settles the tab
		if settlement, err = buy(ctx, transport, api.URL); err != nil {
			return err
		}
		served++
	}
	receipt, err := s.chain.Client().TransactionReceipt(ctx, common.HexToHash(settlement.Transaction))
	if err != nil {
		return err
	}
	after, err := s.balance(ctx, s.carol)
	if err != nil {
		return err
	}
	s.say("%d requests at %s are served on credit, with no wait for a block", served-1, s.token.Format(price))
	s.say("the next is past the credit, and settles them all: one transfer of %s, for %d gas", s.token.Format(*after.Sub(&after, &before)), receipt.GasUsed)
	return nil
}

func buy(ctx context.Context, transport http.RoundTripper, url string) (x402.Settlement, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, http.NoBody)
	if err != nil {
		return x402.Settlement{}, err
	}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return x402.Settlement{}, err
	}
	defer response.Body.Close()
	if body, _ := io.ReadAll(response.Body); response.StatusCode != http.StatusOK {
		return x402.Settlement{}, fmt.Errorf("the paywall answered %s: %s", response.Status, body)
	}
	return x402.Decode[x402.Settlement](response.Header.Get(x402.HeaderResponse))
}
