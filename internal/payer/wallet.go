package payer

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/amount"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
)

// wallet is the payer's tabs on one relay, and what the chain shows of them.
type wallet struct {
	*Transport
	client  *relay.Client
	journal *store.Journal
	shares  map[amount.Amount]*budgetShare // by nonce

	lastSeen map[common.Address]*store.Payee // the journal at the end of the last turn

	// As of the last snapshot, and what has been signed since.
	headroom  amount.Amount // how much more can be signed under the allowance, or under the permit
	permit    *relay.Permit // nil if the allowance is enough
	chainTime int64
}

// walletFor returns the wallet for a relay. It refuses a relay whose code is not ours, since that could do anything
// with an allowance.
func (t *Transport) walletFor(ctx context.Context, address common.Address) (*wallet, error) {
	if w := t.wallets[address]; w != nil {
		return w, w.syncWithJournal(ctx)
	}
	client, err := relay.NewClient(ctx, t.config.Node, address)
	if err != nil {
		return nil, fmt.Errorf("the seller's relay: %w", err)
	}
	if !client.Known() {
		return nil, fmt.Errorf("the seller's relay %s has code that this release does not know, and could do anything with an allowance", address)
	}
	journal, err := t.config.DB.Journal(ctx, client.Domain(), t.config.Node)
	if err != nil {
		return nil, err
	}
	w := &wallet{Transport: t, client: client, journal: journal, shares: map[amount.Amount]*budgetShare{}}
	t.wallets[address] = w
	return w, w.syncWithJournal(ctx)
}

// snapshot is the state of the payer's tabs on chain.
type snapshot struct {
	view        relay.View
	unspent     []*store.SignedTab
	outstanding amount.Amount // what those could still take, with the debts that are yet to be signed

	// Set by findHeadroom.
	headroom amount.Amount
	permit   *relay.PermitRequest // that gives the headroom, unless the allowance does
}

func (s *snapshot) isUnspent(nonce amount.Amount) bool {
	return slices.ContainsFunc(s.unspent, func(tab *store.SignedTab) bool { return tab.Nonce == nonce })
}

// payeeTab is a tab with its recipient.
type payeeTab struct {
	*store.SignedTab
	recipient common.Address
}

func (w *wallet) claimsOf(tabs []payeeTab) []relay.Claim {
	return lo.Map(tabs, func(tab payeeTab, _ int) relay.Claim {
		return relay.Claim{Payer: w.holding.Payer, Nonce: tab.Nonce.Int()}
	})
}

// takeSnapshot reads the chain, and finalizes the tabs that a final block has decided.
func (w *wallet) takeSnapshot(ctx context.Context) (s *snapshot, err error) {
	s = new(snapshot)
	if s.view, err = w.client.View(ctx); err != nil {
		return nil, fmt.Errorf("read the latest block: %w", err)
	}
	w.chainTime = unixtime.Now(s.view.Head.Time).Unix()
	payees, err := w.journal.Payees(ctx, w.holding)
	if err != nil {
		return nil, err
	}
	var tabs, decided []payeeTab
	for recipient, payee := range payees {
		s.outstanding = s.outstanding.Plus(payee.Debt)
		for _, tab := range payee.Tabs {
			tabs = append(tabs, payeeTab{tab, recipient})
		}
	}
	spent, err := w.client.Spent(ctx, w.claimsOf(tabs), nil)
	if err != nil {
		return nil, err
	}
	for i, tab := range tabs {
		if spent[i] && !tab.Final || tab.ValidBefore <= int64(s.view.Final.Time) {
			decided = append(decided, tab)
		}
		if !spent[i] && tab.ValidBefore > int64(s.view.Head.Time) {
			s.unspent = append(s.unspent, tab.SignedTab)
			s.outstanding = s.outstanding.Plus(tab.Highest)
		}
	}
	// A node that lacks the final block's state or its logs only keeps these counted for longer.
	debt, _ := w.finalizeTabs(ctx, decided, s.view)
	s.outstanding = s.outstanding.Plus(debt)
	return s, nil
}

