package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
)

func main() {
	private, err := crypto.GenerateKey()
	if err != nil {
		log.Fatal(err)
	}
	payer := relay.NewKey(private)
	_, address := relay.Deploy(relay.Bitmap.CreationCode()) // the same on every chain

	signed, err := relay.Sign(context.Background(), payer, relay.Message{
		Domain:      relay.Domain{ChainID: 1337, Relay: address},
		From:        payer.Address(),
		Token:       common.HexToAddress("0x1111111111111111111111111111111111111111"),
		Payments:    []relay.Payment{{To: common.HexToAddress("0x2222222222222222222222222222222222222222"), Amount: *uint256.NewInt(1_500_000)}},
		ValidBefore: *uint256.NewInt(uint64(time.Now().Add(time.Hour).Unix())),
		Nonce:       *uint256.NewInt(0),
	})
	if err != nil {
		log.Fatal(err)
	}
	if err := json.NewEncoder(os.Stdout).Encode(signed); err != nil { // what `transferrelay submit` takes
		log.Fatal(err)
	}
}
