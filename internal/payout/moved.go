package payout

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// Each token has its own nonces, so the chain would pay a row again whose token has been changed. This
// file compares a payout with what its id has paid in other tokens.

// The bounds of a search on chain for those tokens.
const (
	maxSearchedRecipients = 500
	maxSearchedTokens     = 8
)

// findMoved returns a conflict if someone who is owed one token has had, or may get, more of another
// under this id than the file gives them.
func (p *Payout) findMoved(ctx context.Context) (*Conflict, error) {
	owedBy := map[common.Address][]*Run{} // for each recipient, the runs that still owe them a payment
	for _, r := range p.Runs {
		// A run that has paid some of these very rows has passed this check, on whichever machine began it.
		confirmed := r.own.record != nil && r.own.record.Again
		if p.config.Again || !r.rowsDiffer() && (confirmed || r.own.hasPaid()) {
			continue
		}
		for _, row := range subtract(r.rows, r.newPayments()).Rows {
			owedBy[row.To] = append(owedBy[row.To], r)
		}
	}
	if len(owedBy) == 0 {
		return nil, nil
	}
	others, err := p.openOtherTokens(ctx, owedBy)
	if err != nil {
		return nil, err
	}
	for _, other := range append(p.allRuns(), others...) {
		if conflict, err := other.findMovedFrom(ctx, owedBy); conflict != nil || err != nil {
			return conflict, err
		}
	}
	return nil, nil
}

// family returns the histories of the run and of all that are related to it.
func (r *Run) family() []*history {
	return slices.DeleteFunc(append([]*history{r.own}, r.related...), func(h *history) bool { return h.single })
}

// newPayments returns what the payout has paid in this token. For a remainder, it leaves out the payments that were
// already subtracted when its file was written.
func (r *Run) newPayments() (paid []relay.Payment) {
	for _, h := range r.family() {
		recent := *h
		recent.closures = lo.Filter(h.closures, func(c *relay.Closure, _ int) bool { return c != nil && c.BlockNumber > r.config.OwedHeader.AsOf })
		paid = append(paid, recent.payments()...)
	}
	return paid
}

// findMovedFrom looks for a payment in this run's token to someone who is owed another.
func (r *Run) findMovedFrom(ctx context.Context, owedBy map[common.Address][]*Run) (*Conflict, error) {
	check := func(h *history, payments []relay.Payment, verb string) *Conflict {
		for _, surplus := range subtract(r.rows, payments).Overpaid {
			if to, found := lo.Find(owedBy[surplus.To], func(to *Run) bool { return to != r }); found {
				return r.conflictWith(h, fmt.Errorf("%w: it pays %s in %s, who under this id %s %s that the file does not give them",
					ErrMoved, surplus.To, TokenName(to.Token()), verb, r.Token().Format(surplus.Amount)))
			}
		}
		return nil
	}
	paidBy, _ := lo.Find(r.family(), (*history).hasPaid)
	if conflict := check(paidBy, r.newPayments(), "has had"); conflict != nil {
		return conflict, nil
	}
	if r.conflict != nil && len(r.rows) > 0 {
		return nil, nil // this run's own conflict already stops the payout until the run is closed
	}
	for _, h := range r.family() {
		untraced := h.has(relay.Untraced) && r.config.OwedHeader.ID == ""
		if !untraced && !h.live(r.view.Head.Time) || h == r.own && len(r.rows) > 0 {
			continue
		}
		signed, err := r.storedPayments(ctx, h)
		if err != nil {
			return nil, err
		}
		if len(signed) == 0 {
			return r.conflictWith(h, fmt.Errorf("%w: its id is also used in %s, and nothing shows for whom", ErrMoved, TokenName(r.Token()))), nil
		}
		if conflict := check(h, signed, "may get"); conflict != nil {
			return conflict, nil
		}
	}
	return nil, nil
}

// storedPayments returns all the rows that the journal has for a run.
func (r *Run) storedPayments(ctx context.Context, h *history) ([]relay.Payment, error) {
	chain := r.config.Journal.Chain()
	listed, err := chain.RunsNamed(ctx, h.ID, OwedSuffix)
	stored, found := lo.Find(listed, func(run store.ListedRun) bool { return run.RunKey == h.RunKey })
	if !found {
		return nil, err
	}
	rows, err := chain.RunRows(ctx, stored.Number, 0, maxMessages)
	return lo.Map(rows, func(row store.RunRow, _ int) relay.Payment { return row.Payment }), err
}

// openOtherTokens returns the id's runs in tokens that the command does not name: those that the journal knows,
// and those in which this payer has lately paid some of the recipients.
func (p *Payout) openOtherTokens(ctx context.Context, recipients map[common.Address][]*Run) (runs []*Run, _ error) {
	named := lo.Map(p.allRuns(), func(r *Run, _ int) common.Address { return r.own.Token })
	listed, err := p.config.Journal.Chain().RunsNamed(ctx, firstID(p.ID()), OwedSuffix)
	if err != nil {
		return nil, err
	}
	tokens := lo.Map(listed, func(run store.ListedRun, _ int) common.Address { return run.Token })
	owed := lo.Filter(p.file.Rows, func(row sheet.Row, _ int) bool { return recipients[row.To] != nil })
	onChain, err := p.Runs[0].findTokensOfID(ctx, owed[:min(len(owed), maxSearchedRecipients)], slices.Concat(named, tokens))
	if err != nil {
		return nil, err
	}
	for _, address := range lo.Without(lo.Uniq(append(tokens, onChain...)), named...) {
		token, err := p.config.Client.Token(ctx, address)
		if errors.Is(err, relay.ErrNotToken) || errors.Is(err, relay.ErrNonFungible) {
			continue
		} else if err != nil {
			return nil, err
		}
		r, err := p.openRun(ctx, token)
		if err != nil {
			return nil, err
		}
		runs = append(runs, r)
	}
	return runs, nil
}

// findTokensOfID returns the tokens, besides the known ones, in which the payer has lately paid one of the
// rows' recipients, and in which the id has a closed nonce.
func (r *Run) findTokensOfID(ctx context.Context, rows []sheet.Row, known []common.Address) (found []common.Address, _ error) {
	if r.unsearched {
		return nil, nil // the node limits its logs too much even for one token, and the preview says so
	}
	logs, _ := r.recentTransfers(ctx, nil, lo.Map(rows, func(row sheet.Row, _ int) common.Hash { return common.BytesToHash(row.To[:]) }))
	var candidates []common.Address
	for _, log := range slices.Backward(logs) {
		if len(candidates) < maxSearchedTokens && !slices.Contains(known, log.Address) && !slices.Contains(candidates, log.Address) {
			candidates = append(candidates, log.Address)
		}
	}
	for _, token := range candidates {
		for _, finder := range r.relays {
			key := store.RunKey{Token: token, Payer: r.own.Payer, ID: firstID(r.ID())}
			spent, err := finder.Client().Spent(ctx, claimsOf(finder.Client().Variant(), key, lane.RunWidth), nil)
			if err != nil {
				return nil, err
			}
			if slices.Contains(spent, true) {
				found = append(found, token)
			}
		}
	}
	return found, nil
}
