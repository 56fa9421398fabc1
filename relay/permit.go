package relay

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/ethcall"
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

	Owner, Spender         common.Address
	Value, Nonce, Deadline uint256.Int
}

func (p *PermitRequest) separator() common.Hash {
	return separator(crypto.Keccak256Hash([]byte(p.Name)), crypto.Keccak256Hash([]byte(p.Version)), p.ChainID, p.Token)
}

// ID returns the permit's EIP-712 digest.
func (p *PermitRequest) ID() common.Hash {
	return digest(p.separator(), permitType.hash(
		addressWord(p.Owner), addressWord(p.Spender), p.Value.Bytes32(), p.Nonce.Bytes32(), p.Deadline.Bytes32()))
}

// TypedData returns the permit in the form that eth_signTypedData_v4 takes.
func (p *PermitRequest) TypedData() TypedData {
	return permitType.typedData(TypedDomain{p.Name, p.Version, p.ChainID, p.Token.Hex()},
		p.Owner.Hex(), p.Spender.Hex(), p.Value.Dec(), p.Nonce.Dec(), p.Deadline.Dec())
}

// Sign signs the request with the owner's key.
func (p *PermitRequest) Sign(ctx context.Context, signer Signer) (*Permit, error) {
	signature, err := signAs(ctx, signer, p.Owner, p)
	if err != nil {
		return nil, fmt.Errorf("permit: %w", err)
	}
	return &Permit{p.Value, p.Deadline, signature}, nil
}

// Attach returns the permit with a signature made elsewhere, such as in a wallet. It returns
// [ErrBadSignature] if the signature is not the owner's.
func (p *PermitRequest) Attach(signature []byte) (*Permit, error) {
	signature, ok := canonicalECDSA(p.Owner, p.ID(), signature)
	if !ok {
		return nil, ErrBadSignature
	}
	return &Permit{p.Value, p.Deadline, signature}, nil
}

// PreparePermit returns the permit to sign that sets the owner's allowance for the relay to value, or
// [ErrNoPermit]. It checks the token's name and version against its DOMAIN_SEPARATOR.
func (c *Client) PreparePermit(ctx context.Context, token, owner common.Address, value, deadline uint256.Int) (*PermitRequest, error) {
	answers, err := ethcall.Probe(ctx, c.backend, token, erc20.PackDOMAINSEPARATOR(), erc20.PackNonces(owner),
		selector("PERMIT_TYPEHASH()"), erc20.PackName(), selector("version()"), erc20.PackEip712Domain())
	if err != nil {
		return nil, fmt.Errorf("reading the permit domain of token %s: %w", token, err)
	}
	want, nonce, typeHash, name := answers[0], answers[1], answers[2], readText(answers[3])
	domains := [][2]string{{name, readText(answers[4])}, {name, "1"}}
	if declared, err := erc20.UnpackEip712Domain(answers[5]); err == nil {
		domains = append(domains, [2]string{declared.Name, declared.Version})
	}
	// DAI has a permit that is older than EIP-2612 and takes other arguments.
	if len(nonce) != 32 || len(typeHash) == 32 && common.Hash(typeHash) != permitType.typeHash {
		return nil, ErrNoPermit
	}
	for _, domain := range domains {
		request := &PermitRequest{
			Name: domain[0], Version: domain[1], ChainID: c.domain.ChainID, Token: token,
			Owner: owner, Spender: c.domain.Relay, Value: value, Nonce: *new(uint256.Int).SetBytes(nonce), Deadline: deadline,
		}
		if request.separator() == common.BytesToHash(want) {
			return request, nil
		}
	}
	return nil, ErrNoPermit
}
