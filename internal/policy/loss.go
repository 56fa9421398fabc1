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
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
)

// FirstBackoff is how long a payer waits after a first failure on chain. Each further one doubles that.
const FirstBackoff, maxBackoff = 10 * time.Second, time.Hour

// AnonymousPatience is how long an anonymous message that is valid, and cannot execute, keeps its
// place in the queue. A sponsored one keeps it until it expires.
const AnonymousPatience = 10 * time.Minute

// WaitedTooLong reports whether an anonymous message is past [AnonymousPatience]. Otherwise one balance, passed
// from address to address, could fill the queue with messages that neither pay nor expire.
func WaitedTooLong(record *store.Record, now time.Time) bool {
	since := now.Add(-AnonymousPatience)
	return record.Origin == store.Anonymous && !record.Admitted.After(since) &&
		unixtime.Seconds(record.Signed.ValidAfter) <= since.Unix()
}

// Failure is a transaction that did not execute all of its messages.
type Failure struct {
	Receipt          *types.Receipt
	Fee              *big.Int        // all that the transaction paid, in wei
	Executed, Failed []*store.Record // with the status that each now has
	Unspent          []*store.Record // those of Failed whose nonces are still open
	BatchReverted    bool            // as a whole, which is the relayer's fault
	// FailedGas returns the most that the failed frames can have used. It may cost a request.
	FailedGas func() uint64
}

// Loss returns the payers to back off for a failure, and how much of its fee is charged to the anonymous loss budget.
func (f Failure) Loss(now time.Time) store.Loss {
	loss := store.Loss{Culprits: f.culprits(), Anonymous: f.anonymousLoss()}
	loss.BackOff = func(lastEnd time.Time, strikes int) (time.Time, int) {
		if now.Sub(lastEnd) > store.BudgetPeriod {
			strikes = 0
		}
		return now.Add(min(FirstBackoff<<min(strikes, 20), maxBackoff)), strikes + 1
	}
	return loss
}

func (f Failure) culprits() (payers []common.Address) {
	reverted := f.Receipt.Status != types.ReceiptStatusSuccessful
	for _, record := range f.Failed {
		// If we cannot yet tell what spent a nonce, it may have been a transaction of our own.
		notExecuted := slices.Contains(f.Unspent, record) || record.Status != relay.Executed && record.BlockNumber != 0
		// Nobody is to blame for a batch that reverts as a whole, or for being front-run.
		if notExecuted && !f.BatchReverted && (reverted || record.Cancellation == "") {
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
	if !slices.ContainsFunc(f.Failed, func(record *store.Record) bool { return record.Origin == store.Anonymous }) {
		return nil
	}
	useful := lo.SumBy(f.Executed, func(record *store.Record) uint64 {
		return uint64(len(record.Signed.Payments)) * cost.LeastPaymentGas
	})
	used := max(f.Receipt.GasUsed, 1)
	loss := new(big.Int).SetUint64(min(used-min(useful, used), f.FailedGas()))
	return loss.Mul(loss, f.Fee).Div(loss, new(big.Int).SetUint64(used))
}
