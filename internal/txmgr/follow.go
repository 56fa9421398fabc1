package txmgr

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/chain"
)

// follow records which transactions were included, reorged, finalized or replaced.
func (r *round) follow(ctx context.Context) error {
	if err := r.findReorgs(ctx); err != nil {
		return err
	}
	var noReceipt []Tx // their account nonce is used, and none of their attempts has a receipt
	for _, tx := range lo.Filter(r.open, func(tx Tx, _ int) bool { return tx.InFlight() && tx.Nonce < r.mined }) {
		switch receipt, fee, err := r.receipt(ctx, tx); {
		case err != nil:
			return err
		case receipt == nil:
			noReceipt = append(noReceipt, tx)
		default:
			if err := r.include(ctx, tx, receipt, fee); err != nil {
				return err
			}
		}
	}
	if len(noReceipt) == 0 && len(r.included()) == 0 {
		return nil
	}
	final, err := r.finality.Final(ctx, r.backend)
	if err != nil {
		return err
	}
	if err := r.finalize(ctx, final); err != nil {
		return err
	}
	return r.findReplaced(ctx, noReceipt, final.Number)
}

func (r *round) included() []Tx {
	return lo.Filter(r.open, func(tx Tx, _ int) bool { return !tx.InFlight() })
}

// findReorgs checks that the included transactions' blocks are still canonical. It goes from the newest down and stops
// at the first that is, since that block's ancestors cannot have changed either.
func (r *round) findReorgs(ctx context.Context) error {
	since := r.blockMissingSince
	r.blockMissingSince = map[uint64]time.Time{}
	var unseen []Tx
	for _, tx := range slices.Backward(r.included()) {
		b, err := r.canonical(ctx, tx.Inclusion.BlockNumber)
		if err != nil {
			return err
		}
		if b != nil && b.Hash == tx.Inclusion.BlockHash {
			break
		}
		// A node with no block at that height may only be behind. It is a reorg if the node's chain is shorter and has
		// the account nonce used even so.
		if b == nil {
			used, err := r.nonceAt(ctx, new(big.Int).SetUint64(r.head.Number))
			if err != nil {
				return err
			}
			if used <= tx.Nonce || tx.Inclusion.BlockNumber <= r.head.Number {
				unseen = append(unseen, tx)
				r.blockMissingSince[tx.Nonce] = cmp.Or(since[tx.Nonce], r.now)
				continue
			}
		}
		if err := r.record(ctx, Event{Kind: Reorged, Nonce: tx.Nonce, Inclusion: tx.Inclusion}); err != nil {
			return err
		}
	}
	return r.resendIfBlockMissing(ctx, unseen)
}

// resendIfBlockMissing broadcasts transactions whose blocks the node has lacked for a while. A node that is
// behind ignores them. If the chain has become shorter they are mined again, which shows the reorg.
func (r *round) resendIfBlockMissing(ctx context.Context, newestFirst []Tx) error {
	for _, tx := range slices.Backward(newestFirst) {
		if r.now.Sub(r.blockMissingSince[tx.Nonce]) < r.config.resendAfter() {
			continue
		}
		r.blockMissingSince[tx.Nonce] = r.now
		attempt, err := r.attempt(ctx, tx.Nonce, tx.Inclusion.TxHash)
		if err != nil {
			return err
		}
		if err := r.backend.SendTransaction(ctx, attempt); err != nil && !chain.Refused(err) {
			return fmt.Errorf("broadcast transaction %s: %w", attempt.Hash(), err)
		}
	}
	return nil
}

// receipt returns the receipt of any attempt, or nil: a replaced one may be the one that was included.
func (r *round) receipt(ctx context.Context, tx Tx) (receipt *types.Receipt, fee *big.Int, err error) {
	for _, hash := range slices.Backward(tx.Attempts) {
		receipt, fee, err = chain.ReceiptAndFee(ctx, r.backend.Client(), hash)
		if receipt != nil || err != nil {
			break
		}
	}
	return receipt, fee, err
}

// include records a receipt once it has its confirmations. Nodes may go on serving the receipts of
// an abandoned block, so the block is checked too.
func (r *round) include(ctx context.Context, tx Tx, receipt *types.Receipt, fee *big.Int) error {
	number := receipt.BlockNumber.Uint64()
	if number > r.head.Number || r.head.Number-number+1 < r.config.Confirmations {
		return nil
	}
	b, err := r.canonical(ctx, number)
	if err != nil || b == nil || b.Hash != receipt.BlockHash {
		return err
	}
	attempt, err := r.attempt(ctx, tx.Nonce, receipt.TxHash)
	if err != nil {
		return err
	}
	if err := r.learnFromReceipt(ctx, attempt, receipt, fee); err != nil {
		return err
	}
	return r.record(ctx, Event{
		Kind:      Included,
		Nonce:     tx.Nonce,
		Inclusion: Inclusion{TxHash: receipt.TxHash, BlockHash: receipt.BlockHash, BlockNumber: number},
		Receipt:   receipt,
		Fee:       fee,
		Void:      r.isNoop(attempt),
	})
}

