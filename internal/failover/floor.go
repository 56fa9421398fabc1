package failover

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	json "github.com/go-json-experiment/json/v1"

	"github.com/transferrelay/transferrelay/internal/chain"
)

// floor is the newest block in which a receipt was seen, by this process or by one just before it. Reads are
// answered at or after that block, so that a command sees what the last one did, whichever replica it reaches.
// It holds for [chain.MaxLag]. A nil floor holds nothing.
//
// Its file is only a hint, so a failure to read or write it is ignored.
type floor struct {
	path string

	mu      sync.Mutex
	block   uint64
	seenAt  time.Time
	awaited common.Hash // the last transaction sent, until its receipt is seen
}

// openFloor reads the floor of some URLs. Each list has its own, since two local chains may share a chain id.
func openFloor(folder string, chainID uint64, urls []string) *floor {
	digest := sha256.Sum256(fmt.Append(nil, urls))
	f := &floor{path: filepath.Join(folder, fmt.Sprintf("%d-%x", chainID, digest[:8]))}
	if info, err := os.Stat(f.path); err == nil {
		text, _ := os.ReadFile(f.path)
		f.block, _ = strconv.ParseUint(string(text), 10, 64)
		f.seenAt = info.ModTime()
	}
	return f
}

// load returns the floor's block, or 0, and whether to pin reads of the latest state to the newest block seen. Reads
// are not pinned while a transaction is in flight: its sender allows for lag, and must see it mined at once.
func (f *floor) load() (block uint64, pin bool) {
	if f == nil {
		return 0, false
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if time.Since(f.seenAt).Abs() >= chain.MaxLag {
		f.block = 0
	}
	return f.block, f.awaited == common.Hash{}
}

// observe follows transactions from their broadcast to their receipt.
func (f *floor) observe(c *call, reply []byte) {
	if f == nil || c.Method != methodSend && c.Method != methodReceipt {
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if c.Method == methodSend {
		sent := struct{ Result *common.Hash }{&f.awaited}
		_ = json.Unmarshal(reply, &sent)
		return
	}
	var receipt struct {
		Result struct {
			TransactionHash, BlockHash common.Hash
			BlockNumber                hexutil.Uint64
		}
	}
	if json.Unmarshal(reply, &receipt) != nil || receipt.Result.BlockHash == (common.Hash{}) {
		return // it is pending, or only preconfirmed
	}
	if receipt.Result.TransactionHash == f.awaited {
		f.awaited = common.Hash{}
	}
	if block := uint64(receipt.Result.BlockNumber); block > f.block {
		f.block, f.seenAt = block, time.Now()
		_ = os.MkdirAll(filepath.Dir(f.path), 0o700)
		_ = os.WriteFile(f.path, strconv.AppendUint(nil, block, 10), 0o600)
	}
}

// forget drops a floor that no replica reaches, as after a reorg or the restart of a local chain.
func (f *floor) forget() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.block = 0
	_ = os.Remove(f.path)
}

// askAboveFloor is [node.askNewest], with the newest block seen in place of "latest". If there is a floor,
// it first makes sure that this block has reached it.
func (n *node) askAboveFloor(ctx context.Context, c *call) (reply []byte, refused bool, err error) {
	block, pin := n.floor.load()
	// The cached header answers one request. A broadcast discards it, since a new block is about to follow.
	if c.Method == methodSend || c.asksForHeader() {
		if header := n.replicas.takeHeader(); header != nil && c.asksForHeader() {
			return c.answer(header), false, nil
		}
	}
	if !pin || !c.readsLatest() && !c.readsPendingNonce() {
		return n.askNewest(ctx, c)
	}
	// A URL that has shown the block, and no sign of a replica without it, is not asked again.
	p := n.replicas.load()
	if block > 0 && !p.shows(block) && (p.newest < block || p.hasLaggingReplica) {
		if err := n.readHeader(ctx); err != nil {
			return nil, false, err
		}
	}
	p = n.replicas.load()
	if !p.shows(block) || c.readsPendingNonce() && !p.hasLaggingReplica {
		return n.askNewest(ctx, c)
	}
	reply, refused, err = n.askPinned(ctx, c, p.newest)
	if err != nil || !c.readsPendingNonce() {
		return reply, refused, err
	}
	// The mempool has no block to name. A lagging replica's count is too low, so the higher one is right.
	pooled, pooledRefused, err := n.ask(ctx, c)
	if err != nil || pooledRefused || quantityIn(pooled) >= quantityIn(reply) {
		return pooled, pooledRefused, err
	}
	return reply, false, nil
}

// readHeader finds the head. It reads the whole header, which most commands are about to ask for.
func (n *node) readHeader(ctx context.Context) error {
	const body = `{"jsonrpc":"2.0","id":1,"method":"` + methodBlock + `","params":["latest",false]}`
	reply, _, err := n.askNewest(ctx, newCall([]byte(body)))
	var header struct{ Result json.RawMessage }
	if json.Unmarshal(reply, &header) == nil {
		n.replicas.update(func(p *progress) { p.header = header.Result })
	}
	return err
}

func (c *call) asksForHeader() bool {
	return c.Method == methodBlock && c.asksForHead() && string(c.param(1)) == "false"
}

func (c *call) readsPendingNonce() bool {
	return c.Method == methodNonce && bytes.Equal(c.param(1), []byte(`"pending"`))
}
