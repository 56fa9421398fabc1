package relayer

import (
	"context"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/core/types"
)

// sighting is the chain's head and when it was read.
type sighting struct {
	header *types.Header
	at     time.Time
}

// latest returns the chain's head, as read no longer ago than maxAge.
func (r *Relayer) latest(ctx context.Context, maxAge time.Duration) (*types.Header, error) {
	last := r.head.Load()
	if last != nil && time.Since(last.at) < maxAge {
		return last.header, nil
	}
	header, err := r.backend.HeaderByNumber(ctx, nil)
	if err != nil {
		return nil, fmt.Errorf("read the latest block: %w", err)
	}
	r.head.Store(&sighting{header, time.Now()})
	if last != nil && last.header.Hash() != header.Hash() {
		r.news.fire()
	}
	return header, nil
}

// confirmed reports whether a block that is known to be in the chain lies deep enough.
func (r *Relayer) confirmed(ctx context.Context, block uint64) (bool, error) {
	if r.config.Confirmations == 1 {
		return true, nil
	}
	head, err := r.latest(ctx, r.config.Poll/4)
	return err == nil && head.Number.Uint64()+1 >= block+r.config.Confirmations, err
}

// chainTime is the likely time of the next block. The head alone will not do: a local chain makes
// no block while it is idle.
func (r *Relayer) chainTime() int64 {
	now := time.Now().Unix()
	if head := r.head.Load(); head != nil {
		return max(now, int64(head.header.Time)+1)
	}
	return now
}
