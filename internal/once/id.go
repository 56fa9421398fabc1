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
	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
)

// ErrIDUsed says that an id cannot be used for this payment. The error that wraps it says why.
var ErrIDUsed = errors.New("the id is already used")

// minLifeLeft is how long an earlier message must stay valid to be worth signing again.
const minLifeLeft = time.Hour

// nonceOf returns the nonce of the payment with an id. It is a stored format: payments are found on
// chain by it, so any change would pay them again.
func nonceOf(variant *relay.Variant, payer, token common.Address, id string) uint256.Int {
	return variant.Nonce(payer, lane.Payment(token, id), 0)
}

// ID is a payment's idempotency key.
type ID struct {
	Label string
	// Times is the message's start and expiry as the user gave them, and is empty for the defaults. A time such as
	// "in seven days" is a new date on each attempt, so this is what shows an attempt to be a retry.
	Times string
}

// Paid is the evidence that a payment was made.
type Paid struct {
	TxHash      common.Hash
	BlockNumber uint64
}

// ApplyID gives a message the nonce of an id, and stores nothing: call [Guard.RememberID] before the
// message leaves the program. It returns [ErrIDUsed] if the id stands for another payment or a
// payout run, was cancelled, or has a nonce that is spent by something that cannot be traced.
//
// If the payment has been made, it returns the evidence, and replaces the message with the one that
// was executed. Otherwise a retry takes the times of the message last signed under the id, so that it
// is the same message as the one that may be pending, and does not compete with it for the nonce.
func (g *Guard) ApplyID(ctx context.Context, id ID, m *relay.Message, now time.Time) (*Paid, error) {
	m.Nonce = nonceOf(g.variant, m.From, m.Token, id.Label)
	earlier, err := g.journal.Chain().SignedUnder(ctx, m.Token, id.Label)
	if err != nil {
		return nil, err
	}
	if earlier != nil && (earlier.From != m.From || earlier.Domain != m.Domain) {
		return nil, g.checkSamePayment(ctx, earlier.Message, m, "signed")
	}
	closure, err := g.closure(ctx, m.Claim())
	if err != nil {
		return nil, fmt.Errorf("look up id %q: %w", id.Label, err)
	}
	if closure != nil {
		return g.paidBy(ctx, closure, m)
	}
	if err := g.checkNoRun(ctx, id.Label, m); err != nil {
		return nil, err
	}
	if err := g.checkOtherRelays(ctx, id.Label, m); err != nil {
		return nil, err
	}
	if earlier == nil {
		return nil, nil
	}
	lifeLeft := unixtime.Seconds(earlier.ValidBefore) - now.Unix()
	if earlier.Times == id.Times && lifeLeft > 0 {
		m.ValidAfter = earlier.ValidAfter
		if lifeLeft >= int64(minLifeLeft.Seconds()) {
			m.ValidBefore = earlier.ValidBefore
		}
	}
	return nil, g.checkMayFollow(ctx, earlier, id, m, now)
}

// RememberID binds an id to the payer, relay, recipient, amount and times of a message that
// [Guard.ApplyID] has accepted. It returns [ErrIDUsed] if another process has since bound the id to other details,
// or if the id is new and differs only in letter case from an earlier one. That is likely a retry, and its
// nonce would not stop a second payment.
func (g *Guard) RememberID(ctx context.Context, id ID, m *relay.Message, now time.Time, paid *Paid) error {
	checkEarlier := func(label string, earlier *store.Signing) error {
		switch {
		case paid != nil:
			return nil // what was executed takes the place of what was only signed
		case label != id.Label:
			return fmt.Errorf("%w: it differs only in letter case from %q, which was signed earlier.\n"+
				"For that payment, write the id as it was. For another, choose an id that differs by more", ErrIDUsed, label)
		}
		// This runs while the journal is locked, so it uses an offline guard, which never waits for the node.
		return Offline(g.journal, g.variant).checkMayFollow(ctx, earlier, id, m, now)
	}
	err := g.journal.Chain().SignUnder(ctx, id.Label, store.Signing{Message: m, Times: id.Times}, checkEarlier)
	switch {
	case !errors.Is(err, store.ErrRunHasID):
		return err
	case paid != nil:
		return nil // reporting a payment pays nothing
	}
	return errNamesRun
}

// checkMayFollow returns [ErrIDUsed] unless m can be signed under the id of an earlier, unpaid message. A new
// signature does not withdraw that one, so until it expires m can neither move the start nor expire sooner.
func (g *Guard) checkMayFollow(ctx context.Context, earlier *store.Signing, id ID, m *relay.Message, now time.Time) error {
	expired := unixtime.Seconds(earlier.ValidBefore) <= now.Unix()
	err := g.checkSamePayment(ctx, earlier.Message, m, "signed")
	switch {
	case err != nil && expired:
		return fmt.Errorf("%w. That message expired at %s.\nIf it was not paid, sign under a new id", err, unixtime.Format(earlier.ValidBefore))
	case err != nil:
		return fmt.Errorf("%w, and %s", err, howToReplace(earlier.Message, now))
	}
	keepsTimes := startOf(m, now) == startOf(earlier.Message, now) && !m.ValidBefore.Lt(&earlier.ValidBefore)
	if expired || keepsTimes || earlier.Times == id.Times {
		return nil
	}
	return fmt.Errorf("%w: it was signed with other times, and %s", ErrIDUsed, howToReplace(earlier.Message, now))
}

