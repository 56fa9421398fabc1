package once

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/deployment"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/internal/lane"
)

// ErrIDUsed says that an id cannot be used for this payment. The error that wraps it says why.
var ErrIDUsed = errors.New("the id is already used")

// minLifeLeft is how long an earlier message must stay valid to be worth signing again.
const minLifeLeft = time.Hour

// Nonce returns the nonce of the payment with an id. It is a stored format: payments are found on
// chain by it, so any change would pay them again.
func Nonce(variant *relay.Variant, payer, token common.Address, id string) uint256.Int {
	return variant.Nonce(payer, lane.Payment(token, id), 0)
}

// Paid is the evidence that a payment was made.
type Paid struct {
	TxHash      common.Hash
	BlockNumber uint64
}

// ApplyID gives a message the nonce of an id, and stores nothing: call [Guard.RememberID] before the
// message leaves the program. It returns [ErrIDUsed] if the id stands for another payment, was
// cancelled, or has a nonce that is spent by something that cannot be traced.
//
// If the payment has been made, it returns the evidence, and replaces the message with the one that
// was executed. Otherwise the message keeps its expiry, unless anyExpiry lets it take that of the
// message last signed under the id. A retry then follows the message that may be on its way, and
// does not race it.
func (g *Guard) ApplyID(ctx context.Context, id string, m *relay.Message, now time.Time, anyExpiry bool) (*Paid, error) {
	m.Nonce = Nonce(g.variant, m.From, m.Token, id)
	earlier, err := g.journal.Chain().SignedUnder(ctx, m.Token, id)
	if err != nil {
		return nil, err
	}
	if earlier != nil && (earlier.From != m.From || earlier.Domain != m.Domain) {
		return nil, samePayment(earlier, m, "signed")
	}
	closure, err := g.closure(ctx, m.Claim())
	if err != nil {
		return nil, fmt.Errorf("look up id %q: %w", id, err)
	}
	if closure != nil {
		return paidBy(closure, m)
	}
	if err := g.checkOtherRelays(ctx, id, m); err != nil {
		return nil, err
	}
	if earlier == nil {
		return nil, nil
	}
	lasts := unixtime.Seconds(earlier.ValidBefore) >= now.Add(minLifeLeft).Unix()
	if anyExpiry && lasts && earlier.ValidAfter == m.ValidAfter && earlier.ValidBefore.Lt(&m.ValidBefore) {
		m.ValidBefore = earlier.ValidBefore
	}
	return nil, samePayment(earlier, m, "signed")
}

// RememberID binds an id to the payer, relay, recipient and amount of a message that [Guard.ApplyID]
// has accepted. It returns [ErrIDUsed] if another process has bound it to others since.
func (g *Guard) RememberID(ctx context.Context, id string, m *relay.Message, paid *Paid) error {
	return g.journal.Chain().SignUnder(ctx, id, m, func(earlier *relay.Message) error {
		if paid != nil {
			return nil // what was executed takes the place of what was only signed
		}
		return samePayment(earlier, m, "signed")
	})
}

// paidBy replaces m with the message that closed its nonce, if that made the same payment.
func paidBy(closure *relay.Closure, m *relay.Message) (*Paid, error) {
	if closure.Cause != relay.ByMessage {
		return nil, closedUnpaid(closure)
	}
	if err := samePayment(closure.Message, m, "paid"); err != nil {
		return nil, fmt.Errorf("%w, in transaction %s", err, closure.TxHash)
	}
	*m = *closure.Message
	return &Paid{closure.TxHash, closure.BlockNumber}, nil
}

// closedUnpaid explains an id whose nonce is closed, with no message to show for it.
func closedUnpaid(closure *relay.Closure) error {
	if closure.Cause == relay.Untraced {
		return fmt.Errorf("%w: its nonce is spent, and we cannot tell by what. It may have been paid, so do not pay again: "+
			"ask a node that has the relay's whole history", ErrIDUsed)
	}
	return fmt.Errorf("%w: it was cancelled in transaction %s. To pay after all, choose a new id once that is final", ErrIDUsed, closure.TxHash)
}

// samePayment says how a message differs from the earlier one under its id, which was signed or paid.
func samePayment(earlier, m *relay.Message, verb string) error {
	switch {
	case earlier.From != m.From:
		return fmt.Errorf("%w: it was %s with another key, that of %s", ErrIDUsed, verb, earlier.From)
	case earlier.Domain != m.Domain:
		return fmt.Errorf("%w: it was %s on another relay, %s", ErrIDUsed, verb, earlier.Domain.Relay)
	case earlier.Token != m.Token || !slices.Equal(earlier.Payments, m.Payments):
		first := &earlier.Payments[0]
		return fmt.Errorf("%w: it was %s with other details: to %s, amount %s in the smallest units of token %s",
			ErrIDUsed, verb, first.To, first.Amount.Dec(), earlier.Token)
	}
	return nil
}

// checkOtherRelays looks for the id on the standard relays, and on those that the journal has met.
func (g *Guard) checkOtherRelays(ctx context.Context, id string, m *relay.Message) error {
	addresses, err := g.journal.Chain().KnownRelays(ctx)
	if err != nil {
		return err
	}
	for _, variant := range relay.Variants() {
		if address := deployment.Relay(variant).Address(); !slices.Contains(addresses, address) {
			addresses = append(addresses, address)
		}
	}
	for _, address := range addresses {
		if address == m.Domain.Relay {
			continue
		}
		other, err := g.on(ctx, address)
		if err == nil {
			err = other.checkUnused(ctx, id, m)
		}
		if errors.Is(err, ErrIDUsed) {
			return err
		}
		if err != nil && !errors.Is(err, relay.ErrNotRelay) {
			return fmt.Errorf("look for id %q on relay %s: %w", id, address, err)
		}
	}
	return nil
}

// checkUnused returns [ErrIDUsed] if the payer of a message for another relay has used the id on the guard's.
func (g *Guard) checkUnused(ctx context.Context, id string, m *relay.Message) error {
	if g.variant == nil {
		return nil // the journal has never sent anything here
	}
	here, claim := g.journal.Domain().Relay, relay.Claim{Payer: m.From, Nonce: Nonce(g.variant, m.From, m.Token, id)}
	switch closure, err := g.closure(ctx, claim); {
	case err != nil:
		return err
	case closure != nil && closure.Cause == relay.ByMessage:
		return fmt.Errorf("%w: it was paid on another relay, %s, in transaction %s", ErrIDUsed, here, closure.TxHash)
	case closure != nil:
		return fmt.Errorf("on another relay, %s, %w", here, closedUnpaid(closure))
	}
	claimants, err := g.journal.Claimants(ctx, []relay.Claim{claim})
	if len(claimants[claim]) > 0 {
		return fmt.Errorf("%w: it was submitted on another relay, %s", ErrIDUsed, here)
	}
	return err
}
