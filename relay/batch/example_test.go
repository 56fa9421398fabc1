package batch_test

import (
	"context"
	"fmt"
	"log"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// The allowance covers three of four messages, which then share a transaction.
func ExamplePlan() {
	ctx := context.Background()
	chain := must(devnet.New(devnet.Config{}))
	defer chain.Close()
	contracts := must(chain.Install(ctx))
	client := contracts.Relays[relay.Bitmap]
	key := relay.NewKey(devnet.Accounts()[0].Key)
	must(chain.Send(ctx, key, must(client.Approve(ctx, contracts.Token, key.Address(), *uint256.NewInt(3)))...))

	var messages []*relay.Signed
	for nonce := range uint64(4) {
		messages = append(messages, must(relay.Sign(ctx, key, relay.Message{
			Domain: client.Domain(), From: key.Address(), Token: contracts.Token,
			Payments:    []relay.Payment{{To: common.Address{3}, Amount: *uint256.NewInt(1)}},
			ValidBefore: *uint256.NewInt(4_000_000_000), Nonce: *uint256.NewInt(nonce),
		})))
	}
	plan := must(batch.Plan(ctx, client, messages, batch.Options{Submitter: key.Address()}))
	for _, tx := range plan.Transactions {
		receipt := must(chain.Send(ctx, key, tx.Call))[0]
		fmt.Println("executed:", len(client.Outcome(receipt).Executed))
	}
	fmt.Println("refused:", relay.ReasonCode(plan.Refused[messages[3].ID()]))
	// Output:
	// executed: 3
	// refused: insufficient_allowance
}
