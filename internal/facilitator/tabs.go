package facilitator

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"strconv"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/clock"
	"github.com/transferrelay/transferrelay/internal/group"
	"github.com/transferrelay/transferrelay/internal/nonces"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/txmgr"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
)

// tabs is the scheme [x402.SchemeTab]. All its state is in the journal, and concurrent requests share their commits.
//
// tab_charge.go has the rules for one request, and tab_close.go those for ending a tab. Neither reads the chain:
// tab_check.go and tab_closer.go do that for them.
type tabs struct {
	Config
	keys    []common.Address
	node    *chain.Node
	chooser *nonces.Chooser

	committing group.Runner[tabStep, error]
	advancing  group.Runner[store.TabKey, struct{}]
}

func newTabs(config Config) *tabs {
	return &tabs{
		Config:  config,
		keys:    txmgr.Addresses(config.Engine.Keys),
		node:    chain.NewNode(config.Backend, config.Engine.Clock.Now),
		chooser: nonces.New(config.Journal, config.Client),
	}
}

// Extra implements [Scheme].
func (t *tabs) Extra() map[string]any {
	return map[string]any{
		x402.ExtraRelay: t.Client.Domain().Relay.Hex(), x402.ExtraOffers: t.Client.Variant().Issued(),
		"marginSeconds":  strconv.Itoa(int(x402.TabMargin.Seconds())),
		x402.ExtraTokens: lo.Map(t.Tokens, func(token common.Address, _ int) string { return token.Hex() }),
	}
}

// Verify implements [Scheme].
func (t *tabs) Verify(ctx context.Context, request *x402.Request) (*x402.Verification, error) {
	p, err := t.read(ctx, request)
	if err == nil {
		err = t.verifySignature(ctx, p)
	}
	if err != nil {
		return x402.Verified("", tabError(err))
	}
	p.beforeHandler = true
	// The rule is applied to a copy of the book, which is not saved.
	err = t.withChecks(ctx, p, func() error {
		book, err := t.Journal.Tabs(ctx, []store.TabKey{p.key}, []store.TotalKey{p.totalKey()})
		if err != nil {
			return err
		}
		return tabStep{p, (*ledger).reserve}.apply(t.ledger(book))
	})
	return x402.Verified(p.From.Hex(), tabError(err))
}

// Reserve implements [Scheme]. It answers a payload that has no signature with an offer.
func (t *tabs) Reserve(ctx context.Context, request *x402.Request) (*x402.Verification, error) {
	p, err := t.read(ctx, request)
	if errors.Is(err, errUnsigned) && t.Client.Variant().Issued() {
		return t.offer(ctx, p)
	}
	if err == nil {
		err = t.verifySignature(ctx, p)
	}
	if err != nil {
		return x402.Verified("", tabError(err))
	}
	p.beforeHandler = true
	err = t.commit(ctx, p, (*ledger).reserve)
	if err == nil && !p.onCredit && !p.paidAlready {
		return reservedFor(p.From.Hex(), p.tab.ValidBefore-t.node.NextTime()), nil
	}
	return x402.Verified(p.From.Hex(), tabError(err))
}

// Release implements [Scheme].
func (t *tabs) Release(ctx context.Context, request *x402.Request) error {
	if p, unreadable := t.read(ctx, request); unreadable == nil {
		return t.commit(ctx, p, (*ledger).release)
	}
	return nil // it cannot have been reserved
}

// Settle implements [Scheme]. Within the seller's credit it answers at once, with no transaction.
func (t *tabs) Settle(ctx context.Context, request *x402.Request) (*x402.Settlement, error) {
	answer := x402.Settlement{Network: request.Requirements.Network}
	p, err := t.read(ctx, request)
	if err != nil {
		return x402.Settled(answer, tabError(err))
	}
	p.holder = cmp.Or(p.holder, rand.Text())
	err = t.commit(ctx, p, (*ledger).serve)
	if errors.Is(err, errWaiting) {
		err = t.await(ctx, p, settleTimeoutOf(&request.Requirements))
	}
	pending := errors.Is(err, errWaiting)
	if pending && request.Reservation == "" { // the caller's next call gets another holder, which must find the total free
		_ = t.commit(context.WithoutCancel(ctx), p, (*ledger).release) // should this fail, the hold runs out by itself
	}
	if pending || err == nil && !p.onCredit {
		answer.Transaction = t.transactionOf(context.WithoutCancel(ctx), &p.tab)
	}
	answer.Payer = p.From.Hex()
	if err == nil {
		closesIn := lo.Ternary(p.tab.State == store.TabOpen, max(p.tab.DueMs-t.now().UnixMilli(), 0), 0)
		answer.Amount = p.price.String()
		answer.Extra = map[string]any{x402.ExtraClosesIn: strconv.FormatInt(closesIn, 10)}
	}
	return x402.Settled(answer, tabError(err))
}

