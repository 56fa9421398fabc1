// Package policy decides who is served and at what price: fees, quotas, budgets and back-offs.
package policy

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// The journal makes every budget a bound: it sets a transaction's worst cost aside before that is sent, and refuses
// one that does not fit. The rules here work from estimates. They choose which messages are refused and which wait.

// anonymousShare divides the spending cap. The rest of it is always there for sponsored messages.
const anonymousShare = 2

// regularShare divides each anonymous budget. That part of it is kept for [Regular] messages.
const regularShare = 2

// waryShare divides the budget for losses. Once that part is lost, only ordinary anonymous messages are sent.
const waryShare = 8

var (
	errOnlyOrdinary = fmt.Errorf("%w: after recent losses, it takes only transfers that are signed with a key", store.ErrAnonymousBudget)
	errBackedOff    = reasoncode.New("backed_off", "this payer's messages failed on chain after passing simulation")
	// ErrTooCostly refuses a message that is too large for a budget, however little of that is used.
	ErrTooCostly = reasoncode.New("too_costly", "at today's gas price the message could cost more than a whole day's budget allows it")
)

// Gauge reads the present price of sending.
type Gauge interface {
	Price(context.Context) (cost.Price, error)
}

// Budgets are a service's defences against wasted gas.
type Budgets struct {
	Limits  store.Limits
	Journal *store.Journal
	Gauge   Gauge
}

// NewLimits returns the limits of a service with a spending cap, and a budget for gas that is lost to
// anonymous callers. Either may be nil.
func NewLimits(spendingCap, anonymousLoss *big.Int) store.Limits {
	limits := store.Limits{store.Overall: spendingCap, store.AnonymousLoss: anonymousLoss}
	if spendingCap != nil {
		limits[store.AnonymousGas] = part(spendingCap, anonymousShare)
	}
	return limits
}

// Usage is what is left of some budgets at one moment, and who is backed off. What it lets through is
// counted against them, so it is for one group of messages.
type Usage struct {
	now      time.Time
	backoffs map[common.Address]time.Time
	price    cost.Price
	service  store.Limits
	limits   map[store.Budget]*big.Int // of the budgets that have one
	room     map[store.Budget]*big.Int
	kept     map[store.Budget]*big.Int // for regular messages
	wary     bool                      // see waryShare
	regulars map[common.Address]int    // the payers who may have regular messages, at admission
}

// ToSend returns the usage for [Usage.Holds].
func (b *Budgets) ToSend(ctx context.Context, now time.Time, budgets []store.Budget) (*Usage, error) {
	return b.usage(ctx, now, budgets, func(store.Budget) bool { return true })
}

// ToAdmit returns the usage for [Usage.Refuse]. It counts the queue against the spending cap.
func (b *Budgets) ToAdmit(ctx context.Context, now time.Time, entries []*store.Entry) (*Usage, error) {
	u, err := b.usage(ctx, now, lo.FlatMap(entries, func(e *store.Entry, _ int) []store.Budget { return store.BudgetsOf(e.Origin, e.Customer) }), isCap)
	if err != nil {
		return nil, err
	}
	anonymous := lo.FilterMap(entries, func(e *store.Entry, _ int) (common.Address, bool) { return e.Signed.From, e.Origin == store.Anonymous })
	if u.regulars, err = b.regularPlaces(ctx, now, anonymous); err != nil || u.room[store.Overall] == nil {
		return u, err
	}
	// A queue that would take under half of the room is not worth adding up.
	room := slices.MinFunc(lo.Values(lo.PickByKeys(u.room, []store.Budget{store.Overall, store.AnonymousGas})), (*big.Int).Cmp)
	each := u.likely(1, 1)
	negligible := new(big.Int).Div(room, each.Lsh(each, 1).Add(each, common.Big1))
	loads, err := b.Journal.ReadyLoad(ctx, lo.Ternary(negligible.IsInt64(), negligible.Int64(), math.MaxInt64))
	for _, load := range loads {
		u.take(lo.Filter(store.BudgetsOf(load.Origin, store.Operator), func(b store.Budget, _ int) bool { return isCap(b) }), u.likely(load.Messages, load.Payments))
	}
	return u, err
}

// isCap reports whether a budget is the spending cap or a part of it. The others are small enough to be set aside
// in full by what is in flight, and that soon comes back, so they refuse a message only for what is spent.
func isCap(budget store.Budget) bool { return budget == store.Overall || budget == store.AnonymousGas }

