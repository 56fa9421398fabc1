package failover

import (
	"bytes"
	"context"
	"fmt"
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
	// pinFor is how long the newest block seen stands in for "latest", on a URL that has lagging replicas.
	pinFor = 2 * time.Second
	// receiptRepeats is small because a receipt is also missing whenever its transaction is pending.
	receiptRepeats = 2
)

var latest = []byte(`"latest"`)

// progress is how far a URL has shown the chain.
type progress struct {
	newest uint64
	seenAt time.Time // when that was last its head
	uneven bool      // a request has gone to a replica that was behind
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

// askNewest is [node.ask], repeated while the answer is older than what the URL has shown before.
func (n *node) askNewest(ctx context.Context, c *call) (reply []byte, refused bool, err error) {
	before := n.replicas.load()
	if before.uneven && time.Since(before.seenAt) < pinFor {
		c = c.pinnedTo(before.newest) // a replica without that block fails, and is asked again
	}
	for tries := 0; ; tries++ {
		if reply, refused, err = n.ask(ctx, c); err != nil || refused {
			return reply, refused, err
		}
		block, stale, allowed := before.judge(c, reply)
		if stale && tries < allowed {
			continue
		}
		n.replicas.update(func(p *progress) {
			p.uneven = p.uneven || tries > 0 && !stale
			// A head that stays lower is a reorg, or a local chain that was restarted.
			if block > p.newest || c.asksForHead() && (block == p.newest || stale) {
				p.newest, p.seenAt = block, time.Now()
			}
		})
		return reply, false, nil
	}
}

// judge returns the block that a reply shows, if any. It reports whether the reply may come from a replica
// that is behind, and how often to ask again if so.
func (p progress) judge(c *call, reply []byte) (block uint64, stale bool, allowed int) {
	switch c.Method {
	case methodHead:
		var head struct{ Result hexutil.Uint64 }
		_ = json.Unmarshal(reply, &head)
		return uint64(head.Result), uint64(head.Result) < p.newest, repeats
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
	case "eth_getTransactionReceipt", "eth_getTransactionByHash":
		var found struct{ Result *struct{} }
		return 0, p.uneven && json.Unmarshal(reply, &found) == nil && found.Result == nil, receiptRepeats
	}
	return 0, false, 0
}

func (c *call) asksForHead() bool {
	return c.Method == methodHead || c.Method == methodBlock && bytes.Equal(c.param(0), latest)
}

// pinnedTo returns the call with a block in place of "latest", if it reads state.
func (c *call) pinnedTo(block uint64) *call {
	if !c.readsState() || !bytes.Equal(c.param(1), latest) {
		return c
	}
	return newCall(bytes.Replace(c.body, latest, fmt.Appendf(nil, `"%#x"`, block), 1))
}
