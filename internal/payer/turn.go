package payer

import (
	"context"
	"math"
	"reflect"
	"slices"

	"github.com/transferrelay/transferrelay/internal/amount"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/waiting"
)

// A token takes only one of a payer's permits at a time, so Transports with one payer, token and journal take turns.
// The parallel requests of one Transport share its turn, which lasts until the last of them is answered.

// inFlight is the ReuseMs of a payment that a request is using. If a payment has it at the start of a turn, that request's
// process has died.
const inFlight = math.MaxInt64

// turn is a Transport's hold on the lock that lets it pay.
type turn struct {
	hold     *store.Hold
	requests int

	// What has been read from the journal since the turn began.
	wallets        []*wallet
	authorizations bool
}

// joinTurn waits until a request may pay. The caller must then call leaveTurn.
func (t *Transport) joinTurn(ctx context.Context) error {
	select {
	case t.joining <- struct{}{}:
		defer func() { <-t.joining }()
	case <-ctx.Done():
		return ctx.Err()
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.turn == nil {
		t.mu.Unlock()
		done := waiting.For(ctx, "for another run that is paying from this account")
		hold, err := t.config.DB.AwaitTurn(ctx, t.chainID, t.holding)
		done()
		t.mu.Lock()
		if err != nil {
			return err
		}
		t.turn = &turn{hold: hold}
	}
	t.turn.requests++
	return nil
}

func (t *Transport) leaveTurn(ctx context.Context) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.turn.requests--
	if t.turn.requests > 0 {
		return
	}
	for _, w := range t.turn.wallets {
		w.lastSeen, _ = w.journal.Payees(ctx, t.holding) // without it, the next turn reads the chain
	}
	t.turn.hold.Release()
	t.turn = nil
}

// syncWithJournal frees the totals of requests that died, and drops the headroom if another run has signed since the last
// turn. It does so once in a turn.
func (w *wallet) syncWithJournal(ctx context.Context) error {
	if slices.Contains(w.turn.wallets, w) {
		return nil
	}
	payees, err := w.journal.Payees(ctx, w.holding)
	if err != nil {
		return err
	}
	if !reflect.DeepEqual(payees, w.lastSeen) {
		w.headroom = amount.Zero
	}
	for recipient, payee := range payees {
		if !freeAbandoned(payee) {
			continue
		}
		err := w.journal.EditPayee(ctx, w.holding, recipient, func(stored *store.Payee) error {
			freeAbandoned(stored)
			return nil
		})
		if err != nil {
			return err
		}
	}
	w.turn.wallets = append(w.turn.wallets, w)
	return nil
}

func freeAbandoned(payee *store.Payee) (found bool) {
	for _, tab := range payee.Tabs {
		for i := range tab.Unanswered {
			if total := &tab.Unanswered[i]; total.ReuseMs == inFlight {
				total.ReuseMs, found = 0, true
			}
		}
	}
	return found
}

// loadAuthorizations reads the payer's authorizations once in a turn, and frees those of requests that died.
func (t *Transport) loadAuthorizations(ctx context.Context) (err error) {
	if t.turn.authorizations {
		return nil
	}
	if t.authorizations, err = t.config.DB.SignedAuthorizations(ctx, t.chainID, t.holding); err != nil {
		return err
	}
	for _, a := range t.authorizations {
		if a.ReuseMs == inFlight {
			a.ReuseMs = 0
		}
	}
	t.turn.authorizations = true
	return nil
}
