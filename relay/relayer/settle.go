package relayer

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/sender"
)

// settleAll settles the messages of each of the key's transactions that has an outcome. It goes by
// the journal and not by the sender's events, so an outcome recorded just before a crash is not lost.
func (w *worker) settleAll(ctx context.Context) (moved bool, err error) {
	transactions, err := w.journal.Carrying(ctx, w.key)
	if err != nil {
		return false, err
	}
	w.carrying = len(transactions)
	pending := map[uint64]bool{}
	for _, tx := range transactions {
		// The relay makes it safe to send the messages again without waiting for that to be final.
		tx.Void = tx.Void || slices.Contains(w.progress.Displaced, tx.Nonce)
		if tx.BlockNumber == 0 && !tx.Settled && !tx.Void {
			pending[tx.Nonce] = true
			if w.inFlight[tx.Nonce] == nil {
				records, err := w.journal.Aboard(ctx, tx.Carrier)
				if err != nil {
					return moved, err
				}
				w.inFlight[tx.Nonce] = records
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
	maps.DeleteFunc(w.inFlight, func(nonce uint64, _ []*journal.Record) bool { return !pending[nonce] })
	return moved, nil
}

func (w *worker) settle(ctx context.Context, tx journal.Transaction) (settled bool, err error) {
	if tx.Void {
		return true, w.resend(ctx, tx.Carrier)
	}
	if deep, err := w.confirmed(ctx, tx.BlockNumber); !deep {
		return false, err
	}
	receipt, err := w.receiptOf(ctx, tx)
	switch {
	case err != nil:
		return false, err
	case receipt == nil && tx.Settled: // the node has forgotten it, so simulation and logs must tell
		return true, w.resend(ctx, tx.Carrier)
	case receipt == nil:
		return false, nil
	}
	records, err := w.journal.Aboard(ctx, tx.Carrier)
	if err != nil {
		return false, err
	}
	return true, w.apply(ctx, tx, receipt, records)
}

// receiptOf returns nil if the node does not show the transaction in the block that the journal has.
func (w *worker) receiptOf(ctx context.Context, tx journal.Transaction) (*types.Receipt, error) {
	for _, event := range w.progress.Events {
		if event.Receipt != nil && event.Inclusion == tx.Inclusion {
			return event.Receipt, nil
		}
	}
	receipt, err := w.receipt(ctx, tx.TxHash)
	if receipt == nil || receipt.BlockHash != tx.BlockHash {
		return nil, err
	}
	return receipt, nil
}

// receipt returns nil if the node has none.
func (r *Relayer) receipt(ctx context.Context, hash common.Hash) (*types.Receipt, error) {
	receipt, err := r.backend.TransactionReceipt(ctx, hash)
	if errors.Is(err, ethereum.NotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("read the receipt of %s: %w", hash, err)
	}
	return receipt, nil
}

// resend queues the messages of a transaction again. If it executed them after all, simulation
// refuses them and the chain's evidence settles them.
func (r *Relayer) resend(ctx context.Context, carrier journal.Carrier) error {
	records, err := r.journal.Aboard(ctx, carrier)
	if err != nil {
		return err
	}
	for _, record := range records {
		record.Requeue()
	}
	_, err = r.journal.Save(ctx, records...)
	return err
}

func (w *worker) apply(ctx context.Context, tx journal.Transaction, receipt *types.Receipt, records []*journal.Record) error {
	ids := w.executedIn(receipt)
	executed, failed := split(records, func(record *journal.Record) bool { return ids[record.ID] })
	for _, record := range executed {
		record.Close(relay.Report{ID: record.ID, Status: relay.Executed, TxHash: tx.TxHash, BlockNumber: tx.BlockNumber, Final: tx.Settled}, tx.BlockHash)
	}
	open, err := w.consult(ctx, failed)
	if err != nil {
		return err
	}
	// Each goes back to simulation, which names the cause if it lasts, and then in a frame of its own.
	for _, record := range open {
		if record.Failures++; record.Failures < maxFailures {
			record.Requeue()
		} else {
			record.Close(reject(record.ID, fmt.Errorf("%w, last in transaction %s", ErrKeepsFailing, tx.TxHash)), common.Hash{})
		}
	}
	saved, err := w.journal.Settle(ctx, records, w.loss(ctx, tx, receipt, records, failed, open))
	if len(saved) > 0 && err == nil {
		w.emit(ctx, Event{
			Kind: Included, Key: w.key, TxHash: tx.TxHash, Messages: len(executed), Payments: countPayments(executed),
			Failed: len(failed), GasUsed: receipt.GasUsed, Fee: sender.Fee(receipt),
		})
	}
	return err
}

func (r *Relayer) executedIn(receipt *types.Receipt) map[common.Hash]bool {
	ids := map[common.Hash]bool{}
	for _, id := range r.client.Outcome(receipt).Executed {
		ids[id] = true
	}
	return ids
}
