package txmgr

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
)

// MemoryStore is a Store that lasts as long as the process, for transactions that are harmless to
// repeat. The zero value is ready to use.
type MemoryStore struct {
	mu       sync.Mutex
	accounts map[common.Address]*memoryAccount
	attempts map[common.Hash]*types.Transaction
}

type memoryAccount struct {
	State
	used map[uint64]bool
}

// lock takes the mutex, which the caller releases, and returns the account's record.
func (m *MemoryStore) lock(account common.Address) *memoryAccount {
	m.mu.Lock()
	if m.accounts == nil {
		m.accounts, m.attempts = map[common.Address]*memoryAccount{}, map[common.Hash]*types.Transaction{}
	}
	if m.accounts[account] == nil {
		m.accounts[account] = &memoryAccount{used: map[uint64]bool{}}
	}
	return m.accounts[account]
}

// Load implements [Store].
func (m *MemoryStore) Load(_ context.Context, account common.Address) (State, error) {
	a := m.lock(account)
	defer m.mu.Unlock()
	return State{Open: slices.Clone(a.Open), Next: a.Next}, nil
}

// Create implements [Store].
func (m *MemoryStore) Create(_ context.Context, account common.Address, tx *types.Transaction) error {
	a := m.lock(account)
	defer m.mu.Unlock()
	if a.used[tx.Nonce()] {
		return ErrNonceTaken
	}
	a.used[tx.Nonce()] = true
	a.Open, a.Next = insert(a.Open, tx), max(a.Next, tx.Nonce()+1)
	m.attempts[tx.Hash()] = tx
	return nil
}

// AddAttempt implements [Store].
func (m *MemoryStore) AddAttempt(_ context.Context, account common.Address, tx *types.Transaction) error {
	a := m.lock(account)
	defer m.mu.Unlock()
	if i := indexOf(a.Open, tx.Nonce()); i >= 0 && m.attempts[tx.Hash()] == nil {
		a.Open[i].Attempts = append(a.Open[i].Attempts, tx.Hash())
		m.attempts[tx.Hash()] = tx
	}
	return nil
}

// Attempt implements [Store].
func (m *MemoryStore) Attempt(_ context.Context, hash common.Hash) (*types.Transaction, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if tx := m.attempts[hash]; tx != nil {
		return tx, nil
	}
	return nil, fmt.Errorf("no attempt %s was saved", hash)
}

// Record implements [Store].
func (m *MemoryStore) Record(_ context.Context, event Event) error {
	a := m.lock(event.Account)
	defer m.mu.Unlock()
	a.Open = apply(a.Open, event)
	return nil
}
