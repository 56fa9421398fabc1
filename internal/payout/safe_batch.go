package payout

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/holiman/uint256"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/internal/evidence"
	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/internal/safe"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// A Safe can pay a run with plain transfers, which its owners can read. For each message, a batch cancels that
// message's nonce and then makes its transfers. A second cancellation of a nonce reverts, and the whole batch
// with it. So each message is paid once, by a batch or as a message, however the batches were split.

// One Safe transaction holds at most this many rows and this much gas, unless a single message needs more gas.
// maxBatchRows rows fit in a transaction even if every recipient's balance has dropped to zero, which makes each
// transfer dearer, by the time that the owners have signed.
const (
	maxBatchRows = 400
	maxBatchGas  = 10_000_000
)

var (
	relayCalls = bindings.NewBitmapTransferRelay() // every variant has cancelNonce
	tokenCalls = bindings.NewFaucetToken()
)

// ErrNoSafeBatch means that a batch would not be safe to execute.
var ErrNoSafeBatch = errors.New("no Safe batch can be written")

// checkSafe returns [ErrNoSafeBatch] unless the payer is a Safe, and the relay has our code. With any other code,
// or none, a cancellation could succeed twice.
func (p *Payout) checkSafe(ctx context.Context) error {
	if !p.config.Client.Known() {
		return fmt.Errorf("%w: it relies on the relay's code, and that at %s is not this release's", ErrNoSafeBatch, p.config.Client.Domain().Relay)
	}
	account, err := safe.Read(ctx, p.config.Node, p.config.Payer)
	if err == nil && account == nil {
		err = fmt.Errorf("%w: %s is not a Safe on chain %d", ErrNoSafeBatch, p.config.Payer, p.config.Client.Domain().ChainID)
	}
	return err
}

// batchPart is the calls that pay one message.
type batchPart struct {
	calls []relay.Call
	rows  int
	gas   uint64
}

// SafeBatches returns the Safe transactions that pay what is due, in any order.
// It records them in the journal, since they never expire. Like [Run.Prepare], it may return a conflict, or no batches.
func (p *Payout) SafeBatches(ctx context.Context, previews Previews) (batches []*safe.Batch, _ error) {
	head, err := p.config.Node.HeaderByNumber(ctx, nil)
	if err != nil {
		return nil, fmt.Errorf("read the latest block: %w", err)
	}
	parts, err := collect(p, func(i int, r *Run) ([]batchPart, error) {
		if err := r.begin(ctx, func(record *store.Run) { record.Batched = true }); err != nil {
			return nil, err
		}
		claims := r.claims()
		return lo.Map(r.due(), func(message, _ int) batchPart {
			rows := len(r.paymentsOf(message))
			gas := lo.ValueOr(previews[i].messageGas, message, uint64(rows)*cost.NewSlotGas)
			return batchPart{calls: r.batchCalls(claims[message], message), rows: rows, gas: gas}
		}), nil
	})
	if err != nil {
		return nil, err
	}
	gasLimit := min(maxBatchGas, head.GasLimit/2)
	rows, gas := 0, uint64(0) // in the last batch
	for _, part := range parts {
		if len(batches) == 0 || rows+part.rows > maxBatchRows || gas+part.gas > gasLimit {
			batches = append(batches, p.newBatch(p.ID(), nil))
			rows, gas = 0, 0
		}
		last := batches[len(batches)-1]
		last.Calls = append(last.Calls, part.calls...)
		rows += part.rows
		gas += part.gas
	}
	if len(batches) > 1 {
		for i, batch := range batches {
			batch.Name += fmt.Sprintf(", part %d of %d", i+1, len(batches))
		}
	}
	return batches, nil
}

// CancellingBatch returns the Safe transaction that applies cancellations.
func (p *Payout) CancellingBatch(cancellations []*relay.Cancellation) *safe.Batch {
	calls := lo.Map(cancellations, func(c *relay.Cancellation, _ int) relay.Call { return p.config.Client.Cancel(c) })
	return p.newBatch("Cancel "+p.ID(), calls)
}

func (p *Payout) newBatch(name string, calls []relay.Call) *safe.Batch {
	return &safe.Batch{Name: name, Safe: p.config.Payer, ChainID: p.config.Client.Domain().ChainID, Created: time.Now(), Calls: calls}
}

