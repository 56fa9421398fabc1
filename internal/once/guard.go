// Package once keeps a single payment from being signed twice by mistake. The relay makes a message
// single-use, but a script that is run again signs a new message, and that pays again.
//
// A payment with an id gets a nonce that follows from the id, so the relay itself refuses a second
// one, whichever machine signs it: see [Guard.ApplyID]. For a payment without one, the journal
// remembers what was sent while it can execute, and until its outcome has been reported: see
// [HandOver] and [Guard.CheckRepeat].
package once

import (
	"context"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/evidence"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// Guard checks the payments that are about to be signed for one relay.
type Guard struct {
	journal *store.Journal
	variant *relay.Variant // nil only offline, for a guard from forRelay, if the journal does not know the variant
	client  *relay.Client  // nil offline
}

// New returns a guard that consults the chain.
func New(j *store.Journal, client *relay.Client) *Guard {
	return &Guard{j, client.Variant(), client}
}

// Offline returns a guard that has only the journal.
func Offline(j *store.Journal, variant *relay.Variant) *Guard {
	return &Guard{j, variant, nil}
}

// forRelay returns a guard for the relay at an address on the same chain. It returns [relay.ErrNotRelay] if the
// node shows no relay there.
func (g *Guard) forRelay(ctx context.Context, address common.Address) (other *Guard, err error) {
	if address == g.journal.Domain().Relay {
		return g, nil
	}
	other = new(Guard)
	if g.client != nil {
		if other.client, err = relay.NewClient(ctx, g.client.Backend(), address); err != nil {
			return nil, err
		}
	}
	if other.journal, err = g.journal.Chain().Relay(ctx, address); err != nil {
		return nil, err
	}
	if other.client != nil {
		return New(other.journal, other.client), nil
	}
	name, err := other.journal.Variant(ctx)
	if name != "" {
		other.variant, err = relay.ParseVariant(name)
	}
	return other, err
}

// status reports on a message for any relay of the chain. Offline, that is the journal's last status,
// or an empty one if it has none.
func (g *Guard) status(ctx context.Context, m *relay.Message) (relay.Report, error) {
	report := relay.Report{ID: m.ID()}
	g, err := g.forRelay(ctx, m.Domain.Relay)
	if err != nil {
		return report, err
	}
	if g.client != nil {
		reports, err := evidence.New(g.client, g.journal).Reports(ctx, []*relay.Message{m})
		if err != nil {
			return report, err
		}
		report = reports[0]
	}
	records, err := g.journal.Get(ctx, report.ID)
	if err != nil || records[0] == nil {
		return report, err
	}
	// The chain shows a message as open while a relayer is at work on it, and after one has rejected it.
	// In those cases the journal says more.
	record := records[0]
	if g.client == nil || report.Status == relay.Open && (record.State.Open() || record.Status == relay.Rejected) {
		return record.Report, nil
	}
	return report, nil
}

// closure returns what closed a nonce, or nil if it is open.
func (g *Guard) closure(ctx context.Context, claim relay.Claim) (*relay.Closure, error) {
	if g.client == nil {
		return g.offlineClosure(ctx, claim)
	}
	closures, err := evidence.New(g.client, g.journal).Closures(ctx, []relay.Claim{claim})
	if err != nil {
		return nil, err
	}
	return closures[0], nil
}

// offlineClosure returns what closed a nonce according to the journal. In order, it trusts what was seen on chain,
// the statuses of the journal's messages with that nonce and, if there are no such messages, what a relayer has reported.
func (g *Guard) offlineClosure(ctx context.Context, claim relay.Claim) (*relay.Closure, error) {
	claims := []relay.Claim{claim}
	kept, err := g.journal.KeptClosures(ctx, store.Seen, claims)
	if err != nil || kept[claim] != nil {
		return kept[claim], err
	}
	claimants, err := g.journal.Claimants(ctx, claims)
	if err == nil && len(claimants[claim]) == 0 {
		reported, err := g.journal.KeptClosures(ctx, store.Reported, claims)
		return reported[claim], err
	}
	var untraced *relay.Closure
	for _, record := range claimants[claim] {
		if closure := record.Closure(); closure != nil {
			return closure, nil
		}
		if record.Status == relay.Superseded || record.Status == relay.Unknown {
			untraced = &relay.Closure{Cause: relay.Untraced}
		}
	}
	return untraced, err
}
