package relay

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/accounts/abi/bind/v2"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/erc6492"
	"github.com/transferrelay/transferrelay/internal/ethcall"
	"github.com/transferrelay/transferrelay/internal/packed"
)

// ErrNotRelay means that there is no relay at an address.
var ErrNotRelay = errors.New("not a relay")

// relayABI encodes calls for every variant. The sliding variant's ABI is the common one plus window moves.
var relayABI = bindings.NewSlidingTransferRelay()

// Backend is the part of a node that a [Client] reads. *ethclient.Client and simulated.Client implement it.
type Backend interface {
	bind.ContractCaller
	ethereum.ChainIDReader
	HeaderByNumber(ctx context.Context, number *big.Int) (*types.Header, error)
	FilterLogs(ctx context.Context, query ethereum.FilterQuery) ([]types.Log, error)
	TransactionByHash(ctx context.Context, hash common.Hash) (tx *types.Transaction, pending bool, err error)
	TransactionReceipt(ctx context.Context, hash common.Hash) (*types.Receipt, error)
}

// Client reads the state of one relay contract, and builds calls to it. It sends no transactions: pass its calls
// to [Send]. It is safe for concurrent use.
type Client struct {
	backend Backend
	domain  Domain
	variant *Variant
	known   bool // see [Client.Known]

	finality chain.Finality
	logRange chain.LogRange
}

// NewClient returns a client for the relay at an address, after reading the chain id and the relay's variant from
// the node. It returns [ErrNotRelay] if the address holds no relay.
func NewClient(ctx context.Context, backend Backend, relay common.Address) (*Client, error) {
	chainID, err := backend.ChainID(ctx)
	if err != nil {
		return nil, fmt.Errorf("reading the chain id: %w", err)
	}
	code, err := backend.CodeAt(ctx, relay, nil)
	if err != nil {
		return nil, fmt.Errorf("reading the relay's code: %w", err)
	}
	if len(code) == 0 {
		return nil, fmt.Errorf("%s is %w: it has no code on chain %d", relay, ErrNotRelay, chainID)
	}
	c := &Client{backend: backend, domain: Domain{chainID.Uint64(), relay}}
	for _, variant := range Variants() {
		if variant.CodeHash() == crypto.Keccak256Hash(code) {
			c.variant, c.known = variant, true
			return c, nil
		}
	}
	answers, err := ethcall.Probe(ctx, backend, relay, relayABI.PackNonceScheme())
	if err != nil {
		return nil, fmt.Errorf("reading the relay's variant: %w", err)
	}
	if c.variant, err = ParseVariant(readText(answers[0])); err != nil {
		return nil, fmt.Errorf("%s is %w: it names no known nonce scheme", relay, ErrNotRelay)
	}
	return c, nil
}

// Backend returns the node that the client reads.
func (c *Client) Backend() Backend { return c.backend }

// Domain returns the chain and address of the relay.
func (c *Client) Domain() Domain { return c.domain }

// Variant returns the relay's nonce scheme.
func (c *Client) Variant() *Variant { return c.variant }

// Known reports whether the relay's bytecode is exactly this release's. Do not approve one that is not: it only
// claims to be a relay, and could do anything with an allowance.
func (c *Client) Known() bool { return c.known }

// Verify checks that a message is for this relay and that the relay will accept its signature. It sets s.Proof,
// and rewrites s.Signature in canonical form. It calls the node only if the signature is not the payer's ECDSA
// signature, to check it under ERC-1271.
func (c *Client) Verify(ctx context.Context, s *Signed) error {
	s.Proof = Unverified
	if err := s.Validate(); err != nil {
		return err
	}
	signature, proof, err := c.verify(ctx, s.Domain, s.From, s.ID(), s.Signature)
	if err == nil {
		s.Signature, s.Proof = signature, proof
	}
	return err
}

// VerifyCancellation is [Client.Verify] for a cancellation.
func (c *Client) VerifyCancellation(ctx context.Context, s *SignedCancellation) error {
	signature, _, err := c.verify(ctx, s.Domain, s.From, s.ID(), s.Signature)
	if err == nil {
		s.Signature = signature
	}
	return err
}

// CheckDomain returns [ErrWrongDomain] unless the domain is this relay's.
func (c *Client) CheckDomain(domain Domain) error {
	if domain != c.domain {
		return fmt.Errorf("%w: it names relay %s on chain %d, and this is %s on chain %d",
			ErrWrongDomain, domain.Relay, domain.ChainID, c.domain.Relay, c.domain.ChainID)
	}
	return nil
}

// verify checks a payer's signature of the digest id, and returns the signature in the form that the relay takes.
func (c *Client) verify(ctx context.Context, domain Domain, payer common.Address, id common.Hash, raw []byte) ([]byte, Proof, error) {
	if err := c.CheckDomain(domain); err != nil {
		return nil, Unverified, err
	}
	if signature, ok := canonicalECDSA(payer, id, raw); ok {
		return signature, ByKey, nil
	}
	signature, wrapped := erc6492.Unwrap(raw)
	// Ask the relay to call the payer's code, so that the code runs just as it will on chain. The call gets all the gas
	// that a frame can have: whether the message may use that much is decided when its batch is planned.
	call := relayABI.PackVerifySignature(payer, id, signature)
	answers, err := ethcall.ProbeWithGas(ctx, c.backend, c.domain.Relay, packed.MaxFrameGas, call)
	switch {
	case err != nil:
		return nil, Unverified, fmt.Errorf("checking a signature of %s: %w", payer, err)
	case len(answers[0]) > 0:
		return signature, ByContract, nil
	case wrapped:
		return nil, Unverified, fmt.Errorf("%w: a smart account must be deployed before it can pay", ErrBadSignature)
	}
	return nil, Unverified, ErrBadSignature
}