// await advances a tab until it has paid for a request that is past the credit. At the timeout it withdraws the request,
// or returns errWaiting if the tab has been sent by then.
func (t *tabs) await(ctx context.Context, p *tabPayment, timeout time.Duration) error {
	waiting, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	ctx, p.waited = context.WithoutCancel(ctx), true
	pace := clock.Pacer{Longest: longestPoll}
	for {
		last := waiting.Err() != nil || t.stopping()
		if last {
			if err := t.commit(ctx, p, (*ledger).release); err != nil {
				return err
			}
		}
		_ = t.advance(ctx, p.key) // the node or the journal may be back next time, and Run logs a failure that lasts
		err := t.commit(ctx, p, (*ledger).serve)
		if last || !errors.Is(err, errWaiting) {
			return err
		}
		clock.System.Sleep(waiting, pace.Next(false), t.Stopping)
	}
}

func (t *tabs) stopping() bool {
	select {
	case <-t.Stopping:
		return true
	default:
		return false
	}
}

// transactionOf returns the hash of the transaction that carries a tab's chosen total, or "" if none is known.
func (t *tabs) transactionOf(ctx context.Context, tab *store.Tab) string {
	records, err := t.Journal.Get(ctx, t.messageOf(tab).ID())
	if err != nil || records[0] == nil || records[0].TxHash == (common.Hash{}) {
		return ""
	}
	return records[0].TxHash.Hex()
}

// Lookup implements [lookupScheme]. The report is that of the message which pays the tab, once there is one.
func (t *tabs) Lookup(ctx context.Context, request *x402.Request) (*PaymentStatus, error) {
	p, err := t.read(ctx, request)
	if err != nil {
		return nil, tabError(err)
	}
	book, err := t.Journal.Tabs(ctx, []store.TabKey{p.key}, []store.TotalKey{p.totalKey()})
	if err != nil {
		return nil, err
	}
	status, message := new(PaymentStatus), p.Signed
	if tab, _, _ := book.Of(p.key); p.isOn(tab) {
		if total := book.Total(p.totalKey()); total.State == store.TotalServed {
			status.Redeemed = true
			status.RedeemedAt = time.UnixMilli(total.ServedMs).UTC()
		}
		if lo.IsNotEmpty(tab.Chosen) {
			message = t.messageOf(tab)
		}
	}
	reports, err := t.Relayer.Lookup(ctx, []*relay.Signed{message})
	if err != nil {
		return nil, err
	}
	status.Report = reports[0]
	return status, nil
}

// tabStep is one of the ledger's rules, for one request.
type tabStep struct {
	payment *tabPayment
	rule    func(*ledger, *tabPayment) error
}

func (s tabStep) apply(l *ledger) error {
	err := s.rule(l, s.payment)
	tab, _, _ := l.Of(s.payment.key)
	s.payment.tab = *tab
	return err
}

// commit applies a rule to a request, durably.
func (t *tabs) commit(ctx context.Context, p *tabPayment, rule func(*ledger, *tabPayment) error) error {
	return t.withChecks(ctx, p, func() error {
		refusals, err := t.committing.Do(ctx, []tabStep{{p, rule}}, t.commitGroup)
		if err != nil {
			return err
		}
		return refusals[0]
	})
}

func (t *tabs) commitGroup(ctx context.Context, steps []tabStep) ([]error, error) {
	ctx, cancel := context.WithTimeout(ctx, groupTimeout)
	defer cancel()
	keys := make([]store.TabKey, len(steps))
	totals := make([]store.TotalKey, len(steps))
	refusals := make([]error, len(steps))
	for i, step := range steps {
		keys[i] = step.payment.key
		totals[i] = step.payment.totalKey()
	}
	return refusals, t.Journal.EditTabs(ctx, keys, totals, func(book *store.TabBook) error {
		l := t.ledger(book)
		for i, step := range steps {
			refusals[i] = step.apply(l)
		}
		return nil
	})
}

// withChecks runs an attempt, and if that asks for a slow check, makes the check and runs it again. Checks thus stay
// outside the journal's lock, and most requests never reach the node.
func (t *tabs) withChecks(ctx context.Context, p *tabPayment, attempt func() error) error {
	for {
		err := attempt()
		switch {
		case errors.Is(err, errUnverified):
			err = t.verifySignature(ctx, p)
		case errors.Is(err, errUnchecked):
			err = t.checkOnChain(ctx, p)
		case errors.Is(err, errSendingUnchecked):
			err = t.checkSending(ctx, p)
		default:
			return err
		}
		if err != nil {
			return err
		}
	}
}

func (t *tabs) now() time.Time { return t.Engine.Clock.Now() }

func (t *tabs) ledger(book *store.TabBook) *ledger {
	return &ledger{TabBook: book, variant: t.Client.Variant(), now: t.now().UnixMilli(), chainTime: t.node.NextTime()}
}
