package facilitator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/eip3009"
	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

const (
	// expiryMargin is how many seconds a new payment must have left, as with x402's own facilitator.
	expiryMargin = 6
	// handlerMargin is how many seconds before its payment expires a handler must end, for the payment to still be
	// accepted after it has waited for its batch.
	handlerMargin = expiryMargin + 3
)

var errOtherCopy = fmt.Errorf("%w by a payment that this facilitator holds with other bytes, or for another customer", relay.ErrNonceSpent)

var errOtherPresenter = fmt.Errorf("%w: the payment was made for another request", relay.ErrNonceSpent)

var errMaybeRedeemed = fmt.Errorf("%w, or may have been: the journal has been restored from a backup since it took this payment", store.ErrRedeemed)

// check sets the refusal of each payment that cannot be settled. It reserves and queues nothing.
//
// A payment that the journal holds was unspent when it was admitted, and is good until it is redeemed. Any other
// must be able to execute now, so one that is copied from the chain's history buys nothing.
func (e *exact) check(ctx context.Context, payments []*payment) error {
	// A payment is reserved, then waits to be queued, then is queued, then is on chain. Those are read in the same order, so
	// a payment that moves on meanwhile is never missed. It may be counted twice, which checkFunds corrects.
	reserved, err := e.Journal.PaymentReservations(ctx, time.Now())
	if err != nil {
		return err
	}
	unqueuedPayments := e.traffic.unqueuedPayments()
	owed, err := e.Journal.OwedBy(ctx, lo.Map(payments, func(p *payment, _ int) store.Holding { return p.holding() }))
	if err != nil {
		return err
	}
	for _, p := range payments {
		p.refusal = p.callerErr()
		if reserved.Excludes(p.reservation()) {
			p.refusal = store.ErrReserved
		}
	}
	stopped, err := e.checkStored(ctx, unrefused(payments))
	if err != nil {
		return err
	}
	if err := e.checkOnChain(ctx, newPayments(payments)); err != nil {
		return err
	}
	if err := e.checkExecuted(ctx, payments, stopped); err != nil {
		return err
	}
	if err := e.checkLimits(ctx, newPayments(payments)); err != nil {
		return err
	}
	for _, p := range newPayments(payments) {
		promised := new(big.Int)
		if !lo.HasKey(reserved, p.id) { // otherwise its funds were set aside
			promised = reserved.Besides(p.id, p.holding())
			promised.Add(promised, unqueuedPayments.before(p, reserved))
		}
		if err := e.checkFunds(ctx, p, owed[p.holding()].Balance, promised); err != nil {
			return err
		}
	}
	return nil
}

func unrefused(payments []*payment) []*payment {
	return lo.Filter(payments, func(p *payment, _ int) bool { return p.refusal == nil })
}

// newPayments returns the payments that have passed so far, and are yet to be queued.
func newPayments(payments []*payment) []*payment {
	return lo.Filter(payments, func(p *payment, _ int) bool { return p.refusal == nil && p.record == nil })
}

func idsOf(payments []*payment) []common.Hash {
	return lo.Map(payments, func(p *payment, _ int) common.Hash { return p.id })
}

func requestsOf(payments []*payment) []relayer.Request {
	return lo.Map(payments, func(p *payment, _ int) relayer.Request {
		return policy.Simulated(relayer.Request{Message: p.Signed, Sponsored: true, Customer: p.customer}, p.balance)
	})
}

// checkStored sets the record or the refusal of each payment that the journal holds. It returns those that the relayer
// has stopped sending, which are checked like new ones.
func (e *exact) checkStored(ctx context.Context, payments []*payment) (stopped []*payment, err error) {
	records, err := e.Journal.Get(ctx, idsOf(payments)...)
	if err != nil {
		return nil, err
	}
	// Redeeming deletes a payment's presentation, so presentations are read first.
	held := lo.Filter(payments, func(_ *payment, i int) bool { return records[i] != nil })
	presented, err := e.Journal.Presentations(ctx, idsOf(held)...)
	if err != nil {
		return nil, err
	}
	redeemed, err := e.Journal.Redemptions(ctx, idsOf(payments)...)
	if err != nil {
		return nil, err
	}
	restore := new(store.Restore)
	if len(held) > 0 {
		if restore, err = e.Journal.Restore(ctx); err != nil {
			return nil, err
		}
	}
	for i, p := range payments {
		switch record := records[i]; {
		case lo.HasKey(redeemed, p.id):
			p.refusal = store.ErrRedeemed
		case record == nil:
		case restore.IsAfter(record.Admitted):
			p.refusal = errMaybeRedeemed
		case record.Customer != p.customer || !p.sameBytes(record.Signed): // the token has judged only the stored signature
			p.refusal = errOtherCopy
		case lo.HasKey(presented, p.id) && presented[p.id].Presenter != p.presenter(): // it may have been copied from calldata
			p.refusal = errOtherPresenter
		case record.Revivable():
			stopped = append(stopped, p)
		case record.State.Open() || record.Status == relay.Executed:
			p.record = record
		default:
			p.refusal = refusalOf(record.Report)
		}
	}
	return stopped, nil
}

// refusalOf returns the refusal for a payment that has not been executed.
func refusalOf(report relay.Report) error {
	return &x402.Refusal{Reason: cmp.Or(protocolReasons[report.ReasonCode], report.ReasonCode, reasonFails), Message: report.Reason}
}

