package failover

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common/hexutil"
	json "github.com/go-json-experiment/json/v1"
)

// Behind a load balancer, the next request may go to a replica that is a block or two behind. It then gives
// no error: it has an older head, or no such block or receipt. This file keeps a URL from going back in time.

const (
	// maxReplicaLag is how many blocks behind the newest a missing block is still put down to lag.
	maxReplicaLag = 64
	// pinFor is how long the newest block seen stands in for "latest".
	pinFor = 2 * time.Second
	// receiptRepeats is small because a receipt is also missing whenever its transaction is pending.
	receiptRepeats = 2
	// floorRepeats is how often a head below the floor is asked for again, over about two seconds.
	floorRepeats = 14
)

var latest = []byte(`"latest"`)

// progress is what we have seen of one URL's head.
type progress struct {
	newest            uint64
	seenAt            time.Time // when it last gave its head
	hasLaggingReplica bool      // a request has gone to a replica that was behind
	header            []byte    // the newest block's header, if we read it and have not yet returned it to a caller
}

// shows reports whether the newest block is at or after this one, and can stand in for "latest".
func (p progress) shows(block uint64) bool {
	return p.newest >= block && time.Since(p.seenAt) < pinFor
}

// replicas holds a URL's progress. It is safe for concurrent use.
type replicas struct {
	mu sync.Mutex
	progress
}

func (r *replicas) load() progress {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.progress
}

func (r *replicas) update(change func(*progress)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change(&r.progress)
}

// takeHeader returns the cached header if it is recent enough to stand in for the latest, and clears it.
func (r *replicas) takeHeader() (header []byte) {
	r.update(func(p *progress) {
		if p.shows(0) {
			header = p.header
		}
		p.header = nil
	})
	return header
}

// askNewest is [node.ask], repeated while the answer is older than what the URL has shown before.
func (n *node) askNewest(ctx context.Context, c *call) (reply []byte, refused bool, err error) {
	before := n.replicas.load()
	if before.hasLaggingReplica && before.shows(0) && c.readsLatest() {
		return n.askPinned(ctx, c, before.newest)
	}
	floor, _ := n.floor.load()
	for tries := 0; ; tries++ {
		if reply, refused, err = n.ask(ctx, c); err != nil || refused {
			return reply, refused, err
		}
		block, stale, allowed := before.checkStale(c, reply)
		if c.asksForHead() && block < floor {
			stale = true
			if tries < floorRepeats {
				if !pauseBefore(ctx, tries) {
					return nil, false, ctx.Err()
				}
				continue
			}
			n.floor.forget()
		}
		if stale && tries < allowed {
			continue
		}
		n.replicas.update(func(p *progress) {
			p.hasLaggingReplica = p.hasLaggingReplica || tries > 0 && !stale
			// A head that stays lower is a reorg, or a local chain that was restarted.
			if c.asksForHead() && (block >= p.newest || stale) {
				p.newest, p.seenAt = block, time.Now()
				p.header = nil
			}
			p.newest = max(p.newest, block)
		})
		n.floor.observe(c, reply)
		return reply, false, nil
	}
}

// askPinned reads the state of a block. A replica without that block fails, and is asked again.
func (n *node) askPinned(ctx context.Context, c *call, block uint64) (reply []byte, refused bool, err error) {
	reply, refused, err = n.ask(ctx, c.pinnedTo(block))
	if refused && c.Method == methodEstimate {
		return n.ask(ctx, c) // older nodes take no block for an estimate
	}
	return reply, refused, err
}

// checkStale returns the block that a reply shows, if any. It reports whether the reply may come from a replica
// that is behind, and how often to ask again if so.
func (p progress) checkStale(c *call, reply []byte) (block uint64, stale bool, allowed int) {
	switch c.Method {
	case methodHead:
		block = quantityIn(reply)
		return block, block < p.newest, repeats
	case methodBlock:
		var header struct {
			Result *struct{ Number hexutil.Uint64 }
		}
		if json.Unmarshal(reply, &header) != nil || !c.asksForHead() && c.block() == 0 {
			return 0, false, 0 // another tag, such as "pending"
		}
		if header.Result == nil {
			return 0, c.block() <= p.newest && c.block()+maxReplicaLag > p.newest, repeats
		}
		block = uint64(header.Result.Number)
		return block, c.asksForHead() && block < p.newest, repeats
	case methodReceipt, "eth_getTransactionByHash":
		var found struct{ Result *struct{} }
		return 0, p.hasLaggingReplica && json.Unmarshal(reply, &found) == nil && found.Result == nil, receiptRepeats
	}
	return 0, false, 0
}

func (c *call) asksForHead() bool {
	return c.Method == methodHead || c.Method == methodBlock && bytes.Equal(c.param(0), latest)
}

// readsLatest reports whether the call reads the latest state, as an estimate does if it names no block.
func (c *call) readsLatest() bool {
	return c.readsState() && (bytes.Equal(c.param(1), latest) || len(c.Params) == 1)
}

// pinnedTo returns a call that reads state, with the given block in place of its own.
func (c *call) pinnedTo(block uint64) *call {
	params := slices.Concat(c.Params[:1], []json.RawMessage{fmt.Appendf(nil, `"%#x"`, block)}, c.Params[min(2, len(c.Params)):])
	body, _ := json.Marshal(map[string]any{ // these values were decoded from JSON, so they encode
		"jsonrpc": "2.0", "id": c.ID, "method": c.Method, "params": params,
	})
	pinned := newCall(body)
	pinned.pinned = true
	return pinned
}

// quantityIn returns the number that a reply gives, or 0.
func quantityIn(reply []byte) uint64 {
	var answer struct{ Result hexutil.Uint64 }
	_ = json.Unmarshal(reply, &answer)
	return uint64(answer.Result)
}
