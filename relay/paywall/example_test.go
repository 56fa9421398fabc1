package paywall_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/relay/paywall"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

// A seller with a relayer in its process, and a buyer who has never approved anything.
func Example() {
	ctx, folder := context.Background(), lo.Must(os.MkdirTemp("", "example"))
	defer os.RemoveAll(folder)
	chain := lo.Must(devnet.New(devnet.Config{Listen: true}))
	defer chain.Close()
	token, accounts := lo.Must(chain.Install(ctx)).Token, devnet.Accounts()
	gasKey, buyerKey, shop := relay.NewKey(accounts[0].Key), relay.NewKey(accounts[1].Key), accounts[2].Address

	// The seller charges 0.01 for each request, and lets a payer owe up to 1.
	wall, err := paywall.Open(ctx, chain.URL(), gasKey, relayer.Options{Journal: filepath.Join(folder, "seller.db")}, paywall.Config{
		Token: token, PayTo: shop, Price: *uint256.NewInt(10_000), Credit: *uint256.NewInt(1_000_000),
	})
	if err != nil {
		log.Panic(err)
	}
	defer wall.Close()
	server := httptest.NewServer(wall.Wrap(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "sunny, for ", r.Header.Get(paywall.PayerHeader))
	})))
	defer server.Close()

	// The buyer pays up to 0.01 for a request, and 0.02 in all.
	transport, err := paywall.NewTransport(ctx, chain.URL(), buyerKey, paywall.Wallet{
		Token: token, MaxPrice: *uint256.NewInt(10_000), Budget: *uint256.NewInt(20_000), Journal: filepath.Join(folder, "buyer.db"),
	})
	if err != nil {
		log.Panic(err)
	}
	defer transport.Close()
	client := &http.Client{Transport: transport}

	for range 3 {
		response, err := client.Get(server.URL + "/weather")
		if err != nil {
			fmt.Println("over the limit:", errors.Is(err, paywall.ErrOverLimit))
			break
		}
		fmt.Println(string(lo.Must(io.ReadAll(response.Body))))
		_ = response.Body.Close()
	}
	// Output:
	// sunny, for 0x70997970C51812dc3A010C7d01b50e0d17dc79C8
	// sunny, for 0x70997970C51812dc3A010C7d01b50e0d17dc79C8
	// over the limit: true
}

// A seller that leaves the chain to `transferrelay serve`, and so holds no key.
func ExampleConnect() {
	wall, err := paywall.Connect(context.Background(), os.Getenv("RELAYER_URL"), os.Getenv("API_KEY"), paywall.Config{
		Token: common.HexToAddress(os.Getenv("TOKEN")), PayTo: common.HexToAddress(os.Getenv("SHOP")),
		Price: *uint256.NewInt(10_000), Prices: map[string]uint256.Int{"/docs": {}},
	})
	if err != nil {
		log.Fatal(err)
	}
	log.Fatal(http.ListenAndServe("127.0.0.1:8402", wall.Wrap(http.FileServer(http.Dir("public")))))
}