// checkOnChain simulates each payment. That covers its signature, its nonce, and the token's blocklist.
func (e *exact) checkOnChain(ctx context.Context, payments []*payment) error {
	outcomes, err := eip3009.Check(ctx, e.Backend, lo.Map(payments, func(p *payment, _ int) *relay.Signed { return p.Signed }))
	for i, outcome := range outcomes {
		p := payments[i]
		p.payerHasCode = outcome.PayerHasCode
		if outcome.Err != nil {
			bad := p.token.CheckSignature(ctx, e.Backend, p.Signed, outcome.PayerHasCode)
			if bad != nil && relay.ReasonCode(bad) == "" {
				return bad
			}
			p.refusal = cmp.Or(bad, outcome.Err)
			continue
		}
		p.funds = outcome.Balance
		p.balance = *uint256.MustFromBig(outcome.Balance)
		p.secondsLeft = unixtime.Seconds(p.ValidBefore) - chain.NextTime(time.Now(), outcome.Time)
		if p.secondsLeft <= expiryMargin {
			p.refusal = fmt.Errorf("%w, or will within %d seconds", relay.ErrExpired, expiryMargin)
		}
	}
	return err
}

// checkExecuted accepts a payment whose nonce is used if someone else has executed it after this journal saw it unspent.
// That holds for one that the relayer has stopped sending, and for one that the same presenter has reserved before.
func (e *exact) checkExecuted(ctx context.Context, payments, stopped []*payment) error {
	used := lo.Filter(payments, func(p *payment, _ int) bool { return errors.Is(p.refusal, relay.ErrNonceSpent) })
	if len(used) == 0 {
		return nil
	}
	presented, err := e.Journal.Presentations(ctx, idsOf(used)...)
	if err != nil {
		return err
	}
	restore, err := e.Journal.Restore(ctx)
	if err != nil {
		return err
	}
	used = lo.Filter(used, func(p *payment, _ int) bool {
		earlier := presented[p.id]
		return slices.Contains(stopped, p) || earlier.Presenter == p.presenter() && !restore.IsAfter(time.UnixMilli(earlier.SinceMs))
	})
	// Told that a nonce is spent, the relayer searches the chain, and stores the payment if it finds it executed.
	requests := requestsOf(used)
	for i, p := range used {
		p.Proof = lo.Ternary(p.payerHasCode, relay.ByContract, relay.ByKey) // the token has accepted this signature before
		requests[i].Refusal = relay.ErrNonceSpent
	}
	if _, err := e.Relayer.Admit(ctx, requests); err != nil {
		return err
	}
	records, err := e.Journal.Get(ctx, idsOf(used)...)
	for i, record := range records {
		if record != nil && record.Status == relay.Executed && record.Customer == used[i].customer {
			used[i].record, used[i].refusal = record, nil
		}
	}
	return err
}

// checkRivals refuses the payments whose nonces another payment in the queue has.
func (e *exact) checkRivals(ctx context.Context, payments []*payment) error {
	payments = newPayments(payments)
	claimants, err := e.Journal.Claimants(ctx, lo.Map(payments, func(p *payment, _ int) relay.Claim { return p.Claim() }))
	for _, p := range payments {
		rival, found := lo.Find(claimants[p.Claim()], func(r *store.Record) bool { return r.ID != p.id && r.State.Open() })
		if found {
			p.refusal = store.ConflictWith(rival.ID)
		}
	}
	return err
}

func (e *exact) checkLimits(ctx context.Context, payments []*payment) error {
	refusals, err := e.Relayer.CheckLimits(ctx, requestsOf(payments))
	for i, refusal := range refusals {
		payments[i].refusal = refusal
	}
	return err
}

// checkSending refuses new payments while no key can send, so that no handler runs for one that will be withdrawn.
func (e *exact) checkSending(ctx context.Context, payments []*payment) error {
	payments = newPayments(payments)
	if len(payments) == 0 {
		return nil
	}
	stalled, err := e.whyNotSending(ctx)
	for _, p := range payments {
		p.refusal = stalled
	}
	return err
}

// checkFunds refuses a payment that the payer cannot make on top of what is queued (owed), and what other
// requests have reserved or are about to queue (promised).
func (e *exact) checkFunds(ctx context.Context, p *payment, owed, promised *big.Int) error {
	fits := func() bool {
		needed := p.amount()
		return needed.Add(needed, owed).Add(needed, promised).Cmp(p.funds) <= 0
	}
	if !fits() && owed.Sign() > 0 {
		// The journal still counts a payment for a moment after it has left the balance.
		queued, err := e.Journal.Owed(ctx, p.holding())
		if err != nil {
			return err
		}
		paid, err := e.Relayer.SpentButUnrecorded(ctx, p.From, p.Token)
		if err != nil {
			return err
		}
		balances, err := eip3009.Balances(ctx, e.Backend, []*relay.Message{&p.Message})
		if err != nil {
			return err
		}
		owed = queued.Balance
		p.funds = new(big.Int).Add(paid.Balance, balances[0].ToBig())
	}
	if !fits() {
		p.refusal = fmt.Errorf("%w: %s are queued, %s are reserved, and the payer has %s, in the token's smallest units",
			store.ErrOverdrawn, owed, promised, p.funds)
	}
	return nil
}
