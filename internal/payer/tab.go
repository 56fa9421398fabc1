package payer

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/holiman/uint256"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/amount"
	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
)

const (
	// noCreditLifetime is how long a payment without credit is valid. A tab lasts a day beyond the seller's
	// settleAfter, so that an outage of the seller's does not lose it.
	noCreditLifetime = time.Hour
	// closingLead is the most by which the payer leaves a tab before the seller closes it.
	closingLead = 5 * time.Second
)

// With these, choose asks for a step that cannot be taken while the journal is locked.
var (
	errNeedsSnapshot = errors.New("the chain must be read")
	errNeedsOffer    = errors.New("the seller must be asked for a nonce")
)

// purchase is the work of choosing, signing and recording one request's total.
type purchase struct {
	*wallet
	option      *option
	needsOwnTab bool // it must not race other requests on its tab, since it cannot be tried again
	resend      bool // it may take the total of a request that failed

	snapshot *snapshot
	offered  *string // the nonce that the seller offers, once it has been asked

	// Set by choose.
	tab       store.SignedTab
	total     amount.Amount
	resent    bool
	settleNow bool
	raised    amount.Amount // by how much the tab's highest total has grown, apart from debt
}

// signTotal puts a request on a tab. The total is on disk before it is signed.
func (e *exchange) signTotal(ctx context.Context, o *option) (_ *signedPayment, err error) {
	p := &purchase{option: o, needsOwnTab: e.retrying, resend: e.resends < maxResends}
	if p.wallet, err = e.walletFor(ctx, o.relay); err != nil {
		return nil, err
	}
	for stored := false; !stored; {
		err = p.journal.EditPayee(ctx, p.holding, o.payTo, p.choose)
		switch {
		case errors.Is(err, errNeedsSnapshot):
			p.snapshot, err = p.takeSnapshot(ctx)
			if err == nil {
				err = p.findHeadroom(ctx, p.snapshot, o.price)
			}
		case errors.Is(err, errNeedsOffer):
			p.offered, err = new(e.askForNonce(ctx, o)), nil
		default:
			stored = true
		}
		if err != nil {
			return nil, err
		}
	}
	s := p.shareOf(&p.tab)
	p.shares[p.tab.Nonce] = s
	p.setShare(s, p.grownShare(s))
	payload, err := p.sign(ctx)
	if err != nil {
		return nil, errors.Join(err, p.record(ctx, answer{}))
	}
	return &signedPayment{accepted: o.Requirements, payload: payload, resent: p.resent, taken: p.taken, record: p.record}, nil
}

// taken reports whether the tab's nonce has paid for this total, beyond what the tab's other requests account for.
func (p *purchase) taken(ctx context.Context) bool {
	closures, err := p.client.Closures(ctx, p.claimsOf([]payeeTab{{SignedTab: &p.tab}}), p.tab.OpenAt)
	if err != nil || closures[0] == nil {
		return false
	}
	payees, err := p.journal.Payees(ctx, p.holding)
	if err != nil || payees[p.option.payTo] == nil {
		return false
	}
	tab := findTab(payees[p.option.payTo], p.tab.Nonce)
	if tab == nil {
		return false
	}
	accounted := tab.Served
	for _, other := range tab.Unanswered {
		if other.Total != p.total && other.ReuseMs == inFlight {
			accounted = accounted.Plus(other.Price)
		}
	}
	paid := p.paidBy(closures[0], tab)
	return !p.total.Above(paid) && paid.Above(accounted)
}

func (p *purchase) shareOf(tab *store.SignedTab) *budgetShare {
	return lo.CoalesceOrEmpty(p.shares[tab.Nonce], new(budgetShare))
}

// grownShare returns a tab's share of the budget with this request added.
func (p *purchase) grownShare(s *budgetShare) budgetShare {
	return budgetShare{bought: s.bought.Plus(p.option.price), signed: s.signed.Plus(p.raised)}
}

func findTab(payee *store.Payee, nonce amount.Amount) *store.SignedTab {
	return lo.FindOrElse(payee.Tabs, nil, func(tab *store.SignedTab) bool { return tab.Nonce == nonce })
}

// choose picks the request's tab and total, from the payer's own record alone. It runs while the journal is locked.
func (p *purchase) choose(payee *store.Payee) (err error) {
	now := time.Now()
	tab, total := p.findUnanswered(payee, now)
	p.resent = total != nil
	p.raised = amount.Zero
	if !p.resent {
		if tab, err = p.tabFor(payee, now); err != nil {
			return err
		}
		total = p.addTotal(tab, now)
	}
	s := p.shareOf(tab)
	if err := p.checkBudget(s, p.grownShare(s)); err != nil {
		return err
	}
	if p.snapshot == nil && p.option.price.Above(p.headroom) {
		return errNeedsSnapshot
	}
	if p.snapshot != nil && p.snapshot.permit != nil {
		p.fitPermit(tab, s)
	}
	total.ReuseMs = inFlight
	p.tab, p.total = *tab, total.Total
	return nil
}

