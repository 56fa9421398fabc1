package relayer

import (
	"context"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// maxFailures is how often a message may fail on chain, and cost gas, before it is rejected.
const maxFailures = 3

// settleAll settles the messages of each of the key's transactions that has an outcome. It goes by
// the journal and not by the sender's events, so an outcome recorded just before a crash is not lost.
func (w *worker) settleAll(ctx context.Context) (moved bool, err error) {
	transactions, err := w.journal.Carrying(ctx, w.key)
	if err != nil {
		return false, err
	}
	w.carrying = len(transactions)
	pending := map[uint64]bool{}
	defer maps.DeleteFunc(w.inFlight, func(nonce uint64, _ []*store.Record) bool { return !pending[nonce] })
	for _, tx := range transactions {
		// A displaced transaction counts as void at once. The relay executes a message only once, so it is safe to send
		// its messages again before the displacement is final.
		tx.Void = tx.Void || slices.Contains(w.progress.Displaced, tx.Nonce)
		pending[tx.Nonce] = tx.BlockNumber == 0 && !tx.Settled && !tx.Void
		if pending[tx.Nonce] {
			if w.inFlight[tx.Nonce], err = w.messagesIn(ctx, tx); err != nil {
				return moved, err
			}
			continue
		}
		settled, err := w.settle(ctx, tx)
		if err != nil {
			return moved, fmt.Errorf("settle account nonce %d of %s: %w", tx.Nonce, w.key, err)
		}
		if settled {
			moved = true
			w.carrying--
		}
	}
	return moved, nil
}

// messagesIn returns a transaction's messages, from the cache if it can. The journal refuses to save a stale record,
// and it is then read afresh in the next turn.
func (w *worker) messagesIn(ctx context.Context, tx store.Transaction) ([]*store.Record, error) {
	if records := w.inFlight[tx.Nonce]; records != nil {
		return records, nil
	}
	return w.journal.Carried(ctx, tx.Carrier)
}

func (w *worker) settle(ctx context.Context, tx store.Transaction) (settled bool, err error) {
	var receipt *types.Receipt
	var fee *big.Int
	if !tx.Void {
		if deep, err := w.confirmed(ctx, tx.BlockNumber); !deep {
			return false, err
		}
		receipt, fee, err = w.receiptOf(ctx, tx)
		if err != nil || receipt == nil && !tx.Settled {
			return false, err
		}
	}
	records, err := w.messagesIn(ctx, tx)
	if err != nil {
		return false, err
	}
	if receipt == nil {
		// If it executed them after all, simulation refuses them and the evidence settles them.
		return true, w.move(ctx, records, (*store.Record).Requeue)
	}
	return true, w.applyReceipt(ctx, tx, receipt, fee, records)
}

// receiptOf returns nil if the node does not show the transaction in the block that the journal has.
func (w *worker) receiptOf(ctx context.Context, tx store.Transaction) (receipt *types.Receipt, fee *big.Int, err error) {
	for _, event := range w.progress.Events {
		if event.Receipt != nil && event.Inclusion == tx.Inclusion() {
			return event.Receipt, event.Fee, nil
		}
	}
	receipt, fee, err = chain.ReceiptAndFee(ctx, w.backend.Client(), tx.TxHash)
	if receipt == nil || receipt.BlockHash != tx.BlockHash {
		return nil, nil, err
	}
	return receipt, fee, nil
}

func (w *worker) applyReceipt(
	ctx context.Context, tx store.Transaction, receipt *types.Receipt, fee *big.Int, records []*store.Record,
) error {
	batchReverted, err := w.noteRevert(ctx, receipt, records)
	if err != nil {
		return err
	}
	if lo.SomeBy(records, func(record *store.Record) bool { return record.Cancellation != "" }) {
		if err := w.evidence.KeepCancellations(ctx, receipt); err != nil {
			return err
		}
	}
	ids := lo.Keyify(w.kind.executed(receipt))
	executed, failed := lo.FilterReject(records, func(record *store.Record, _ int) bool { return lo.HasKey(ids, record.ID) })
	for _, record := range executed {
		report := relay.Report{ID: record.ID, Status: relay.Executed, TxHash: tx.TxHash, BlockNumber: tx.BlockNumber, Final: tx.Settled}
		record.Close(report, tx.BlockHash)
	}
	unspent, err := w.applyEvidence(ctx, failed)
	if err != nil {
		return err
	}
	// Each is simulated again, which names the cause if it persists, and is then sent in a frame of its own.
	for _, record := range unspent {
		if !batchReverted {
			record.Failures++
		}
		if record.Failures < maxFailures {
			record.Requeue()
		} else {
			record.Close(reject(record.ID, fmt.Errorf("%w, last in transaction %s", errKeepsFailing, tx.TxHash)), common.Hash{})
		}
	}
	var loss store.Loss
	if len(failed) > 0 {
		loss = policy.Failure{
			Receipt: receipt, Fee: fee, BatchReverted: batchReverted, Executed: executed, Failed: failed, Unspent: unspent,
			FailedGas: func() uint64 { return w.kind.failedGas(ctx, receipt) },
		}.Loss(w.now())
	}
	loss.Carrier = tx.Carrier
	if w.budgets == nil {
		loss.Culprits = nil // users do not back themselves off
	}
	saved, err := w.journal.Settle(ctx, records, loss)
	if len(saved) > 0 && err == nil {
		cancelled := lo.CountBy(failed, func(r *store.Record) bool { return r.Status == relay.Cancelled && r.TxHash == tx.TxHash })
		w.emit(ctx, Event{
			Kind: Included, Key: w.key, TxHash: tx.TxHash, Messages: len(executed), Payments: countPayments(executed),
			Failed: len(failed) - cancelled, GasUsed: receipt.GasUsed, Fee: fee,
		})
	}
	return err
}
