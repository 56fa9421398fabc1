// Package deployment puts the contracts on a chain, and keeps a record of where and from what source.
package deployment

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/params"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sender"
)

// Contract is something that can be deployed.
type Contract struct {
	name, file, variant string
	code                []byte
	codeHash            common.Hash // zero if the deployed code depends on the chain and the address
}

// Relay returns a variant's contract.
func Relay(variant *relay.Variant) Contract {
	name := strings.ToUpper(variant.String()[:1]) + variant.String()[1:] + "TransferRelay"
	return Contract{
		name: name, file: "contracts/" + name + ".sol", variant: variant.String(),
		code: variant.CreationCode(), codeHash: variant.CodeHash(),
	}
}

// FaucetToken returns a worthless token with EIP-2612 that anyone can mint.
func FaucetToken() Contract {
	return Contract{
		name: "FaucetToken", file: "contracts/tokens/FaucetToken.sol", code: common.FromHex(bindings.FaucetTokenMetaData.Bin),
	}
}

// Batcher returns the contract that submits many EIP-3009 authorizations in one transaction.
func Batcher() Contract {
	return Contract{
		name: "AuthorizationBatcher", file: "contracts/eip3009/AuthorizationBatcher.sol",
		code: common.FromHex(bindings.AuthorizationBatcherMetaData.Bin),
	}
}

// String returns the contract's name in Solidity.
func (c Contract) String() string { return c.name }

// Address returns where the standard CREATE2 factory puts the contract, on any chain.
func (c Contract) Address() common.Address {
	_, address := relay.Deploy(c.code)
	return address
}

// VariantAt returns the variant whose standard address this is, or nil.
func VariantAt(address common.Address) *relay.Variant {
	for _, variant := range relay.Variants() {
		if Relay(variant).Address() == address {
			return variant
		}
	}
	return nil
}

// Backend is the part of *ethclient.Client that a deployment uses.
type Backend interface {
	sender.Backend
	relay.Backend
}

// Plan says how a contract gets onto one chain.
type Plan struct {
	Record
	// Deployed says that it is there already, so that there is nothing to send.
	Deployed bool
	// Call deploys it: through the factory if Record.Create2 is set, and otherwise as a contract creation.
	Call relay.Call

	contract Contract
	backend  Backend
}

// Prepare looks for the contract at its standard address and, on a chain without the factory, at
// that of an earlier record, which may be nil.
func Prepare(ctx context.Context, backend Backend, contract Contract, earlier *Record) (*Plan, error) {
	chainID, err := backend.ChainID(ctx)
	if err != nil {
		return nil, fmt.Errorf("reading the chain id: %w", err)
	}
	factory, err := backend.CodeAt(ctx, params.DeterministicFactoryAddress, nil)
	if err != nil {
		return nil, fmt.Errorf("looking for the CREATE2 factory: %w", err)
	}
	p := &Plan{contract: contract, backend: backend, Record: Record{
		Format: recordFormat, Contract: contract.file + ":" + contract.name, Variant: contract.variant,
		ChainID: chainID.Uint64(), Create2: len(factory) > 0, Compiler: source().Compiler,
		CreationCodeHash: crypto.Keccak256Hash(contract.code),
	}}
	sameBuild := earlier != nil && earlier.ChainID == p.ChainID && earlier.CreationCodeHash == p.CreationCodeHash
	if p.Create2 {
		p.Call, p.Address = relay.Deploy(contract.code)
	} else {
		p.Call = relay.Call{Data: contract.code}
		if sameBuild {
			p.Address = earlier.Address
		}
	}
	if p.Deployed, err = p.hasCode(ctx, nil); err != nil {
		return nil, err
	}
	// A restarted local chain may have something else at a recorded address.
	if p.Deployed && !p.Create2 && p.CodeHash != earlier.CodeHash {
		p.Deployed = false
	}
	if p.Deployed && sameBuild && earlier.Address == p.Address {
		p.Record = *earlier
	}
	return p, nil
}

// Execute sends the plan's call, waits for it, and checks the code that it left.
func (p *Plan) Execute(ctx context.Context, signer sender.Signer, config sender.Config) error {
	receipt, sendErr := sender.Transact(ctx, p.backend, signer, p.Call, config)
	if sendErr == nil {
		p.TxHash, p.BlockNumber = receipt.TxHash, receipt.BlockNumber.Uint64()
		if !p.Create2 {
			p.Address = receipt.ContractAddress
		}
	} else if !p.Create2 {
		return sendErr
	}
	// Even after a failure: anyone may have deployed the same code through the factory first.
	var err error
	p.Deployed, err = p.hasCode(ctx, nil)
	if !p.Deployed && sendErr == nil {
		p.Deployed, err = p.hasCode(ctx, receipt.BlockNumber) // the latest state may have been a lagging replica's
	}
	if p.Deployed {
		return nil
	}
	if err = errors.Join(sendErr, err); err == nil {
		err = fmt.Errorf("transaction %s did not leave the code of %s at %s", p.TxHash, p.contract, p.Address)
	}
	return err
}

// hasCode reports whether the address holds the contract at a block (nil for the latest), and notes the hash
// of its code.
func (p *Plan) hasCode(ctx context.Context, block *big.Int) (bool, error) {
	if p.Address == (common.Address{}) {
		return false, nil
	}
	code, err := p.backend.CodeAt(ctx, p.Address, block)
	if err != nil {
		return false, fmt.Errorf("reading the code at %s: %w", p.Address, err)
	}
	p.CodeHash = crypto.Keccak256Hash(code)
	return len(code) > 0 && (p.contract.codeHash == common.Hash{} || p.contract.codeHash == p.CodeHash), nil
}
