package relay

import (
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/rlp"
	"github.com/holiman/uint256"
)

const binaryVersion = 1

// binaryForm is what journals hold, in RLP. The order of its fields, and of theirs, must not change.
type binaryForm struct {
	Version                        uint8
	Domain                         Domain
	Kind                           Kind
	From, Token                    common.Address
	Payments                       []Payment
	ValidAfter, ValidBefore, Nonce uint256.Int
	Signature                      []byte
	Proof                          Proof
	Permit                         *Permit `rlp:"nil"`
}

// MarshalBinary returns a compact form for storage. It includes the Proof.
func (s *Signed) MarshalBinary() ([]byte, error) {
	return rlp.EncodeToBytes(&binaryForm{
		binaryVersion, s.Domain, s.Kind, s.From, s.Token, s.Payments, s.ValidAfter, s.ValidBefore, s.Nonce,
		s.Signature, s.Proof, s.Permit,
	})
}

// UnmarshalBinary reads what [Signed.MarshalBinary] wrote. It trusts its input's Proof.
func (s *Signed) UnmarshalBinary(data []byte) error {
	var f binaryForm
	if err := rlp.DecodeBytes(data, &f); err != nil {
		return fmt.Errorf("decoding a stored message: %w", err)
	}
	if f.Version != binaryVersion {
		return fmt.Errorf("a stored message has format %d, and this release reads %d", f.Version, binaryVersion)
	}
	*s = Signed{
		Message{f.Domain, f.Kind, f.From, f.Token, f.Payments, f.ValidAfter, f.ValidBefore, f.Nonce},
		f.Signature, f.Permit, f.Proof,
	}
	return nil
}
