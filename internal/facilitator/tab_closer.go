package facilitator

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/amount"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

const (
	// maxTabsPerStep bounds how many tabs are advanced together.
	maxTabsPerStep = 1000
	// headPolls is how many polls pass between looks at the chain's time, while tabs are open.
	headPolls = 10
	// longestTabPause bounds the pause between looks at a tab that has no final outcome.
	longestTabPause = time.Hour
)

// Run closes tabs as they fall due, and follows them until they are paid, until the context ends. Any number
// of processes may do so on one journal.
func (t *tabs) Run(ctx context.Context) {
	lastFailure := "" // a failure that repeats is logged once
	for ctx.Err() == nil {
		full, err := t.advanceDue(ctx)
		if err == nil {
			lastFailure = ""
		} else if ctx.Err() == nil && err.Error() != lastFailure {
			lastFailure = err.Error()
			t.Engine.Logger.WarnContext(ctx, "tabs cannot be settled now", "cause", err)
		}
		if err != nil || !full {
			t.Engine.Clock.Sleep(ctx, t.Engine.Poll, nil)
		}
	}
}

// advanceDue advances the tabs that are due. It reports whether there may be more.
func (t *tabs) advanceDue(ctx context.Context) (full bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, groupTimeout)
	defer cancel()
	open, err := t.Journal.HasOpenTabs(ctx)
	if open {
		_, err = t.node.Head(ctx, headPolls*t.Engine.Poll)
	}
	if err != nil {
		return false, err
	}
	due, err := t.Journal.DueTabs(ctx, t.now().UnixMilli(), t.node.NextTime()+int64(x402.TabMargin.Seconds()), maxTabsPerStep)
	if err != nil {
		return false, err
	}
	return len(due) >= maxTabsPerStep, t.advance(ctx, due...)
}

// closedTab is a tab whose chosen total has no final outcome, and what the relayer says of that.
type closedTab struct {
	store.Tab
	message   *relay.Signed
	waitedFor bool // a response is held until it is paid
	abandoned bool // a request has given up waiting for it

	report relay.Report // zero if there is no news
	paid   amount.Amount
}

// advance takes tabs as far as they can go now.
func (t *tabs) advance(ctx context.Context, keys ...store.TabKey) error {
	_, err := t.advancing.Do(ctx, keys, func(ctx context.Context, keys []store.TabKey) ([]struct{}, error) {
		ctx, cancel := context.WithTimeout(ctx, groupTimeout)
		defer cancel()
		closed, err := t.review(ctx, lo.Uniq(keys))
		if err == nil && len(closed) > 0 {
			// What was learned is recorded even if the node then failed.
			err = errors.Join(t.syncWithRelayer(ctx, closed), t.recordReports(context.WithoutCancel(ctx), closed))
		}
		return make([]struct{}, len(keys)), err
	})
	return err
}

// review applies the tabs' deadlines, and returns those that have a chosen total with no final outcome.
func (t *tabs) review(ctx context.Context, keys []store.TabKey) (closed []*closedTab, err error) {
	err = t.Journal.EditTabs(ctx, keys, nil, func(book *store.TabBook) error {
		l := t.ledger(book)
		for _, key := range keys {
			tab, _, _ := l.Of(key)
			ended := tab.State == store.TabEnded
			inUse, err := l.review(tab)
			if err != nil {
				return err
			}
			if !ended && tab.State == store.TabEnded {
				t.logLoss(tab)
			}
			if tab.State != store.TabChosen && tab.State != store.TabSubmitted && tab.State != store.TabConfirming {
				continue
			}
			chosen, err := l.HighestTotal(tab.ID, tab.Chosen)
			if err != nil {
				return err
			}
			waiters := waiting(inUse)
			c := &closedTab{Tab: *tab, message: t.messageOf(tab), waitedFor: len(waiters) > 0}
			c.message.Signature = []byte(chosen.Signature)
			c.abandoned = slices.ContainsFunc(waiters, func(total *store.TabTotal) bool { return total.UntilMs <= l.now })
			closed = append(closed, c)
		}
		return nil
	})
	return closed, err
}

