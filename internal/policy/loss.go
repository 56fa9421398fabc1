package policy

import (
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/txmgr"
	"github.com/transferrelay/transferrelay/relay"
)

const maxBackoff = time.Hour

// Failure is a transaction that did not execute all of its messages.
type Failure struct {
	Receipt          *types.Receipt
	Executed, Failed []*store.Record // with the status that each now has
	Unspent          []*store.Record // those of Failed whose nonces are still open
	// FailedGas returns the most that the failed frames can have used. It may cost a request.
	FailedGas func() uint64
}

// Loss says who is to blame for a failure, and how much of its fee the anonymous budget bears.
func (b *Budgets) Loss(f Failure, now time.Time) store.Loss {
	loss := store.Loss{Culprits: f.culprits(), Anonymous: f.anonymousLoss()}
	loss.BackOff = func(lastEnd time.Time, strikes int) (time.Time, int) {
		if now.Sub(lastEnd) > BudgetPeriod {
			strikes = 0
		}
		wait := b.Backoff
		for range strikes {
			wait = min(2*wait, max(b.Backoff, maxBackoff))
		}
		return now.Add(wait), strikes + 1
	}
	return loss
}

func (f Failure) culprits() (payers []common.Address) {
	reverted := f.Receipt.Status != types.ReceiptStatusSuccessful
	onePayer := !slices.ContainsFunc(f.Failed, func(record *store.Record) bool { return record.Signed.From != f.Failed[0].Signed.From })
	for _, record := range f.Failed {
		// A nonce that is spent, by we cannot yet tell what, may have been spent by a transaction of our own.
		notExecuted := slices.Contains(f.Unspent, record) || record.Status != relay.Executed && record.BlockNumber != 0
		// Nobody in particular is to blame for a crowd's batch that reverts, or for being front-run.
		if notExecuted && (reverted && onePayer || !reverted && record.Cancellation == "") {
			payers = append(payers, record.Signed.From)
		}
	}
	slices.SortFunc(payers, common.Address.Cmp)
	return slices.Compact(payers)
}

// anonymousLoss is an upper estimate, since a receipt does not say how much gas a failed frame used.
// We charge the failures the whole transaction, less the least that its executed payments can have
// cost, and no more than their gas caps.
func (f Failure) anonymousLoss() *big.Int {
	var anonymous, useful uint64
	for _, record := range f.Failed {
		if record.Origin == store.Anonymous {
			anonymous++
		}
	}
	if anonymous == 0 {
		return nil
	}
	for _, record := range f.Executed {
		useful += uint64(len(record.Signed.Payments)) * cost.LeastPaymentGas
	}
	wasted := *f.Receipt
	wasted.GasUsed = min(wasted.GasUsed-min(useful, wasted.GasUsed), f.FailedGas())
	loss := txmgr.Fee(&wasted)
	return loss.Mul(loss, new(big.Int).SetUint64(anonymous)).Div(loss, big.NewInt(int64(len(f.Failed))))
}
