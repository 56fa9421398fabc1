package evidence

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// An order can be paid by a message that never passed through the journal. Adopting that message stores
// it as executed, so that the order's reference shows in the changes and the webhooks.

// AdoptReplacements adopts each message that the findings show to have paid an order in place of one of ours.
func (f *Finder) AdoptReplacements(ctx context.Context, messages []*relay.Message, findings []Finding) error {
	var paid []store.Entry
	for i, finding := range findings {
		if finding.Status == relay.Executed || !pays(finding.Closure, messages[i]) {
			continue
		}
		isOrder, err := f.journal.IsOrder(ctx, finding.Closure.Message)
		if err != nil {
			return err
		}
		if isOrder {
			paid = append(paid, f.adopted(finding.Closure))
		}
	}
	_, err := f.journal.Add(ctx, paid...)
	return err
}

// AdoptOrders adopts the messages that have paid any of the orders. It stops watching each order that a
// final block has decided, or whose message the journal follows by itself or has pruned.
func (f *Finder) AdoptOrders(ctx context.Context, orders []store.WatchedOrder) error {
	claimants, err := f.journal.Claimants(ctx, claimsOf(orders))
	if err != nil {
		return err
	}
	pruned, err := f.journal.KeptClosures(ctx, store.Seen, claimsOf(orders))
	if err != nil {
		return err
	}
	done, unheld := lo.FilterReject(orders, func(o store.WatchedOrder, _ int) bool {
		held := slices.ContainsFunc(claimants[o.Claim()], func(r *store.Record) bool { return r.ID == o.ID() })
		return held || pruned[o.Claim()] != nil
	})
	if len(unheld) > 0 {
		decided, err := f.adoptFromChain(ctx, unheld)
		if err != nil {
			return fmt.Errorf("look up orders on chain: %w", err)
		}
		done = append(done, decided...)
	}
	return f.journal.Unwatch(ctx, done)
}

// adoptFromChain adopts what has paid the orders, and returns those that a final block has decided.
func (f *Finder) adoptFromChain(ctx context.Context, orders []store.WatchedOrder) (decided []store.WatchedOrder, err error) {
	final, err := f.client.FinalBlock(ctx)
	if err != nil {
		return nil, err
	}
	oldest := lo.MinBy(orders, func(a, b store.WatchedOrder) bool { return a.OpenAt < b.OpenAt })
	closures, err := f.client.Closures(ctx, claimsOf(orders), oldest.OpenAt)
	if err != nil {
		return nil, err
	}
	var paid []store.Entry
	for i, closure := range closures {
		if pays(closure, orders[i].Message) {
			entry := f.adopted(closure)
			entry.NeverHeld = true
			paid = append(paid, entry)
		}
		if closure != nil && closure.Final || !orders[i].ValidBefore.GtUint64(final.Time) {
			decided = append(decided, orders[i])
		}
	}
	_, err = f.journal.Add(ctx, paid...)
	return decided, err
}

func (f *Finder) adopted(by *relay.Closure) store.Entry {
	return store.NewEntry(f.client.Variant(), &relay.Signed{Message: *by.Message}, store.Sponsored, time.Now()).Executed(by)
}

// pays reports whether a nonce was closed by a message that makes the same payments as m.
func pays(closure *relay.Closure, m *relay.Message) bool {
	return closure != nil && closure.Message != nil && closure.Message.PaysTheSame(m)
}

func claimsOf(orders []store.WatchedOrder) []relay.Claim {
	return lo.Map(orders, func(o store.WatchedOrder, _ int) relay.Claim { return o.Claim() })
}
