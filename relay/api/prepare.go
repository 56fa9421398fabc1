package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/order"
	"github.com/transferrelay/transferrelay/internal/parse"
	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
)

// latestTime is in the year 5138. A larger number is a time in milliseconds.
const latestTime = 100_000_000_000

func (s *Server) prepare(ctx context.Context, in *struct{ Body wire.Order }) (*wire.Prepared, error) {
	c := callerOf(ctx)
	if err := cmp.Or(checkReference(c, "body.reference", in.Body.Reference), c.Spend(policy.ReadsPerMessage)); err != nil {
		return nil, err
	}
	o, err := readOrder(&in.Body, s.client.Domain())
	if err != nil {
		return nil, err
	}
	return s.orders.Prepare(ctx, c, o)
}

func readOrder(in *wire.Order, domain relay.Domain) (*order.Order, error) {
	var f fields
	o := &order.Order{Reference: in.Reference, Again: in.Again, HasValidBefore: in.ValidBefore != ""}
	o.Domain = domain
	o.From = f.address("body.payer", in.Payer)
	o.Token = f.address("body.token", in.Token)
	for i, payment := range in.Payments {
		place := fmt.Sprintf("body.payments[%d]", i)
		to, err := parse.Recipient(payment.To, o.Token, o.Domain.Relay)
		f.check(place+".to", err)
		amount := f.number(place+".amount (in the token's smallest units)", payment.Amount)
		o.Payments = append(o.Payments, relay.Payment{To: to, Amount: amount})
	}
	if len(o.Payments) > 1 {
		o.Kind = relay.Payout
	}
	if in.Allowance != "" {
		o.Allowance = new(f.number("body.allowance", in.Allowance))
	}
	if in.Fee != "" {
		o.MinFee = f.number("body.fee", in.Fee)
	}
	o.ValidAfter, o.ValidBefore = f.time("body.validAfter", in.ValidAfter), f.time("body.validBefore", in.ValidBefore)
	return o, f.err
}

// fields parses the fields of a request, and keeps the first error.
type fields struct{ err error }

func (f *fields) check(place string, err error) {
	if f.err == nil && err != nil {
		f.err = invalid(place, err)
	}
}

func (f *fields) address(place, text string) common.Address {
	address, err := parse.Address(text)
	if err == nil && address == (common.Address{}) {
		err = errors.New("it is the zero address")
	}
	f.check(place, err)
	return address
}

func (f *fields) number(place string, text wire.Number) uint256.Int {
	number, err := parse.Number(string(text))
	f.check(place, err)
	return number
}

func (f *fields) time(place string, text wire.Number) uint256.Int {
	if text == "" {
		return uint256.Int{}
	}
	seconds := f.number(place, text)
	if seconds.GtUint64(latestTime) {
		f.check(place, errors.New("it looks like milliseconds, and times are in seconds"))
	}
	return seconds
}