// batchNonces returns the three nonces that a batch cancels for a message: the message's own, one in the
// [lane.Marker] lane, which tells a batch from a plain cancellation, and one in the [lane.Sealed] lane, which
// identifies the file. They are a stored format.
func (l *layout) batchNonces(variant *relay.Variant, claim relay.Claim) []uint256.Int {
	run, seq := variant.Position(claim.Nonce)
	return []uint256.Int{
		claim.Nonce, variant.Nonce(claim.Payer, lane.Marker(run), seq), variant.Nonce(claim.Payer, lane.Sealed(run, l.seal(), l.messages()), seq),
	}
}

func (r *Run) batchCalls(claim relay.Claim, message int) (calls []relay.Call) {
	for _, nonce := range r.batchNonces(r.config.Client.Variant(), claim) {
		calls = append(calls, relay.Call{To: &r.own.Relay, Data: relayCalls.PackCancelNonce(nonce.ToBig())})
	}
	for _, payment := range r.paymentsOf(message) {
		calls = append(calls, relay.Call{To: &r.own.Token, Data: tokenCalls.PackTransfer(payment.To, payment.Amount.ToBig())})
	}
	return calls
}

// findBatches is [evidence.Finder.FindBatches] for the messages that a run can have, if a batch is possible.
func (r *Run) findBatches(ctx context.Context, finder *evidence.Finder, claims []relay.Claim, closures []*relay.Closure) error {
	if !r.payerHasCode && !evidence.HasCancellation(closures) {
		return nil
	}
	_, last, _ := lo.FindLastIndexOf(closures, func(c *relay.Closure) bool { return c != nil })
	count := min(len(claims), max(last+1, r.messages()))
	return finder.FindBatches(ctx, r.config.Token.Address, claims[:count], closures[:count], r.view)
}

// matchBatches sets r.untransferred to the rows whose nonce a batch closed without making their transfer.
func (r *Run) matchBatches() {
	type transfer struct {
		tx common.Hash
		relay.Payment
	}
	made := map[transfer]int{}
	for _, closure := range r.own.closures {
		if evidence.IsBatch(closure) {
			for _, payment := range closure.Message.Payments {
				made[transfer{closure.TxHash, payment}]++
			}
		}
	}
	r.untransferred = map[int]bool{}
	for position, payment := range r.payments {
		if closure := r.own.closure(position / RowsPerMessage); evidence.IsBatch(closure) {
			made[transfer{closure.TxHash, payment}]--
			if made[transfer{closure.TxHash, payment}] < 0 {
				r.untransferred[position] = true
			}
		}
	}
}

// isOwnBatch reports whether a closure is a batch that was written for this very file.
func (r *Run) isOwnBatch(closure *relay.Closure) bool {
	return evidence.IsBatch(closure) && closure.Message.ValidAfter == *uint256.NewInt(uint64(r.seal()))
}

// batchPays is [Run.pays] for a batch.
func (r *Run) batchPays(closure *relay.Closure, message int) bool {
	if _, sealed := lane.SealOf(closure.Message); sealed && !r.isOwnBatch(closure) || message >= r.messages() {
		return false
	}
	for position, end := r.span(message); position < end; position++ {
		if r.untransferred[position] {
			return false
		}
	}
	return true
}

// batchRowResult gives the result of one row, where a batch did not make all of its message's transfers.
func (r *Run) batchRowResult(result MessageResult, closure *relay.Closure, position int) MessageResult {
	if r.untransferred[position] {
		result.ID = common.Hash{}
		result.Report = LeftOut(result.Report, closure.Message.Payments, r.payments[position].To)
	} else {
		result.Status, result.ReasonCode, result.Reason, result.AlreadyPaid = relay.Executed, "", "", true
	}
	return result
}

// batchedDuplicateIn is [Run.duplicateIn] for a transaction of the payer's Safe.
func (r *Run) batchedDuplicateIn(ctx context.Context, log *types.Log) (*history, error) {
	for _, finder := range r.relays {
		nonces, err := finder.BatchedWithSeal(ctx, log, r.own.Payer, r.seal())
		if err != nil {
			return nil, err
		}
		for _, nonce := range nonces {
			message := &relay.Message{From: r.own.Payer, Nonce: nonce}
			if r.isRelatedClaim(message.Claim()) {
				continue
			}
			if duplicate, err := r.readLaneHistory(ctx, finder, message); err != nil || len(duplicate.payments()) > 0 {
				return duplicate, err
			}
		}
	}
	return nil, nil
}
