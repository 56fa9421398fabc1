package x402

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// Facilitator does the chain's part of a payment for a seller, in this process or over HTTP.
//
// A payment that is refused gives an answer with a reason. An error means that the facilitator, its node
// or its journal failed. A seller that wants one run of its handler for one payment calls Reserve, runs the
// handler and holds its response, and then calls Settle, or Release if the handler failed.
type Facilitator interface {
	// Supported lists the schemes and networks.
	Supported(ctx context.Context) (*Supported, error)
	// Verify reports whether a payment would settle. It commits nothing.
	Verify(ctx context.Context, request *Request) (*Verification, error)
	// Reserve is Verify that also sets the payment and its funds aside for request.Reservation. Until that
	// is settled, released or [ReservationLife] old, the payment is refused to all other callers.
	Reserve(ctx context.Context, request *Request) (*Verification, error)
	// Release ends request.Reservation without charging. It does nothing if there is no such reservation.
	Release(ctx context.Context, request *Request) error
	// Settle takes the payment, and ends its reservation unless the answer is [ReasonPending]. It succeeds
	// for one caller only, and not for one whose context has ended.
	Settle(ctx context.Context, request *Request) (*Settlement, error)
}

// ReservationLife is how long a reservation lasts if its holder dies. Reserving again renews it.
const ReservationLife = 5 * time.Minute

// ExtraSettleWithin is the member of the Extra of Reserve's answer that says how long the handler may run, in
// milliseconds. After that the payment is too close to its expiry to be settled. It is absent if there is no limit.
const ExtraSettleWithin = "settleWithinMs"

// ExtraNotRun is true in the Extra of a failed settlement if the request did not reach its handler. x402's own server
// reports a settlement only after the handler has run.
const ExtraNotRun = "notRun"

// Reasons for refusing a payment that all schemes share.
const (
	ReasonVersion      = "invalid_x402_version"
	ReasonScheme       = "unsupported_scheme"
	ReasonNetwork      = "invalid_network"
	ReasonPayload      = "invalid_payload"
	ReasonRequirements = "invalid_payment_requirements"
	// ReasonPending comes with a transaction that is in no block yet. Ask again.
	ReasonPending = "settlement_pending"
	// ReasonUsed says that the payment has bought something already.
	ReasonUsed = "duplicate_settlement"
	// ReasonReserved says that another request is using the payment now.
	ReasonReserved = "payment_reserved"
)

// Refusal is an error that is the payment's fault, with the protocol's code for it.
type Refusal struct {
	Reason  string
	Message string
}

// Refuse returns a [Refusal].
func Refuse(reason, format string, args ...any) error {
	return &Refusal{reason, fmt.Sprintf(format, args...)}
}

func (r *Refusal) Error() string { return r.Message }

// Verified returns the answer to Verify or Reserve, given the result of a scheme's checks. It passes on
// an error that is no [Refusal].
func Verified(payer string, err error) (*Verification, error) {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return &Verification{Reason: refusal.Reason, Message: refusal.Message, Payer: payer}, nil
	} else if err != nil {
		return nil, err
	}
	return &Verification{Valid: true, Payer: payer}, nil
}

// Settled is [Verified] for Settle. It completes the answer with success, or with the refusal.
func Settled(answer Settlement, err error) (*Settlement, error) {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		answer.Reason = refusal.Reason
		answer.Message = refusal.Message
	} else if err != nil {
		return nil, err
	}
	answer.Success = err == nil
	return &answer, nil
}
