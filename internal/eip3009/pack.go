package eip3009

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
)

var (
	withVRSSelector   = selector("transferWithAuthorization(address,address,uint256,uint256,uint256,bytes32,uint8,bytes32,bytes32)")
	withBytesSelector = selector("transferWithAuthorization(address,address,uint256,uint256,uint256,bytes32,bytes)")
)

// usesVRS reports whether a signature goes to the token as v, r and s, which every token takes, and not as bytes.
func usesVRS(s *relay.Signed) bool { return s.Proof != relay.ByContract && isECDSA(s.Signature) }

// directCall returns the call to the token itself, which is the cheapest for a lone authorization.
func directCall(s *relay.Signed) relay.Call {
	data := withBytes(withBytesSelector, fields(&s.Message), s.Signature)
	if usesVRS(s) {
		data = slices.Concat(withVRSSelector, fields(&s.Message), common.LeftPadBytes(s.Signature[64:], 32), s.Signature[:64])
	}
	return relay.Call{To: new(s.Token), Data: data}
}

// withBytes returns the calldata of a function whose arguments are some words, and then one of the type bytes.
func withBytes(selector, words, last []byte) []byte {
	offset := uint256.NewInt(uint64(len(words) + 32))
	length := uint256.NewInt(uint64(len(last)))
	return slices.Concat(selector, words, offset.PaddedBytes(32), length.PaddedBytes(32), last, make([]byte, -len(last)&31))
}

// The flags of a packed authorization.
const newTerms, asBytes = 1, 2

// appendPacked appends an authorization in the format of contracts/eip3009/Authorizations.sol. previous is the one
// before it in its group, or nil.
func appendPacked(data []byte, s, previous *relay.Signed) []byte {
	flags, nonce := len(data), s.Nonce.Bytes32()
	data = append(data, 0) // the flags, which are set below
	data = append(data, s.From[:]...)
	data = append(data, nonce[:]...)
	if previous == nil || compareTerms(s, previous) != 0 {
		data[flags] |= newTerms
		for _, number := range []*uint256.Int{&s.Payments[0].Amount, &s.ValidAfter, &s.ValidBefore} {
			data = append(append(data, byte(number.ByteLen())), number.Bytes()...)
		}
	}
	if !usesVRS(s) {
		data[flags] |= asBytes
		return append(binary.BigEndian.AppendUint16(data, uint16(len(s.Signature))), s.Signature...)
	}
	data = append(data, s.Signature[:64]...)
	data[len(data)-32] |= (s.Signature[64] - 27) << 7 // EIP-2098
	return data
}

func compareTerms(a, b *relay.Signed) int {
	return cmp.Or(a.Payments[0].Amount.Cmp(&b.Payments[0].Amount), a.ValidAfter.Cmp(&b.ValidAfter), a.ValidBefore.Cmp(&b.ValidBefore))
}
