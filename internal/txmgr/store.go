package txmgr

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
)

// ErrOverBudget is how [Store.AddAttempt] refuses a bid that would exceed a budget. The Sender then uses the account
// nonce for a no-op, so that it blocks no later transaction. If that is refused too, it waits.
var ErrOverBudget = errors.New("the bid would pass a budget")

// ErrNonceTaken is what [Store.Create], and so [Sender.Send], returns when another process has
// saved a transaction under the same account nonce. Nothing was saved or sent.
var ErrNonceTaken = errors.New("another process has just used this account nonce")

// Store holds all that a Sender must remember, so that a restart, or another instance that takes
// over the key, resumes. A method that returns nil has made its change durable.
type Store interface {
	// Load returns the account's unsettled transactions. Every step calls it.
	Load(ctx context.Context, account common.Address) (State, error)

	// Create saves the first attempt for tx.Nonce(). It returns ErrNonceTaken if that account nonce
	// was saved before.
	Create(ctx context.Context, account common.Address, tx *types.Transaction) error

	// AddAttempt saves another attempt for tx.Nonce() as its latest. If the attempt is saved already, it becomes the
	// latest again.
	AddAttempt(ctx context.Context, account common.Address, tx *types.Transaction) error

	// Cover raises what a transaction in flight reserves of its budgets to the cost of this attempt and surcharge. It
	// returns ErrOverBudget if a budget has no room for that, or is overdrawn already.
	Cover(ctx context.Context, account common.Address, tx *types.Transaction, surcharge *big.Int) error

	// Attempt returns a saved attempt of an unsettled transaction.
	Attempt(ctx context.Context, hash common.Hash) (*types.Transaction, error)

	// Record applies an event. The Sender keeps no memory of events, so after a failure or a crash
	// it finds the same one again.
	// Processes that share a key may each report an event: Record ignores one that no longer
	// applies (see [Event.Applies]) or whose transaction is settled.
	Record(ctx context.Context, event Event) error

	LessonStore
}

// LessonStore holds what a chain's answers have shown, for all the keys on it.
type LessonStore interface {
	// Lessons returns what has been learned of the chain and has not expired.
	Lessons(ctx context.Context, now time.Time) (map[Lesson]uint64, error)

	// Learn saves a lesson until a time, in place of any earlier value.
	Learn(ctx context.Context, lesson Lesson, value uint64, until time.Time) error
}

// State is what a Store holds for one account.
type State struct {
	Open []Tx   // the transactions that are neither Final nor Replaced, by ascending account nonce
	Next uint64 // one more than the highest account nonce saved, settled ones included; 0 if none
}

// Tx is one account nonce and the attempts signed for it, of which at most one can be included.
type Tx struct {
	Nonce     uint64
	Attempts  []common.Hash // the latest, which is the one to broadcast, is last
	Inclusion Inclusion     // zero while it is in flight
	// MaxPrice, unless 0, is the highest price of gas, in wei, that is worth paying for it. A bump that
	// would pay more is a no-op instead.
	MaxPrice uint64
}

// InFlight reports whether the transaction still waits for a block, or for confirmations.
func (tx Tx) InFlight() bool { return tx.Inclusion == Inclusion{} }

// Inclusion says which attempt went into which block.
type Inclusion struct {
	TxHash      common.Hash
	BlockHash   common.Hash
	BlockNumber uint64
}

// EventKind is what happened to a transaction.
type EventKind string

// A transaction goes from in flight to Included, perhaps back by Reorged, and ends as Final.
// Or it goes from in flight to Replaced.
const (
	// Included: an attempt is in a block and has its confirmations. The Store sets Tx.Inclusion.
	Included EventKind = "included"
	// Reorged: that block has left the chain and the transaction is in flight again, under the
	// same account nonce. The Store clears Tx.Inclusion.
	Reorged EventKind = "reorged"
	// Final: that block is final. The transaction is settled.
	Final EventKind = "final"
	// Replaced: a final block holds someone else's use of the account nonce, so no attempt can
	// ever execute. The transaction is settled.
	Replaced EventKind = "replaced"
)

// Event is a change in a transaction's state.
type Event struct {
	Kind      EventKind
	Account   common.Address
	Nonce     uint64
	Inclusion Inclusion // the one gained, lost or made final; zero for Replaced

	// The rest is set for Included only.
	Receipt *types.Receipt // its status may be a revert
	Fee     *big.Int       // all that it paid, in wei
	// Void says that the attempt is a no-op: an empty transfer to the account itself, which filled a gap or replaced a
	// transaction that was refused or too expensive. The request was not executed.
	Void bool
}

// Applies reports whether the event can follow the state that an unsettled transaction is in.
func (e Event) Applies(current Inclusion) bool {
	if e.Kind == Included || e.Kind == Replaced {
		return current == Inclusion{}
	}
	return current == e.Inclusion
}

// insert adds a first attempt to the unsettled transactions, keeping their order.
func insert(open []Tx, tx *types.Transaction) []Tx {
	i, _ := slices.BinarySearchFunc(open, tx.Nonce(), func(tx Tx, nonce uint64) int { return cmp.Compare(tx.Nonce, nonce) })
	return slices.Insert(open, i, Tx{Nonce: tx.Nonce(), Attempts: []common.Hash{tx.Hash()}})
}

// apply returns the unsettled transactions after an event.
func apply(open []Tx, event Event) []Tx {
	i := indexOf(open, event.Nonce)
	if i < 0 || !event.Applies(open[i].Inclusion) {
		return open
	}
	switch event.Kind {
	case Included:
		open[i].Inclusion = event.Inclusion
	case Reorged:
		open[i].Inclusion = Inclusion{}
	case Final, Replaced:
		open = slices.Delete(open, i, i+1)
	}
	return open
}

func indexOf(open []Tx, nonce uint64) int {
	return slices.IndexFunc(open, func(tx Tx) bool { return tx.Nonce == nonce })
}
