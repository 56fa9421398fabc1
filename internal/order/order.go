// Package order turns an order into a message that is ready to sign: it looks up the reference, chooses
// the nonce, adds the fee line, and asks for a permit if the allowance is short.
package order

import (
	"errors"
	"fmt"
	"time"

	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
)

// Order is what a caller asks for: a message that lacks its nonce and its fee line.
type Order struct {
	relay.Message
	HasValidBefore bool         // if not, the caller's default is used
	Allowance      *uint256.Int // what a permit is to allow; nil means no limit
	MinFee         uint256.Int
	Reference      string // an idempotency key, for sponsored callers
	Again          bool   // go ahead even if it looks like an order that a restore has lost
}

// FieldError says which field of an order is at fault, by its name in JSON.
type FieldError struct {
	Field string
	Err   error
}

func (e *FieldError) Error() string { return e.Field + ": " + e.Err.Error() }

func invalid(field string, err error) error { return &FieldError{field, err} }

// setValidity checks the order's times, and fills in the default for ValidBefore.
func (o *Order) setValidity(c policy.Caller, now time.Time) error {
	end, isLimit := c.ValidBefore(unixtime.Seconds(o.ValidAfter), now)
	if !o.HasValidBefore {
		o.ValidBefore.SetUint64(uint64(end))
	}
	if isLimit && unixtime.Seconds(o.ValidBefore) > end {
		return invalid("validBefore", fmt.Errorf("without the API key it is at most %s from now", policy.LeaseTime))
	}
	if unixtime.Seconds(o.ValidBefore)-1 <= unixtime.Seconds(o.ValidAfter) {
		return invalid("validAfter", fmt.Errorf("no time is left between it and validBefore, %s", unixtime.Format(o.ValidBefore)))
	}
	return nil
}

// checkExpiry is for a new message only: a reference's earlier one has its own times.
func (o *Order) checkExpiry(now time.Time) error {
	if err := o.CheckTime(uint64(now.Unix())); errors.Is(err, relay.ErrExpired) {
		return invalid("validBefore", err)
	}
	return nil
}

func (o *Order) prepared() *wire.Prepared {
	return &wire.Prepared{
		Report: wire.Report{ID: o.ID(), Status: relay.Open}, TypedData: o.TypedData(), Approval: wire.Approved, Reference: o.Reference,
	}
}
