package relayer

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/internal/finality"
	"github.com/transferrelay/transferrelay/relay/journal"
)

const screenTimeout = 20 * time.Second

// verdict is what screening makes of a candidate. With no status and an unspent nonce, it passes.
type verdict struct {
	Admission
	spent bool
}

func rejection(c *candidate, why error) verdict {
	return verdict{Admission: Admission{reject(c.ID, why), why}}
}

// screen checks the candidates of all concurrent callers together, so that requests to the node
// grow with groups and not with callers. It sets the conditions that the journal is left to check.
func (r *Relayer) screen(ctx context.Context, candidates []*candidate) ([]verdict, error) {
	ctx, cancel := context.WithTimeout(ctx, screenTimeout)
	defer cancel()

	ids := make([]common.Hash, len(candidates))
	for i, c := range candidates {
		ids[i] = c.ID
	}
	known, err := r.journal.Get(ctx, ids...)
	if err != nil {
		return nil, err
	}
	limits, err := r.limits(ctx)
	if err != nil {
		return nil, err
	}
	verdicts := make([]verdict, len(candidates))
	var fresh []int
	for i, c := range candidates {
		switch why := cmp.Or(c.refusal, limits.refuse(c)); {
		case known[i] != nil && why == nil && !known[i].Revivable() && (known[i].Needs(c.Signed.Permit) || known[i].Upgrades(c.Origin)): // it is already in the queue
		case known[i] != nil && !known[i].Revivable():
			verdicts[i].Report = known[i].Report
		case why != nil:
			verdicts[i] = rejection(c, why)
		default:
			r.setConditions(c)
			fresh = append(fresh, i)
		}
	}
	if len(fresh) == 0 {
		return verdicts, nil
	}
	if fresh, err = r.screenClaims(ctx, candidates, verdicts, fresh); err != nil {
		return nil, err
	}
	return verdicts, r.screenFunds(ctx, candidates, verdicts, fresh)
}

func (r *Relayer) setConditions(c *candidate) {
	c.MaxQueued, c.Lease = r.config.MaxQueued, journal.LeasedNonce
	if c.Origin == journal.Sponsored {
		c.Lease = journal.UnusedNonce
	}
}

// screenClaims checks nonces and times, and returns the candidates that pass.
func (r *Relayer) screenClaims(ctx context.Context, candidates []*candidate, verdicts []verdict, which []int) (passed []int, err error) {
	head, err := r.latest(ctx, r.config.Poll)
	if err != nil {
		return nil, err
	}
	claims := make([]relay.Claim, len(which))
	for n, i := range which {
		claims[n] = candidates[i].Signed.Claim()
	}
	spent, err := r.client.Spent(ctx, claims, nil)
	if err != nil {
		return nil, err
	}
	for n, i := range which {
		c := candidates[i]
		untimely := c.Signed.CheckTime(head.Time + 1)
		issuer, ours := r.canSubmit(c.Signed)
		switch {
		case spent[n]:
			verdicts[i].spent = true
		case errors.Is(untimely, relay.ErrExpired):
			verdicts[i] = rejection(c, untimely)
		case !ours:
			verdicts[i] = rejection(c, notIssuer(issuer))
		default:
			// The margin is for a reorg, and for nodes that lag each other.
			c.OpenAt = max(head.Number.Uint64(), finality.Depth) - finality.Depth
			c.NotYet = c.Signed.CheckTime(uint64(r.chainTime()))
			if !errors.Is(c.NotYet, relay.ErrNotYetValid) {
				c.NotYet = nil
			}
			passed = append(passed, i)
		}
	}
	return passed, nil
}

func (r *Relayer) screenFunds(ctx context.Context, candidates []*candidate, verdicts []verdict, which []int) error {
	messages := make([]*relay.Signed, len(which))
	for n, i := range which {
		messages[n] = candidates[i].Signed
	}
	permits, err := r.queuedPermits(ctx, holdingsOf(messages))
	if err != nil {
		return err
	}
	byToken := map[common.Address][]int{}
	for _, i := range which {
		token := candidates[i].Signed.Token
		byToken[token] = append(byToken[token], i)
	}
	for token, users := range byToken {
		var payers []common.Address
		place := map[common.Address]int{}
		for _, i := range users {
			payer := candidates[i].Signed.From
			if _, seen := place[payer]; !seen {
				place[payer], payers = len(payers), append(payers, payer)
			}
		}
		funds, err := r.client.Funds(ctx, token, payers)
		if err != nil && !errors.Is(err, relay.ErrNotToken) {
			return err
		}
		for _, i := range users {
			m, why := candidates[i].Signed, err
			if why == nil {
				own := funds[place[m.From]]
				own.Allowance = r.allowanceFor(&m.Message, own.Allowance, permits[journal.HoldingOf(&m.Message)])
				why = candidates[i].setFunds(own)
			}
			if why != nil {
				verdicts[i] = rejection(candidates[i], why)
			} else if m.Permit != nil {
				permits[journal.HoldingOf(&m.Message)] = m.Permit
			}
		}
	}
	return nil
}

// setFunds takes a permit at its word. Simulation finds out, at no cost, if the token does not.
func (c *candidate) setFunds(funds relay.Funds) error {
	if permit := c.Signed.Permit; permit != nil && permit.Value.Gt(&funds.Allowance) {
		funds.Allowance = permit.Value
	}
	if c.Funds = funds.Balance.ToBig(); funds.Allowance.Lt(&funds.Balance) {
		c.Funds = funds.Allowance.ToBig()
	}
	total, _ := c.Signed.Total()
	return funds.Cover(total)
}
