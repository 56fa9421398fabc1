package relayer

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/store"
)

// AdoptOrders stores the messages that have paid any of the orders without passing through the journal,
// so that they show in the changes and the webhooks. It stops watching each order that needs it no more.
func (r *Relayer) AdoptOrders(ctx context.Context, orders []store.WatchedOrder) error {
	unheld, done, err := r.unheldOrders(ctx, orders)
	if err != nil {
		return err
	}
	if len(unheld) > 0 {
		ended, err := r.adoptFromChain(ctx, unheld)
		if err != nil {
			return fmt.Errorf("look up orders on chain: %w", err)
		}
		done = append(done, ended...)
	}
	return r.journal.Unwatch(ctx, done)
}

// unheldOrders sets apart the orders whose message the journal follows by itself, or has pruned.
func (r *Relayer) unheldOrders(ctx context.Context, orders []store.WatchedOrder) (unheld []store.WatchedOrder, held []common.Hash, err error) {
	claims := mapped(orders, store.WatchedOrder.Claim)
	claimants, err := r.journal.Claimants(ctx, claims)
	if err != nil {
		return nil, nil, err
	}
	pruned, err := r.journal.KeptClosures(ctx, store.Seen, claims)
	for i, order := range orders {
		id := order.ID()
		if pruned[claims[i]] != nil || slices.ContainsFunc(claimants[claims[i]], func(record *store.Record) bool { return record.ID == id }) {
			held = append(held, id)
		} else {
			unheld = append(unheld, order)
		}
	}
	return unheld, held, err
}

// adoptFromChain stores what has paid the orders, and returns those that a final block has decided.
func (r *Relayer) adoptFromChain(ctx context.Context, orders []store.WatchedOrder) (ended []common.Hash, err error) {
	final, err := r.client.FinalBlock(ctx)
	if err != nil {
		return nil, err
	}
	since := uint64(math.MaxUint64)
	for _, order := range orders {
		since = min(since, order.OpenAt)
	}
	closures, err := r.client.Closures(ctx, mapped(orders, store.WatchedOrder.Claim), since)
	if err != nil {
		return nil, err
	}
	var paid []store.Entry
	for i, closure := range closures {
		if closure != nil && closure.Message != nil && closure.Message.PaysTheSame(orders[i].Message) {
			entry := r.adoptedEntry(closure)
			entry.NeverHeld = true
			paid = append(paid, entry)
		}
		if closure != nil && closure.Final || !orders[i].ValidBefore.GtUint64(final.Time) {
			ended = append(ended, orders[i].ID())
		}
	}
	if len(paid) > 0 {
		_, err = r.journal.Add(ctx, paid...)
	}
	return ended, err
}
