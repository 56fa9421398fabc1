package store

import (
	"encoding/hex"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/relay"
)

// Journals hold these bytes, so every later release must read them.
func TestMessageEncodingIsFrozen(t *testing.T) {
	signed := &relay.Signed{
		Message: relay.Message{
			Domain: relay.Domain{ChainID: 1, Relay: common.Address{19: 2}}, Kind: relay.Payout,
			From: common.Address{19: 3}, Token: common.Address{19: 4},
			Payments:   []relay.Payment{{To: common.Address{19: 5}, Amount: *uint256.NewInt(6)}},
			ValidAfter: *uint256.NewInt(7), ValidBefore: *uint256.NewInt(8), Nonce: *uint256.NewInt(9),
		},
		Signature: []byte{10}, Proof: relay.ByContract,
		Permit: &relay.Permit{Value: *uint256.NewInt(11), Deadline: *uint256.NewInt(12), Signature: []byte{13}},
	}
	const address = "94" + "00000000000000000000000000000000000000"
	const frozen = "f864" + "01" + "d601" + address + "02" + "01" + address + "03" + address + "04" +
		"d7d6" + address + "0506" + "070809" + "0a" + "02" + "c30b0c0d"
	written, err := encodeMessage(signed)
	require.NoError(t, err)
	require.Equal(t, frozen, hex.EncodeToString(written))

	var read relay.Signed
	require.NoError(t, decodeMessage(written, &read))
	require.Equal(t, signed, &read)
}
