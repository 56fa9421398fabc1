package policy

import (
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/txmgr"
	"github.com/transferrelay/transferrelay/relay"
)

// A payer waits FirstBackoff after a first failure on chain, and twice as long after each further one.
const FirstBackoff, maxBackoff = 10 * time.Second, time.Hour

// Failure is a transaction that did not execute all of its messages.
type Failure struct {
	Receipt          *types.Receipt
	Executed, Failed []*store.Record // with the status that each now has
	Unspent          []*store.Record // those of Failed whose nonces are still open
	// FailedGas returns the most that the failed frames can have used. It may cost a request.
	FailedGas func() uint64
}

// Loss says who is to blame for a failure, and how much of its fee the anonymous budget bears.
func (f Failure) Loss(now time.Time) store.Loss {
	loss := store.Loss{Culprits: f.culprits(), Anonymous: f.anonymousLoss()}
	loss.BackOff = func(lastEnd time.Time, strikes int) (time.Time, int) {
		if now.Sub(lastEnd) > BudgetPeriod {
			strikes = 0
		}
		return now.Add(min(FirstBackoff<<min(strikes, 20), maxBackoff)), strikes + 1
	}
	return loss
}

func (f Failure) culprits() (payers []common.Address) {
	reverted := f.Receipt.Status != types.ReceiptStatusSuccessful
	onePayer := !slices.ContainsFunc(f.Failed, func(record *store.Record) bool { return record.Signed.From != f.Failed[0].Signed.From })
	for _, record := range f.Failed {
		// If we cannot yet tell what spent a nonce, it may have been a transaction of our own.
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
	anonymous := lo.CountBy(f.Failed, func(record *store.Record) bool { return record.Origin == store.Anonymous })
	if anonymous == 0 {
		return nil
	}
	useful := lo.SumBy(f.Executed, func(record *store.Record) uint64 { return uint64(len(record.Signed.Payments)) * cost.LeastPaymentGas })
	wasted := *f.Receipt
	wasted.GasUsed = min(wasted.GasUsed-min(useful, wasted.GasUsed), f.FailedGas())
	loss := txmgr.Fee(&wasted)
	return loss.Mul(loss, big.NewInt(int64(anonymous))).Div(loss, big.NewInt(int64(len(f.Failed))))
}
