package payrun_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/payrun"
	"github.com/transferrelay/transferrelay/relay/relayer"
	"github.com/transferrelay/transferrelay/relay/sender"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// A payout file is paid under an id. Opened again under that id, it has nothing left to pay, and under
// another id it is taken for a mistake.
func ExampleOpen() {
	ctx := context.Background()
	payer := relay.NewKey(devnet.Accounts()[0].Key)
	chain := must(devnet.New(devnet.Config{}))
	defer chain.Close()
	node, contracts := chain.Client(), must(chain.Install(ctx))
	client := contracts.Relays[relay.Bitmap]
	token := must(client.Token(ctx, contracts.Token))

	dir := must(os.MkdirTemp("", "journal"))
	defer os.RemoveAll(dir)
	db := must(journal.Open(ctx, filepath.Join(dir, "journal.db")))
	defer db.Close()
	j := must(db.Journal(ctx, client.Domain(), node))

	payroll := must(sheet.Read(strings.NewReader(`name,address,amount
Ana,0x70997970C51812dc3A010C7d01b50e0d17dc79C8,12.5
Ben,0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC,30
`), sheet.Options{Decimals: token.Decimals}))
	config := payrun.Config{Client: client, Node: node, Journal: j, Payer: payer.Address(), Token: token, ID: "2027-01"}
	run := must(payrun.Open(ctx, config, payroll))
	preview := must(run.Preview(ctx))
	fmt.Println("due:", preview.Rows, relay.FormatAmount(preview.Amount, token.Decimals))

	engine := relayer.New(node, client, j, relayer.Config{Keys: []sender.Signer{payer}})
	defer engine.Close()
	fmt.Println(run.Pay(ctx, payer, engine, relay.SubmitOptions{}))
	for row, report := range run.Receipt() {
		fmt.Println(row.Name, report.Status)
	}

	again := must(payrun.Open(ctx, config, payroll))
	fmt.Println("due:", must(again.Preview(ctx)).Rows, again.Pay(ctx, payer, engine, relay.SubmitOptions{}))

	config.ID = "January"
	_, err := payrun.Open(ctx, config, payroll)
	fmt.Println("conflict:", errors.Is(err, payrun.ErrConflict))
	// Output:
	// due: 2 42.5
	// <nil>
	// Ana executed
	// Ben executed
	// due: 0 <nil>
	// conflict: true
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
