package payout

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/holiman/uint256"
	"golang.org/x/sync/errgroup"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/evidence"
	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// parallelReads bounds the requests that a run has open at once.
const parallelReads = 8

// history is what the journal and the chain show of one payer's run on one relay. Its rows may be unknown.
type history struct {
	store.RunKey
	record *store.Run // nil if the journal does not know it
	single bool       // this is not a run, but the one payment that `sign --id` makes under the same id
	merged bool       // it includes the run's remainders
	// claims and closures have an entry for each message that the run may have. The closure of an
	// open nonce is nil.
	claims   []relay.Claim
	closures []*relay.Closure
}

// readHistory looks up the first count nonces of a run.
func (r *Run) readHistory(ctx context.Context, key store.RunKey, count int) (*history, error) {
	finder, err := r.finderOf(ctx, key.Relay)
	if err != nil {
		return nil, err
	}
	h := &history{RunKey: key, record: r.recordOf(key), claims: claimsOf(finder.Client().Variant(), key, count)}
	// If the journal says that this run has ended and the chain agrees, its later lanes need not be read.
	if own := r.ownCount(); own < count && key == r.key() {
		closures, err := r.closures(ctx, finder, h.claims[:own])
		if err != nil {
			return nil, err
		}
		if !slices.Contains(closures[:r.messages()], nil) {
			count, h.closures = own, closures
		}
	}
	if h.closures == nil {
		if h.closures, err = r.closures(ctx, finder, h.claims); err != nil {
			return nil, err
		}
	}
	messageCount := min(r.messageCount(finder.Client().Variant(), h.record, h.closures), count)
	h.claims, h.closures = h.claims[:messageCount], h.closures[:messageCount]
	return h, nil
}

// ownCount returns how many of the run's own nonces to read at first. Nothing more is signed for a finished run, so
// the lanes that it used are enough. Reading every nonce that an id can have takes 15 requests on a relay that has no
// getter for a word of nonces.
func (r *Run) ownCount() int {
	if record := r.recordOf(r.key()); record == nil || record.Digest != r.digest || record.Ended == 0 {
		return maxMessages
	}
	return (r.messages() + lane.RunWidth - 1) / lane.RunWidth * lane.RunWidth
}

// closures finds what closed some nonces of a relay, and when.
func (r *Run) closures(ctx context.Context, finder *evidence.Finder, claims []relay.Claim) ([]*relay.Closure, error) {
	closures, err := finder.ClosuresIn(ctx, claims, r.view)
	if err != nil {
		return nil, err
	}
	if err := r.findBatches(ctx, finder, claims, closures); err != nil {
		return nil, err
	}
	return closures, r.readTimes(ctx, closures)
}

// messageCount returns how many messages a run may have. If nothing shows that, it is taken to have as
// many as this file.
func (r *Run) messageCount(variant *relay.Variant, record *store.Run, closures []*relay.Closure) int {
	closed := 0
	sizes := map[lane.Seal]int{} // one entry, unless several files were signed under the id
	if record != nil {
		sizes[lane.NewSeal(record.Digest, messagesFor(record.Rows))] = messagesFor(record.Rows)
	}
	for i, closure := range closures {
		if closure == nil {
			continue
		}
		closed = i + 1
		if closure.Cause != relay.ByMessage {
			continue
		}
		s, sealed := lane.SealOf(closure.Message)
		if !sealed {
			continue
		}
		switch {
		case evidence.IsBatch(closure):
			sealLane, _ := variant.Position(closure.Message.Nonce)
			_, sizes[s] = lane.ReadSealed(sealLane)
		case len(closure.Message.Payments) < RowsPerMessage:
			sizes[s] = i + 1 // only a run's last message is short
		case s == r.seal():
			sizes[s] = r.messages()
		case sizes[s] == 0:
			sizes[s] = s.MaxMessages()
		}
	}
	if len(sizes) == 0 {
		return max(closed, r.messages())
	}
	return max(closed, slices.Max(slices.Collect(maps.Values(sizes))))
}

// readTimes fetches the times of the blocks that hold the evidence.
func (r *Run) readTimes(ctx context.Context, closures []*relay.Closure) error {
	r.times[r.view.Head.Number] = time.Unix(int64(r.view.Head.Time), 0).UTC()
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
			header, err := chain.At(ctx, r.config.Node, block)
			if header == nil {
				return err // if the node lags or has pruned the block, the time stays unknown
			}
			mu.Lock()
			defer mu.Unlock()
			r.times[block] = time.Unix(int64(header.Time), 0).UTC()
			return nil
		})
	}
	return group.Wait()
}

func (h *history) closure(message int) *relay.Closure {
	if message < len(h.closures) {
		return h.closures[message]
	}
	return nil
}

func (h *history) add(other *history) {
	h.claims = append(h.claims, other.claims...)
	h.closures = append(h.closures, other.closures...)
}

// begun reports whether the journal knows the run, or any of its nonces is closed.
func (h *history) begun() bool {
	return h.record != nil || slices.ContainsFunc(h.closures, func(c *relay.Closure) bool { return c != nil })
}

// open returns the nonces with which a message of the run may have been signed and not yet executed.
func (h *history) open() (nonces []uint256.Int) {
	for i, closure := range h.closures {
		if closure == nil {
			nonces = append(nonces, h.claims[i].Nonce)
		}
	}
	return nonces
}

// live reports whether the run has unpaid messages that are known to be valid at a time, and that
// no final block has cancelled.
func (h *history) live(at uint64) bool {
	valid, unpaid := h.record != nil && h.record.Expiry() > at, false
	for _, c := range h.closures {
		switch {
		case c == nil, c.Cause == relay.ByCancellation && !c.Final:
			unpaid = true
		case evidence.IsBatch(c), c.Cause == relay.ByMessage && c.Message.ValidBefore.GtUint64(at):
			valid = true
		}
	}
	return valid && unpaid
}

func (h *history) has(cause relay.Cause) bool {
	return slices.ContainsFunc(h.closures, func(c *relay.Closure) bool { return c != nil && c.Cause == cause })
}

// hasPaid reports whether a message of the run has executed, or may have.
func (h *history) hasPaid() bool { return h.has(relay.ByMessage) || h.has(relay.Untraced) }

// payments returns all that the run has paid in its token.
func (h *history) payments() (paid []relay.Payment) {
	for _, closure := range h.closures {
		if closure != nil && closure.Cause == relay.ByMessage && closure.Message.Token == h.Token {
			paid = append(paid, closure.Message.Payments...)
		}
	}
	return paid
}

// last returns the newest evidence of the given causes, or nil.
func (h *history) last(causes ...relay.Cause) (last *relay.Closure) {
	for _, closure := range h.closures {
		if closure != nil && slices.Contains(causes, closure.Cause) && (last == nil || closure.BlockNumber >= last.BlockNumber) {
			last = closure
		}
	}
	return last
}

// ended returns when a run's last nonce was closed, or 0 if one is open.
func (r *Run) ended(h *history) uint64 {
	last := h.last(relay.ByMessage, relay.ByCancellation)
	if last == nil || r.times[last.BlockNumber].IsZero() || slices.Contains(h.closures, nil) {
		return 0
	}
	return uint64(r.times[last.BlockNumber].Unix())
}
