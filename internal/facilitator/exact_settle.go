package facilitator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
)

// A settlement waits for as long as the seller's maxTimeoutSeconds, within these bounds. x402's server gives up
// after 90 seconds, and does not ask again.
const minSettleTimeout, maxSettleTimeout = 2 * time.Second, 50 * time.Second

func settleTimeoutOf(required *x402.Requirements) time.Duration {
	if seconds := required.MaxTimeoutSeconds; seconds > 0 && seconds < int64(maxSettleTimeout.Seconds()) {
		return max(time.Duration(seconds)*time.Second, minSettleTimeout)
	}
	return maxSettleTimeout
}

var errNotSent = reasoncode.New("settlement_timeout", "the payment was not sent in time")

// Settle implements [Scheme].
func (e *exact) Settle(ctx context.Context, request *x402.Request) (*x402.Settlement, error) {
	answer := x402.Settlement{Network: request.Requirements.Network}
	p, err := e.read(ctx, request)
	if err != nil {
		return x402.Settled(answer, err)
	}
	waiting, cancel := context.WithTimeout(ctx, settleTimeoutOf(&request.Requirements))
	defer cancel()

	result := e.traffic.oneAtATime(waiting, p, func() settleResult { return e.settle(waiting, p) })
	if p.holder != "" && result.err != nil && !result.pending {
		// Should this fail, the reservation runs out by itself.
		_ = e.release(context.WithoutCancel(ctx), p)
	}
	answer.Payer = p.payer
	answer.Extra = map[string]any{"id": p.id}
	if result.txHash != (common.Hash{}) {
		answer.Transaction = result.txHash.Hex()
	}
	return x402.Settled(answer, protocolError(result.err))
}

// settleResult is how a settlement ended. With no error, its caller has redeemed the payment.
type settleResult struct {
	txHash  common.Hash
	pending bool
	err     error
}

// settle queues a payment, waits for it until the context ends, and redeems it.
func (e *exact) settle(waiting context.Context, p *payment) settleResult {
	// From here on the payment must be seen through to an answer, or withdrawn, even if the caller has gone.
	ctx := context.WithoutCancel(waiting)
	_, err := e.admitting.Do(ctx, []*payment{p}, inSteps(e.check, e.admit, e.shortenReservations))
	e.traffic.admitted(p)
	if err != nil || p.refusal != nil {
		return settleResult{err: cmp.Or(err, p.refusal)}
	}
	report, err := e.awaitOrWithdraw(waiting, p, e.Stopping)
	if report.Status == relay.Submitted && waiting.Err() == nil { // a relayer that is stopping still waits for its transactions
		report, err = e.awaitOrWithdraw(waiting, p, nil)
	}
	if err != nil {
		return settleResult{err: err}
	}
	switch report.Status {
	case relay.Executed:
		return e.redeem(ctx, p, report.TxHash)
	case relay.Submitted:
		err := x402.Refuse(x402.ReasonPending, "the transaction is in no block yet: settle the payment again")
		return settleResult{txHash: report.TxHash, pending: true, err: err}
	}
	return settleResult{err: refusalOf(report)}
}

// awaitOrWithdraw waits until a payment has an outcome or cannot be sent, the context ends, or stop is closed. It then
// withdraws the payment if it is still queued.
func (e *exact) awaitOrWithdraw(waiting context.Context, p *payment, stop <-chan struct{}) (relay.Report, error) {
	if !p.record.State.Open() {
		return p.record.Report, nil
	}
	if report := e.outcomes.await(waiting, stop, p.record.Seq); report.Status == relay.Executed {
		return report, nil
	}
	return e.withdraw(context.WithoutCancel(waiting), p.record)
}

// admit queues the payments that have passed.
func (e *exact) admit(ctx context.Context, payments []*payment) error {
	defer e.traffic.admitted(payments...)
	payments = newPayments(payments)
	if len(payments) == 0 {
		return nil
	}
	admissions, err := e.Relayer.Admit(ctx, requestsOf(payments))
	if err != nil {
		return err
	}
	records, err := e.Journal.Get(context.WithoutCancel(ctx), idsOf(payments)...)
	for i, record := range records {
		p := payments[i]
		p.record, p.refusal = record, admissions[i].Err
		if p.refusal == nil && (record == nil || record.Customer != p.customer) {
			p.refusal = errOtherCopy
		}
	}
	return err
}

// shortenReservations cuts the reservations of payments that are being settled to just over a settlement's longest wait.
// If their holder dies, the payer has been charged, and should not wait long to present the payment again.
func (e *exact) shortenReservations(ctx context.Context, payments []*payment) error {
	var requests []store.ReservationRequest
	for _, p := range payments {
		if p.holder != "" && p.refusal == nil {
			requests = append(requests, store.ReservationRequest{PaymentReservation: p.reservation(), Presenter: p.presenter()})
		}
	}
	now := time.Now()
	_, _ = e.Journal.ReservePayments(ctx, requests, now, now.Add(maxSettleTimeout+waitingReservationLife)) // should this fail, they last as long as before
	return nil
}

// withdraw takes a payment out of the queue unless it is in a transaction, and returns its report. The journal
// saves nothing that has changed since it was read, so a payment is never both withdrawn and sent.
func (c *Config) withdraw(ctx context.Context, payment *store.Record) (relay.Report, error) {
	for {
		records, err := c.Journal.Records(ctx, []int64{payment.Seq})
		if err != nil || len(records) == 0 {
			return relay.Report{}, cmp.Or(err, errors.New("the payment has left the journal"))
		}
		record := records[0]
		if record.Status != relay.Queued {
			return record.Report, nil
		}
		if err := c.Relayer.AddStallReason(ctx, &record.Report, record.AwaitedKey()); err != nil {
			return relay.Report{}, err
		}
		why := errNotSent
		if record.ReasonCode != "" {
			why = reasoncode.New(record.ReasonCode, record.Reason)
		}
		record.Close(relay.Rejection(record.ID, fmt.Errorf("%w. It is withdrawn, and is sent only if it is settled again", why)), common.Hash{})
		if saved, err := c.Journal.Save(ctx, record); err != nil || len(saved) > 0 {
			return record.Report, err
		}
	}
}

// redeem claims a payment's success for its caller, unless another has it, or this one has gone.
func (e *exact) redeem(ctx context.Context, p *payment, txHash common.Hash) settleResult {
	request := store.RedemptionRequest{ID: p.id, TxHash: txHash, Reserved: p.holder != "", Gone: p.callerErr}
	refusals, err := e.redeeming.Do(ctx, []store.RedemptionRequest{request}, func(ctx context.Context, requests []store.RedemptionRequest) ([]error, error) {
		return e.Journal.Redeem(ctx, requests, time.Now())
	})
	if err == nil {
		err = refusals[0]
	}
	if err != nil {
		return settleResult{err: err}
	}
	return settleResult{txHash: txHash}
}
