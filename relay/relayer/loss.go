package relayer

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/sender"
)

const (
	// ordinaryPaymentGas is about the least that an executed payment costs.
	ordinaryPaymentGas = 4000
	// stakedPaymentGas is about what a payment to a new holder costs.
	stakedPaymentGas = 30_000
)

// withinStake returns the messages that can go while the anonymous ones in flight, should they all
// fail, stay within the key's share of what is left of their budget. A loss is known only once it is
// in a block, and by then many more could be on their way. The others go to the back of the queue.
func (w *worker) withinStake(ctx context.Context, records []*journal.Record) ([]*journal.Record, error) {
	if !w.service || w.config.AnonymousLossCap == nil || !slices.ContainsFunc(records, isAnonymous) {
		return records, nil
	}
	spending, err := w.journal.Spending(ctx)
	if err != nil {
		return nil, err
	}
	price, err := w.sender.GasPrice(ctx)
	if err != nil {
		return nil, err
	}
	left := new(big.Int).Sub(w.config.AnonymousLossCap, spending.Lost)
	if left.Sign() <= 0 { // holdBack says so
		return records, nil
	}
	left.Div(left, big.NewInt(int64(len(w.config.Keys))))
	var staked uint64
	for _, aboard := range w.inFlight {
		for _, record := range aboard {
			staked += w.stake(record)
		}
	}
	// The one that crosses the line still goes, so that none is too large ever to be sent.
	later, now := split(records, func(record *journal.Record) bool {
		if isAnonymous(record) && new(big.Int).Mul(price, new(big.Int).SetUint64(staked)).Cmp(left) > 0 {
			record.Yield()
			return true
		}
		staked += w.stake(record)
		return false
	})
	_, err = w.journal.Save(ctx, later...)
	return now, err
}

func isAnonymous(record *journal.Record) bool { return record.Origin == journal.Anonymous }

// stake is about the most gas that sending a message can take from the anonymous budget.
func (w *worker) stake(record *journal.Record) uint64 {
	if !isAnonymous(record) {
		return 0
	}
	if record.Cancellation != nil && record.Signed.Proof != relay.ByKey {
		return maxCancellationGas
	}
	gas := uint64(len(record.Signed.Payments)) * stakedPaymentGas
	if w.config.GasAllowance != nil {
		gas = max(gas, w.config.GasAllowance(record))
	}
	return gas
}

// loss attributes a transaction's fee, and the blame for its failures.
func (w *worker) loss(ctx context.Context, tx journal.Transaction, receipt *types.Receipt, all, failed, unspent []*journal.Record) journal.Loss {
	loss := journal.Loss{Carrier: tx.Carrier, Backoff: w.config.Backoff}
	if !w.service || len(failed) == 0 {
		return loss
	}
	reverted := receipt.Status != types.ReceiptStatusSuccessful
	onePayer := !slices.ContainsFunc(all, func(record *journal.Record) bool { return record.Signed.From != all[0].Signed.From })
	// A message whose nonce is spent may have been executed by a transaction of our own.
	blamed, _ := split(failed, func(record *journal.Record) bool {
		return slices.Contains(unspent, record) || record.Status != relay.Executed && record.BlockNumber != 0
	})
	for _, record := range blamed {
		// Nobody in particular is to blame for a crowd's batch that reverts, or for being front-run.
		ownFault := reverted && onePayer || !reverted && record.Cancellation == nil
		if ownFault {
			loss.Culprits = append(loss.Culprits, record.Signed.From)
		}
	}
	slices.SortFunc(loss.Culprits, common.Address.Cmp)
	loss.Culprits = slices.Compact(loss.Culprits)

	anonymous, _ := split(failed, isAnonymous)
	if len(anonymous) == 0 {
		return loss
	}
	// A receipt does not say what each frame used. The failures bear all but the least that the rest
	// can have cost, up to the most that they can have.
	useful := uint64(countPayments(all)-countPayments(failed)) * ordinaryPaymentGas
	wasted := *receipt
	wasted.GasUsed = min(wasted.GasUsed-min(useful, wasted.GasUsed), w.failedFramesGas(ctx, receipt))
	loss.Anonymous = sender.Fee(&wasted)
	loss.Anonymous.Mul(loss.Anonymous, big.NewInt(int64(len(anonymous)))).Div(loss.Anonymous, big.NewInt(int64(len(failed))))
	return loss
}

// failedFramesGas bounds what a batch's failed frames cost. It sets no bound on anything else, or if
// the node does not show the transaction.
func (r *Relayer) failedFramesGas(ctx context.Context, receipt *types.Receipt) uint64 {
	failed := r.client.Outcome(receipt).Failed
	if len(failed) == 0 {
		return math.MaxUint64
	}
	tx, _, err := r.backend.TransactionByHash(ctx, receipt.TxHash)
	if err != nil {
		return math.MaxUint64
	}
	gas := params.TxGas
	for frame, bound := range relay.FrameGasBounds(tx.Data()) {
		if failed[frame] != nil {
			gas += bound
		}
	}
	return gas
}
