package api

import (
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
	"github.com/transferrelay/transferrelay/relay/internal/store"
	"github.com/transferrelay/transferrelay/relay/nonce"
)

// latestTime is in the year 5138. A larger number is a time in milliseconds.
const latestTime = 100_000_000_000

// order is a wire.Order that has been checked: a message that lacks its nonce and its fee.
type order struct {
	relay.Message
	allowance *uint256.Int
	minFee    uint256.Int
	reference string
}

// fields reads a request's members, and keeps the first fault.
type fields struct{ err error }

func (f *fields) check(place string, err error) {
	if f.err == nil && err != nil {
		f.err = invalid(place, err)
	}
}

func (f *fields) address(place, text string) common.Address {
	address, err := relay.ParseAddress(text)
	if err == nil && address == (common.Address{}) {
		err = errors.New("it is the zero address")
	}
	f.check(place, err)
	return address
}

func (f *fields) number(place string, text wire.Number) uint256.Int {
	number, err := relay.ParseNumber(string(text))
	f.check(place, err)
	return number
}

func (f *fields) time(place string, text wire.Number, otherwise int64) uint256.Int {
	if text == "" {
		return *uint256.NewInt(uint64(otherwise))
	}
	seconds := f.number(place, text)
	if seconds.GtUint64(latestTime) {
		f.check(place, errors.New("it looks like milliseconds, and times are in seconds"))
	}
	return seconds
}

func (s *Server) readOrder(in *wire.Order, c *caller, now time.Time) (*order, error) {
	var f fields
	o := &order{reference: in.Reference}
	o.Domain, o.From, o.Token = s.client.Domain(), f.address("body.payer", in.Payer), f.address("body.token", in.Token)
	for i, payment := range in.Payments {
		place := fmt.Sprintf("body.payments[%d]", i)
		to, err := relay.ParseRecipient(payment.To, o.Token, o.Domain.Relay)
		f.check(place+".to", err)
		o.Payments = append(o.Payments, relay.Payment{To: to, Amount: f.number(place+".amount (in the token's smallest units)", payment.Amount)})
	}
	if len(o.Payments) > 1 {
		o.Kind = relay.Payout
	}
	if in.Allowance != "" {
		o.allowance = new(f.number("body.allowance", in.Allowance))
	}
	if in.Fee != "" {
		o.minFee = f.number("body.fee", in.Fee)
	}

	o.ValidAfter = f.time("body.validAfter", in.ValidAfter, 0)
	origin, start := store.Sponsored, time.Unix(max(now.Unix(), min(relay.Seconds(o.ValidAfter), latestTime)), 0)
	end := start.Add(relay.DefaultLifetime).Unix()
	if !c.trusted { // its nonce goes to someone else when the lease ends
		origin, end = store.Anonymous, now.Add(nonce.LeaseTime).Unix()
	}
	o.ValidBefore = f.time("body.validBefore", in.ValidBefore, end)
	if !c.trusted && relay.Seconds(o.ValidBefore) > end {
		f.check("body.validBefore", fmt.Errorf("without the API key it is at most %s from now", nonce.LeaseTime))
	}
	if relay.Seconds(o.ValidBefore)-1 <= relay.Seconds(o.ValidAfter) {
		f.check("body.validAfter", fmt.Errorf("no time is left between it and validBefore, %s", relay.FormatTime(o.ValidBefore)))
	}
	if f.err != nil {
		return nil, f.err
	}
	err := s.checkToken(o.Token, origin)
	if errors.Is(err, errKeyRequired) {
		err = refuse(http.StatusUnauthorized, err)
	}
	return o, err
}

// checkExpiry is for a new message only: a reference's earlier one has its own times.
func (o *order) checkExpiry(now time.Time) error {
	if err := o.CheckTime(uint64(now.Unix())); errors.Is(err, relay.ErrExpired) {
		return invalid("body.validBefore", err)
	}
	return nil
}

func (o *order) prepared() *wire.Prepared {
	return &wire.Prepared{
		Report: wire.Report{ID: o.ID(), Status: relay.Open}, TypedData: o.TypedData(), Approval: wire.Approved, Reference: o.reference,
	}
}

// matches ignores the times, which a repeated request works out from a later clock.
func (o *order) matches(m *relay.Message) error {
	if o.PaysTheSame(m) {
		return nil
	}
	return problem(http.StatusConflict, "reference_conflict",
		"the reference belongs to message %s, which has another payer, token or payments, and is executed or can be until %s",
		m.ID(), relay.FormatTime(m.ValidBefore))
}