// howToReplace says when an unpaid message can execute, and how to put another in its place.
func howToReplace(earlier *relay.Message, now time.Time) string {
	start := "now"
	if unixtime.Seconds(earlier.ValidAfter) > now.Unix() {
		start = unixtime.Format(earlier.ValidAfter)
	}
	return fmt.Sprintf("that message can execute from %s until %s.\n"+
		"To change it, first withdraw it:  transferrelay cancel --nonce %s --relay %s\n"+
		"Once it is cancelled, sign under a new id. With a new id alone, both could be paid",
		start, unixtime.Format(earlier.ValidBefore), earlier.Nonce.Dec(), earlier.Domain.Relay)
}

// paidBy replaces m with the message that closed its nonce, if that made the same payment.
func (g *Guard) paidBy(ctx context.Context, closure *relay.Closure, m *relay.Message) (*Paid, error) {
	if closure.Cause != relay.ByMessage {
		return nil, closedNonceError(closure)
	}
	if err := g.checkSamePayment(ctx, closure.Message, m, "paid"); err != nil {
		return nil, fmt.Errorf("%w, in transaction %s", err, closure.TxHash)
	}
	*m = *closure.Message
	return &Paid{closure.TxHash, closure.BlockNumber}, nil
}

// closedNonceError returns the [ErrIDUsed] for an id whose nonce was cancelled, or was spent by something that cannot be traced.
func closedNonceError(closure *relay.Closure) error {
	if closure.Cause == relay.Untraced {
		return fmt.Errorf("%w: its nonce is spent, and we cannot tell by what. It may have been paid, so do not pay again: "+
			"ask a node that has the relay's whole history", ErrIDUsed)
	}
	return fmt.Errorf("%w: it was cancelled in transaction %s. To pay after all, choose a new id once that is final", ErrIDUsed, closure.TxHash)
}

// checkSamePayment returns an [ErrIDUsed] that says how m differs from the earlier message under its id, or nil if
// both make the same payment. The verb, "signed" or "paid", says what was done with the earlier message.
func (g *Guard) checkSamePayment(ctx context.Context, earlier, m *relay.Message, verb string) error {
	switch {
	case earlier.From != m.From:
		return fmt.Errorf("%w: it was %s with another key, that of %s", ErrIDUsed, verb, earlier.From)
	case earlier.Domain != m.Domain:
		return fmt.Errorf("%w: it was %s on another relay, %s", ErrIDUsed, verb, earlier.Domain.Relay)
	case !store.SamePayment(earlier, m):
		first := &earlier.Payments[0]
		return fmt.Errorf("%w: it was %s with other details: to %s, amount %s",
			ErrIDUsed, verb, first.To, g.describeAmount(ctx, earlier.Token, first.Amount))
	}
	return nil
}

// describeAmount writes an amount in the token's own units, or in its smallest if no node gives the decimals.
func (g *Guard) describeAmount(ctx context.Context, address common.Address, amount uint256.Int) string {
	if g.client != nil {
		if token, err := g.client.Token(ctx, address); err == nil {
			return token.Format(amount)
		}
	}
	return fmt.Sprintf("%s in the smallest units of token %s", amount.Dec(), address)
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
		other, err := g.forRelay(ctx, address)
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

// checkUnused returns [ErrIDUsed] if m's payer has used the id on the guard's relay, which is not the relay that m is for.
func (g *Guard) checkUnused(ctx context.Context, id string, m *relay.Message) error {
	if g.variant == nil {
		return nil // the journal has never sent anything here
	}
	if err := g.checkNoRun(ctx, id, m); err != nil {
		return err
	}
	here := g.journal.Domain().Relay
	claim := relay.Claim{Payer: m.From, Nonce: nonceOf(g.variant, m.From, m.Token, id)}
	closure, err := g.closure(ctx, claim)
	switch {
	case err != nil:
		return err
	case closure != nil && closure.Cause == relay.ByMessage:
		return fmt.Errorf("%w: it was paid on another relay, %s, in transaction %s", ErrIDUsed, here, closure.TxHash)
	case closure != nil:
		return fmt.Errorf("on another relay, %s, %w", here, closedNonceError(closure))
	}
	claimants, err := g.journal.Claimants(ctx, []relay.Claim{claim})
	if len(claimants[claim]) > 0 {
		return fmt.Errorf("%w: it was submitted on another relay, %s", ErrIDUsed, here)
	}
	return err
}
