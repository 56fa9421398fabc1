package relay

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
)

// ErrNoPermit means that a token does not support EIP-2612 permits.
var ErrNoPermit = errors.New("the token takes no EIP-2612 permit, so it needs an on-chain approval")

// Permit is a payer's signed EIP-2612 approval of the relay. It is attached to a message, and the relay submits it
// to the token just before paying.
type Permit struct {
	Value, Deadline uint256.Int
	Signature       []byte
}

// PermitRequest is what a payer signs to make a [Permit].
type PermitRequest struct {
	// The token's own EIP-712 domain.
	Name, Version string
	ChainID       uint64
	Token         common.Address
	// Some tokens' domains leave a member out, or have a salt.
	NoVersion, NoChainID bool
	Salt                 *common.Hash

	Owner, Spender         common.Address
	Value, Nonce, Deadline uint256.Int
}

// ID returns the permit's EIP-712 digest.
func (p *PermitRequest) ID() common.Hash {
	return digest(p.separator(), permitType.hash(
		addressWord(p.Owner), addressWord(p.Spender), p.Value.Bytes32(), p.Nonce.Bytes32(), p.Deadline.Bytes32()))
}

// TypedData returns the permit in the form that eth_signTypedData_v4 takes.
func (p *PermitRequest) TypedData() TypedData {
	domain := TypedDomain{Name: p.Name, VerifyingContract: p.Token.Hex()}
	if !p.NoVersion {
		domain.Version, domain.emptyVersion = p.Version, p.Version == ""
	}
	if !p.NoChainID {
		domain.ChainID = p.ChainID
	}
	if p.Salt != nil {
		domain.Salt = p.Salt.Hex()
	}
	data := permitType.typedData(domain, p.Owner.Hex(), p.Spender.Hex(), p.Value.Dec(), p.Nonce.Dec(), p.Deadline.Dec())
	members, _ := p.domain()
	data.Types[domainType.name] = members.fields
	return data
}

// Sign signs the request with the owner's key.
func (p *PermitRequest) Sign(ctx context.Context, signer Signer) (*Permit, error) {
	signature, err := signAs(ctx, signer, p.Owner, p)
	if err != nil {
		return nil, fmt.Errorf("permit: %w", err)
	}
	return &Permit{Value: p.Value, Deadline: p.Deadline, Signature: signature}, nil
}

// Attach returns the permit with a signature made elsewhere, such as in a wallet. It returns
// [ErrBadSignature] if the signature is not the owner's.
func (p *PermitRequest) Attach(signature []byte) (*Permit, error) {
	signature, ok := canonicalECDSA(p.Owner, p.ID(), signature)
	if !ok {
		return nil, ErrBadSignature
	}
	return &Permit{Value: p.Value, Deadline: p.Deadline, Signature: signature}, nil
}
