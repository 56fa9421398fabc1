package relayer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/once"
	"github.com/transferrelay/transferrelay/internal/parse"
	"github.com/transferrelay/transferrelay/internal/permit"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
)

// ErrIDUsed means that the id given to [Relayer.Pay] cannot be used for this payment: it stands for another, or
// was cancelled. The error that wraps it says why.
var ErrIDUsed = once.ErrIDUsed

// Pay makes one payment, once. It signs a transfer, adds a permit if the allowance does not cover it and the payer's
// queued payments, sends it and waits. The error is nil only if the payment is executed.
//
// The id names one of this payer's payments in this token, as an invoice number does, and is the one of
// `transferrelay sign --id`. Calling Pay again with it, on any machine, finishes that payment or reports it, and never
// makes another. If it stands for another recipient or amount, the error is [ErrIDUsed]. If an error comes with a
// report that has an ID, that message may still execute. Concurrent calls share transactions.
func (r *Relayer) Pay(
	ctx context.Context, payer relay.Signer, id string, token common.Address, payment relay.Payment,
) (relay.Report, error) {
	if id == "" || payer == nil {
		return relay.Report{}, errors.New("a payment needs an id and a payer")
	}
	report, err := r.tryToPay(ctx, payer, id, token, payment)
	if report.Status == relay.Superseded { // a concurrent call with this id came first, and a second look finds its message
		report, err = r.tryToPay(ctx, payer, id, token, payment)
	}
	if err != nil {
		return report, fmt.Errorf("payment %q: %w", id, r.unlessClosed(err))
	}
	return report, nil
}

func (r *Relayer) tryToPay(
	ctx context.Context, payer relay.Signer, id string, token common.Address, payment relay.Payment,
) (relay.Report, error) {
	call, err := r.signPayment(ctx, payer, id, token, payment)
	if err != nil {
		return relay.Report{}, err
	}
	unsent := relay.Report{ID: call.ID(), Status: relay.Open}
	// Concurrent calls are sent as a group, which must go on for the others if this caller's context ends.
	done := make(chan struct{})
	go func() {
		defer close(done)
		_, _ = r.paying.Do(context.WithoutCancel(ctx), []*payCall{call}, r.payAll)
	}()
	select {
	case <-ctx.Done():
		held, _ := r.Get(context.WithoutCancel(ctx), unsent.ID) // without the journal, the id is still worth having
		return cmp.Or(lo.FirstOrEmpty(held).Report, unsent), ctx.Err()
	case <-done:
	}
	if report := cmp.Or(call.report, unsent); call.err != nil && report.Status != relay.Executed {
		return report, call.err
	}
	return call.report, call.report.Err()
}

// signPayment signs the message of an id, unless the payer lacks the balance for it.
func (r *Relayer) signPayment(
	ctx context.Context, payer relay.Signer, id string, token common.Address, payment relay.Payment,
) (*payCall, error) {
	if _, err := parse.Recipient(payment.To.Hex(), token, r.client.Domain().Relay); err != nil {
		return nil, err
	}
	head, err := r.backend.HeaderByNumber(ctx, nil)
	if err != nil {
		return nil, fmt.Errorf("read the chain's time: %w", err)
	}
	// The balance is read before the id's nonce, so that this very payment cannot make it look short.
	funds, err := r.client.Funds(ctx, token, []common.Address{payer.Address()})
	if err != nil {
		return nil, err
	}
	now := unixtime.Now(head.Time)
	m := relay.Message{Domain: r.client.Domain(), From: payer.Address(), Token: token, Payments: []relay.Payment{payment}}
	m.ValidBefore.SetUint64(uint64(now.Add(relay.DefaultLifetime).Unix()))

	guard := once.New(r.journal, r.client)
	paid, err := guard.ApplyID(ctx, once.ID{Label: id}, &m, now)
	if err == nil && paid == nil {
		err = relay.Funds{Balance: funds[0].Balance, Allowance: payment.Amount}.Cover(payment.Amount)
	}
	if err != nil {
		return nil, err
	}
	signed, err := relay.Sign(ctx, payer, m)
	if err != nil {
		return nil, fmt.Errorf("sign: %w", err)
	}
	return &payCall{Signed: signed, payer: payer, paid: paid != nil}, guard.RememberID(ctx, once.ID{Label: id}, &m, now, paid)
}

// payCall is one call of Pay, and how it went.
type payCall struct {
	*relay.Signed
	payer relay.Signer
	paid  bool // before this call

	report relay.Report
	err    error
}

// payAll sends the payments of concurrent calls together.
func (r *Relayer) payAll(ctx context.Context, calls []*payCall) ([]struct{}, error) {
	unpaid := map[store.Holding][]*payCall{}
	for _, c := range lo.Filter(calls, func(c *payCall, _ int) bool { return !c.paid }) {
		h := store.HoldingOf(&c.Message)
		unpaid[h] = append(unpaid[h], c)
	}
	for _, calls := range unpaid {
		signed, err := r.signPermit(ctx, calls)
		for _, c := range calls {
			c.Permit, c.err = signed, err
		}
	}
	ready := lo.Filter(calls, func(c *payCall, _ int) bool { return c.err == nil })
	reports, err := r.Submit(ctx, lo.Map(ready, func(c *payCall, _ int) *relay.Signed { return c.Signed }), relay.SubmitOptions{})
	for i, c := range ready {
		c.err = err
		if reports != nil {
			c.report = reports[i]
		}
	}
	return make([]struct{}, len(calls)), nil
}

// signPermit returns one permit for payments of one payer in one token. It returns nil if the allowance
// covers them, or if the token has no permits.
func (r *Relayer) signPermit(ctx context.Context, calls []*payCall) (*relay.Permit, error) {
	ctx, cancel := context.WithTimeout(ctx, turnTimeout)
	defer cancel()
	payments := map[uint256.Int]relay.Payment{} // by nonce, since several calls may have one id
	for _, c := range calls {
		payments[c.Nonce] = c.Payments[0]
	}
	total, fits := relay.Sum(slices.Collect(maps.Values(payments)))
	if !fits {
		return nil, errors.New("the payments add up to more than 256 bits")
	}
	claims := lo.Map(calls, func(c *payCall, _ int) relay.Claim { return c.Claim() })
	queued, err := r.journal.OwedBesides(ctx, store.HoldingOf(&calls[0].Message), claims)
	if err != nil {
		return nil, err
	}
	request, _, err := permit.For(ctx, r.client, &calls[0].Message, permit.Covering(total, queued))
	if err != nil && !errors.Is(err, relay.ErrNoPermit) {
		return nil, fmt.Errorf("prepare a permit: %w", err)
	}
	if request == nil {
		return nil, nil
	}
	return request.Sign(ctx, calls[0].payer)
}
