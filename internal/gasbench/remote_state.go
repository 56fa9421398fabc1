package gasbench

import (
	"context"
	"fmt"
	"maps"
	"math/big"
	"sync"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/tracing"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/holiman/uint256"
)

// remoteState is a partial copy of another chain's contracts at one block. It reads code and storage the first
// time that an EVM needs them, and so it is a state.Reader. It is safe for concurrent use.
//
// The workloads' accounts are local: they do not exist on that chain. So the node is not asked about them, nor about
// their slots in mappings. That leaves a few dozen requests, whatever the number of payers.
type remoteState struct {
	ctx   context.Context // go-ethereum's readers take none
	node  ethereum.ChainStateReader
	block *big.Int

	mu        sync.Mutex
	contracts map[common.Address]*types.Account // nil where there is no code; Storage has the empty slots too
	// local holds the local accounts, and the first 20 bytes of each hash that was computed from one. Such a hash is a
	// slot in a mapping, and the slots of a struct stored there start with the same 20 bytes.
	local map[common.Address]bool
	size  int   // the contracts and non-empty slots that have been read
	err   error // the first failure of the node
}

func newRemoteState(ctx context.Context, node ethereum.ChainStateReader, block uint64) *remoteState {
	return &remoteState{
		ctx: ctx, node: node, block: new(big.Int).SetUint64(block),
		contracts: map[common.Address]*types.Account{}, local: map[common.Address]bool{},
	}
}

// markLocal records that accounts exist only on the local chain.
func (r *remoteState) markLocal(accounts ...common.Address) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, account := range accounts {
		r.local[account] = true
	}
}

// isLocalSlot reports whether a slot belongs to a local account.
func (r *remoteState) isLocalSlot(key common.Hash) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.mentionsLocal(key[:])
}

func (r *remoteState) mentionsLocal(data []byte) bool {
	for ; len(data) >= common.AddressLength; data = data[1:] {
		if r.local[common.Address(data)] {
			return true
		}
	}
	return false
}

// snapshot returns the copy so far, and its size for [remoteState.grownSince].
func (r *remoteState) snapshot() (types.GenesisAlloc, int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	alloc := types.GenesisAlloc{}
	for address, account := range r.contracts {
		if account != nil {
			alloc[address] = types.Account{Code: account.Code, Balance: account.Balance, Nonce: 1, Storage: maps.Clone(account.Storage)}
		}
	}
	return alloc, r.size
}

// grownSince reports whether more state has been copied since a snapshot of this size was taken.
func (r *remoteState) grownSince(size int) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.size > size
}

// failure returns the node's first error. Callers must check it, because the EVM treats a failed read as zero.
func (r *remoteState) failure() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.err
}

// observe must be called before each opcode. If the opcode runs in a copied contract, it fetches the account or slot
// that the opcode reads.
func (r *remoteState) observe(op vm.OpCode, scope tracing.OpContext) {
	operand := func(i int) *uint256.Int { return &scope.StackData()[len(scope.StackData())-1-i] }
	var read func()
	switch op {
	case vm.KECCAK256:
		read = func() { r.noteHash(scope.MemoryData(), operand(0).Uint64(), operand(1).Uint64()) }
	case vm.SLOAD, vm.SSTORE:
		read = func() { r.slot(scope.Address(), operand(0).Bytes32()) }
	case vm.BALANCE, vm.EXTCODESIZE, vm.EXTCODEHASH, vm.EXTCODECOPY:
		read = func() { r.contract(operand(0).Bytes20()) }
	case vm.CALL, vm.CALLCODE, vm.DELEGATECALL, vm.STATICCALL:
		read = func() { r.contract(operand(1).Bytes20()) }
	default:
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.contracts[scope.Address()] != nil {
		read()
	}
}

// noteHash marks the result of a KECCAK256 as local if its input contains a local account or hash.
func (r *remoteState) noteHash(memory []byte, offset, size uint64) {
	if size == 0 || offset+size > uint64(len(memory)) {
		return
	}
	if input := memory[offset:][:size]; r.mentionsLocal(input) {
		r.local[common.Address(crypto.Keccak256(input))] = true
	}
}

// contract returns nil for an account with no code. The caller holds the lock.
func (r *remoteState) contract(address common.Address) *types.Account {
	account, known := r.contracts[address]
	if known || r.local[address] || r.err != nil {
		return account
	}
	code, err := r.node.CodeAt(r.ctx, address, r.block)
	if err == nil && len(code) > 0 {
		account = &types.Account{Code: code, Storage: map[common.Hash]common.Hash{}}
		account.Balance, err = r.node.BalanceAt(r.ctx, address, r.block)
		r.size++
	}
	if err != nil {
		r.err = fmt.Errorf("reading account %s at block %s: %w", address, r.block, err)
		return nil
	}
	r.contracts[address] = account
	return account
}

// slot returns a value in storage. The caller holds the lock.
func (r *remoteState) slot(address common.Address, key common.Hash) common.Hash {
	account := r.contract(address)
	if account == nil || r.mentionsLocal(key[:]) {
		return common.Hash{}
	}
	if _, known := account.Storage[key]; !known && r.err == nil {
		value, err := r.node.StorageAt(r.ctx, address, key, r.block)
		if err != nil {
			r.err = fmt.Errorf("reading slot %s of %s at block %s: %w", key, address, r.block, err)
		}
		if account.Storage[key] = common.BytesToHash(value); account.Storage[key] != (common.Hash{}) {
			r.size++
		}
	}
	return account.Storage[key]
}

// Account implements state.Reader.
func (r *remoteState) Account(address common.Address) (*types.StateAccount, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	account := r.contract(address)
	if account == nil {
		return nil, r.err
	}
	balance, _ := uint256.FromBig(account.Balance)
	return &types.StateAccount{Nonce: 1, Balance: balance, Root: types.EmptyRootHash, CodeHash: crypto.Keccak256(account.Code)}, nil
}

// Storage implements state.Reader.
func (r *remoteState) Storage(address common.Address, key common.Hash) (common.Hash, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	value := r.slot(address, key)
	return value, r.err
}

// Code implements state.Reader.
func (r *remoteState) Code(address common.Address, _ common.Hash) []byte {
	r.mu.Lock()
	defer r.mu.Unlock()
	if account := r.contract(address); account != nil {
		return account.Code
	}
	return nil
}

// CodeSize implements state.Reader.
func (r *remoteState) CodeSize(address common.Address, hash common.Hash) int {
	return len(r.Code(address, hash))
}

// Has implements state.Reader.
func (r *remoteState) Has(address common.Address, hash common.Hash) bool {
	return r.CodeSize(address, hash) > 0
}
