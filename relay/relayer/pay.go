package relayer

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/parse"
	"github.com/transferrelay/transferrelay/internal/permit"
	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/once"
)

// Pay makes one payment, once. It signs a transfer, adds a permit for its amount if the allowance is
// short, sends it and waits. The error is nil only if the payment is executed.
//
// The id names the payment, as an invoice number does, and is the one of `transferrelay sign --id`.
// Calling Pay again with it, on any machine, finishes that payment or reports it, and never makes
// another. If the id stands for other details, the error is [once.ErrIDUsed].
func (r *Relayer) Pay(ctx context.Context, payer relay.Signer, id string, token common.Address, payment relay.Payment) (relay.Report, error) {
	if id == "" {
		return relay.Report{}, errors.New("a payment needs an id")
	}
	if _, err := parse.Recipient(payment.To.Hex(), token, r.client.Domain().Relay); err != nil {
		return relay.Report{}, err
	}
	head, err := r.backend.HeaderByNumber(ctx, nil)
	if err != nil {
		return relay.Report{}, fmt.Errorf("read the chain's time: %w", err)
	}
	now := unixtime.Now(head.Time)
	m := relay.Message{Domain: r.client.Domain(), From: payer.Address(), Token: token, Payments: []relay.Payment{payment}}
	m.ValidBefore.SetUint64(uint64(now.Add(relay.DefaultLifetime).Unix()))

	guard := once.New((*journal.Journal)(r.journal), r.client)
	paid, err := guard.ApplyID(ctx, once.ID{Label: id}, &m, now)
	if err != nil {
		return relay.Report{}, fmt.Errorf("payment %q: %w", id, err)
	}
	signed, err := relay.Sign(ctx, payer, m)
	if err != nil {
		return relay.Report{}, fmt.Errorf("sign payment %q: %w", id, err)
	}
	if paid == nil {
		done, err := r.addPermit(ctx, payer, signed)
		if err != nil {
			return relay.Report{}, fmt.Errorf("permit for payment %q: %w", id, err)
		}
		defer done()
	}
	if err := guard.RememberID(ctx, once.ID{Label: id}, &m, now, paid); err != nil {
		return relay.Report{}, fmt.Errorf("payment %q: %w", id, err)
	}

	reports, err := r.Submit(ctx, []*relay.Signed{signed}, relay.SubmitOptions{})
	if len(reports) == 0 {
		return relay.Report{}, fmt.Errorf("send payment %q: %w", id, err)
	}
	if report := reports[0]; err == nil && report.Status != relay.Executed {
		err = fmt.Errorf("payment %q is %s: %s", id, report.Status, printable.Text(report.Reason))
	}
	return reports[0], err
}

// addPermit signs a permit for a message's amount, if it needs one. Two permits that are signed at once
// have the same nonce, so other calls that need one wait until done is called.
func (r *Relayer) addPermit(ctx context.Context, payer relay.Signer, m *relay.Signed) (done func(), err error) {
	amount := m.Payments[0].Amount
	if request, _, err := permit.For(ctx, r.client, &m.Message, amount); request == nil {
		if errors.Is(err, relay.ErrNoPermit) {
			err = fmt.Errorf("%w, and %w: the payer must approve the relay", relay.ErrInsufficientAllowance, err)
		}
		return func() {}, err
	}
	r.permitting.Lock()
	request, _, err := permit.For(ctx, r.client, &m.Message, amount)
	if request != nil {
		m.Permit, err = request.Sign(ctx, payer)
	}
	if err != nil {
		r.permitting.Unlock()
		return nil, err
	}
	return r.permitting.Unlock, nil
}
