package devnet_test

import (
	"context"
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// A chain for a test, with every relay deployed and tokens in each development account.
func ExampleChain_Install() {
	ctx := context.Background()
	chain := must(devnet.New(devnet.Config{}))
	defer chain.Close()
	contracts := must(chain.Install(ctx))

	client := contracts.Relays[relay.Bitmap]
	token := must(client.Token(ctx, contracts.Token))
	funds := must(client.Funds(ctx, token.Address, []common.Address{devnet.Accounts()[0].Address}))
	fmt.Println(chain.ChainID(), relay.FormatAmount(funds[0].Balance, token.Decimals))
	// Output: 1337 1000000
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