// syncWithRelayer gives the relayer the chosen totals that it lacks, withdraws those that a request cannot wait for,
// and sets each tab's report.
func (t *tabs) syncWithRelayer(ctx context.Context, closed []*closedTab) error {
	records, err := t.Journal.Get(ctx, lo.Map(closed, func(c *closedTab, _ int) common.Hash { return c.message.ID() })...)
	if err != nil {
		return err
	}
	var unsent []*closedTab
	for i, c := range closed {
		switch record := records[i]; {
		case record == nil && c.State == store.TabConfirming: // it has been pruned, or was closed before it could be admitted
			c.report = relay.Report{Status: relay.Executed, Final: true}
			c.paid = c.Paid
		case (record == nil || record.Revivable() && record.Status == relay.Rejected) && c.abandoned:
			c.report = relay.Rejection(c.message.ID(), errNotSent)
		case record == nil, record.Revivable() && (c.State == store.TabChosen || !c.waitedFor && record.Failures == 0):
			unsent, err = append(unsent, c), t.raisePermit(ctx, c)
		case record.Status == relay.Queued && (c.abandoned || c.waitedFor && record.State == store.Postponed && record.ReasonCode != ""):
			c.report, err = t.withdraw(ctx, record)
			if err == nil {
				err = t.readPaid(ctx, c, c.report)
			}
		default:
			err = t.readPaid(ctx, c, record.Report)
		}
		if err != nil {
			return err
		}
	}
	admissions, err := t.Relayer.Admit(ctx, lo.Map(unsent, func(c *closedTab, _ int) relayer.Request {
		return relayer.Request{Message: c.message, Sponsored: true, Customer: c.Customer, Urgent: c.waitedFor || t.stopping()}
	}))
	for i, admission := range admissions {
		err = errors.Join(err, t.readPaid(ctx, unsent[i], admission.Report))
	}
	return err
}

// readPaid sets a tab's report, and what its nonce has paid. The payer may have executed another of its totals.
func (t *tabs) readPaid(ctx context.Context, c *closedTab, report relay.Report) error {
	c.report = (relay.Report{})
	switch report.Status {
	case relay.Executed:
		c.paid = c.Chosen
	case relay.Superseded:
		closures, err := t.Client.Closures(ctx, []relay.Claim{c.message.Claim()}, c.OpenAt)
		if err != nil || closures[0] == nil {
			return err
		}
		m := closures[0].Message
		if m != nil && m.From == c.Payer && m.Token == c.Token && len(m.Payments) == 1 && m.Payments[0].To == c.Recipient {
			c.paid = amount.Amount(m.Payments[0].Amount)
		}
	case relay.Unknown:
		if t.node.NextTime() > c.ValidBefore { // no node has shown that it was paid, so it counts as lost
			report.Status, report.Final = relay.Expired, true
		}
	}
	c.report = report
	return nil
}

// recordReports records the reports, for the tabs that no other process has moved meanwhile.
func (t *tabs) recordReports(ctx context.Context, closed []*closedTab) error {
	keys := lo.Map(closed, func(c *closedTab, _ int) store.TabKey { return c.TabKey })
	return t.Journal.EditTabs(ctx, keys, nil, func(book *store.TabBook) error {
		l := t.ledger(book)
		for _, c := range closed {
			tab, _, _ := l.Of(c.TabKey)
			if c.report.Status == "" || tab.State != c.State || tab.Chosen != c.Chosen {
				continue
			}
			inUse, err := l.InUse(tab.ID)
			if err != nil {
				return err
			}
			t.recordReport(l, tab, waiting(inUse), c)
			if tab.DueMs <= l.now && tab.State != store.TabClosing && tab.State != store.TabEnded {
				age := time.Duration(l.now-tab.SinceMs) * time.Millisecond
				tab.DueMs = l.now + min(max(age/4, t.Engine.Poll/2), longestTabPause).Milliseconds()
			}
		}
		return nil
	})
}

// recordReport moves one tab to the state that its report calls for.
func (t *tabs) recordReport(l *ledger, tab *store.Tab, waiters []*store.TabTotal, c *closedTab) {
	decided := slices.Contains([]relay.Status{relay.Executed, relay.Superseded, relay.Cancelled, relay.Expired}, c.report.Status)
	switch {
	case tab.State == store.TabConfirming: // only finality is left to record
	case decided:
		tab.ReasonCode = c.report.ReasonCode
		tab.Reason = c.report.Reason
		l.collect(tab, waiters, c.paid)
	case c.report.Status == relay.Rejected && len(waiters) > 0:
		l.refuse(tab, waiters, &c.report)
	case c.report.ReasonCode != "" && c.report.Reason != tab.Reason: // it is rejected, or held up in the queue
		t.Engine.Logger.Warn("a tab cannot be collected now, and is tried again until it expires", "payer", tab.Payer.Hex(), "token", tab.Token.Hex(),
			"total", tab.Chosen.String(), "reason", c.report.Reason)
		tab.State = store.TabSubmitted
		tab.ReasonCode = c.report.ReasonCode
		tab.Reason = c.report.Reason
	default:
		tab.State = store.TabSubmitted
	}
	if decided && c.report.Final {
		l.confirm(tab, c.paid)
		t.logLoss(tab)
	}
}

func (t *tabs) logLoss(ended *store.Tab) {
	if ended.AtRisk != amount.Zero {
		t.Engine.Logger.Warn("a tab ended with less paid than was served", "payer", ended.Payer.Hex(), "token", ended.Token.Hex(),
			"unpaid", ended.AtRisk.String(), "reason", cmp.Or(ended.Reason, "none of its totals fitted what was served"))
	}
}
