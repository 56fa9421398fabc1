package client

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
)

// maxLifetime is the longest that Pay signs for. The extra hour allows for clocks that differ.
const maxLifetime = relay.DefaultLifetime + time.Hour

// PayRequest holds the payments for [Client.Pay], and the limits on what the payer will sign.
type PayRequest struct {
	// Domain is the chain and the relay to sign for. Take it from your own configuration, not from
	// the relayer: a permit lets this contract move the payer's tokens.
	Domain   relay.Domain
	Token    common.Address
	Payments []relay.Payment
	// Reference is an idempotency key, such as an order number. It needs the API key, and relies on
	// the relayer to answer with the same message each time.
	Reference string
	// MaxFee is the most that the relayer may charge, in the token's smallest units. By default it
	// may charge nothing.
	MaxFee uint256.Int
	// Allowance is what a permit, if one is needed, lets the relay move. By default it is the
	// payments plus MaxFee. A permit replaces the allowance, so a payer who makes several payments
	// at once needs one that covers them all.
	Allowance uint256.Int
}

// Pay has the relayer prepare a message, checks it against the request, signs it and any permit that
// it needs, posts it and waits for it. It signs nothing that the request does not allow. The error
// is nil only if the relayer reports the message executed.
//
// If an error comes with a report that has an ID, that message may be signed and may yet execute.
// With a reference, calling Pay again follows the same message. Without one, each call is a new payment.
func (c *Client) Pay(ctx context.Context, payer relay.Signer, request PayRequest) (relay.Report, error) {
	if err := request.complete(); err != nil {
		return relay.Report{}, err
	}
	prepared, err := c.Prepare(ctx, request.order(payer.Address()))
	if err != nil {
		return relay.Report{}, fmt.Errorf("prepare the payment: %w", err)
	}
	message, permit, err := request.accept(prepared, payer.Address())
	if err != nil {
		return relay.Report{}, fmt.Errorf("refusing to sign what the relayer prepared: %w", err)
	}
	report := relay.Report(prepared.Report)
	report.ID = message.ID()
	unfinished := []relay.Status{relay.Open, relay.Rejected, relay.Queued, relay.Submitted}
	if !slices.Contains(unfinished, report.Status) { // an earlier call with this reference has finished
		return report, report.Err()
	}
	if prepared.Approval == wire.ByTransaction {
		return relay.Report{}, fmt.Errorf("%w, and no permit can raise it: the payer must approve the relay on chain",
			relay.ErrInsufficientAllowance)
	}

	signed, err := relay.Sign(ctx, payer, message)
	if err == nil && permit != nil {
		signed.Permit, err = permit.Sign(ctx, payer)
	}
	if err != nil {
		return report, fmt.Errorf("sign the payment: %w", err)
	}
	reports, err := c.Submit(ctx, []*relay.Signed{signed}, relay.SubmitOptions{Reference: request.Reference})
	if len(reports) == 1 {
		report = reports[0]
	}
	if err != nil {
		return report, fmt.Errorf("submit message %s: %w", report.ID, err)
	}
	return report, report.Err()
}

// complete validates the request and fills in its default allowance.
func (r *PayRequest) complete() error {
	if r.Domain.ChainID == 0 || r.Domain.Relay == (common.Address{}) {
		return errors.New("the request's Domain needs the chain id and the relay's address")
	}
	most, ok := relay.Sum(slices.Concat(r.Payments, []relay.Payment{{Amount: r.MaxFee}}))
	if !ok {
		return errors.New("the request's Payments and MaxFee add up to more than 256 bits")
	}
	if r.Allowance.IsZero() {
		r.Allowance = most
	}
	return nil
}

func (r *PayRequest) order(payer common.Address) wire.Order {
	order := wire.Order{Payer: payer.Hex(), Token: r.Token.Hex(), Allowance: wire.Number(r.Allowance.Dec()), Reference: r.Reference}
	for _, payment := range r.Payments {
		order.Payments = append(order.Payments, wire.Payment{To: payment.To.Hex(), Amount: wire.Number(payment.Amount.Dec())})
	}
	return order
}

// accept returns the prepared message and its permit, which may be nil, if the request allows both.
func (r *PayRequest) accept(prepared *wire.Prepared, payer common.Address) (relay.Message, *relay.PermitRequest, error) {
	m, err := prepared.Message()
	if err != nil {
		return m, nil, err
	}
	permit, err := prepared.PermitRequest(&m)
	if err != nil {
		return m, nil, err
	}
	asked := len(r.Payments)
	latest := uint64(time.Now().Add(maxLifetime).Unix())
	switch {
	case m.Domain != r.Domain:
		err = fmt.Errorf("%w: it is for relay %s on chain %d", relay.ErrWrongDomain, m.Domain.Relay, m.Domain.ChainID)
	case m.From != payer || m.Token != r.Token:
		err = fmt.Errorf("it has payer %s and token %s", m.From, m.Token)
	case len(m.Payments) < asked || len(m.Payments) > asked+1 || !slices.Equal(m.Payments[:asked], r.Payments):
		err = errors.New("it has other payments than were asked for")
	case len(m.Payments) > asked && m.Payments[asked].Amount.Gt(&r.MaxFee):
		err = fmt.Errorf("its fee is %s, and MaxFee is %s", m.Payments[asked].Amount.Dec(), r.MaxFee.Dec())
	case !m.ValidAfter.IsZero():
		err = fmt.Errorf("it is not valid until %s", unixtime.Format(m.ValidAfter))
	case m.ValidBefore.GtUint64(latest):
		err = fmt.Errorf("it stays valid for too long, until %s", unixtime.Format(m.ValidBefore))
	case permit != nil && permit.Value.Gt(&r.Allowance):
		err = fmt.Errorf("its permit allows %s, and Allowance is %s", permit.Value.Dec(), r.Allowance.Dec())
	case permit != nil && permit.Deadline.Gt(&m.ValidBefore):
		err = errors.New("its permit outlasts the message")
	}
	return m, permit, err
}
