package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay/internal/clock"
)

// ErrHeld says that another process, or another part of this one, holds the key.
var ErrHeld = errors.New("another process is sending with this key")

type lock interface {
	check(ctx context.Context) error
	release()
}

// Hold is the sole right to send with one key. It ends with the process, however that dies.
type Hold struct{ lock lock }

// Hold takes a sender key, or returns [ErrHeld] at once.
func (c *Chain) Hold(ctx context.Context, key common.Address) (*Hold, error) {
	held, err := c.db.engine.tryLock(ctx, fmt.Sprintf("key-%d-%x", c.id, key))
	if err != nil {
		return nil, fmt.Errorf("hold key %s: %w", key, err)
	}
	return &Hold{held}, nil
}

// Check returns an error if the hold is lost, as it is when PostgreSQL restarts.
func (h *Hold) Check(ctx context.Context) error {
	if err := h.lock.check(ctx); err != nil {
		return fmt.Errorf("lost the hold on the key: %w", err)
	}
	return nil
}

// Release gives the key up.
func (h *Hold) Release() { h.lock.release() }

func (db *DB) awaitLock(ctx context.Context, name string) (lock, error) {
	for {
		held, err := db.engine.tryLock(ctx, name)
		if !errors.Is(err, ErrHeld) {
			return held, err
		}
		if !clock.Sleep(ctx, 10*time.Millisecond) {
			return nil, ctx.Err()
		}
	}
}
