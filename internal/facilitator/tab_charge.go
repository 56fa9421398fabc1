package facilitator

import (
	"errors"
	"fmt"
	"time"

	"github.com/transferrelay/transferrelay/internal/amount"
	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
)

// waitingReservationLife is how long a request that waits for its tab keeps its total, should its process die.
const waitingReservationLife = 10 * time.Second

var (
	errTabClosed  = reasoncode.New(x402.ReasonTabClosed, "the tab takes no more totals, so open a new one")
	errOtherTerms = fmt.Errorf("%w: it belongs to another payment, or to a tab with other terms", relay.ErrNonceSpent)
	errWaiting    = reasoncode.New(x402.ReasonPending, "the transaction is in no block yet: settle the payment again")

	// With these a rule asks withChecks for a check, after which the rule is applied again.
	errUnverified       = errors.New("the signature must be verified")
	errUnchecked        = errors.New("the chain must be read")
	errSendingUnchecked = errors.New("the relayer must be asked whether it can send")
)

// ledger applies the seller's rules to the rows of some tabs, at one moment. A rule that refuses a request charges nothing.
type ledger struct {
	*store.TabBook
	variant   *relay.Variant
	now       int64 // in Unix milliseconds, by our clock
	chainTime int64 // in Unix seconds
}

// reserve charges a request, and sets its total aside for the run of its handler.
func (l *ledger) reserve(p *tabPayment) error {
	total, err := l.take(p)
	if err == nil {
		total.UntilMs = l.now + x402.ReservationLife.Milliseconds()
		p.onCredit = total.OnCredit
		p.paidAlready = total.State == store.TotalPaid
	}
	return err
}

// release frees a request's total, and refunds its charge. A total that already waits for the tab to be paid is only
// marked as abandoned: the next review withdraws it if it has not been sent.
func (l *ledger) release(p *tabPayment) error {
	tab, _, _ := l.Of(p.key)
	if total := l.Total(p.totalKey()); p.isOn(tab) && total.Holder == p.holder {
		total.UntilMs = 0
		if total.State == store.TotalCharged {
			l.refund(tab, total)
		}
	}
	return nil
}

// serve records that a request's response is released. Past the seller's credit it closes the tab instead, and returns
// errWaiting until that is paid.
func (l *ledger) serve(p *tabPayment) error {
	tab, account, _ := l.Of(p.key)
	if p.waited && l.Total(p.totalKey()).State == store.TotalUnused {
		if tab.ReasonCode == "" {
			return fmt.Errorf("%w: none of its totals is just what has been served", errTabClosed)
		}
		return reasoncode.New(tab.ReasonCode, tab.Reason)
	}
	if err := p.callerErr(); err != nil {
		return errors.Join(err, l.release(p))
	}
	total, err := l.take(p)
	if err != nil {
		return err
	}
	p.onCredit = total.OnCredit
	if total.OnCredit || total.State == store.TotalPaid {
		total.State = store.TotalServed
		total.Holder = ""
		total.UntilMs = 0
		total.ServedMs = l.now
		if total.OnCredit && hasOutcome(tab) {
			account.Debt = account.Debt.Plus(total.Price)
		} else if total.OnCredit {
			tab.Claim = tab.Claim.Plus(total.Price)
		}
		return nil
	}
	// The hold is renewed only when half of it has passed, so that most polls write nothing.
	if hold := waitingReservationLife.Milliseconds(); total.UntilMs < l.now+hold/2 || total.UntilMs > l.now+hold {
		total.UntilMs = l.now + hold
	}
	total.State = store.TotalWaiting
	if tab.State == store.TabOpen {
		l.close(tab)
	}
	return errWaiting
}

// take makes a request the holder of its total, and charges for it unless that has been done. A total buys one response.
func (l *ledger) take(p *tabPayment) (*store.TabTotal, error) {
	tab, _, _ := l.Of(p.key)
	total := l.Total(p.totalKey())
	ours := total.Holder == p.holder && total.Holder != ""
	switch {
	case !ours && !p.verified:
		return nil, errUnverified
	case tab.State != "" && !p.isOn(tab):
		return nil, errOtherTerms
	case total.State == store.TotalServed:
		return nil, store.ErrRedeemed
	case !ours && total.UntilMs > l.now:
		return nil, store.ErrReserved
	case total.State == store.TotalCharged && total.Price != p.price: // by a request that died
		l.refund(tab, total)
		return l.take(p)
	case total.State == "" || total.State == store.TotalUnused:
		if err := l.charge(p, total); err != nil {
			return nil, err
		}
	case total.Price != p.price:
		return nil, fmt.Errorf("%w: it pays for one with the price %s", store.ErrReserved, total.Price)
	}
	total.Holder = p.holder
	return total, nil
}

