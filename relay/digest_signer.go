package relay

import (
	"context"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
)

// NewDigestSigner returns a [Signer] for a key that is held by a service that signs 32-byte digests, such as a KMS or
// an HSM. The service must not hash the digest again. Its answer may be DER, or r and s with or without v, and s
// may be high. Every answer is checked against the account.
func NewDigestSigner(account common.Address, sign func(ctx context.Context, digest common.Hash) ([]byte, error)) Signer {
	return &digestSigner{account, sign}
}

type digestSigner struct {
	account common.Address
	sign    func(context.Context, common.Hash) ([]byte, error)
}

func (s *digestSigner) Address() common.Address { return s.account }

func (s *digestSigner) SignTypedData(ctx context.Context, data Typed) ([]byte, error) {
	return s.signDigest(ctx, data.ID())
}

func (s *digestSigner) SignTx(ctx context.Context, tx *types.Transaction, chainID *big.Int) (*types.Transaction, error) {
	scheme := types.LatestSignerForChainID(chainID)
	signature, err := s.signDigest(ctx, scheme.Hash(tx))
	if err != nil {
		return nil, err
	}
	signature[crypto.RecoveryIDOffset] -= 27
	return tx.WithSignature(scheme, signature)
}

// signDigest returns r, a low s, and a v of 27 or 28.
func (s *digestSigner) signDigest(ctx context.Context, digest common.Hash) ([]byte, error) {
	answer, err := s.sign(ctx, digest)
	if err != nil {
		return nil, err
	}
	signature, ok := canonicalECDSA(s.account, digest, answer)
	if !ok {
		return nil, fmt.Errorf("the signer's answer is not a signature of the digest by %s", s.account)
	}
	return signature, nil
}