// addTotal adds the request's price to a tab. It first drops the totals of failed requests at the top of the tab, so that
// their amounts are used again.
func (p *purchase) addTotal(tab *store.SignedTab, now time.Time) *store.SignedTotal {
	for len(tab.Unanswered) > 0 {
		last := tab.Unanswered[len(tab.Unanswered)-1]
		if last.Total != tab.Top || last.ReuseMs > now.UnixMilli() {
			break
		}
		tab.Top = tab.Top.Minus(last.Price)
		tab.Unanswered = tab.Unanswered[:len(tab.Unanswered)-1]
	}
	tab.Top = tab.Top.Plus(p.option.price)
	p.raised = tab.Top.Minus(tab.Highest)
	tab.Highest = amount.Max(tab.Highest, tab.Top)
	tab.Unanswered = append(tab.Unanswered, store.SignedTotal{Total: tab.Top, Price: p.option.price})
	return &tab.Unanswered[len(tab.Unanswered)-1]
}

// fitPermit sets the value of the snapshot's permit, and decides whether the tab must be settled at once.
func (p *purchase) fitPermit(tab *store.SignedTab, s *budgetShare) {
	// A total that is used again is among those outstanding, and must not be allowed for twice.
	countedTwice := p.grownShare(s).size().Minus(s.size()).Minus(p.raised)
	tab.Permit = amount.Amount(p.snapshot.permit.Value).Minus(countedTwice)
	p.snapshot.headroom = p.snapshot.headroom.Minus(countedTwice)
	p.snapshot.permit.Value = tab.Permit.Int()

	// A token takes only one of two permits with the same nonce. If another tab relies on a smaller one, this
	// one must get there first.
	p.settleNow = slices.ContainsFunc(p.snapshot.unspent, func(other *store.SignedTab) bool {
		return other.Nonce != tab.Nonce && other.Served != amount.Zero && other.Permit != amount.Zero && tab.Permit.Above(other.Permit)
	})
	if p.settleNow {
		tab.UseUntilMs = 0
	}
}

// findUnanswered returns the total of an earlier request with this price that failed. The seller may have been
// paid for it, and then still owes a response.
func (p *purchase) findUnanswered(payee *store.Payee, now time.Time) (*store.SignedTab, *store.SignedTotal) {
	for _, tab := range payee.Tabs {
		for i, total := range tab.Unanswered {
			if p.resend && total.Price == p.option.price && total.ReuseMs <= now.UnixMilli() && tab.ValidBefore > max(p.chainTime, now.Unix()) {
				return tab, &tab.Unanswered[i]
			}
		}
	}
	return nil, nil
}

// tabFor returns the tab that takes requests, or opens one.
func (p *purchase) tabFor(payee *store.Payee, now time.Time) (*store.SignedTab, error) {
	for _, tab := range payee.Tabs {
		if p.snapshot != nil && !p.snapshot.isUnspent(tab.Nonce) { // the seller has settled it early, as it does when it stops
			tab.UseUntilMs = 0
		}
	}
	shared := p.option.givesCredit() && !p.needsOwnTab
	current, found := lo.Find(payee.Tabs, func(tab *store.SignedTab) bool { return tab.UseUntilMs > now.UnixMilli() })
	if found && shared {
		return current, nil
	}
	if p.snapshot == nil {
		return nil, errNeedsSnapshot
	}
	offers, _ := p.option.Extra[x402.ExtraOffers].(bool)
	if offers && p.client.Variant().Issued() && p.offered == nil && !p.needsOwnTab {
		if err := p.checkBudget(new(budgetShare), budgetShare{bought: p.option.price}); err != nil {
			return nil, err
		}
		return nil, errNeedsOffer
	}
	tab := &store.SignedTab{
		Nonce:       p.nextNonce(payee),
		ValidBefore: p.chainTime + int64(noCreditLifetime.Seconds()),
		Secret:      rand.Text(),
		OpenAt:      max(p.snapshot.view.Head.Number, chain.FinalDepth) - chain.FinalDepth,
	}
	if shared {
		settleAfter := p.option.credit.SettleAfter
		tab.ValidBefore = p.chainTime + int64((settleAfter + relay.DefaultLifetime).Seconds())
		tab.UseUntilMs = p.useUntil(settleAfter / 2)
		// The new tab starts from what earlier tabs left unpaid.
		tab.Top = payee.Debt
		tab.Highest = payee.Debt
		tab.Served = payee.Debt
		payee.Debt = amount.Zero
	}
	payee.Tabs = append(payee.Tabs, tab)
	return tab, nil
}

// useUntil returns when to stop using a tab that closes after closesIn. That is early enough that no request races the
// closing, since a refused total costs budget.
func (p *purchase) useUntil(closesIn time.Duration) int64 {
	return time.Now().Add(closesIn - min(p.option.credit.SettleAfter/4, closingLead)).UnixMilli()
}

