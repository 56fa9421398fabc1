package sender_test

import (
	"context"
	"fmt"
	"log"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/relay/sender"
)

func ExampleTransact() {
	chain, err := devnet.New(devnet.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer chain.Close()
	key := relay.NewKey(devnet.Accounts()[0].Key)

	creation := relay.Call{Data: []byte{0x00}}
	receipt, err := sender.Transact(context.Background(), chain.Client(), key, creation, sender.Config{})
	fmt.Println(receipt.ContractAddress, err)
	// Output: 0x5FbDB2315678afecb367f032d93F642f64180aa3 <nil>
}
