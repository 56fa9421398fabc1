package facilitator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
)

// A settlement waits for as long as the seller's maxTimeoutSeconds, within these bounds. x402's server gives up
// after 90 seconds, and does not ask again.
const leastPatience, mostPatience = 2 * time.Second, 50 * time.Second

func patienceOf(required *x402.Requirements) time.Duration {
	if seconds := required.MaxTimeoutSeconds; seconds > 0 && seconds < int64(mostPatience.Seconds()) {
		return max(time.Duration(seconds)*time.Second, leastPatience)
	}
	return mostPatience
}

var errNotSent = reasoncode.New("settlement_timeout", "the payment was not sent in time")

// Settle implements [Scheme].
func (e *exact) Settle(ctx context.Context, request *x402.Request) (*x402.Settlement, error) {
	answer := x402.Settlement{Network: request.Requirements.Network}
	p, err := e.read(ctx, request)
	if err != nil {
		return x402.Settled(answer, err)
	}
	waiting, cancel := context.WithTimeout(ctx, patienceOf(&request.Requirements))
	defer cancel()

	result := e.traffic.inTurn(waiting, p, func() settled { return e.settle(waiting, p) })
	if p.holder != "" && result.err != nil && !result.pending {
		// Should this fail, the reservation runs out by itself.
		_ = e.release(context.WithoutCancel(ctx), p)
	}
	if answer.Payer, answer.Extra = p.payer, map[string]any{"id": p.id}; result.txHash != (common.Hash{}) {
		answer.Transaction = result.txHash.Hex()
	}
	return x402.Settled(answer, protocolError(result.err))
}

// settled is how a settlement ended. With no error, its caller has redeemed the payment.
type settled struct {
	txHash  common.Hash
	pending bool
	err     error
}

// settle queues a payment, waits for it until the context ends, and redeems it.
func (e *exact) settle(waiting context.Context, p *payment) settled {
	// From here on the payment must be seen through to an answer, or withdrawn, even if the caller has gone.
	ctx := context.WithoutCancel(waiting)
	_, err := e.admitting.Do(ctx, []*payment{p}, inSteps(e.check, e.admit, e.holdBriefly))
	if e.traffic.admitted(p); err != nil || p.refusal != nil {
		return settled{err: cmp.Or(err, p.refusal)}
	}
	report, err := e.conclude(waiting, p, e.Stopping)
	if report.Status == relay.Submitted && waiting.Err() == nil { // a relayer that is stopping sees its transactions through
		report, err = e.conclude(waiting, p, nil)
	}
	if err != nil {
		return settled{err: err}
	}
	switch report.Status {
	case relay.Executed:
		return e.redeem(ctx, p, report.TxHash)
	case relay.Submitted:
		return settled{report.TxHash, true, x402.Refuse(x402.ReasonPending, "the transaction is in no block yet: settle the payment again")}
	}
	return settled{err: refusalOf(report)}
}

// conclude waits until a payment halts, the context ends or stop is closed. It then withdraws it if it is still queued.
func (e *exact) conclude(waiting context.Context, p *payment, stop <-chan struct{}) (relay.Report, error) {
	if !p.record.State.Open() {
		return p.record.Report, nil
	}
	if report := e.follower.await(waiting, stop, p.record.Seq); report.Status == relay.Executed {
		return report, nil
	}
	return e.withdraw(context.WithoutCancel(waiting), p.record)
}

// admit queues the payments that have passed.
func (e *exact) admit(ctx context.Context, payments []*payment) error {
	defer e.traffic.admitted(payments...)
	if payments = fresh(payments); len(payments) == 0 {
		return nil
	}
	admissions, err := e.Relayer.Admit(ctx, requestsOf(payments))
	if err != nil {
		return err
	}
	records, err := e.Journal.Get(context.WithoutCancel(ctx), idsOf(payments)...)
	for i, record := range records {
		p := payments[i]
		if p.record, p.refusal = record, admissions[i].Err; p.refusal == nil && (record == nil || record.Customer != p.customer) {
			p.refusal = errOtherCopy
		}
	}
	return err
}

// holdBriefly makes the reservations of payments that are settling last only a little longer than that can. Should
// their holder die, the payer has been charged, and is waiting to present the payment again.
func (e *exact) holdBriefly(ctx context.Context, payments []*payment) error {
	now := time.Now()
	_, _ = e.Journal.ReservePayments(ctx, lo.FilterMap(payments, func(p *payment, _ int) (store.ReservationRequest, bool) {
		return store.ReservationRequest{PaymentReservation: p.reservation(), Presenter: p.presenter()}, p.holder != "" && p.refusal == nil
	}), now, now.Add(mostPatience+waitingHold)) // should this fail, they last as long as before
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
func (e *exact) redeem(ctx context.Context, p *payment, txHash common.Hash) settled {
	request := store.RedemptionRequest{ID: p.id, TxHash: txHash, Reserved: p.holder != "", Gone: p.gone}
	refusals, err := e.redeeming.Do(ctx, []store.RedemptionRequest{request}, func(ctx context.Context, requests []store.RedemptionRequest) ([]error, error) {
		return e.Journal.Redeem(ctx, requests, time.Now())
	})
	if err == nil {
		err = refusals[0]
	}
	if err != nil {
		return settled{err: err}
	}
	return settled{txHash: txHash}
}