// nextNonce returns the nonce for a new tab. It takes the seller's offer only if its issuer is not the payer, since a seller
// could offer the nonce of a payroll. Each seller otherwise has a lane of its own, in which nothing else can be evicted.
func (p *purchase) nextNonce(payee *store.Payee) amount.Amount {
	variant, payer := p.client.Variant(), p.holding.Payer
	if p.offered != nil {
		nonce, err := amount.Parse(*p.offered)
		if err == nil && nonce != amount.Zero && variant.Issuer(payer, nonce.Int()) != payer && !p.hasUsed(payee, nonce) {
			return nonce
		}
	}
	next := func() uint256.Int { return variant.Nonce(payer, *uint256.NewInt(payee.Lane), payee.Next) }
	if payee.Lane == 0 || slices.ContainsFunc(payee.Tabs, func(tab *store.SignedTab) bool { return lane.Evicts(variant, next(), tab.Nonce.Int()) }) {
		payee.Lane = new(lane.Unreserved()).Uint64()
		payee.Next = 0
	}
	nonce := next()
	payee.Next++
	return amount.Amount(nonce)
}

func (p *purchase) hasUsed(payee *store.Payee, nonce amount.Amount) bool {
	return findTab(payee, nonce) != nil || p.shares[nonce] != nil || p.snapshot.isUnspent(nonce)
}

func (p *purchase) sign(ctx context.Context) (*x402.TabPayload, error) {
	if err := p.adoptSnapshot(ctx); err != nil {
		return nil, err
	}
	p.headroom = p.headroom.Minus(p.raised)
	signed, err := relay.Sign(ctx, p.config.Signer, relay.Message{
		Domain:      p.client.Domain(),
		From:        p.holding.Payer,
		Token:       p.holding.Token,
		Payments:    []relay.Payment{{To: p.option.payTo, Amount: p.total.Int()}},
		ValidBefore: *uint256.NewInt(uint64(p.tab.ValidBefore)),
		Nonce:       p.tab.Nonce.Int(),
	})
	if err != nil {
		return nil, fmt.Errorf("sign the payment: %w", err)
	}
	payload := &x402.TabPayload{
		From:        signed.From.Hex(),
		Total:       p.total.String(),
		ValidBefore: signed.ValidBefore.Dec(),
		Nonce:       signed.Nonce.Dec(),
		Signature:   hexutil.Encode(signed.Signature),
		Secret:      p.tab.Secret,
		SettleNow:   p.settleNow,
	}
	if permit := p.permit; permit != nil {
		payload.Permit = &x402.TabPermit{Value: permit.Value.Dec(), Deadline: permit.Deadline.Dec(), Signature: hexutil.Encode(permit.Signature)}
	}
	return payload, nil
}

// adoptSnapshot copies a new snapshot's headroom to the wallet, and signs its permit, valid for as long as any tab is.
func (p *purchase) adoptSnapshot(ctx context.Context) (err error) {
	if p.snapshot == nil {
		return nil
	}
	p.headroom, p.permit = amount.Zero, nil
	if request := p.snapshot.permit; request != nil {
		last := lo.MaxBy(append(p.snapshot.unspent, &p.tab), func(a, b *store.SignedTab) bool { return a.ValidBefore > b.ValidBefore })
		request.Deadline.SetUint64(uint64(last.ValidBefore))
		if p.permit, err = request.Sign(ctx, p.config.Signer); err != nil {
			return err
		}
	}
	p.headroom = p.snapshot.headroom
	return nil
}

// record notes the seller's answer. A total that was refused stays in the budget, since the seller can keep it.
func (p *purchase) record(ctx context.Context, a answer) error {
	price := p.option.price
	if s := p.shares[p.tab.Nonce]; s != nil {
		p.setShare(s, s.after(a, price))
	}
	if a.outcome == unfunded {
		p.headroom = amount.Zero
	}
	return p.journal.EditPayee(ctx, p.holding, p.option.payTo, func(payee *store.Payee) error {
		if a.reason == relay.ReasonCode(relay.ErrNonceSpent) && !p.resent && p.total == p.tab.Served.Plus(price) {
			payee.Lane = 0 // the user has cancelled the lane's nonces, or this journal is an old copy
		}
		tab := findTab(payee, p.tab.Nonce)
		if tab == nil {
			return nil
		}
		i := slices.IndexFunc(tab.Unanswered, func(total store.SignedTotal) bool { return total.Total == p.total })
		if i >= 0 && (a.outcome == served || a.outcome == used || a.outcome == closed) {
			tab.Unanswered = slices.Delete(tab.Unanswered, i, i+1)
		} else if i >= 0 {
			tab.Unanswered[i].ReuseMs = a.reuseAt().UnixMilli()
		}
		if a.outcome == served {
			tab.Served = tab.Served.Plus(price)
		}
		if tab.UseUntilMs != 0 && (a.outcome == served || a.outcome == closed) {
			tab.UseUntilMs = lo.Ternary(a.closesIn > 0, p.useUntil(a.closesIn), 0)
		}
		// A tab of one payment that is in a block has nothing left for the chain to decide.
		if len(tab.Unanswered) == 0 && (a.inBlock && tab.Highest == price || tab.Final) {
			p.forget(payee, tab)
		}
		return nil
	})
}
