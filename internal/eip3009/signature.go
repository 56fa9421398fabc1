package eip3009

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/transferrelay/transferrelay/internal/erc6492"
	"github.com/transferrelay/transferrelay/internal/ethcall"
	"github.com/transferrelay/transferrelay/relay"
)

var erc1271Selector = selector("isValidSignature(bytes32,bytes)")

// Signed returns an authorization with its signature in the form that tokens take. It does not verify it.
func (t *Token) Signed(m relay.Message, signature []byte) *relay.Signed {
	signature, _ = erc6492.Unwrap(signature)
	// Some hardware wallets give v as 0 or 1. So do some smart accounts, whose signatures must stay as they are.
	if len(signature) == crypto.SignatureLength && signature[crypto.RecoveryIDOffset] <= 1 {
		raised := append(slices.Clone(signature[:64]), signature[64]+27)
		if t.signedByKey(&m, raised) {
			signature = raised
		}
	}
	return &relay.Signed{Message: m, Signature: signature}
}

// CheckSignature returns [relay.ErrBadSignature] unless the payer's key has signed, or the payer's code accepts the
// signature. The token checks that in every simulation, so this is needed only to explain a failure.
func (t *Token) CheckSignature(ctx context.Context, backend relay.Backend, s *relay.Signed, payerHasCode bool) error {
	if t.signedByKey(&s.Message, s.Signature) {
		return nil
	}
	if !payerHasCode {
		return fmt.Errorf("%w (a smart account must be deployed before it can pay)", relay.ErrBadSignature)
	}
	answers, err := ethcall.Probe(ctx, backend, s.From, withBytes(erc1271Selector, t.Digest(&s.Message).Bytes(), s.Signature))
	if err != nil {
		return fmt.Errorf("check a signature of %s: %w", s.From, err)
	}
	if !bytes.HasPrefix(answers[0], erc1271Selector) {
		return relay.ErrBadSignature
	}
	return nil
}

func (t *Token) signedByKey(m *relay.Message, signature []byte) bool {
	if !isECDSA(signature) {
		return false
	}
	key, err := crypto.Ecrecover(t.Digest(m).Bytes(), append(slices.Clone(signature[:64]), signature[64]-27))
	return err == nil && common.BytesToAddress(crypto.Keccak256(key[1:])) == m.From
}

// isECDSA reports whether a signature can be r, s and v, with the top bit of s clear.
func isECDSA(signature []byte) bool {
	return len(signature) == crypto.SignatureLength && signature[32] < 0x80 && (signature[64] == 27 || signature[64] == 28)
}
