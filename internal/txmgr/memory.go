package txmgr

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/samber/lo"
)

// MemoryStore is a Store for one account and one goroutine. It lasts as long as the process, so it
// is for transactions that are harmless to repeat. The zero value is ready to use.
type MemoryStore struct {
	state    State
	attempts []*types.Transaction
	lessons  map[Lesson]uint64
	shared   LessonStore // or nil. Its failures are ignored: they only mean that something is learned again
}

// Load implements [Store].
func (m *MemoryStore) Load(context.Context, common.Address) (State, error) {
	return State{Open: slices.Clone(m.state.Open), Next: m.state.Next}, nil
}

// Create implements [Store].
func (m *MemoryStore) Create(_ context.Context, _ common.Address, tx *types.Transaction) error {
	if slices.ContainsFunc(m.attempts, func(saved *types.Transaction) bool { return saved.Nonce() == tx.Nonce() }) {
		return ErrNonceTaken
	}
	m.state = State{Open: insert(m.state.Open, tx), Next: max(m.state.Next, tx.Nonce()+1)}
	m.attempts = append(m.attempts, tx)
	return nil
}

// AddAttempt implements [Store].
func (m *MemoryStore) AddAttempt(_ context.Context, _ common.Address, tx *types.Transaction) error {
	open := m.state.Open
	if i := indexOf(open, tx.Nonce()); i >= 0 {
		open[i].Attempts = append(lo.Without(open[i].Attempts, tx.Hash()), tx.Hash())
		m.attempts = append(m.attempts, tx)
	}
	return nil
}

// Cover implements [Store]. There are no budgets.
func (*MemoryStore) Cover(context.Context, common.Address, *types.Transaction, *big.Int) error {
	return nil
}

// Attempt implements [Store].
func (m *MemoryStore) Attempt(_ context.Context, hash common.Hash) (*types.Transaction, error) {
	if tx, found := lo.Find(m.attempts, func(tx *types.Transaction) bool { return tx.Hash() == hash }); found {
		return tx, nil
	}
	return nil, fmt.Errorf("no attempt %s was saved", hash)
}

// Lessons implements [Store]. It reads the shared lessons once, and keeps all lessons without expiry.
func (m *MemoryStore) Lessons(ctx context.Context, now time.Time) (map[Lesson]uint64, error) {
	if m.lessons == nil && m.shared != nil {
		known, _ := m.shared.Lessons(ctx, now)
		m.lessons = lo.Assign(known)
	}
	return m.lessons, nil
}

// Learn implements [Store].
func (m *MemoryStore) Learn(ctx context.Context, lesson Lesson, value uint64, until time.Time) error {
	m.lessons = lo.Assign(m.lessons, map[Lesson]uint64{lesson: value})
	if m.shared != nil {
		_ = m.shared.Learn(ctx, lesson, value, until)
	}
	return nil
}

// Record implements [Store].
func (m *MemoryStore) Record(_ context.Context, event Event) error {
	m.state.Open = apply(m.state.Open, event)
	return nil
}
