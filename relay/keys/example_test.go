package keys_test

import (
	"fmt"
	"log"

	"github.com/transferrelay/transferrelay/relay/keys"
)

// This is the first development account of anvil and Hardhat. Keep a real key in a keystore.
func ExampleHex() {
	key, err := keys.Hex("0xac0974bec39a17e36ba4a6b4d238ff944bacb478cbed5efcae784d7bf4f2ff80")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(key.Address())
	// Output: 0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266
}