func (b *Budgets) usage(ctx context.Context, now time.Time, budgets []store.Budget, countsSetAside func(store.Budget) bool) (u *Usage, err error) {
	u = &Usage{now: now, service: b.Limits, limits: store.Limits{}, room: store.Limits{}, kept: store.Limits{}}
	if u.backoffs, err = b.Journal.Backoffs(ctx, now); err != nil {
		return nil, err
	}
	balances, err := b.Journal.Balances(ctx, b.Limits, now, lo.Without(lo.Uniq(budgets), store.Budget(store.Operator))...)
	for budget, balance := range balances {
		if balance.Limit != nil {
			u.limits[budget] = balance.Limit
			u.room[budget] = new(big.Int).Sub(balance.Limit, lo.Ternary(countsSetAside(budget), balance.Held, balance.Spent))
		}
	}
	if err != nil || len(u.room) == 0 {
		return u, err
	}
	if u.price, err = b.Gauge.Price(ctx); err != nil {
		return nil, err
	}
	// However dear gas is, a new payer can have one transfer's worth.
	transfer := u.price.Worst(cost.OrdinaryBytes, u.price.LoneLimit(u.price.Weights().Gas(2, 2, 0, false), true))
	for budget, limit := range lo.PickByKeys(u.limits, []store.Budget{store.AnonymousGas, store.AnonymousLoss}) {
		open := larger(transfer, new(big.Int).Sub(limit, part(limit, regularShare)))
		u.kept[budget] = larger(new(big.Int).Sub(limit, open), common.Big0)
	}
	loss := balances[store.AnonymousLoss]
	u.wary = loss.Limit != nil && loss.Spent.Cmp(part(loss.Limit, waryShare)) > 0
	return u, nil
}

func part(wei *big.Int, divisor int64) *big.Int { return new(big.Int).Div(wei, big.NewInt(divisor)) }

// within returns how much of an amount in a budget is there for a class.
func (u *Usage) within(class Class, budget store.Budget, wei *big.Int) *big.Int {
	if class != Unproven || u.kept[budget] == nil {
		return wei
	}
	return new(big.Int).Sub(wei, u.kept[budget])
}

// Allowance is what the budgets have for the next transaction of a class.
type Allowance struct {
	Limits, Leave store.Limits // see [store.Terms]
	Gas           uint64       // the greatest gas limit that the anonymous budgets have room for, or 0 if they set none
}

// Allowance must come before [Usage.Holds], which takes from the room.
func (u *Usage) Allowance(class Class) Allowance {
	a := Allowance{Limits: u.service, Leave: lo.Ternary(class == Unproven, u.kept, nil)}
	rooms := lo.MapToSlice(u.kept, func(budget store.Budget, _ *big.Int) *big.Int { return u.within(class, budget, u.room[budget]) })
	if len(rooms) > 0 && u.price.Bid.Sign() > 0 {
		if gas := new(big.Int).Div(slices.MinFunc(rooms, (*big.Int).Cmp), u.price.Bid); gas.IsUint64() {
			a.Gas = gas.Uint64()
		}
	}
	return a
}

// BackedOff returns an error, and how long it lasts, while none of a payer's messages may be sent.
func (u *Usage) BackedOff(payer common.Address) (time.Duration, error) {
	if until, backedOff := u.backoffs[payer]; backedOff {
		return until.Sub(u.now), fmt.Errorf("%w, so none is sent before %s", errBackedOff, until.UTC().Format(time.RFC3339))
	}
	return 0, nil
}

// Refuse says why a message is not even queued: some budget could not take it in a transaction of its own.
// newSlots counts the storage slots that it fills, or is 0 if that is not known. A sponsored message may wait
// out its payer's back-off.
func (u *Usage) Refuse(e *store.Entry, newSlots int) error {
	if _, why := u.BackedOff(e.Signed.From); why != nil && e.Origin == store.Anonymous {
		return why
	}
	if len(u.room) == 0 {
		return nil
	}
	m, budgets := e.Signed, store.BudgetsOf(e.Origin, e.Customer)
	class := lo.Ternary(IsOrdinary(m) && u.regulars[m.From] > 0, Regular, Unproven)
	direct := IsOrdinary(m) && m.Permit == nil
	gas := u.price.LoneLimit(u.gas(m, max(newSlots, 2)), direct)
	worst := u.price.Worst(cost.MessageBytes(len(m.Payments), signatureBytes(m)), gas)
	tooCostly := func(b store.Budget) bool { return u.limits[b] != nil && worst.Cmp(u.within(class, b, u.limits[b])) > 0 }
	switch budget, short := u.short(class, budgets, worst); {
	case short && !direct && slices.ContainsFunc(budgets, tooCostly) && u.Stalled() == nil:
		return ErrTooCostly
	case short:
		return budget.Err()
	case u.wary && e.Origin == store.Anonymous && !IsOrdinary(m):
		return errOnlyOrdinary
	}
	u.take(lo.Filter(budgets, func(b store.Budget, _ int) bool { return isCap(b) }), u.likely(1, uint64(len(m.Payments))))
	return nil
}

