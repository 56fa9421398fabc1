package policy

import (
	"context"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// Class says how far a relayer trusts a message. Classes never share a transaction, and each leaves room for those
// before it. Fresh addresses cost an attacker nothing, so a payer's record is all that can tell honest callers apart.
type Class int

// The classes, in the order in which they are sent.
const (
	Sponsored Class = iota
	Regular         // one of a few ordinary transfers from an anonymous payer who has paid before, and has not failed lately
	Unproven        // any other anonymous message
)

// A payer has at most regularInFlight regular messages in flight, which bounds what a good record can be made to cost.
// With over floodSize messages open, they have one.
const regularInFlight, floodSize = 4, 32

// IsOrdinary reports whether a message is a key's transfer with a fee line. To make one fail on chain takes a
// transaction of about its own cost. A payout costs many times that, and a smart account can fail for free.
func IsOrdinary(m *relay.Signed) bool { return len(m.Payments) <= 2 && m.Proof == relay.ByKey }

// Classify returns the class of each ready message, given those that the key has in flight. Nil Budgets have no regulars.
func (b *Budgets) Classify(ctx context.Context, now time.Time, ready, inFlight []*store.Record) (map[*store.Record]Class, error) {
	anonymous := lo.Filter(ready, func(r *store.Record, _ int) bool { return r.Origin == store.Anonymous })
	classes := lo.Associate(anonymous, func(r *store.Record) (*store.Record, Class) { return r, Unproven })
	ordinary := lo.Filter(anonymous, func(r *store.Record, _ int) bool { return IsOrdinary(r.Signed) && r.Cancellation == "" })
	if b == nil || len(ordinary) == 0 {
		return classes, nil
	}
	places, err := b.regularPlaces(ctx, now, lo.Map(ordinary, func(r *store.Record, _ int) common.Address { return r.Signed.From }))
	for _, r := range inFlight {
		if r.Origin == store.Anonymous {
			places[r.Signed.From]--
		}
	}
	for _, r := range ordinary {
		if places[r.Signed.From] > 0 {
			classes[r] = Regular
			places[r.Signed.From]--
		}
	}
	return classes, err
}

// regularPlaces returns how many regular messages each payer may have in flight.
func (b *Budgets) regularPlaces(ctx context.Context, now time.Time, payers []common.Address) (map[common.Address]int, error) {
	open, err := b.Journal.InGoodStanding(ctx, lo.Uniq(payers), now.Add(-store.BudgetPeriod))
	return lo.MapValues(open, func(messages int, _ common.Address) int { return lo.Ternary(messages > floodSize, 1, regularInFlight) }), err
}

// MaySend reports whether a key may send another transaction of the class. It has places for so many in flight, and
// anonymous ones take some. Unproven ones stop when half are, and regular ones at three quarters.
func (c Class) MaySend(anonymous, places int) bool {
	return c == Sponsored || 4*anonymous < lo.Ternary(c == Regular, 3, 2)*places
}
