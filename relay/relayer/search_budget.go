package relayer

import (
	"context"

	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/evidence"
	"github.com/transferrelay/transferrelay/internal/store"
)

var (
	// anonymousSearch limits the search that anyone can cause by posting a message with a spent nonce. It limits the
	// depth too, because the cost of one query for logs can grow with the length of the chain.
	anonymousSearch = chain.Budget{Queries: 3, Transactions: 4, Depth: 10_000}
	// admissionSearch is small because other callers wait for it. `status` searches further.
	admissionSearch = chain.Budget{Queries: 10, Transactions: 32}
)

// searchingFor returns the context in which to search history on behalf of a message from this origin.
func searchingFor(ctx context.Context, origin store.Origin) context.Context {
	if origin == store.Anonymous {
		return chain.WithBudget(ctx, anonymousSearch)
	}
	return ctx
}

// findingsAtAdmission is [Relayer.findings] within the budget of each candidate's origin.
func (r *Relayer) findingsAtAdmission(ctx context.Context, candidates []*candidate) ([]evidence.Finding, error) {
	ctx = chain.WithBudget(ctx, admissionSearch)
	found := map[*candidate]evidence.Finding{}
	for origin, group := range lo.GroupBy(candidates, func(c *candidate) store.Origin { return c.Origin }) {
		findings, err := r.findings(searchingFor(ctx, origin), signedOf(group))
		if err != nil {
			return nil, err
		}
		for i, c := range group {
			found[c] = findings[i]
		}
	}
	return lo.Map(candidates, func(c *candidate, _ int) evidence.Finding { return found[c] }), nil
}
