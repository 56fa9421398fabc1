package once

import (
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/assert"

	"github.com/transferrelay/transferrelay/relay"
)

// The hashes behind these nonces are from cast, and the shifts from Python. docs/payments.md has the recipe.
func TestTheNonceOfAnIDNeverChanges(t *testing.T) {
	payer := common.HexToAddress("0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266")
	token := common.HexToAddress("0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48")
	for _, vector := range []struct {
		id      string
		variant *relay.Variant
		nonce   string
	}{
		{"invoice-1041", relay.Naive, "0x39b04824fb00cd074099da00"},
		{"invoice-1041", relay.Bitmap, "0x39b04824fb00cd074099da00"},
		{"invoice-1041", relay.Sliding, "0x39b04824fb00cd074099da0000000000000000"},
		{"invoice-1041", relay.Shared, "0xf39fd6e51aad88f6f4ce6ab8827279cfffb9226639b04824fb00cd074099da00"},
		{"Rechnung März/7", relay.Bitmap, "0x284df54ea1ecf270032abf00"},
		{"Rechnung März/7", relay.Sliding, "0x284df54ea1ecf270032abf0000000000000000"},
	} {
		nonce := nonceOf(vector.variant, payer, token, vector.id)
		assert.Equal(t, vector.nonce, nonce.Hex(), "%q on %s", vector.id, vector.variant)
	}
}
