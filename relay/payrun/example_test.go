package payrun_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/payrun"
	"github.com/transferrelay/transferrelay/relay/relayer"
	"github.com/transferrelay/transferrelay/relay/sender"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// A payout file is paid under an id. Opened again under that id, it has nothing left to pay.
func ExampleOpen() {
	ctx, payer := context.Background(), relay.NewKey(devnet.Accounts()[0].Key)
	chain := must(devnet.New(devnet.Config{}))
	defer chain.Close()
	node, contracts := chain.Client(), must(chain.Install(ctx))
	client := contracts.Relays[relay.Bitmap]
	token := must(client.Token(ctx, contracts.Token))
	must(chain.Send(ctx, payer, must(client.Approve(ctx, token.Address, payer.Address(), *uint256.NewInt(100e6)))...))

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
	run := must(payrun.Open(ctx, config, payroll.Rows))
	engine := relayer.New(node, client, j, relayer.Config{Keys: []sender.Signer{payer}})
	if err := run.Execute(ctx, engine, must(run.Sign(ctx, payer)), relay.SubmitOptions{}); err != nil {
		panic(err)
	}
	for row, result := range run.Receipt() {
		fmt.Println(row.Name, result.Status)
	}
	fmt.Println("done:", must(payrun.Open(ctx, config, payroll.Rows)).Done())
	// Output:
	// Ana executed
	// Ben executed
	// done: true
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
