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

// Hold is the sole right to send with one key. It ends with the process, however that dies.
type Hold struct{ lock lock }

// Hold takes a sender key, or returns [ErrHeld] at once.
func (c *Chain) Hold(ctx context.Context, key common.Address) (*Hold, error) {
	return c.hold(ctx, "key", key)
}

// Want lets a key's holder know that another process waits for it, until the result is released. It
// returns [ErrHeld] if one does already.
func (c *Chain) Want(ctx context.Context, key common.Address) (*Hold, error) {
	return c.hold(ctx, "wanted", key)
}

// Wanted reports whether a process waits for a key.
func (c *Chain) Wanted(ctx context.Context, key common.Address) bool {
	want, err := c.Want(ctx, key)
	if err == nil {
		want.Release()
	}
	return errors.Is(err, ErrHeld)
}

func (c *Chain) hold(ctx context.Context, kind string, key common.Address) (*Hold, error) {
	held, err := c.db.engine.tryLock(ctx, fmt.Sprintf("%s-%d-%x", kind, c.id, key))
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

// Release gives the key up. It does nothing to a nil Hold.
func (h *Hold) Release() {
	if h != nil {
		h.lock.release()
	}
}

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
