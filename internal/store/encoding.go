package store

import (
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/rlp"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
)

const messageFormat = 1

// storedMessage is a signed message as the journal holds it, in RLP. The order of its fields, and of
// the fields of their types, must not change.
type storedMessage struct {
	Version                        uint8
	Domain                         relay.Domain
	Kind                           relay.Kind
	From, Token                    common.Address
	Payments                       []relay.Payment
	ValidAfter, ValidBefore, Nonce uint256.Int
	Signature                      []byte
	Proof                          relay.Proof
	Permit                         *relay.Permit `rlp:"nil"`
}

func encodeMessage(s *relay.Signed) ([]byte, error) {
	return rlp.EncodeToBytes(&storedMessage{
		Version: messageFormat, Domain: s.Domain, Kind: s.Kind, From: s.From, Token: s.Token, Payments: s.Payments,
		ValidAfter: s.ValidAfter, ValidBefore: s.ValidBefore, Nonce: s.Nonce,
		Signature: s.Signature, Proof: s.Proof, Permit: s.Permit,
	})
}

// decodeMessage reads what encodeMessage wrote into s. It does not verify the signature again.
func decodeMessage(data []byte, s *relay.Signed) error {
	var m storedMessage
	if err := rlp.DecodeBytes(data, &m); err != nil {
		return fmt.Errorf("decoding a stored message: %w", err)
	}
	if m.Version != messageFormat {
		return fmt.Errorf("a stored message has format %d, and this release reads %d", m.Version, messageFormat)
	}
	*s = relay.Signed{
		Message: relay.Message{
			Domain: m.Domain, Kind: m.Kind, From: m.From, Token: m.Token, Payments: m.Payments,
			ValidAfter: m.ValidAfter, ValidBefore: m.ValidBefore, Nonce: m.Nonce,
		},
		Signature: m.Signature, Permit: m.Permit, Proof: m.Proof,
	}
	return nil
}
