package relayer

import (
	"context"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/internal/store"
)

// An instance that cannot do a key's work must leave the key to one that can. If it freezes or hangs, its lease
// expires. If its node falls behind, it learns that by comparing heads with the other instances, and releases its keys.

// These times are in polls.
const (
	leasePolls   = 20 // how long a key stays with a process that shows no sign of life
	comparePolls = 5  // between comparisons of our node's head with the other instances'
	catchUpPolls = 25 // how long our node may take to reach a block that another instance has seen
)

// shortestLease leaves a busy process the time for a turn, however short the poll.
const shortestLease = 5 * time.Second

var errNodeBehind = reasoncode.New("node_behind", "this instance's node has fallen behind another instance's")

func (r *Relayer) takeKey(ctx context.Context, key common.Address) (*store.Hold, error) {
	return r.journal.Hold(ctx, key, r.lease())
}

func (r *Relayer) lease() time.Duration { return max(leasePolls*r.config.Poll, shortestLease) }

// headComparison follows whether our node keeps up with those of the service's other instances.
type headComparison struct {
	nextAt   time.Time
	target   uint64 // the highest block that any instance had seen at targetAt
	targetAt time.Time
}

// compareHeads tells the other instances of our node's head, and returns errNodeBehind while that trails theirs.
func (w *watcher) compareHeads(ctx context.Context) error {
	heads := &w.heads
	now := w.now()
	if !now.Before(heads.nextAt) {
		heads.nextAt = now.Add(comparePolls * w.config.Poll)
		head, err := w.node.Head(ctx, w.config.Poll)
		if err != nil {
			return err
		}
		highest, err := w.journal.ShareHead(ctx, head.Number, now, w.lease())
		if err != nil {
			return err
		}
		late := now.Sub(heads.targetAt) >= catchUpPolls*w.config.Poll
		if head.Number >= min(heads.target, highest) {
			// An instance that is behind stays so until it reaches a target in time, or the highest head.
			w.behind.Store(w.behind.Load() && late && head.Number < highest)
			heads.target, heads.targetAt = highest, now
		} else if late {
			w.behind.Store(true)
		}
	}
	if w.behind.Load() {
		return errNodeBehind
	}
	return nil
}
