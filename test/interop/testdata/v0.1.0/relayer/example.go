package relayer_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/nonce"
	"github.com/transferrelay/transferrelay/relay/relayer"
	"github.com/transferrelay/transferrelay/relay/sender"
)

// A payer signs a transfer, and another account sends it: once, however often it is asked to.
func ExampleRelayer_Submit() {
	ctx, accounts := context.Background(), devnet.Accounts()
	payer, submitter := relay.NewKey(accounts[1].Key), relay.NewKey(accounts[0].Key)

	chain := must(devnet.New(devnet.Config{}))
	defer chain.Close()
	node, contracts := chain.Client(), must(chain.Install(ctx))
	client := contracts.Relays[relay.Bitmap]
	must(chain.Send(ctx, payer, must(client.Approve(ctx, contracts.Token, payer.Address(), *uint256.NewInt(10e6)))...))

	dir := must(os.MkdirTemp("", "journal"))
	defer os.RemoveAll(dir)
	db := must(journal.Open(ctx, filepath.Join(dir, "journal.db")))
	defer db.Close()
	j := must(db.Journal(ctx, client.Domain(), node))

	message := relay.Message{
		Domain: client.Domain(), From: payer.Address(), Token: contracts.Token,
		Payments:    []relay.Payment{{To: accounts[2].Address, Amount: *uint256.NewInt(1.5e6)}},
		ValidBefore: *uint256.NewInt(uint64(time.Now().Add(relay.DefaultLifetime).Unix())),
	}
	if err := nonce.New(j, client).Assign(ctx, &message); err != nil {
		panic(err)
	}
	signed := []*relay.Signed{must(relay.Sign(ctx, payer, message))}

	engine := relayer.New(node, client, j, relayer.Config{Keys: []sender.Signer{submitter}})
	first := must(engine.Submit(ctx, signed, relay.SubmitOptions{}))[0]
	again := must(engine.Submit(ctx, signed, relay.SubmitOptions{}))[0]
	fmt.Println(first.Status, again.TxHash == first.TxHash)
	// Output: executed true
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
