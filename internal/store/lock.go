package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/clock"
)

// ErrHeld says that another process, or another part of this one, holds the key.
var ErrHeld = errors.New("another process is sending with this key")

type lock interface {
	check(ctx context.Context) error
	release()
}

// Hold is an exclusive lock on sending one relay's messages with one key. It is released when the process dies.
//
// It only avoids wasted work. Safety does not depend on it: the journal gives each account nonce to one transaction,
// and each message to one transaction at a time. So processes on different relays can share a key, and a process
// that has lost its hold does no harm.
type Hold struct{ lock lock }

// Hold takes a sender key, or returns [ErrHeld] at once. On PostgreSQL, the hold also ends if it is not checked
// for the length of the lease, as when its process is frozen.
func (j *Journal) Hold(ctx context.Context, key common.Address, lease time.Duration) (*Hold, error) {
	held, err := j.db.engine.tryLock(ctx, fmt.Sprintf("key-%d-%x", j.id, key), lease)
	if err != nil {
		return nil, fmt.Errorf("hold key %s: %w", key, err)
	}
	return &Hold{held}, nil
}

// Check renews the lease. It returns an error if the hold is lost, as it is when PostgreSQL restarts.
func (h *Hold) Check(ctx context.Context) error {
	if err := h.lock.check(ctx); err != nil {
		return fmt.Errorf("lost the hold on the key: %w", err)
	}
	return nil
}

// Release gives the key up. It does nothing to a nil Hold.
func (h *Hold) Release() {
	if h != nil {
		h.lock.release()
	}
}

// AwaitTurn waits for an exclusive lock on paying for HTTP requests from a holding. It is released when the process dies.
func (db *DB) AwaitTurn(ctx context.Context, chainID uint64, h Holding) (*Hold, error) {
	held, err := db.awaitLock(ctx, fmt.Sprintf("payer-%d-%x-%x", chainID, h.Payer, h.Token))
	if err != nil {
		return nil, fmt.Errorf("wait for the turn to pay: %w", err)
	}
	return &Hold{held}, nil
}

func (db *DB) awaitLock(ctx context.Context, name string) (lock, error) {
	for {
		held, err := db.engine.tryLock(ctx, name, 0)
		if !errors.Is(err, ErrHeld) {
			return held, err
		}
		if !clock.Sleep(ctx, 10*time.Millisecond) {
			return nil, ctx.Err()
		}
	}
}
