package policy

import (
	"context"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// Class says how far a relayer trusts a message. Classes never share a transaction, and each leaves room for the more
// trusted ones. New addresses cost an attacker nothing, so only a payer's history can set honest callers apart.
type Class int

// The classes, in the order in which they are sent.
const (
	Sponsored Class = iota
	Regular         // one of a few ordinary transfers from an anonymous payer who has paid before, and has not failed lately
	Unproven        // any other anonymous message
)

// A payer may have regularInFlight regular messages in flight, which bounds the loss if a payer with a good history
// turns hostile. A payer with over floodSize messages open may have only one.
const regularInFlight, floodSize = 4, 32

// IsOrdinary reports whether a message is signed with a key and has at most two payments: a transfer and its fee. To
// make one fail on chain, an attacker must pay for a transaction of about the same cost. A failed payout costs us many
// times that, and a smart account can make its message fail for free.
func IsOrdinary(m *relay.Signed) bool { return len(m.Payments) <= 2 && m.Proof == relay.ByKey }

// Classify returns the class of each ready message, given those that the key has in flight. Sponsored messages are left
// out of the map, since theirs is the zero Class. If b is nil, no message is Regular.
func (b *Budgets) Classify(ctx context.Context, now time.Time, ready, inFlight []*store.Record) (map[*store.Record]Class, error) {
	anonymous := lo.Filter(ready, func(r *store.Record, _ int) bool { return r.Origin == store.Anonymous })
	classes := lo.Associate(anonymous, func(r *store.Record) (*store.Record, Class) { return r, Unproven })
	ordinary := lo.Filter(anonymous, func(r *store.Record, _ int) bool { return IsOrdinary(r.Signed) && r.Cancellation == "" })
	if b == nil || len(ordinary) == 0 {
		return classes, nil
	}
	payers := lo.Map(ordinary, func(r *store.Record, _ int) common.Address { return r.Signed.From })
	places, err := b.regularQuota(ctx, now, payers)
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

// regularQuota returns how many regular messages each payer may have in flight.
func (b *Budgets) regularQuota(ctx context.Context, now time.Time, payers []common.Address) (map[common.Address]int, error) {
	open, err := b.Journal.InGoodStanding(ctx, lo.Uniq(payers), now.Add(-store.BudgetPeriod))
	return lo.MapValues(open, func(messages int, _ common.Address) int {
		return lo.Ternary(messages > floodSize, 1, regularInFlight)
	}), err
}

// MaySend reports whether a key may send another transaction of the class, given how many anonymous transactions it has
// in flight and how many it may have in all. Unproven ones stop at half of that limit, and regular ones at three
// quarters.
func (c Class) MaySend(anonymous, maxInFlight int) bool {
	return c == Sponsored || 4*anonymous < lo.Ternary(c == Regular, 3, 2)*maxInFlight
}
