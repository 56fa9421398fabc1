package chain

import (
	"context"
	"maps"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/rpc"
)

// Backend is the part of *ethclient.Client that a [Node] uses.
type Backend interface {
	HeaderReader
	Client() *rpc.Client
}

// Node caches a node's head, final block and block hashes, so that asking often costs few requests. It is safe for
// concurrent use.
type Node struct {
	backend  Backend
	now      func() time.Time
	finality Finality

	mu     sync.Mutex
	head   *Block
	headAt time.Time
	final  *Block                 // read since the head last changed, or nil
	hashes map[uint64]common.Hash // of some of anchor's ancestors
	anchor *Block                 // the head that was last passed to HashAt
}

// NewNode returns a Node that tells the time with now.
func NewNode(backend Backend, now func() time.Time) *Node {
	return &Node{backend: backend, now: now, hashes: map[uint64]common.Hash{}}
}

// Head returns the latest block, as read less than maxAge ago.
func (n *Node) Head(ctx context.Context, maxAge time.Duration) (*Block, error) {
	n.mu.Lock()
	head, age := n.head, n.now().Sub(n.headAt)
	n.mu.Unlock()
	if head != nil && age < maxAge {
		return head, nil
	}
	head, err := Read(ctx, n.backend, rpc.LatestBlockNumber)
	if err != nil {
		return nil, err
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.head == nil || n.head.Hash != head.Hash {
		n.final = nil
	}
	n.head, n.headAt = head, n.now()
	return head, nil
}

// Final returns the newest final block, and whether it had to be read. It is read once for each head.
func (n *Node) Final(ctx context.Context) (final *Block, read bool, err error) {
	n.mu.Lock()
	final = n.final
	n.mu.Unlock()
	if final != nil {
		return final, false, nil
	}
	if final, err = n.finality.Final(ctx, n.backend); err != nil {
		return nil, false, err
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.final = final
	maps.DeleteFunc(n.hashes, func(number uint64, _ common.Hash) bool { return number <= final.Number })
	return final, true, nil
}

// HashAt returns the hash of the block with this number in the chain that ends at head, or zero if
// the node has none. The cached hashes are kept while each head descends from the last, which takes at most one
// request to check.
func (n *Node) HashAt(ctx context.Context, head *Block, number uint64) (common.Hash, error) {
	if number > head.Number {
		return common.Hash{}, nil
	}
	n.mu.Lock()
	anchor := n.anchor
	n.mu.Unlock()
	extends := anchor != nil && (anchor.Hash == head.Hash || anchor.Hash == head.ParentHash)
	if anchor != nil && !extends {
		hash, err := HashAt(ctx, n.backend, anchor.Number)
		if err != nil {
			return hash, err
		}
		extends = hash == anchor.Hash
	}
	n.mu.Lock()
	n.anchor = head
	if !extends {
		clear(n.hashes)
	}
	n.hashes[head.Number] = head.Hash
	hash, known := n.hashes[number]
	n.mu.Unlock()
	if known {
		return hash, nil
	}
	hash, err := HashAt(ctx, n.backend, number)
	n.mu.Lock()
	defer n.mu.Unlock()
	if hash != (common.Hash{}) && n.anchor == head {
		n.hashes[number] = hash
	}
	return hash, err
}

// NextTime is the likely Unix time of the block after one with this time. A busy local chain runs
// ahead of the clock, and an idle one makes no block at all.
func NextTime(now time.Time, headTime uint64) int64 { return max(now.Unix(), int64(headTime)+1) }

// NextTime is the likely Unix time of the next block, going by the last head read.
func (n *Node) NextTime() int64 {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.head == nil {
		return n.now().Unix()
	}
	return NextTime(n.now(), n.head.Time)
}

// PendingTime asks the node for the time of its next block, and falls back on [Node.NextTime].
func (n *Node) PendingTime(ctx context.Context) (int64, error) {
	if _, err := n.Head(ctx, 0); err != nil {
		return 0, err
	}
	var pending *struct{ Timestamp hexutil.Uint64 }
	err := n.backend.Client().CallContext(ctx, &pending, "eth_getBlockByNumber", rpc.PendingBlockNumber, false)
	if err == nil && pending != nil {
		return int64(pending.Timestamp), nil
	}
	return n.NextTime(), nil
}

// MaxTxBytes is the size of the largest transaction that nodes accept.
const MaxTxBytes = 128 << 10