// finalize settles the inclusions in final blocks. Each block is read afresh, after finality was:
// an earlier reading may predate a reorg, and a Final event cannot be undone.
func (r *round) finalize(ctx context.Context, final *chain.Block) error {
	r.blocks = map[uint64]*chain.Block{final.Number: final}
	for _, tx := range r.included() {
		if tx.Inclusion.BlockNumber > final.Number {
			continue
		}
		b, err := r.canonical(ctx, tx.Inclusion.BlockNumber)
		if err != nil || b == nil {
			return err
		}
		kind := Final
		if b.Hash != tx.Inclusion.BlockHash {
			kind = Reorged
		}
		if err := r.record(ctx, Event{Kind: kind, Nonce: tx.Nonce, Inclusion: tx.Inclusion}); err != nil {
			return err
		}
	}
	return nil
}

// findReplaced settles the transactions whose account nonce someone else has used in a final block.
func (r *round) findReplaced(ctx context.Context, noReceipt []Tx, final uint64) error {
	if len(noReceipt) == 0 {
		return nil
	}
	finalNonce, err := r.nonceAt(ctx, new(big.Int).SetUint64(final))
	pruned := chain.Refused(err)
	if err != nil && !pruned {
		return err
	}
	for _, tx := range noReceipt {
		w, err := r.watch(ctx, tx, r.head)
		if err != nil {
			return err
		}
		// If the node has pruned the final block's state, wait until the head at which we first saw the use is final.
		w.usedBy = cmp.Or(w.usedBy, r.head.Number)
		foreign := false
		usedInFinalBlock := tx.Nonce < finalNonce || pruned && w.usedBy <= final
		if usedInFinalBlock {
			if foreign, err = r.usedByOther(ctx, tx, w, final); err != nil {
				return err
			}
		}
		if foreign {
			err = r.record(ctx, Event{Kind: Replaced, Nonce: tx.Nonce})
		} else {
			err = r.findDisplaced(ctx, tx, w)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// findDisplaced notes whether another transaction has taken the account nonce, in a final block or not. The first check
// never counts, since a node that is building a block can show its state before the block itself. If the node has
// pruned the state that we need, a receipt that is still missing at the second check counts as proof.
func (r *round) findDisplaced(ctx context.Context, tx Tx, w *watch) error {
	if w.displaced || r.now.Sub(w.searchedAt) < r.config.resendAfter() {
		return nil
	}
	// The account nonce was read before the head, and perhaps from a node that is further ahead.
	used, err := r.nonceAt(ctx, new(big.Int).SetUint64(r.head.Number))
	if err != nil || used <= tx.Nonce {
		return err
	}
	b, err := r.blockThatUsed(ctx, tx.Nonce, r.head.Number)
	if err != nil && !chain.Refused(err) {
		return err
	}
	w.displaced = !w.searchedAt.IsZero() && (err != nil || lo.None(b.Transactions, tx.Attempts))
	w.searchedAt = r.now
	return nil
}

// usedByOther reports whether the block that used the account nonce holds none of the attempts.
// A missing receipt alone proves nothing, as receipts may lag.
func (r *round) usedByOther(ctx context.Context, tx Tx, w *watch, final uint64) (bool, error) {
	b, searchErr := r.blockThatUsed(ctx, tx.Nonce, final)
	if searchErr != nil && !chain.Refused(searchErr) {
		return false, searchErr
	}
	// Another process that shares the key may have added the very attempt that was included.
	state, err := r.load(ctx)
	if err != nil {
		return false, err
	}
	if i := indexOf(state.Open, tx.Nonce); i < 0 || !slices.Equal(state.Open[i].Attempts, tx.Attempts) {
		return false, nil
	}
	if searchErr == nil {
		return lo.None(b.Transactions, tx.Attempts), nil
	}
	// The node has pruned that state, so we conclude it from receipts that stay missing for MaxLag.
	return r.lasted(&w.noReceiptSince, chain.MaxLag), nil
}

// canonical returns the node's block with this number, or nil if it has none.
func (r *round) canonical(ctx context.Context, number uint64) (*chain.Block, error) {
	b, known := r.blocks[number]
	if known {
		return b, nil
	}
	b, err := chain.At(ctx, r.backend, number)
	if err != nil {
		return nil, err
	}
	r.blocks[number] = b
	return b, nil
}
