package relay

import (
	"encoding/asn1"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/holiman/uint256"
)

var (
	curveOrder     = uint256.MustFromBig(crypto.S256().Params().N)
	halfCurveOrder = new(uint256.Int).Rsh(curveOrder, 1)
)

// ecdsaSignature is one interpretation of a signature's bytes.
type ecdsaSignature struct {
	r, s uint256.Int
	odd  bool // the parity of the curve point's y
}

// canonicalECDSA returns r, a low s and a v of 27 or 28, if any interpretation of raw is the signer's
// signature of the digest. The relay accepts whatever it returns.
func canonicalECDSA(signer common.Address, digest common.Hash, raw []byte) ([]byte, bool) {
	for _, candidate := range parseECDSA(raw) {
		signature, ok := candidate.bytes()
		if !ok {
			continue
		}
		key, err := crypto.Ecrecover(digest[:], signature)
		if err == nil && common.BytesToAddress(hashWords(key[1:]).Bytes()) == signer {
			signature[crypto.RecoveryIDOffset] += 27
			return signature, true
		}
	}
	return nil, false
}

// parseECDSA returns the possible interpretations of raw, the most likely first.
func parseECDSA(raw []byte) []ecdsaSignature {
	// A KMS returns DER, or a bare r and s, without the parity, so both parities are candidates.
	if r, s, ok := parseDER(raw); ok {
		return []ecdsaSignature{{r, s, false}, {r, s, true}}
	}
	if len(raw) < 64 || len(raw) > 64+8 {
		return nil
	}
	var r, s uint256.Int
	r.SetBytes(raw[:32])
	s.SetBytes(raw[32:64])
	if len(raw) == 64 {
		compact := ecdsaSignature{r, s, s.BitLen() == 256} // EIP-2098 keeps the parity in the top bit of s
		compact.s.Lsh(&s, 1).Rsh(&compact.s, 1)
		return []ecdsaSignature{compact, {r, s, true}, {r, s, false}}
	}
	switch v := new(uint256.Int).SetBytes(raw[64:]).Uint64(); {
	case v <= 1:
		return []ecdsaSignature{{r, s, v == 1}}
	case v == 27 || v == 28 || v >= 35: // 35 and above is the EIP-155 form
		return []ecdsaSignature{{r, s, v%2 == 0}}
	}
	return nil
}

// parseDER reads an ASN.1 sequence of r and s. Numbers out of range come back as zeros, which are invalid too.
func parseDER(raw []byte) (r, s uint256.Int, ok bool) {
	if len(raw) == 0 || raw[0] != 0x30 {
		return r, s, false
	}
	var der struct{ R, S *big.Int }
	if rest, err := asn1.Unmarshal(raw, &der); err != nil || len(rest) > 0 {
		return r, s, false
	}
	if crypto.ValidateSignatureValues(0, der.R, der.S, false) {
		r.SetFromBig(der.R)
		s.SetFromBig(der.S)
	}
	return r, s, true
}

// bytes returns r, a low s, and the parity as 0 or 1. It reports false if r or s is out of range.
func (e ecdsaSignature) bytes() ([]byte, bool) {
	if e.r.IsZero() || e.s.IsZero() || !e.r.Lt(curveOrder) || !e.s.Lt(curveOrder) {
		return nil, false
	}
	if e.s.Gt(halfCurveOrder) {
		e.s.Sub(curveOrder, &e.s)
		e.odd = !e.odd
	}
	signature := make([]byte, crypto.SignatureLength)
	e.r.PutUint256(signature[:32])
	e.s.PutUint256(signature[32:64])
	if e.odd {
		signature[crypto.RecoveryIDOffset] = 1
	}
	return signature, true
}

// compactECDSA returns the 64 bytes of EIP-2098 for the likeliest interpretation of raw.
func compactECDSA(raw []byte) ([]byte, bool) {
	candidates := parseECDSA(raw)
	if len(candidates) == 0 {
		return nil, false
	}
	signature, ok := candidates[0].bytes()
	if !ok {
		return nil, false
	}
	signature[32] |= signature[crypto.RecoveryIDOffset] << 7
	return signature[:64], true
}
