package facilitator

import (
	"time"

	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/amount"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// closingGrace is how long a closing tab that has something to collect waits for the handlers that are running.
const closingGrace = 5 * time.Second

// lateTotalGrace is how long a closing tab waits for totals that are still on their way, if none that it has would pay
// for all that was served.
const lateTotalGrace = time.Second

// lossPeriod is how long what a tab has failed to collect counts against the daily credit.
const lossPeriod = 24 * time.Hour

// hasOutcome reports whether the chain has shown what a tab's nonce paid.
func hasOutcome(tab *store.Tab) bool {
	return tab.State == store.TabConfirming || tab.State == store.TabEnded
}

// waiting returns the totals whose responses are held until their tab is paid.
func waiting(totals []*store.TabTotal) []*store.TabTotal {
	return lo.Filter(totals, func(total *store.TabTotal, _ int) bool { return total.State == store.TotalWaiting })
}

func priceOf(totals []*store.TabTotal) (sum amount.Amount) {
	for _, total := range totals {
		sum = sum.Plus(total.Price)
	}
	return sum
}

// close makes a tab refuse further totals.
func (l *ledger) close(tab *store.Tab) {
	tab.State = store.TabClosing
	tab.SinceMs = l.now
	tab.DueMs = l.now
	tab.ReasonCode = ""
	tab.Reason = ""
}

// review applies a tab's deadlines: it closes the tab when due, refunds the totals whose holders have gone, chooses the total
// to submit, and removes an old tab. It returns the totals that requests hold.
func (l *ledger) review(tab *store.Tab) ([]*store.TabTotal, error) {
	if tab.State == store.TabOpen && l.now >= min(tab.DueMs, l.closeDeadline(tab)) {
		l.close(tab)
	}
	inUse, err := l.InUse(tab.ID)
	if err != nil {
		return nil, err
	}
	var running []*store.TabTotal
	for _, total := range inUse {
		switch lapsed := total.UntilMs <= l.now; {
		case lapsed && total.State == store.TotalWaiting && tab.State == store.TabClosing:
			l.refund(tab, total)
			tab.ReasonCode = relay.ReasonCode(errNotSent)
			tab.Reason = errNotSent.Error()
		case lapsed && total.State == store.TotalCharged:
			l.refund(tab, total)
		case total.State == store.TotalCharged:
			running = append(running, total)
		}
	}
	overdue := l.now >= tab.SinceMs+closingGrace.Milliseconds() && (tab.Claim != amount.Zero || len(waiting(inUse)) > 0)
	switch {
	case tab.State == store.TabClosing && (len(running) == 0 || overdue):
		if wait, err := l.awaitsLateTotal(tab); wait || err != nil {
			return inUse, err
		}
		// A slow request on credit may still be served, and becomes debt. One that was to be paid first cannot.
		for _, total := range running {
			if !total.OnCredit {
				l.refund(tab, total)
			}
		}
		err = l.choose(tab, waiting(inUse))
	case tab.State == store.TabEnded:
		l.retire(tab, running)
	}
	return inUse, err
}

// awaitsLateTotal reports whether a closing tab should wait for a total that fits what it has served. Parallel requests
// arrive in any order, so the lower totals can still be on their way when a higher one closes the tab.
func (l *ledger) awaitsLateTotal(tab *store.Tab) (bool, error) {
	if tab.Claim == amount.Zero || l.now >= tab.SinceMs+lateTotalGrace.Milliseconds() {
		return false, nil
	}
	_, account, _ := l.Of(tab.TabKey)
	best, err := l.HighestTotal(tab.ID, tab.Claim.Plus(account.Debt))
	return best == nil || tab.Claim.Above(best.Total), err
}

// choose picks the total to submit: the highest that is not above what was served, with the payer's debt and the
// requests that wait. A request that waits is past the credit, so it is refused unless that total pays for it in full.
func (l *ledger) choose(tab *store.Tab, waiters []*store.TabTotal) error {
	_, account, _ := l.Of(tab.TabKey)
	for {
		due := tab.Claim.Plus(priceOf(waiters))
		best, err := l.HighestTotal(tab.ID, due.Plus(account.Debt))
		switch last := len(waiters) - 1; {
		case err != nil:
			return err
		case last >= 0 && (best == nil || due.Above(best.Total)):
			l.refund(tab, waiters[last])
			waiters = waiters[:last]
			continue
		case best != nil && due != amount.Zero:
			carried := best.Total.Minus(due)
			tab.State = store.TabChosen
			tab.Chosen = best.Total
			tab.Claim = tab.Claim.Plus(carried)
			account.Debt = account.Debt.Minus(carried)
		case tab.Charged == amount.Zero && l.closeDeadline(tab) > l.now: // its totals may yet buy something
			tab.State = store.TabOpen
			tab.Chosen = amount.Zero
			tab.DueMs = l.closeDeadline(tab)
		default:
			tab.Chosen = amount.Zero
			l.collect(tab, nil, amount.Zero)
			l.end(tab)
		}
		return nil
	}
}

// refuse returns a tab to closing when its chosen total will not be sent. It refunds the waiting requests that have given
// up, or all of them if the relayer rejected the total.
func (l *ledger) refuse(tab *store.Tab, waiters []*store.TabTotal, report *relay.Report) {
	for _, total := range waiters {
		if total.UntilMs <= l.now || report.ReasonCode != relay.ReasonCode(errNotSent) {
			l.refund(tab, total)
		}
	}
	tab.State = store.TabClosing
	tab.DueMs = l.now
	tab.ReasonCode = report.ReasonCode
	tab.Reason = report.Reason
}

// collect records what a tab's nonce has paid. What is missing becomes the payer's debt, which a later tab may collect.
func (l *ledger) collect(tab *store.Tab, waiters []*store.TabTotal, paid amount.Amount) {
	_, account, _ := l.Of(tab.TabKey)
	left := paid
	for _, total := range waiters {
		if tab.Chosen.Above(paid) {
			l.refund(tab, total)
		} else {
			total.State = store.TotalPaid
			left = left.Minus(total.Price)
		}
	}
	repaid := amount.Min(left, tab.Claim)
	l.repay(tab, repaid)
	account.Debt = account.Debt.Plus(tab.Claim.Minus(repaid))
	tab.State = store.TabConfirming
	tab.Claim = amount.Zero
	tab.Paid = paid
}

// confirm records a tab's final outcome. What a reorg has taken back is debt.
func (l *ledger) confirm(tab *store.Tab, paid amount.Amount) {
	_, account, _ := l.Of(tab.TabKey)
	lost := tab.Paid.Minus(paid)
	found := amount.Min(paid.Minus(tab.Paid), account.Debt)
	l.lend(tab, lost)
	l.repay(tab, found)
	account.Debt = account.Debt.Plus(lost).Minus(found)
	tab.Paid = paid
	l.end(tab)
}

func (l *ledger) end(tab *store.Tab) {
	tab.State = store.TabEnded
	tab.SinceMs = l.now
	tab.DueMs = l.now
}

// retire removes an ended tab once its messages have expired, and its loss has counted against the day's credit for a day.
func (l *ledger) retire(tab *store.Tab, running []*store.TabTotal) {
	_, _, seller := l.Of(tab.TabKey)
	expiry := l.now + (tab.ValidBefore-l.chainTime)*1000
	if l.now >= tab.SinceMs+lossPeriod.Milliseconds() {
		seller.AtRisk = seller.AtRisk.Minus(tab.AtRisk)
		tab.AtRisk = amount.Zero
		tab.DueMs = expiry
	} else {
		tab.DueMs = tab.SinceMs + lossPeriod.Milliseconds()
	}
	if len(running) > 0 {
		tab.DueMs = running[0].UntilMs
	} else if tab.DueMs <= l.now {
		l.Remove(tab.ID)
	}
}
