package relay

import (
	"context"
	"crypto/ecdsa"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
)

// Signer signs for one account. The key may be in memory, in a KMS or in a remote service.
type Signer interface {
	Address() common.Address
	SignTypedData(ctx context.Context, data Typed) ([]byte, error)
	SignTx(ctx context.Context, tx *types.Transaction, chainID *big.Int) (*types.Transaction, error)
}

// Key is a [Signer] with its private key in memory.
type Key struct {
	address common.Address
	// private is a function so that printing or logging a Key cannot reveal it.
	private func() *ecdsa.PrivateKey
}

// NewKey wraps a private key.
func NewKey(private *ecdsa.PrivateKey) *Key {
	return &Key{crypto.PubkeyToAddress(private.PublicKey), func() *ecdsa.PrivateKey { return private }}
}

// Address returns the key's account.
func (k *Key) Address() common.Address { return k.address }

// SignTypedData returns the 65 bytes r, s and v, with a v of 27 or 28.
func (k *Key) SignTypedData(_ context.Context, data Typed) ([]byte, error) {
	signature, err := crypto.Sign(data.ID().Bytes(), k.private())
	if err != nil {
		return nil, err
	}
	signature[crypto.RecoveryIDOffset] += 27
	return signature, nil
}

// SignTx signs a transaction.
func (k *Key) SignTx(_ context.Context, tx *types.Transaction, chainID *big.Int) (*types.Transaction, error) {
	return types.SignTx(tx, types.LatestSignerForChainID(chainID), k.private())
}

// Proof records how a signature was verified.
type Proof uint8

// The values of [Proof]. Journals store their numbers.
const (
	Unverified Proof = iota
	ByKey            // ECDSA
	ByContract       // ERC-1271: the payer's contract accepted it, and may refuse it later
)

// Signed is a message with its payer's signature.
type Signed struct {
	Message
	Signature []byte
	Permit    *Permit // optional
	Proof     Proof   // set by signing and by verifying; never read from JSON
}

// Sign signs a message whose payer is the signer.
func Sign(ctx context.Context, signer Signer, message Message) (*Signed, error) {
	if err := message.Validate(); err != nil {
		return nil, err
	}
	signed := &Signed{Message: message, Proof: ByKey}
	var err error
	if signed.Signature, err = signAs(ctx, signer, message.From, &signed.Message); err != nil {
		return nil, err
	}
	return signed, nil
}

func signAs(ctx context.Context, signer Signer, payer common.Address, data Typed) ([]byte, error) {
	if signer.Address() != payer {
		return nil, fmt.Errorf("the payer is %s, but the key is that of %s", payer, signer.Address())
	}
	signature, err := signer.SignTypedData(ctx, data)
	if err != nil {
		return nil, fmt.Errorf("signing: %w", err)
	}
	if _, local := signer.(*Key); local {
		return signature, nil
	}
	signature, ok := canonicalECDSA(payer, data.ID(), signature)
	if !ok {
		return nil, fmt.Errorf("the signer's answer: %w", ErrBadSignature)
	}
	return signature, nil
}

// VerifyKey checks offline that the signature is the payer's ECDSA signature. If so it sets s.Proof, and rewrites
// s.Signature in canonical form. [Client.Verify] accepts smart accounts as well.
func (s *Signed) VerifyKey() error {
	s.Proof = Unverified
	if err := s.Validate(); err != nil {
		return err
	}
	signature, ok := canonicalECDSA(s.From, s.ID(), s.Signature)
	if !ok {
		return ErrBadSignature
	}
	s.Signature, s.Proof = signature, ByKey
	return nil
}
