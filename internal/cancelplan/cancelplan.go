// Package cancelplan works out which cancellations close a payer's nonces.
package cancelplan

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/evidence"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// ErrNoWindow means that [Request.Below] is set for a relay that has no sliding window.
var ErrNoWindow = errors.New("has no window to move")

// Request says what a payer wants cancelled.
type Request struct {
	Payer  common.Address
	Nonces []uint256.Int
	// Below, if set, also cancels every lower nonce of its lane, on a sliding relay.
	Below *uint256.Int
	// Deadline is the time until which a signed cancellation can be submitted.
	Deadline uint256.Int
}

// AddMessage adds a message's nonce to the request, unless the payer cannot cancel it on this relay.
func (r *Request) AddMessage(client *relay.Client, m *relay.Message) error {
	if m.From != r.Payer {
		return fmt.Errorf("only its payer, %s, can cancel %s, and this is %s", m.From, m.ID(), r.Payer)
	}
	if err := client.CheckDomain(m.Domain); err != nil {
		return fmt.Errorf("%s: %w", m.ID(), err)
	}
	r.Nonces = append(r.Nonces, m.Nonce)
	return nil
}

// Plan is what it takes to carry out a [Request].
type Plan struct {
	Cancellations []*relay.Cancellation
	// Closed lists the requested nonces that are closed already, in order.
	Closed []ClosedNonce
	// Stranded lists open nonces that were not requested, and that a moving window would close too.
	Stranded []uint256.Int
}

// ClosedNonce is a nonce that needs no cancellation.
type ClosedNonce struct {
	Nonce uint256.Int
	// Spent says that a message has executed with it, or may have, so that it is too late to cancel.
	Spent bool
}

// New looks up the requested nonces, and plans to cancel those that are still open. It sends nothing.
func New(ctx context.Context, client *relay.Client, j *store.Journal, r Request) (*Plan, error) {
	if r.Below != nil && client.Variant().Window() == 0 {
		return nil, fmt.Errorf("a %s relay %w", client.Variant(), ErrNoWindow)
	}
	claims := make([]relay.Claim, len(r.Nonces))
	for i, nonce := range r.Nonces {
		claims[i] = relay.Claim{Payer: r.Payer, Nonce: nonce}
	}
	slices.SortFunc(claims, func(a, b relay.Claim) int { return a.Nonce.Cmp(&b.Nonce) })
	closures, err := evidence.New(client, j).Closures(ctx, claims)
	if err != nil {
		return nil, err
	}

	var plan Plan
	var open []uint256.Int
	for i, closure := range closures {
		if closure == nil {
			open = append(open, claims[i].Nonce)
			continue
		}
		spent := closure.Cause == relay.ByMessage || closure.Cause == relay.Untraced
		plan.Closed = append(plan.Closed, ClosedNonce{Nonce: claims[i].Nonce, Spent: spent})
	}
	if plan.Stranded, err = findStranded(ctx, client, r.Payer, open); err != nil {
		return nil, err
	}
	plan.Cancellations = relay.NewCancellations(client.Domain(), r.Payer, open, r.Deadline)
	if r.Below != nil {
		moveWindow := &relay.Cancellation{Domain: client.Domain(), From: r.Payer, MoveTo: r.Below, Deadline: r.Deadline}
		plan.Cancellations = append(plan.Cancellations, moveWindow)
	}
	return &plan, nil
}

// TooLate reports whether a message has spent one of the requested nonces, or may have.
func (p *Plan) TooLate() bool {
	return slices.ContainsFunc(p.Closed, func(c ClosedNonce) bool { return c.Spent })
}
