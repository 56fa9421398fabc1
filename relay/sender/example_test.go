package sender_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/big"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/relay/sender"
)

// A deployment is refused while gas costs more than the fee ceiling, and is mined under the default one.
func Example() {
	chain, err := devnet.New(devnet.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer chain.Close()
	ctx, key := context.Background(), relay.NewKey(devnet.Accounts()[0].Key)
	creation := relay.Call{Data: []byte{0x00}}

	_, err = sender.Transact(ctx, chain.Client(), key, creation, sender.Config{MaxFeePerGas: big.NewInt(1)})
	fmt.Println(errors.Is(err, sender.ErrFeeCeiling))

	receipt, err := sender.Transact(ctx, chain.Client(), key, creation, sender.Config{})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(receipt.ContractAddress)
	// Output:
	// true
	// 0x5FbDB2315678afecb367f032d93F642f64180aa3
}
