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

// The journal enforces the budgets: it reserves a transaction's worst-case cost before that is sent, and refuses one
// that does not fit. This file works from estimates, to choose which messages are refused and which wait.

// Anonymous messages may use 1/anonymousShare of the spending cap. The rest is kept for sponsored messages.
const anonymousShare = 2

// 1/regularShare of each anonymous budget is reserved for [Regular] messages.
const regularShare = 2

// Once 1/ordinaryOnlyShare of the loss budget is spent, anonymous messages are sent only if [IsOrdinary].
const ordinaryOnlyShare = 8

var (
	errOnlyOrdinary = fmt.Errorf("%w: after recent losses, it takes only transfers that are signed with a key",
		store.ErrAnonymousBudget)
	errBackedOff = reasoncode.New("backed_off", "this payer's messages failed on chain after passing simulation")
	// ErrTooCostly refuses a message that is too large for a budget, however little of that is used.
	ErrTooCostly = reasoncode.New("too_costly", "at today's gas price the message could cost more than a whole day's budget")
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

// Usage is a snapshot of the room left in some budgets, and of which payers are backed off. Each message that it
// accepts is deducted from that room, so use a new Usage for each group of messages.
type Usage struct {
	now                time.Time
	backoffs           map[common.Address]time.Time
	price              cost.Price
	service            store.Limits
	limits             map[store.Budget]*big.Int // of the budgets that have one
	room               map[store.Budget]*big.Int
	reservedForRegular map[store.Budget]*big.Int // the part of each anonymous budget that unproven messages may not use
	onlyOrdinary       bool                      // see ordinaryOnlyShare
	regulars           map[common.Address]int    // each payer's quota of regular messages; set by ToAdmit only
}

// ToSend returns the usage for [Usage.Holds].
func (b *Budgets) ToSend(ctx context.Context, now time.Time, budgets []store.Budget) (*Usage, error) {
	return b.usage(ctx, now, budgets, func(store.Budget) bool { return true })
}

// ToAdmit returns the usage for [Usage.Refuse]. It counts the queue against the spending cap.
func (b *Budgets) ToAdmit(ctx context.Context, now time.Time, entries []*store.Entry) (*Usage, error) {
	var budgets []store.Budget
	var anonymous []common.Address
	for _, e := range entries {
		budgets = append(budgets, store.BudgetsOf(e.Origin, e.Customer)...)
		if e.Origin == store.Anonymous {
			anonymous = append(anonymous, e.Signed.From)
		}
	}
	u, err := b.usage(ctx, now, budgets, isCap)
	if err != nil {
		return nil, err
	}
	u.regulars, err = b.regularQuota(ctx, now, anonymous)
	if err != nil || u.room[store.Overall] == nil {
		return u, err
	}
	// A queue that would take under half of the room is not worth adding up.
	room := slices.MinFunc(lo.Values(lo.PickByKeys(u.room, []store.Budget{store.Overall, store.AnonymousGas})), (*big.Int).Cmp)
	each := u.likelyCost(1, 1)
	negligible := new(big.Int).Div(room, each.Lsh(each, 1).Add(each, common.Big1))
	loads, err := b.Journal.ReadyLoad(ctx, lo.Ternary(negligible.IsInt64(), negligible.Int64(), math.MaxInt64))
	for _, load := range loads {
		u.take(capsIn(store.BudgetsOf(load.Origin, store.Operator)), u.likelyCost(load.Messages, load.Payments))
	}
	return u, err
}

// isCap reports whether a budget is the spending cap or a part of it. Admission counts reservations against these
// alone. The other budgets are so small that transactions in flight can reserve all of one for a moment, so there only
// what is spent counts.
func isCap(budget store.Budget) bool { return budget == store.Overall || budget == store.AnonymousGas }

func capsIn(budgets []store.Budget) []store.Budget {
	return lo.Filter(budgets, func(b store.Budget, _ int) bool { return isCap(b) })
}

// usage reads the budgets. countsReserved says for each whether reservations reduce its room, or only spending does.
func (b *Budgets) usage(
	ctx context.Context, now time.Time, budgets []store.Budget, countsReserved func(store.Budget) bool,
) (u *Usage, err error) {
	u = &Usage{now: now, service: b.Limits, limits: store.Limits{}, room: store.Limits{}, reservedForRegular: store.Limits{}}
	if u.backoffs, err = b.Journal.Backoffs(ctx, now); err != nil {
		return nil, err
	}
	balances, err := b.Journal.Balances(ctx, b.Limits, now, lo.Without(lo.Uniq(budgets), store.Budget(store.Operator))...)
	for budget, balance := range balances {
		if balance.Limit != nil {
			u.limits[budget] = balance.Limit
			u.room[budget] = new(big.Int).Sub(balance.Limit, lo.Ternary(countsReserved(budget), balance.Held, balance.Spent))
		}
	}
	if err != nil || len(u.room) == 0 {
		return u, err
	}
	if u.price, err = b.Gauge.Price(ctx); err != nil {
		return nil, err
	}
	// However high the gas price, unproven payers are left enough for one transfer.
	transfer := u.price.Worst(cost.OrdinaryBytes, u.price.LoneLimit(u.price.Weights().Gas(2, 2, 0, false), true))
	for budget, limit := range lo.PickByKeys(u.limits, []store.Budget{store.AnonymousGas, store.AnonymousLoss}) {
		open := larger(transfer, new(big.Int).Sub(limit, part(limit, regularShare)))
		u.reservedForRegular[budget] = larger(new(big.Int).Sub(limit, open), common.Big0)
	}
	loss := balances[store.AnonymousLoss]
	u.onlyOrdinary = loss.Limit != nil && loss.Spent.Cmp(part(loss.Limit, ordinaryOnlyShare)) > 0
	return u, nil
}

func part(wei *big.Int, divisor int64) *big.Int { return new(big.Int).Div(wei, big.NewInt(divisor)) }

// availableTo returns how much of an amount in a budget a class may use.
func (u *Usage) availableTo(class Class, budget store.Budget, wei *big.Int) *big.Int {
	if class != Unproven || u.reservedForRegular[budget] == nil {
		return wei
	}
	return new(big.Int).Sub(wei, u.reservedForRegular[budget])
}

// Allowance is what the budgets have for the next transaction of a class.
type Allowance struct {
	Limits, Leave store.Limits // see [store.Terms]
	Gas           uint64       // the greatest gas limit that the anonymous budgets have room for, or 0 if they set none
	// NoCancellations, if set, says why the class's cancellations are not sent. They pay no fee, so they are pure loss.
	NoCancellations error
}

// Allowance returns what a class may spend. Call it before [Usage.Holds], which deducts from the room.
func (u *Usage) Allowance(class Class) Allowance {
	a := Allowance{Limits: u.service}
	if class == Unproven {
		a.Leave = u.reservedForRegular
		a.NoCancellations = lo.Ternary(u.onlyOrdinary, errOnlyOrdinary, nil)
	}
	var rooms []*big.Int
	for budget := range u.reservedForRegular {
		rooms = append(rooms, u.availableTo(class, budget, u.room[budget]))
	}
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

// Refuse returns why a message must not be queued, or nil: its payer is backed off, a budget has no room for it in a
// transaction of its own, or losses leave room only for ordinary transfers. A sponsored message is queued despite a
// back-off, and waits. newSlots counts the storage slots that the message fills, or is 0 if that is not known.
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
	tooSmall, tooCostly := lo.Find(budgets, func(b store.Budget) bool {
		return u.limits[b] != nil && worst.Cmp(u.availableTo(class, b, u.limits[b])) > 0
	})
	budget, noRoom := u.firstWithoutRoom(class, budgets, worst)
	switch {
	case noRoom && !direct && tooCostly && u.Stalled() == nil:
		advice := lo.Ternary(len(m.Payments) > 2, "Split it", "Try again when gas is cheaper")
		return fmt.Errorf("%w (%s) allows it. %s, or ask the operator to raise that", ErrTooCostly, settingOf(tooSmall), advice)
	case noRoom:
		return budget.Err()
	case u.onlyOrdinary && e.Origin == store.Anonymous && !IsOrdinary(m):
		return errOnlyOrdinary
	}
	u.take(capsIn(budgets), u.likelyCost(1, uint64(len(m.Payments))))
	return nil
}

// settingOf names what the operator sets a budget with.
func settingOf(budget store.Budget) string {
	switch {
	case isCap(budget):
		return "--spending-cap"
	case budget == store.AnonymousLoss:
		return "--anonymous-budget"
	}
	return "the API key's own"
}

// Stalled returns an error if the spending cap has no room for even a small transaction.
func (u *Usage) Stalled() error {
	if room := u.room[store.Overall]; room != nil && u.price.Worst(cost.OrdinaryBytes, cost.SmallTxGas).Cmp(room) > 0 {
		return store.ErrSpendingCap
	}
	return nil
}

// Holds returns the messages that cannot join the next batch, each with its reason. It uses low estimates: its purpose
// is to avoid simulating what the journal would refuse anyway. After a payer's first unproven message, that payer gets
// at most half of the room that is left, so that a flood leaves some for others.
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
		case class == Unproven && u.onlyOrdinary && r.Cancellation != "":
			continue // see Allowance.NoCancellations
		case class == Unproven && u.onlyOrdinary && !IsOrdinary(r.Signed):
			holds[r] = errOnlyOrdinary
			continue
		case class == Unproven:
			gas = u.gas(r.Signed, 0)
			needed = gas + taken[r.Signed.From]
		}
		worst := u.price.Worst(0, params.TxGas+cost.BatchGas+needed)
		if budget, noRoom := u.firstWithoutRoom(class, r.Budgets(), worst); noRoom {
			holds[r] = budget.Err()
			continue
		}
		taken[r.Signed.From] += gas
		u.take(r.Budgets(), new(big.Int).Mul(u.price.Bid, new(big.Int).SetUint64(gas)))
	}
	return holds
}

