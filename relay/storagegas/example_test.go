package storagegas_test

import (
	"context"
	"fmt"
	"log"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/relay/storagegas"
)

// An ERC-20 transfer to a new holder. To trace your own contract, put its creation code and calldata in their place.
func ExampleTracer() {
	var tracer storagegas.Tracer
	chain, err := devnet.New(devnet.Config{Fork: devnet.Osaka, Tracer: tracer.Hooks()})
	if err != nil {
		log.Fatal(err)
	}
	defer chain.Close()
	owner, erc20 := devnet.Accounts()[0], bindings.NewFaucetToken()
	send := func(call relay.Call) []storagegas.Access {
		if _, err := chain.Send(context.Background(), relay.NewKey(owner.Key), call); err != nil {
			log.Fatal(err)
		}
		return tracer.Take()
	}

	deploy, token := relay.Deploy(common.FromHex(bindings.FaucetTokenMetaData.Bin))
	send(deploy)
	send(relay.Call{To: &token, Data: erc20.PackMint(owner.Address, big.NewInt(100))})

	for _, access := range send(relay.Call{To: &token, Data: erc20.PackTransfer(common.Address{1}, big.NewInt(30))}) {
		fmt.Println(access)
	}
	// Output:
	// cold SLOAD of a used slot: 2100 gas
	// warm SSTORE of a used slot: 2900 gas
	// cold SLOAD of an empty slot: 2100 gas
	// warm SSTORE of an empty slot: 20000 gas
}
