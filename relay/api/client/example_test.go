package client_test

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api"
	"github.com/transferrelay/transferrelay/relay/api/client"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/relayer"
	"github.com/transferrelay/transferrelay/relay/sender"
)

// A payer who has approved nothing pays through a relayer. The reference makes a second call harmless.
func ExampleClient_Pay() {
	ctx, accounts := context.Background(), devnet.Accounts()
	local := startRelayer()
	defer local.stop()

	service := must(client.New(local.url, apiKey))
	payer := relay.NewKey(accounts[1].Key)
	request := client.PayRequest{
		Domain: local.relay.Domain(), Token: local.token, Reference: "order 1042",
		Payments: []relay.Payment{{To: accounts[2].Address, Amount: *uint256.NewInt(1.5e6)}},
	}
	first := must(service.Pay(ctx, payer, request))
	again := must(service.Pay(ctx, payer, request))
	fmt.Println(first.Status, again.TxHash == first.TxHash)
	// Output: executed true
}

const (
	apiKey = "the-operators-api-key"
	// baseFee is what a caller without the API key pays for an ordinary transfer.
	baseFee = 20_000
)

// localRelayer is a relayer's HTTP API, on a chain of its own.
type localRelayer struct {
	url   string
	relay *relay.Client
	token common.Address
	stop  func()
}

func startRelayer() localRelayer {
	ctx, cancel := context.WithCancel(context.Background())
	chain := must(devnet.New(devnet.Config{}))
	operator := relay.NewKey(devnet.Accounts()[0].Key)
	contracts := must(chain.Install(ctx))
	bitmap := contracts.Relays[relay.Bitmap]
	dir := must(os.MkdirTemp("", "journal"))
	db := must(journal.Open(ctx, filepath.Join(dir, "journal.db")))
	server := must(api.New(ctx, chain.Client(), bitmap, must(db.Journal(ctx, bitmap.Domain(), chain.Client())), api.Config{
		APIKey: apiKey, FeeRecipient: operator.Address(), Rate: 1000,
		Tokens:  []api.Token{{Token: must(bitmap.Token(ctx, contracts.Token)), Fee: uint256.NewInt(baseFee)}},
		Relayer: relayer.Config{Keys: []sender.Signer{operator}, Poll: 20 * time.Millisecond, MaxWait: 20 * time.Millisecond},
	}))
	web, stopped := httptest.NewServer(server), make(chan error)
	go func() { stopped <- server.Run(ctx) }()
	return localRelayer{web.URL, bitmap, contracts.Token, func() {
		web.Close()
		cancel()
		if err := <-stopped; err != nil {
			panic(err)
		}
		db.Close()
		chain.Close()
		os.RemoveAll(dir)
	}}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
