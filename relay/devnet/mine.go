package devnet

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/miner"
)

var errClosed = errors.New("the local chain is closed")

// Commit makes a block from the pending transactions, and returns its hash.
//
// A block's timestamp is the wall clock's, but must be at least a second after its parent's.
// So a chain that makes more than a block a second runs ahead of the wall clock.
func (c *Chain) Commit() (common.Hash, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	block, err := c.seal(c.eth.BlockChain().CurrentBlock(), false)
	if err != nil {
		return common.Hash{}, err
	}
	return block.Hash(), nil
}

// AdjustTime moves the chain's clock forward permanently, and makes an empty block that is at least
// that much later than the head.
func (c *Chain) AdjustTime(by time.Duration) error {
	if by < 0 {
		return fmt.Errorf("cannot move time back by %s", -by)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	head := c.eth.BlockChain().CurrentBlock()
	c.offset = max(c.offset, time.Until(time.Unix(int64(head.Time), 0))) + by
	_, err := c.seal(head, true)
	return err
}

// Reorg replaces the newest depth blocks with depth+1 empty ones. As on a real node,
// their transactions return to the pool, from which the next block takes them.
func (c *Chain) Reorg(depth uint64) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	chain := c.eth.BlockChain()
	head := chain.CurrentBlock().Number.Uint64()
	if open := head - chain.CurrentFinalBlock().Number.Uint64(); depth > open {
		return fmt.Errorf("cannot replace %d blocks: only %d are not final", depth, open)
	}
	tip := chain.GetHeaderByNumber(head - depth)
	for range depth {
		block, err := c.build(tip, true)
		if err != nil {
			return err
		}
		tip = block.Header()
	}
	_, err := c.seal(tip, true)
	return err
}

// DropPending empties the transaction pool.
func (c *Chain) DropPending() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.eth.TxPool().Clear()
}

// drain mines until the pool has no executable transaction left.
func (c *Chain) drain() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.syncPool(); err != nil {
		return err
	}
	for {
		if pending, _ := c.eth.TxPool().Stats(); pending == 0 {
			return nil
		}
		block, err := c.seal(c.eth.BlockChain().CurrentBlock(), false)
		if err != nil || len(block.Transactions()) == 0 {
			return err
		}
	}
}

func (c *Chain) tick() {
	ticker := time.NewTicker(c.config.BlockTime)
	defer ticker.Stop()
	for {
		select {
		case <-c.stop:
			return
		case <-ticker.C:
			if _, err := c.Commit(); err != nil && !errors.Is(err, errClosed) {
				slog.Error("the local chain missed a block", "error", err)
			}
		}
	}
}

// seal makes a block and makes it the head.
func (c *Chain) seal(parent *types.Header, empty bool) (*types.Block, error) {
	block, err := c.build(parent, empty)
	if err != nil {
		return nil, err
	}
	chain := c.eth.BlockChain()
	if _, err := chain.SetCanonical(block); err != nil {
		return nil, fmt.Errorf("make block %d the head: %w", block.NumberU64(), err)
	}
	final := chain.GetHeaderByNumber(block.NumberU64() - min(block.NumberU64(), c.config.FinalityDepth))
	chain.SetFinalized(final)
	chain.SetSafe(final)
	return block, c.syncPool()
}

// build makes a block and imports it, with full validation, leaving the head where it is.
func (c *Chain) build(parent *types.Header, empty bool) (*types.Block, error) {
	if err := c.syncPool(); err != nil {
		return nil, err
	}
	number := parent.Number.Uint64() + 1
	args := &miner.BuildPayloadArgs{
		Parent:     parent.Hash(),
		Timestamp:  max(parent.Time+1, uint64(time.Now().Add(c.offset).Unix())),
		BeaconRoot: new(common.Hash),
		SlotNum:    &number,
	}
	rand.Read(args.Random[:]) // also keeps a replacement block from being identical to the original
	block, _, err := c.eth.Miner().BuildTestingPayload(args, nil, empty, nil)
	if err != nil {
		return nil, fmt.Errorf("build block %d: %w", number, err)
	}
	if _, err := c.eth.BlockChain().InsertBlockWithoutSetHead(context.Background(), block, false); err != nil {
		return nil, fmt.Errorf("import block %d: %w", number, err)
	}
	return block, nil
}

// syncPool waits for the pool, which works in the background, to take in new transactions and blocks.
func (c *Chain) syncPool() error {
	select {
	case <-c.stop:
		return errClosed
	default:
		return c.eth.TxPool().Sync()
	}
}
