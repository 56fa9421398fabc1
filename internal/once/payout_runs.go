package once

import (
	"context"
	"fmt"
	"slices"

	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

var errNamesRun = fmt.Errorf("%w: it names a payout run, which may include this payment. Run 'pay' with that id to see what it has paid", ErrIDUsed)

// checkNoRun returns [ErrIDUsed] if a payout run has the id: any run that the journal knows of, or one
// of the message's payer that has submitted or spent a nonce of its first lane on the guard's relay.
func (g *Guard) checkNoRun(ctx context.Context, id string, m *relay.Message) error {
	runs, err := g.journal.Chain().Runs(ctx, m.Token)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(runs, func(run store.Run) bool { return run.ID == id }) {
		return errNamesRun
	}
	first := lane.Run(m.Token, id, 0)
	claims := make([]relay.Claim, lane.RunWidth)
	for i := range claims {
		claims[i] = relay.Claim{Payer: m.From, Nonce: g.variant.Nonce(m.From, first, uint64(i))}
	}
	submitted, err := g.journal.Claimants(ctx, claims)
	if err != nil {
		return err
	}
	if len(submitted) > 0 {
		return errNamesRun
	}
	if g.client == nil {
		return nil
	}
	spent, err := g.client.Spent(ctx, claims, nil)
	if err != nil {
		return fmt.Errorf("look for a payout run with id %q: %w", id, err)
	}
	if slices.Contains(spent, true) {
		return errNamesRun
	}
	return nil
}
