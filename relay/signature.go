package relay

import (
	"bytes"
	"encoding/asn1"
	"math/big"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
)

var (
	curveOrder     = crypto.S256().Params().N
	halfCurveOrder = new(big.Int).Rsh(curveOrder, 1)
)

// ecdsaSignature is one reading of a signature's bytes.
type ecdsaSignature struct {
	r, s *big.Int
	odd  bool // the parity of the curve point's y
}

// canonicalECDSA returns r, a low s and a v of 27 or 28, if any reading of raw is the signer's
// signature of the digest. The relay accepts whatever it returns.
func canonicalECDSA(signer common.Address, digest common.Hash, raw []byte) ([]byte, bool) {
	for _, reading := range readECDSA(raw) {
		signature, ok := reading.bytes()
		if !ok {
			continue
		}
		key, err := crypto.Ecrecover(digest[:], signature)
		if err == nil && common.BytesToAddress(crypto.Keccak256(key[1:])) == signer {
			signature[crypto.RecoveryIDOffset] += 27
			return signature, true
		}
	}
	return nil, false
}

// readECDSA lists what raw may stand for, the likeliest first.
func readECDSA(raw []byte) []ecdsaSignature {
	// Key services give DER, or a bare r and s, and leave the parity to be found.
	var der struct{ R, S *big.Int }
	if len(raw) > 0 && raw[0] == 0x30 {
		if rest, err := asn1.Unmarshal(raw, &der); err == nil && len(rest) == 0 {
			return []ecdsaSignature{{der.R, der.S, false}, {der.R, der.S, true}}
		}
	}
	if len(raw) < 64 || len(raw) > 64+8 {
		return nil
	}
	r, s := new(big.Int).SetBytes(raw[:32]), new(big.Int).SetBytes(raw[32:64])
	if len(raw) == 64 {
		odd := s.Bit(255) == 1
		compact := ecdsaSignature{r, new(big.Int).SetBit(s, 255, 0), odd} // EIP-2098
		return []ecdsaSignature{compact, {r, s, true}, {r, s, false}}
	}
	switch v := new(big.Int).SetBytes(raw[64:]).Uint64(); {
	case v <= 1:
		return []ecdsaSignature{{r, s, v == 1}}
	case v == 27 || v == 28 || v >= 35: // from 35 up, EIP-155's
		return []ecdsaSignature{{r, s, v%2 == 0}}
	}
	return nil
}

// bytes returns r, a low s, and the parity as 0 or 1.
func (e ecdsaSignature) bytes() ([]byte, bool) {
	if !crypto.ValidateSignatureValues(0, e.r, e.s, false) {
		return nil, false
	}
	if e.s.Cmp(halfCurveOrder) > 0 {
		e.s, e.odd = new(big.Int).Sub(curveOrder, e.s), !e.odd
	}
	signature := make([]byte, crypto.SignatureLength)
	e.r.FillBytes(signature[:32])
	e.s.FillBytes(signature[32:64])
	if e.odd {
		signature[crypto.RecoveryIDOffset] = 1
	}
	return signature, true
}

// compactECDSA returns the 64 bytes of EIP-2098 for the likeliest reading of raw.
func compactECDSA(raw []byte) ([]byte, bool) {
	readings := readECDSA(raw)
	if len(readings) == 0 {
		return nil, false
	}
	signature, ok := readings[0].bytes()
	if !ok {
		return nil, false
	}
	signature[32] |= signature[crypto.RecoveryIDOffset] << 7
	return signature[:64], true
}

var (
	erc6492Suffix  = bytes.Repeat([]byte{0x64, 0x92}, 16)
	erc6492Wrapper = abi.Arguments{
		{Type: abi.Type{T: abi.AddressTy, Size: common.AddressLength}},
		{Type: abi.Type{T: abi.BytesTy}},
		{Type: abi.Type{T: abi.BytesTy}},
	}
)

// unwrapERC6492 strips the deployment instructions that a smart account adds until it is deployed.
func unwrapERC6492(raw []byte) (signature []byte, wrapped bool) {
	if body, ok := bytes.CutSuffix(raw, erc6492Suffix); ok {
		if values, err := erc6492Wrapper.Unpack(body); err == nil {
			return values[2].([]byte), true
		}
	}
	return raw, false
}