// finalizeTabs finds what the nonces of some tabs have finally paid. What was signed above that goes back to the budget,
// and what was served above it is a debt, which it returns. Only the chain is believed in this, never the seller.
func (w *wallet) finalizeTabs(ctx context.Context, tabs []payeeTab, view relay.View) (debt amount.Amount, err error) {
	spent, err := w.client.Spent(ctx, w.claimsOf(tabs), new(big.Int).SetUint64(view.Final.Number))
	if err != nil {
		return debt, err
	}
	traced := lo.Filter(tabs, func(tab payeeTab, i int) bool { return spent[i] && !tab.Final })
	since := lo.Min(lo.Map(traced, func(tab payeeTab, _ int) uint64 { return tab.OpenAt }))
	closures, err := w.client.Trace(ctx, w.claimsOf(traced), relay.Search{View: view, Since: since})
	if err != nil {
		return debt, err
	}
	for _, tab := range tabs {
		var closure *relay.Closure
		expired := tab.ValidBefore <= int64(view.Final.Time)
		if i := slices.Index(traced, tab); i >= 0 {
			closure = closures[i]
		} else if !expired {
			continue
		}
		err := w.journal.EditPayee(ctx, w.holding, tab.recipient, func(payee *store.Payee) error {
			before := payee.Debt
			w.finalizeTab(payee, tab, closure, expired)
			debt = debt.Plus(payee.Debt.Minus(before))
			return nil
		})
		if err != nil {
			return debt, err
		}
	}
	return debt, nil
}

// finalizeTab records what one tab has finally paid. The closure is nil if its nonce is unspent.
func (w *wallet) finalizeTab(payee *store.Payee, held payeeTab, closure *relay.Closure, expired bool) {
	tab := findTab(payee, held.Nonce)
	if tab == nil {
		return // another process came first
	}
	if !tab.Final {
		paid := w.paidBy(closure, tab)
		if closure == nil || closure.Cause != relay.ByCancellation { // what the user has cancelled is not signed again
			payee.Debt = payee.Debt.Plus(tab.Served.Minus(paid))
		}
		if s := w.shares[tab.Nonce]; s != nil {
			w.setShare(s, budgetShare{bought: s.bought, signed: s.signed.Minus(tab.Highest.Minus(paid))})
		}
		tab.Final, tab.UseUntilMs = true, 0
		if !paid.Above(tab.Served) {
			tab.Unanswered = nil // otherwise one of them is paid for, and may still be served
		}
	}
	if expired || len(tab.Unanswered) == 0 {
		w.forget(payee, tab)
	}
}

// paidBy returns what a tab's nonce has paid. If no log shows that, it assumes the highest total, so that nothing is
// signed for twice.
func (w *wallet) paidBy(closure *relay.Closure, tab *store.SignedTab) amount.Amount {
	switch {
	case closure != nil && closure.Cause == relay.Untraced:
		return tab.Highest
	case closure != nil && closure.Cause == relay.ByMessage && closure.Message.From == w.holding.Payer:
		paid, _ := relay.Sum(closure.Message.Payments)
		return amount.Amount(paid)
	}
	return amount.Zero
}

func (w *wallet) forget(payee *store.Payee, tab *store.SignedTab) {
	payee.Tabs = lo.Without(payee.Tabs, tab)
	delete(w.shares, tab.Nonce)
}

// findHeadroom works out how much can be signed on top of the outstanding tabs. If the allowance does not cover a price,
// it prepares a permit for what is left of the budget. That replaces the allowance and any unused permit, so it must
// cover those tabs too.
func (w *wallet) findHeadroom(ctx context.Context, s *snapshot, price amount.Amount) error {
	funds, err := w.client.Funds(ctx, w.holding.Token, []common.Address{w.holding.Payer})
	if err != nil {
		return err
	}
	allowance := amount.Amount(funds[0].Allowance)
	s.headroom = allowance.Minus(s.outstanding)
	if !price.Above(s.headroom) {
		return nil
	}
	value := s.outstanding.Plus(w.budgetLeft())
	if !value.Above(allowance) {
		return nil // the budget is what is short
	}
	s.headroom = w.budgetLeft()
	s.permit, err = w.client.PreparePermit(ctx, w.holding.Token, w.holding.Payer, value.Int(), uint256.Int{})
	if errors.Is(err, relay.ErrNoPermit) {
		return fmt.Errorf("%w, and %w: run 'transferrelay approve --token %s --relay %s --amount AMOUNT'",
			relay.ErrInsufficientAllowance, err, w.holding.Token, w.client.Domain().Relay)
	}
	return err
}
