package relay_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/transferrelay/transferrelay/relay"
)

// Payers have approved these addresses, and each relay knows only its own spent nonces. New bytecode would need new
// approvals, and could pay again what the old relay has paid. So if this test fails, undo the change to the contract.
// A CREATE2 address commits to the hash of the creation code.
func TestReleasedBytecodeIsFrozen(t *testing.T) {
	for _, released := range []struct {
		variant           *relay.Variant
		address, codeHash string
	}{
		{relay.Naive, "0xf449924d6f980a654541a31E0d548C69d7bb16D5", "0x930f05c7cc6288e50527d5818ae54a3d7627ccb2c39f0bfd9f12f826d79b5c7e"},
		{relay.Bitmap, "0xc016bf63E3cB52e723a979dC2D46D1c7aDe9265E", "0xe5c8519786cc6fd096ac4cdb532d46d44efaff3ec95a245e0cc2cebc2c2a858a"},
		{relay.Sliding, "0x63D518f245A80bCE78C1Bb44BE2987FadF6650FC", "0xdc5b3eec761ce6e4efceacef3c451c8d07fe6c4bef2d085be11df646a7f82f9b"},
		{relay.Shared, "0x6E84f7D004920d995F85a8Ab8185464350f5547E", "0xcb44a87a21ff8febe2d3c2ec4d44078d187e277bfe0f9e7824720d5bfaa0f47d"},
	} {
		_, address := relay.Deploy(released.variant.CreationCode())
		assert.Equal(t, released.address, address.Hex(), released.variant)
		assert.Equal(t, released.codeHash, released.variant.CodeHash().Hex(), released.variant)
	}
}