// charge adds a request's price to its tab. Totals arrive in any order, so it is the highest that must cover all charges.
func (l *ledger) charge(p *tabPayment, total *store.TabTotal) error {
	tab, account, seller := l.Of(p.key)
	if tab.State != "" && (tab.State != store.TabOpen || l.now >= tab.DueMs) {
		if total.State == "" && (tab.State == store.TabOpen || tab.State == store.TabClosing) {
			total.State, total.Signature = store.TotalUnused, store.Blob(p.Signature) // keep it: it may be the best total to submit
		}
		return errTabClosed
	}
	highest := amount.Max(tab.Highest, p.total)
	charged := tab.Charged.Plus(p.price)
	ceiling := tab.Ceiling
	if p.payerFunds != nil {
		ceiling = amount.Max(ceiling, p.payerFunds.ceiling)
	}
	needed := account.Charged.Plus(p.price)
	overPayerCredit := account.Owed.Plus(p.price).Above(p.credit.PerPayer)
	overDailyCredit := seller.AtRisk.Plus(p.price).Above(p.credit.PerDay)
	onCredit := !p.settleNow && !overPayerCredit && !overDailyCredit
	switch {
	case charged.Above(highest):
		return fmt.Errorf("%w: its highest total is %s, and with this request it is charged %s", errTabClosed, highest, charged)
	case !onCredit && tab.Charged == amount.Zero && p.total.Above(p.price.Plus(account.Debt)):
		return fmt.Errorf("%w: without credit, the first total must be the price", errTabClosed)
	case needed.Above(ceiling) && p.payerFunds == nil:
		return errUnchecked
	case !onCredit && p.beforeHandler && !p.sendingChecked:
		return errSendingUnchecked
	case p.stalled != nil:
		return p.stalled
	case needed.Above(ceiling):
		return fmt.Errorf("%w: with their open tabs, they are short by %s of the token's smallest units", p.payerFunds.limit, needed.Minus(ceiling))
	case tab.State == "":
		if err := l.open(p, tab); err != nil {
			return err
		}
	}
	if ceiling != tab.Ceiling {
		tab.SetPermit(p.payerFunds.permit)
	}
	total.Signature = store.Blob(p.Signature) // a smart account may no longer accept an earlier one
	total.State = store.TotalCharged
	total.Price = p.price
	total.OnCredit = onCredit
	tab.Highest = highest
	tab.Charged = charged
	tab.Ceiling = ceiling
	account.Charged = needed
	if onCredit {
		if tab.AtRisk == amount.Zero {
			tab.DueMs = min(tab.DueMs, l.roundEnd(seller, p.credit.SettleAfter))
		}
		l.lend(tab, p.price)
	}
	return nil
}

// open starts a tab with a payment's terms.
func (l *ledger) open(p *tabPayment, tab *store.Tab) error {
	validBefore := unixtime.Seconds(p.ValidBefore)
	if issuer := l.variant.Issuer(p.From, p.Nonce); issuer != p.From {
		leased, err := l.KeepLease(store.NonceKey{Issuer: issuer, Nonce: p.Nonce}, p.From, validBefore)
		if err != nil {
			return err
		}
		if !leased {
			return fmt.Errorf("%w: its nonce is neither the payer's own, nor on offer to them", errTabClosed)
		}
	}
	*tab = store.Tab{
		TabKey:      p.key,
		Customer:    p.customer,
		Payer:       p.From,
		Token:       p.Token,
		Recipient:   p.Payments[0].To,
		Nonce:       amount.Amount(p.Nonce),
		ValidBefore: validBefore,
		OpenAt:      p.payerFunds.openAt,
		Secret:      p.secret,
		State:       store.TabOpen,
	}
	tab.DueMs = l.closeDeadline(tab)
	return nil
}

// closeDeadline returns the time, by our clock, at which a tab is [x402.TabMargin] from its expiry and must close.
func (l *ledger) closeDeadline(tab *store.Tab) int64 {
	return l.now + (tab.ValidBefore-l.chainTime)*1000 - x402.TabMargin.Milliseconds()
}

// roundEnd returns when a tab that starts to owe now is to close. It joins the seller's other tabs if that leaves it
// half its time, so that they share a transaction.
func (l *ledger) roundEnd(seller *store.TabSeller, settleAfter time.Duration) int64 {
	if left, full := seller.RoundEndsMs-l.now, settleAfter.Milliseconds(); left < full/2 || left > full {
		seller.RoundEndsMs = l.now + full
	}
	return seller.RoundEndsMs
}

// lend counts an amount against its payer's credit and against the day's.
func (l *ledger) lend(tab *store.Tab, lent amount.Amount) {
	_, account, seller := l.Of(tab.TabKey)
	account.Owed = account.Owed.Plus(lent)
	tab.AtRisk = tab.AtRisk.Plus(lent)
	seller.AtRisk = seller.AtRisk.Plus(lent)
}

// repay undoes lend. The debt of an earlier tab stays in the day's count until that tab is removed.
func (l *ledger) repay(tab *store.Tab, repaid amount.Amount) {
	_, account, seller := l.Of(tab.TabKey)
	own := amount.Min(repaid, tab.AtRisk)
	account.Owed = account.Owed.Minus(repaid)
	tab.AtRisk = tab.AtRisk.Minus(own)
	seller.AtRisk = seller.AtRisk.Minus(own)
}

// refund takes back the charge for a total that has bought nothing. It can then be used again.
func (l *ledger) refund(tab *store.Tab, total *store.TabTotal) {
	_, account, _ := l.Of(tab.TabKey)
	tab.Charged = tab.Charged.Minus(total.Price)
	account.Charged = account.Charged.Minus(total.Price)
	if total.OnCredit {
		l.repay(tab, total.Price)
	}
	*total = store.TabTotal{TotalKey: total.TotalKey, Signature: total.Signature, State: store.TotalUnused}
}
