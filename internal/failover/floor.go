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

// load returns the block, or 0, and whether reads of the latest state must name a block to keep to it. They
// need not while a transaction is in flight: its sender allows for lag, and must see it mined at once.
func (f *floor) load() (block uint64, pin bool) {
	if f == nil {
		return 0, false
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if time.Since(f.seenAt).Abs() >= chain.MaxLag {
		f.block = 0
	}
	return f.block, f.block > 0 && f.awaited == common.Hash{}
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

// askAboveFloor is [node.askNewest], with a block at or after the floor in place of "latest".
func (n *node) askAboveFloor(ctx context.Context, c *call) (reply []byte, refused bool, err error) {
	block, pin := n.floor.load()
	if !pin || !c.readsLatest() && !c.readsPendingNonce() {
		return n.askNewest(ctx, c)
	}
	if p := n.replicas.load(); p.newest < block || time.Since(p.seenAt) >= pinFor {
		if _, _, err := n.askNewest(ctx, newCall(request(methodHead))); err != nil {
			return nil, false, err
		}
	}
	head := n.replicas.load().newest
	if head < block {
		return n.askNewest(ctx, c)
	}
	reply, refused, err = n.askPinned(ctx, c, head)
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

func (c *call) readsPendingNonce() bool {
	return c.Method == methodNonce && bytes.Equal(c.param(1), []byte(`"pending"`))
}