// Stalled returns an error if the spending cap has no room for even a small transaction.
func (u *Usage) Stalled() error {
	if room := u.room[store.Overall]; room != nil && u.price.Worst(cost.OrdinaryBytes, cost.SmallTxGas).Cmp(room) > 0 {
		return store.ErrSpendingCap
	}
	return nil
}

// Holds says which messages cannot join the next batch, and why. It goes by low estimates, and spares the node from
// simulating what the journal would refuse. Past its first unproven message, a payer gets at most half of the room
// that is left, so that a flood leaves some for whoever comes next.
func (u *Usage) Holds(class Class, records []*store.Record) map[*store.Record]error {
	if len(u.room) == 0 {
		return nil
	}
	holds, taken := map[*store.Record]error{}, map[common.Address]uint64{}
	for _, r := range inFairOrder(records) {
		gas := uint64(len(r.Signed.Payments)) * cost.LeastPaymentGas
		needed := gas
		switch {
		case class == Regular:
			gas = u.gas(r.Signed, 1)
			needed = gas
		case class == Unproven && u.wary && !IsOrdinary(r.Signed) && r.Cancellation == "":
			holds[r] = errOnlyOrdinary
			continue
		case class == Unproven:
			gas = u.gas(r.Signed, 0)
			needed = gas + taken[r.Signed.From]
		}
		if budget, short := u.short(class, r.Budgets(), u.price.Worst(0, params.TxGas+cost.BatchGas+needed)); short {
			holds[r] = budget.Err()
			continue
		}
		taken[r.Signed.From] += gas
		u.take(r.Budgets(), new(big.Int).Mul(u.price.Bid, new(big.Int).SetUint64(gas)))
	}
	return holds
}

// inFairOrder sorts messages by how much their payers have asked for up to and including them. A small payment
// so comes before another payer's payout or flood, and each payer's own order is kept.
func inFairOrder(records []*store.Record) []*store.Record {
	asked, upTo := map[common.Address]store.Share{}, make(map[*store.Record]store.Share, len(records))
	for _, r := range records {
		asked[r.Signed.From] += r.Weight()
		upTo[r] = asked[r.Signed.From]
	}
	return slices.SortedStableFunc(slices.Values(records), func(a, b *store.Record) int { return cmp.Compare(upTo[a], upTo[b]) })
}

// IsHold reports whether a message that waits with this reason code is held back before any simulation,
// which would otherwise show that someone else has executed it.
func IsHold(code string) bool {
	holds := []error{errBackedOff, errOvertaken, errPriceStale, store.ErrAnonymousBudget, store.ErrKeyBudget}
	return slices.ContainsFunc(holds, func(why error) bool { return relay.ReasonCode(why) == code })
}

func (u *Usage) gas(m *relay.Signed, newSlots int) uint64 {
	return u.price.Weights().Gas(len(m.Payments), newSlots, signatureBytes(m), m.Permit != nil)
}

// likely is about what some messages cost if each goes alone. Batches cost less, which makes room as they are sent.
func (u *Usage) likely(messages, payments uint64) *big.Int {
	weights := u.price.Weights()
	return u.price.Likely(int(messages)*cost.OrdinaryBytes, messages*(params.TxGas+weights.Ordinary)+(payments-messages)*weights.Payment)
}

// short returns the first of the budgets in which a class has no room for an amount.
func (u *Usage) short(class Class, budgets []store.Budget, wei *big.Int) (store.Budget, bool) {
	return lo.Find(budgets, func(b store.Budget) bool { return u.room[b] != nil && wei.Cmp(u.within(class, b, u.room[b])) > 0 })
}

func (u *Usage) take(budgets []store.Budget, wei *big.Int) {
	for _, budget := range budgets {
		if room := u.room[budget]; room != nil {
			room.Sub(room, wei)
		}
	}
}

// Excess returns which of some messages must wait when they need more than is left, so that the rest are likely
// to fit. It is at least one. Each that does not fit is passed over, so that no payout keeps a small payment waiting.
func Excess(records []*store.Record, needed, left *big.Int) []*store.Record {
	share := big.NewInt(int64(lo.SumBy(records, (*store.Record).Weight)))
	room := store.Share(share.Mul(share, left).Div(share, needed).Int64())
	return lo.Filter(inFairOrder(records), func(r *store.Record, _ int) bool {
		if r.Weight() > room {
			return true
		}
		room -= r.Weight()
		return false
	})
}

// signatureBytes is 0 unless a smart account signs.
func signatureBytes(m *relay.Signed) int {
	if m.Proof == relay.ByKey {
		return 0
	}
	return max(len(m.Signature), 1)
}
