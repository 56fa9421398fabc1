package relayer

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/store"
)

var (
	errBatchesRevert = errors.New("the relayer's batches pass simulation and revert on chain")

	executeBatchSelector = bindings.NewSlidingTransferRelay().PackExecuteBatch(nil)[:4]
)

// revertBackoff shrinks a key's batches, and then pauses it, after a batch has reverted as a whole. Messages fail frame
// by frame, so such a revert is not their fault and does not count against their retries. This bounds the gas that
// those retries can cost.
type revertBackoff struct {
	maxMessages int           // for a batch: halved by a revert, doubled by a success, and 0 for no bound
	pause       time.Duration // doubled whenever a batch of one reverts
	until       time.Time
	txHash      common.Hash
}

// check returns an error while the key must not send.
func (c *revertBackoff) check(now time.Time) error {
	if now.Before(c.until) {
		return fmt.Errorf("%w, last in transaction %s", errBatchesRevert, c.txHash)
	}
	return nil
}

// noteRevert reports whether a transaction is a batch that reverted, and adapts the key's next batches.
func (w *worker) noteRevert(ctx context.Context, receipt *types.Receipt, records []*store.Record) (reverted bool, err error) {
	c := &w.revertBackoff
	if receipt.Status == types.ReceiptStatusSuccessful {
		*c = revertBackoff{maxMessages: 2 * c.maxMessages}
		if c.maxMessages > maxPicked {
			c.maxMessages = 0
		}
		return false, nil
	}
	if len(records) == 0 || records[0].Cancellation != "" {
		return false, nil
	}
	if len(records) == 1 { // a message that is sent by itself has no frame, and reverts when it fails
		data, _, err := chain.Transaction(ctx, w.backend, receipt.TxHash)
		if err != nil || !bytes.HasPrefix(data, executeBatchSelector) {
			return false, nil //nolint:nilerr // without the calldata, counting a failure is the safe side
		}
		c.pause = min(max(2*c.pause, w.config.Poll), time.Hour)
		c.until = w.now().Add(c.pause)
		c.txHash = receipt.TxHash
	}
	c.maxMessages = max(len(records)/2, 1)
	return true, w.sender.EstimateEach(ctx)
}
