package relay_test

import (
	"context"
	"fmt"
	"log"

	"github.com/decred/dcrd/dcrec/secp256k1/v4"
	"github.com/decred/dcrd/dcrec/secp256k1/v4/ecdsa"
	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
)

// A key in memory stands in for the service here. Like most of them, it answers in DER.
func ExampleNewDigestSigner() {
	held := secp256k1.PrivKeyFromBytes(common.FromHex("0xac0974bec39a17e36ba4a6b4d238ff944bacb478cbed5efcae784d7bf4f2ff80"))
	account := common.HexToAddress("0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266")

	signer := relay.NewDigestSigner(account, func(_ context.Context, digest common.Hash) ([]byte, error) {
		return ecdsa.Sign(held, digest[:]).Serialize(), nil // call your service here
	})

	signed, err := relay.Sign(context.Background(), signer, relay.Message{
		Domain: relay.Domain{ChainID: 1, Relay: common.Address{1}}, From: account, Token: common.Address{2},
		Payments: []relay.Payment{{To: common.Address{3}, Amount: *uint256.NewInt(5)}}, ValidBefore: *uint256.NewInt(2e9),
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(signed.Signature), signed.VerifyKey())
	// Output: 65 <nil>
}
