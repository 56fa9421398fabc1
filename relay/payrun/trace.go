package payrun

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/core/types"
	"golang.org/x/sync/errgroup"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
)

// parallelReads bounds the requests that a run has open at once.
const parallelReads = 8

// trace is what the journal and the chain show of a run, whose rows may be unknown.
type trace struct {
	journal.RunKey
	record *journal.Run // nil if the journal does not know it
	// closures has an entry for each message that the run may have. That of an open nonce is nil.
	closures []*relay.Closure
}

// trace looks up the first reach nonces of a run.
func (r *Run) trace(ctx context.Context, key journal.RunKey, record *journal.Run, reach int) (*trace, error) {
	head, err := r.head(ctx)
	if err != nil {
		return nil, err
	}
	closures, err := r.config.Client.ClosuresAt(ctx, claimsOf(r.config.Client.Variant(), key, reach), 0, head.Number.Uint64())
	if err != nil {
		return nil, err
	}
	t := &trace{RunKey: key, record: record, closures: closures[:min(r.extent(record, closures), reach)]}
	return t, r.readTimes(ctx, t.closures)
}

// head reads the latest block. If a node that lags gives it, nothing later can count as final, since
// that node's evidence ends there.
func (r *Run) head(ctx context.Context) (*types.Header, error) {
	head, err := r.config.Node.HeaderByNumber(ctx, nil)
	if err != nil {
		return nil, fmt.Errorf("read the latest block: %w", err)
	}
	if head.Number.Cmp(r.final.Number) < 0 {
		r.final = head
	}
	return head, nil
}

// extent returns how many messages a run may have. If nothing shows that, it is taken to have as
// many as this file.
func (r *Run) extent(record *journal.Run, closures []*relay.Closure) int {
	closed := 0
	sizes := map[seal]int{} // one entry, unless several files were signed under the id
	if record != nil {
		sizes[newSeal(record.Digest, len(record.Recipients))] = messagesFor(len(record.Recipients))
	}
	for i, closure := range closures {
		if closure == nil {
			continue
		}
		if closed = i + 1; closure.Cause != relay.ByMessage {
			continue
		}
		switch s, sealed := sealOf(closure.Message); {
		case !sealed:
		case len(closure.Message.Payments) < RowsPerMessage:
			sizes[s] = i + 1 // only the last is short
		case s == r.seal():
			sizes[s] = r.messages()
		case sizes[s] == 0:
			sizes[s] = s.messages()
		}
	}
	if len(sizes) == 0 {
		return max(closed, r.messages())
	}
	return max(closed, slices.Max(slices.Collect(maps.Values(sizes))))
}

// readTimes fetches the times of the blocks that hold the evidence.
func (r *Run) readTimes(ctx context.Context, closures []*relay.Closure) error {
	var blocks []uint64
	for _, closure := range closures {
		if closure != nil && closure.Cause != relay.Untraced && r.times[closure.BlockNumber].IsZero() {
			blocks = append(blocks, closure.BlockNumber)
		}
	}
	slices.Sort(blocks)
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelReads)
	for _, block := range slices.Compact(blocks) {
		group.Go(func() error {
			header, err := r.config.Node.HeaderByNumber(ctx, new(big.Int).SetUint64(block))
			if errors.Is(err, ethereum.NotFound) {
				return nil // the node lags the one that gave the evidence, and the time stays unknown
			} else if err != nil {
				return fmt.Errorf("read block %d: %w", block, err)
			}
			mu.Lock()
			defer mu.Unlock()
			r.times[block] = time.Unix(int64(header.Time), 0).UTC()
			return nil
		})
	}
	return group.Wait()
}

func (t *trace) closure(message int) *relay.Closure {
	if message < len(t.closures) {
		return t.closures[message]
	}
	return nil
}

func (t *trace) begun() bool {
	return t.record != nil || slices.ContainsFunc(t.closures, func(c *relay.Closure) bool { return c != nil })
}

// visible reports whether [Run.findSuccessors] would find the run with no journal.
func (t *trace) visible() bool {
	return slices.ContainsFunc(t.closures[:min(len(t.closures), messagesPerLane)], func(c *relay.Closure) bool { return c != nil })
}

func (t *trace) paidInFull() bool {
	return !slices.ContainsFunc(t.closures, func(c *relay.Closure) bool { return c == nil || c.Cause != relay.ByMessage })
}

func (t *trace) has(cause relay.Cause) bool {
	return slices.ContainsFunc(t.closures, func(c *relay.Closure) bool { return c != nil && c.Cause == cause })
}

// payments returns all that the run has paid in its token.
func (t *trace) payments() (paid []relay.Payment) {
	for _, closure := range t.closures {
		if closure != nil && closure.Cause == relay.ByMessage && closure.Message.Token == t.Token {
			paid = append(paid, closure.Message.Payments...)
		}
	}
	return paid
}

// last returns the newest evidence of the given causes, or nil.
func (t *trace) last(causes ...relay.Cause) (last *relay.Closure) {
	for _, closure := range t.closures {
		if closure != nil && slices.Contains(causes, closure.Cause) && (last == nil || closure.BlockNumber >= last.BlockNumber) {
			last = closure
		}
	}
	return last
}

// ended returns when a run's last nonce was closed, or 0 if one is open.
func (r *Run) ended(t *trace) uint64 {
	last := t.last(relay.ByMessage, relay.ByCancellation)
	if last == nil || r.times[last.BlockNumber].IsZero() || slices.Contains(t.closures, nil) {
		return 0
	}
	return uint64(r.times[last.BlockNumber].Unix())
}
