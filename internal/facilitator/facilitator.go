// Package facilitator verifies and settles x402 payments through a relayer.
package facilitator

import (
	"context"
	"maps"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/x402"
)

// maxReservation is the longest name of a reservation, in bytes.
const maxReservation = 128

// Scheme is one way to pay. Its methods are those of [x402.Facilitator], and are given only requests whose
// version, scheme and network are right.
type Scheme interface {
	// Extra is what /supported says of the scheme.
	Extra() map[string]any
	Verify(ctx context.Context, request *x402.Request) (*x402.Verification, error)
	Reserve(ctx context.Context, request *x402.Request) (*x402.Verification, error)
	Release(ctx context.Context, request *x402.Request) error
	Settle(ctx context.Context, request *x402.Request) (*x402.Settlement, error)
}

// Facilitator is the [x402.Facilitator] of one chain. It hands each payment to the scheme that it names.
type Facilitator struct {
	network string
	signers []string
	schemes map[string]Scheme
	tabs    *tabs
}

// New returns a Facilitator with no schemes. The signers are the accounts that send its transactions.
func New(chainID uint64, signers []common.Address) *Facilitator {
	return &Facilitator{
		network: x402.Network(chainID), schemes: map[string]Scheme{},
		signers: lo.Map(signers, func(signer common.Address, _ int) string { return signer.Hex() }),
	}
}

// Register adds a scheme. Call it before any other method.
func (f *Facilitator) Register(name string, scheme Scheme) { f.schemes[name] = scheme }

// Supported implements [x402.Facilitator].
func (f *Facilitator) Supported(context.Context) (*x402.Supported, error) {
	kinds := lo.Map(slices.Sorted(maps.Keys(f.schemes)), func(name string, _ int) x402.Kind {
		return x402.Kind{Version: x402.Version, Scheme: name, Network: f.network, Extra: f.schemes[name].Extra()}
	})
	return &x402.Supported{Kinds: kinds, Extensions: []string{}, Signers: map[string][]string{f.network: f.signers}}, nil
}

// Verify implements [x402.Facilitator].
func (f *Facilitator) Verify(ctx context.Context, request *x402.Request) (*x402.Verification, error) {
	scheme, err := f.schemeOf(request)
	if err != nil {
		return x402.Verified("", err)
	}
	return scheme.Verify(ctx, request)
}

// Reserve implements [x402.Facilitator].
func (f *Facilitator) Reserve(ctx context.Context, request *x402.Request) (*x402.Verification, error) {
	scheme, err := f.schemeOf(request)
	if err == nil && request.Reservation == "" {
		err = x402.Refuse(x402.ReasonPayload, "reservation is missing")
	}
	if err != nil {
		return x402.Verified("", err)
	}
	return scheme.Reserve(ctx, request)
}

// Release implements [x402.Facilitator].
func (f *Facilitator) Release(ctx context.Context, request *x402.Request) error {
	if scheme, _ := f.schemeOf(request); scheme != nil && request.Reservation != "" {
		return scheme.Release(ctx, request)
	}
	return nil // it cannot have been reserved
}

// Settle implements [x402.Facilitator].
func (f *Facilitator) Settle(ctx context.Context, request *x402.Request) (*x402.Settlement, error) {
	scheme, err := f.schemeOf(request)
	if err != nil {
		return x402.Settled(x402.Settlement{Network: f.network}, err)
	}
	return scheme.Settle(ctx, request)
}

// schemeOf returns the scheme that a request is for, or an [x402.Refusal].
func (f *Facilitator) schemeOf(request *x402.Request) (Scheme, error) {
	required := &request.Requirements
	accepted := &request.Payment.Accepted
	switch {
	case request.Version != x402.Version || request.Payment.Version != x402.Version:
		return nil, x402.Refuse(x402.ReasonVersion, "x402Version must be %d, in the request and in its paymentPayload", x402.Version)
	case f.schemes[required.Scheme] == nil:
		return nil, x402.Refuse(x402.ReasonScheme, "this facilitator does not settle the scheme %.40q", required.Scheme)
	case accepted.Scheme != required.Scheme:
		return nil, x402.Refuse(x402.ReasonScheme, "the payment is in the scheme %.40q, not %q", accepted.Scheme, required.Scheme)
	case required.Network != f.network || accepted.Network != f.network:
		return nil, x402.Refuse(x402.ReasonNetwork, "this facilitator settles on %s only", f.network)
	case len(request.Reservation) > maxReservation:
		return nil, x402.Refuse(x402.ReasonPayload, "reservation is longer than %d bytes", maxReservation)
	}
	return f.schemes[required.Scheme], nil
}
