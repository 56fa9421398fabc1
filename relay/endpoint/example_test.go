package endpoint_test

import (
	"context"
	"fmt"
	"log"

	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/relay/endpoint"
)

// When the first node goes down, requests move to the second.
func ExampleDial() {
	ctx := context.Background()
	first, err := devnet.New(devnet.Config{Listen: true})
	if err != nil {
		log.Fatal(err)
	}
	second, err := devnet.New(devnet.Config{Listen: true})
	if err != nil {
		log.Fatal(err)
	}
	node, err := endpoint.Dial(ctx, first.URL(), second.URL())
	if err != nil {
		log.Fatal(err)
	}
	defer node.Close()
	defer second.Close()

	first.Close()
	fmt.Println(node.ChainID(ctx))
	// Output: 1337 <nil>
}
