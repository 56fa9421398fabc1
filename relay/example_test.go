package relay_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// Signing needs no chain.
func ExampleSign() {
	payer := relay.NewKey(devnet.Accounts()[0].Key)
	signed := must(relay.Sign(context.Background(), payer, relay.Message{
		Domain:      relay.Domain{ChainID: 1, Relay: common.Address{1}},
		From:        payer.Address(),
		Token:       common.Address{2},
		Payments:    []relay.Payment{{To: common.Address{3}, Amount: must(relay.ParseAmount("1.5", 6))}},
		ValidBefore: *uint256.NewInt(1_900_000_000),
	}))
	fmt.Println(signed.VerifyKey())

	signed.Payments[0].To = common.Address{4}
	fmt.Println(signed.VerifyKey())
	// Output:
	// <nil>
	// the signature is not the payer's
}

// A payer approves once and signs, and someone else pays the gas.
func ExampleClient() {
	ctx := context.Background()
	chain := must(devnet.New(devnet.Config{})) // it mines each transaction at once
	defer chain.Close()
	contracts := must(chain.Install(ctx))
	node, token := chain.Client(), contracts.Token
	payer := relay.NewKey(devnet.Accounts()[0].Key)
	submitter := relay.NewKey(devnet.Accounts()[1].Key)

	_, address := relay.Deploy(relay.Bitmap.CreationCode())
	client := must(relay.NewClient(ctx, node, address))
	for _, call := range must(client.Approve(ctx, token, payer.Address(), *uint256.NewInt(10_000_000))) {
		must(relay.Send(ctx, node, payer, call))
	}

	message := relay.Message{
		Domain: client.Domain(), From: payer.Address(), Token: token,
		Payments:    []relay.Payment{{To: common.Address{3}, Amount: *uint256.NewInt(1_500_000)}},
		ValidBefore: *uint256.NewInt(4_000_000_000),
	}
	execute := must(client.Execute(must(relay.Sign(ctx, payer, message))))
	must(relay.Send(ctx, node, submitter, execute))
	_, err := relay.Send(ctx, node, submitter, execute)
	fmt.Println("replay refused:", errors.Is(err, relay.ErrNonceSpent))

	withdrawn := message
	withdrawn.Nonce.SetUint64(1)
	cancellation := relay.NewCancellations(client.Domain(), payer.Address(), []uint256.Int{withdrawn.Nonce}, uint256.Int{})[0]
	must(relay.Send(ctx, node, payer, client.Cancel(cancellation)))

	for _, report := range must(client.Status(ctx, []*relay.Message{&message, &withdrawn}, 0)) {
		fmt.Println(report.Status)
	}
	// Output:
	// replay refused: true
	// executed
	// cancelled
}
