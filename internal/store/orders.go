package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
)

// ErrReferenceTaken says that a message cannot have a reference, or pay an order.
var ErrReferenceTaken = reasoncode.New("reference_conflict", "the reference belongs to another order")

type preparationRow struct {
	Body            body
	Customer        Customer
	Reference       string // as stored, with the customer's prefix
	Attempt, Latest int64  // attempts count a reference's messages on the chain, from 1
	Again           bool   // the caller has said that it is not an order that a restore has lost
	WatchFrom       uint64 `db:"watch_from"`
}

// Prepare stores an unsigned message that a customer has agreed to sponsor. One with a reference is an
// order. It is kept apart from the messages, which have been verified or executed.
//
// It stores nothing if the reference's history is no longer the one that the caller has seen. Unless
// again is set, it returns [ErrMaybePaid] for an order that a restored journal may have lost.
func (j *Journal) Prepare(
	ctx context.Context, m *relay.Message, customer Customer, reference string, seen ReferenceHistory, again bool,
) (stored bool, err error) {
	reference = customer.qualify(reference)
	err = j.db.write(ctx, func(s *session) error {
		history, err := j.history(s, reference)
		stored = slices.EqualFunc(history.Messages, seen.Messages, func(a, b *relay.Message) bool { return a.ID() == b.ID() })
		if err != nil || !stored {
			return err
		}
		if reference != "" && !again {
			if err := j.checkMissed(s, m); err != nil {
				return err
			}
		}
		// An order is watched from the last final block that the journal has seen, at which its nonce was open.
		return s.exec(`INSERT INTO preparations
			(relay, id, reference, valid_before, body, payer, nonce, again, customer, attempt, watch_from)
			VALUES ($2, $3, $4, $5, $6, $7, $8, $10, $11,
			CASE WHEN $9 THEN (SELECT COALESCE(MAX(attempt), 0) + 1 FROM preparations
				WHERE reference = $4 AND attempt > 0 AND `+onChain+`) ELSE 0 END,
			CASE WHEN $9 THEN (SELECT final_number FROM chains WHERE id = $1) END)`,
			j.chain.id, j.id, m.ID(), reference, unixtime.Seconds(m.ValidBefore), encodeUnsigned(m),
			m.From, m.Nonce.PaddedBytes(32), reference != "", again, string(customer))
	})
	return stored, err
}

// Prepared returns for each message the customer who prepared it, or nil if none did.
func (j *Journal) Prepared(ctx context.Context, ids []common.Hash) ([]*Customer, error) {
	type row struct {
		ID       common.Hash
		Customer Customer
	}
	found, err := listEach[row](j.db.reader(ctx), `SELECT id, customer FROM preparations WHERE relay = $1 AND id = $2`,
		mapped(ids, j.idArgs))
	customers := lo.Associate(found, func(r row) (common.Hash, *Customer) { return r.ID, &r.Customer })
	return mapped(ids, func(id common.Hash) *Customer { return customers[id] }), err
}

func (j *Journal) idArgs(id common.Hash) []any { return []any{j.id, id[:]} }

// WatchedOrder is a prepared order that someone else may execute, unseen by the journal.
type WatchedOrder struct {
	*relay.Message
	OpenAt uint64 // a block at which its nonce was open
}

// WatchedOrders returns up to limit watched orders, sorted by id, starting after the given id.
func (j *Journal) WatchedOrders(ctx context.Context, after common.Hash, limit int) ([]WatchedOrder, error) {
	found, err := list[preparationRow](j.db.reader(ctx), `SELECT body, watch_from FROM preparations
		WHERE relay = $1 AND id > $2 AND watch_from IS NOT NULL ORDER BY id LIMIT $3`, j.id, after, limit)
	return mapped(found, func(row preparationRow) WatchedOrder { return WatchedOrder{row.Body.message(), row.WatchFrom} }), err
}

// Unwatch stops watching orders.
func (j *Journal) Unwatch(ctx context.Context, orders []WatchedOrder) error {
	ids := mapped(orders, WatchedOrder.ID)
	return j.db.execEach(ctx, `UPDATE preparations SET watch_from = NULL WHERE relay = $1 AND id = $2`, mapped(ids, j.idArgs))
}

// orders holds prepared orders by their payer and nonce.
type orders map[relay.Claim][]preparationRow

func (j *Journal) orders(s *session, ranges [][]any) (orders, error) {
	// Most journals have no orders, which saves a query for each payer.
	anyOrders, err := value[bool](s, `SELECT EXISTS (SELECT 1 FROM preparations WHERE relay = $1 AND attempt > 0) AS value`, j.id)
	if !anyOrders {
		return nil, err
	}
	found, err := listEach[preparationRow](s, `SELECT customer, reference, attempt, again, body,
			(SELECT MAX(attempt) FROM preparations l WHERE l.reference = p.reference AND l.attempt > 0
				AND l.relay IN (SELECT id FROM relays WHERE chain = (SELECT chain FROM relays WHERE id = $1))) AS latest
		FROM preparations p WHERE relay = $1 AND attempt > 0 AND `+byClaimRange, ranges)
	return lo.GroupBy(found, func(row preparationRow) relay.Claim { return row.Body.message().Claim() }), err
}

// paidBy returns the order that has a message's nonce, payer, token and payments, or nil.
func (o orders) paidBy(m *relay.Message) *preparationRow {
	for _, order := range o[m.Claim()] {
		if order.Body.message().PaysTheSame(m) {
			return &order
		}
	}
	return nil
}

// IsOrder reports whether a message has the nonce, payer, token and payments of a prepared order.
func (j *Journal) IsOrder(ctx context.Context, m *relay.Message) (bool, error) {
	orders, err := j.orders(j.db.reader(ctx), j.claimRanges([]relay.Claim{m.Claim()}))
	return orders.paidBy(m) != nil, err
}

// referenceCheck gives one commit's entries their references.
type referenceCheck struct {
	orders orders
	named  map[string][]*relay.Message // the latest orders, on any relay, under each reference that an entry came with
}

func (j *Journal) loadReferences(s *session, entries []Entry, ranges [][]any) (c *referenceCheck, err error) {
	c = &referenceCheck{named: map[string][]*relay.Message{"": nil}}
	for i := range entries {
		label := entries[i].Customer.qualify(entries[i].Reference)
		if _, seen := c.named[label]; !seen {
			if c.named[label], err = j.latestOrders(s, label); err != nil {
				return nil, err
			}
		}
	}
	c.orders, err = j.orders(s, ranges)
	return c, err
}

// ownerOf returns the customer and the reference that an entry is stored with: its order's, or else its own.
func (c *referenceCheck) ownerOf(e *Entry) (Customer, string, error) {
	named := c.named[e.Customer.qualify(e.Reference)]
	order := c.orders.paidBy(&e.Signed.Message)
	switch {
	case order != nil && order.Attempt < order.Latest && e.Outcome == nil:
		return "", "", fmt.Errorf("%w: the order that this message pays has been prepared again, so it could be charged twice",
			ErrReferenceTaken)
	case order != nil:
		return order.Customer, order.Customer.unqualify(order.Reference), nil
	case e.Outcome != nil && slices.ContainsFunc(named, e.Signed.PaysTheSame):
		// It has paid the order already, as an attempt that a restored journal has lost.
	case len(named) > 0:
		return "", "", fmt.Errorf("%w, which has another relay, nonce, payer, token or payments", ErrReferenceTaken)
	}
	return e.Customer, storable(e.Reference), nil
}
