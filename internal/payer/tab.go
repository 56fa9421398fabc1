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
	// singleLife is how long a payment without credit is valid. A tab lasts a day beyond the seller's
	// settleAfter, so that an outage of the seller's does not lose it.
	singleLife = time.Hour
	// closingLead is the most by which the payer leaves a tab before the seller closes it.
	closingLead = 5 * time.Second
)

// These ask for a step that cannot be taken while the journal is locked.
var (
	errNeedsSurvey = errors.New("the chain must be read")
	errNeedsOffer  = errors.New("the seller must be asked for a nonce")
)

// purchase is one request's total.
type purchase struct {
	*wallet
	option *option
	alone  bool // it must not race other requests on its tab, since it cannot be tried again
	resend bool // it may take the total of a request that failed

	survey  *survey
	offered *string // the nonce that the seller offers, once it has been asked

	// Set by choose.
	tab       store.SignedTab
	total     amount.Amount
	resent    bool
	settleNow bool
	raised    amount.Amount // by how much the tab's highest total has grown, apart from debt
}

// signTotal puts a request on a tab. The total is on disk before it is signed.
func (e *exchange) signTotal(ctx context.Context, o *option) (_ *slip, err error) {
	p := &purchase{option: o, alone: e.retrying, resend: e.resends < maxResends}
	if p.wallet, err = e.walletFor(ctx, o.relay); err != nil {
		return nil, err
	}
	for stored := false; !stored; {
		switch err = p.journal.EditPayee(ctx, p.holding, o.payTo, p.choose); {
		case errors.Is(err, errNeedsSurvey):
			if p.survey, err = p.wallet.survey(ctx); err == nil {
				err = p.fund(ctx, p.survey, o.price)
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
	p.resize(s, p.grown(s))
	payload, err := p.sign(ctx)
	if err != nil {
		return nil, errors.Join(err, p.record(ctx, answer{}))
	}
	return &slip{accepted: o.Requirements, payload: payload, resent: p.resent, taken: p.taken, record: p.record}, nil
}

// taken reports whether the tab's nonce has paid for this total, beyond what the tab's other requests account for.
func (p *purchase) taken(ctx context.Context) bool {
	closures, err := p.client.Closures(ctx, p.claimsOf([]heldTab{{SignedTab: &p.tab}}), p.tab.OpenAt)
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

func (p *purchase) shareOf(tab *store.SignedTab) *share {
	return lo.CoalesceOrEmpty(p.shares[tab.Nonce], new(share))
}

func (p *purchase) grown(s *share) share {
	return share{s.bought.Plus(p.option.price), s.signed.Plus(p.raised)}
}

func findTab(payee *store.Payee, nonce amount.Amount) *store.SignedTab {
	return lo.FindOrElse(payee.Tabs, nil, func(tab *store.SignedTab) bool { return tab.Nonce == nonce })
}

// choose finds the request its tab and its total, from the payer's own record alone.
func (p *purchase) choose(payee *store.Payee) (err error) {
	now, price := time.Now(), p.option.price
	tab, total := p.findUnanswered(payee, now)
	if p.resent, p.raised = total != nil, amount.Zero; !p.resent {
		if tab, err = p.tabFor(payee, now); err != nil {
			return err
		}
		// The amounts of failed requests at the top of the tab are used again.
		for last := len(tab.Unanswered) - 1; last >= 0 && tab.Unanswered[last].Total == tab.Top && tab.Unanswered[last].ReuseMs <= now.UnixMilli(); last-- {
			tab.Top, tab.Unanswered = tab.Top.Minus(tab.Unanswered[last].Price), tab.Unanswered[:last]
		}
		tab.Top = tab.Top.Plus(price)
		p.raised, tab.Highest = tab.Top.Minus(tab.Highest), amount.Max(tab.Highest, tab.Top)
		tab.Unanswered = append(tab.Unanswered, store.SignedTotal{Total: tab.Top, Price: price})
		total = &tab.Unanswered[len(tab.Unanswered)-1]
	}
	s := p.shareOf(tab)
	if err := p.afford(s, p.grown(s)); err != nil {
		return err
	}
	if p.survey == nil && price.Above(p.room) {
		return errNeedsSurvey
	}
	if p.survey != nil && p.survey.permit != nil {
		// A total that is used again is among those outstanding, and must not be allowed for twice.
		twice := p.grown(s).size().Minus(s.size()).Minus(p.raised)
		tab.Permit, p.survey.room = amount.Amount(p.survey.permit.Value).Minus(twice), p.survey.room.Minus(twice)
		p.survey.permit.Value = tab.Permit.Int()
		// A token takes only one of two permits with the same nonce. If another tab relies on a smaller one, this
		// one must get there first.
		if p.settleNow = slices.ContainsFunc(p.survey.unspent, func(other *store.SignedTab) bool {
			return other.Nonce != tab.Nonce && other.Served != amount.Zero && other.Permit != amount.Zero && tab.Permit.Above(other.Permit)
		}); p.settleNow {
			tab.UseUntilMs = 0
		}
	}
	total.ReuseMs = inFlight
	p.tab, p.total = *tab, total.Total
	return nil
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
		if p.survey != nil && !p.survey.isUnspent(tab.Nonce) { // the seller has settled it early, as it does when it stops
			tab.UseUntilMs = 0
		}
	}
	shared := p.option.givesCredit() && !p.alone
	if tab, open := lo.Find(payee.Tabs, func(tab *store.SignedTab) bool { return tab.UseUntilMs > now.UnixMilli() }); open && shared {
		return tab, nil
	}
	if p.survey == nil {
		return nil, errNeedsSurvey
	}
	if offers, _ := p.option.Extra[x402.ExtraOffers].(bool); offers && p.client.Variant().Issued() && p.offered == nil && !p.alone {
		if err := p.afford(new(share), share{bought: p.option.price}); err != nil {
			return nil, err
		}
		return nil, errNeedsOffer
	}
	tab := &store.SignedTab{
		Nonce: p.nextNonce(payee), ValidBefore: p.chainTime + int64(singleLife.Seconds()),
		Secret: rand.Text(),
		OpenAt: max(p.survey.view.Head.Number, chain.FinalDepth) - chain.FinalDepth,
	}
	if shared {
		settleAfter := p.option.credit.SettleAfter
		tab.ValidBefore, tab.UseUntilMs = p.chainTime+int64((settleAfter+relay.DefaultLifetime).Seconds()), p.useUntil(settleAfter/2)
		tab.Top, tab.Highest, tab.Served, payee.Debt = payee.Debt, payee.Debt, payee.Debt, amount.Zero
	}
	payee.Tabs = append(payee.Tabs, tab)
	return tab, nil
}

// useUntil leaves a tab early enough that a request does not race its closing, since a refused total costs budget.
func (p *purchase) useUntil(closesIn time.Duration) int64 {
	return time.Now().Add(closesIn - min(p.option.credit.SettleAfter/4, closingLead)).UnixMilli()
}

// nextNonce takes an offered nonce only if its issuer is not the payer: a seller could offer that of a payroll.
// Each seller otherwise has a lane of its own, in which nothing else can be evicted.
func (p *purchase) nextNonce(payee *store.Payee) amount.Amount {
	variant, payer := p.client.Variant(), p.holding.Payer
	if p.offered != nil {
		if nonce, err := amount.Parse(*p.offered); err == nil && nonce != amount.Zero && variant.Issuer(payer, nonce.Int()) != payer && !p.hasUsed(payee, nonce) {
			return nonce
		}
	}
	next := func() uint256.Int { return variant.Nonce(payer, *uint256.NewInt(payee.Lane), payee.Next) }
	if payee.Lane == 0 || slices.ContainsFunc(payee.Tabs, func(tab *store.SignedTab) bool { return lane.Evicts(variant, next(), tab.Nonce.Int()) }) {
		payee.Lane, payee.Next = new(lane.Unreserved()).Uint64(), 0
	}
	nonce := next()
	payee.Next++
	return amount.Amount(nonce)
}

func (p *purchase) hasUsed(payee *store.Payee, nonce amount.Amount) bool {
	return findTab(payee, nonce) != nil || p.shares[nonce] != nil || p.survey.isUnspent(nonce)
}

func (p *purchase) sign(ctx context.Context) (*x402.TabPayload, error) {
	if err := p.adoptSurvey(ctx); err != nil {
		return nil, err
	}
	p.room = p.room.Minus(p.raised)
	signed, err := relay.Sign(ctx, p.config.Signer, relay.Message{
		Domain: p.client.Domain(), From: p.holding.Payer, Token: p.holding.Token, Payments: []relay.Payment{{To: p.option.payTo, Amount: p.total.Int()}},
		ValidBefore: *uint256.NewInt(uint64(p.tab.ValidBefore)), Nonce: p.tab.Nonce.Int(),
	})
	if err != nil {
		return nil, fmt.Errorf("sign the payment: %w", err)
	}
	payload := &x402.TabPayload{
		From: signed.From.Hex(), Total: p.total.String(), ValidBefore: signed.ValidBefore.Dec(), Nonce: signed.Nonce.Dec(),
		Signature: hexutil.Encode(signed.Signature), Secret: p.tab.Secret, SettleNow: p.settleNow,
	}
	if permit := p.permit; permit != nil {
		payload.Permit = &x402.TabPermit{Value: permit.Value.Dec(), Deadline: permit.Deadline.Dec(), Signature: hexutil.Encode(permit.Signature)}
	}
	return payload, nil
}

// adoptSurvey makes a survey's room the wallet's, and signs its permit for as long as any tab lasts.
func (p *purchase) adoptSurvey(ctx context.Context) (err error) {
	if p.survey == nil {
		return nil
	}
	p.room, p.permit = amount.Zero, nil
	if request := p.survey.permit; request != nil {
		last := lo.MaxBy(append(p.survey.unspent, &p.tab), func(a, b *store.SignedTab) bool { return a.ValidBefore > b.ValidBefore })
		request.Deadline.SetUint64(uint64(last.ValidBefore))
		if p.permit, err = request.Sign(ctx, p.config.Signer); err != nil {
			return err
		}
	}
	p.room = p.survey.room
	return nil
}

// record notes the seller's answer. A total that was refused stays in the budget, since the seller can keep it.
func (p *purchase) record(ctx context.Context, a answer) error {
	price := p.option.price
	if s := p.shares[p.tab.Nonce]; s != nil {
		p.resize(s, s.after(a, price))
	}
	if a.outcome == unfunded {
		p.room = amount.Zero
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