// inFairOrder sorts messages by their payer's running total of weight. That puts a small payment before another payer's
// payout or flood, and keeps each payer's own order.
func inFairOrder(records []*store.Record) []*store.Record {
	asked, upTo := map[common.Address]store.Share{}, make(map[*store.Record]store.Share, len(records))
	for _, r := range records {
		asked[r.Signed.From] += r.Weight()
		upTo[r] = asked[r.Signed.From]
	}
	return slices.SortedStableFunc(slices.Values(records), func(a, b *store.Record) int { return cmp.Compare(upTo[a], upTo[b]) })
}

// IsHold reports whether a reason code holds a message back before it is simulated. The caller must then find out in
// another way whether someone else has executed it.
func IsHold(code string) bool {
	holds := []error{errBackedOff, errOvertaken, errPriceStale, store.ErrAnonymousBudget, store.ErrKeyBudget}
	return slices.ContainsFunc(holds, func(why error) bool { return relay.ReasonCode(why) == code })
}

func (u *Usage) gas(m *relay.Signed, newSlots int) uint64 {
	return u.price.Weights().Gas(len(m.Payments), newSlots, signatureBytes(m), m.Permit != nil)
}

// likelyCost is about what some messages cost if each goes alone. Batches cost less, which makes room as they are sent.
func (u *Usage) likelyCost(messages, payments uint64) *big.Int {
	weights := u.price.Weights()
	gas := messages*(params.TxGas+weights.Ordinary) + (payments-messages)*weights.Payment
	return u.price.Likely(int(messages)*cost.OrdinaryBytes, gas)
}

// firstWithoutRoom returns the first of the budgets in which a class has no room for an amount.
func (u *Usage) firstWithoutRoom(class Class, budgets []store.Budget, wei *big.Int) (store.Budget, bool) {
	return lo.Find(budgets, func(b store.Budget) bool {
		return u.room[b] != nil && wei.Cmp(u.availableTo(class, b, u.room[b])) > 0
	})
}

func (u *Usage) take(budgets []store.Budget, wei *big.Int) {
	for _, budget := range budgets {
		if room := u.room[budget]; room != nil {
			room.Sub(room, wei)
		}
	}
}

// Excess returns the messages to leave out of a transaction that needs more wei than is left, so that the rest are
// likely to fit. It returns at least one. A message that does not fit is skipped and later ones are still tried, so
// that a payout does not keep a small payment waiting.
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
