package failover

import (
	"context"
	"slices"
	"sync"
	"time"
)

// lagWatch notices a node that goes on answering after it has stopped following the chain.
type lagWatch struct {
	interval time.Duration

	mu        sync.Mutex // held during a check
	checkedAt time.Time
	best      uint64 // the highest head of any node at checkedAt
}

// checkLag compares the nodes' heads in the background, at most once an interval. It switches away from a node
// that has not reached the block that another had an interval ago. This rule works for any block time.
func (t *transport) checkLag(ctx context.Context) {
	if len(t.nodes) == 1 || !t.lag.mu.TryLock() {
		return
	}
	if time.Since(t.lag.checkedAt) < t.lag.interval {
		t.lag.mu.Unlock()
		return
	}
	go func() {
		defer t.lag.mu.Unlock()
		heads, _ := t.askAll(context.WithoutCancel(ctx), methodHead) // a node that fails counts as block 0
		best := slices.Max(heads)
		if current := t.current.Load(); heads[current] < min(t.lag.best, best) {
			t.current.CompareAndSwap(current, int64(slices.Index(heads, best)))
		}
		t.lag.best, t.lag.checkedAt = best, time.Now()
	}()
}
