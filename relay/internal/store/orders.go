package store

import (
	"context"
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
)

// ErrReferenceTaken says that a message cannot have a reference, or pay an order.
var ErrReferenceTaken = reasoncode.New("reference_conflict", "the reference belongs to another order")

// Preparation is an unsigned message that the operator has agreed to sponsor. One with a reference is
// an order. It is kept apart from the messages, which have been verified or executed.
type Preparation struct {
	relay.Message
	Reference string
	Attempt   int64 // counts the messages of one reference, from 1; 0 if there is no reference
}

type preparationRow struct {
	Body            body
	Reference       string
	Attempt, Latest int64
}

// Prepare stores a preparation and returns it. If its reference already has that attempt, someone
// else was quicker, and it returns the reference's latest in its place.
func (j *Journal) Prepare(ctx context.Context, p *Preparation) (stored *Preparation, err error) {
	err = j.db.write(ctx, func(s *session) (err error) {
		if stored, err = j.latestPreparation(s, p.Reference); err != nil || stored != nil && stored.Attempt >= p.Attempt {
			return err
		}
		stored = p
		return s.exec(`INSERT INTO preparations (relay, id, reference, attempt, valid_before, body, payer, nonce) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
			j.id, p.ID(), storable(p.Reference), p.Attempt, unixtime.Seconds(p.ValidBefore), encodeUnsigned(&p.Message), p.From, p.Nonce.PaddedBytes(32))
	})
	return stored, err
}

// LatestPreparation returns the newest message prepared for a reference, or nil.
func (j *Journal) LatestPreparation(ctx context.Context, reference string) (*Preparation, error) {
	return j.latestPreparation(j.db.reader(ctx), reference)
}

func (j *Journal) latestPreparation(s *session, reference string) (*Preparation, error) {
	row, err := first[preparationRow](s, `SELECT attempt, body FROM preparations
		WHERE relay = $1 AND reference = $2 AND attempt > 0 ORDER BY attempt DESC LIMIT 1`, j.id, storable(reference))
	if row == nil {
		return nil, err
	}
	return &Preparation{*row.Body.message(), reference, row.Attempt}, nil
}

// Prepared reports which of the messages were prepared.
func (j *Journal) Prepared(ctx context.Context, ids []common.Hash) ([]bool, error) {
	found, err := values[common.Hash](j.db.reader(ctx), `SELECT id AS value FROM preparations WHERE relay = $1 AND id = $2`,
		argsFor(ids, func(id common.Hash) []any { return []any{j.id, id[:]} })...)
	prepared := map[common.Hash]bool{}
	for _, id := range found {
		prepared[id] = true
	}
	return mapped(ids, func(id common.Hash) bool { return prepared[id] }), err
}

// orders are those that were prepared with some claims.
type orders map[relay.Claim][]preparationRow

func (j *Journal) orders(s *session, ranges [][]any) (orders, error) {
	if some, err := value[bool](s, `SELECT EXISTS (SELECT 1 FROM preparations WHERE relay = $1 AND attempt > 0) AS value`, j.id); !some {
		return nil, err // which spares a query for each payer
	}
	found, err := listEach[preparationRow](s, `SELECT reference, attempt, body,
			(SELECT MAX(attempt) FROM preparations l WHERE l.reference = p.reference AND l.relay = $1 AND l.attempt > 0) AS latest
		FROM preparations p WHERE relay = $1 AND attempt > 0 AND `+byClaimRange, ranges)
	byClaim := orders{}
	for _, row := range found {
		claim := row.Body.message().Claim()
		byClaim[claim] = append(byClaim[claim], row)
	}
	return byClaim, err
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
	taken  map[string]bool // which of the entries' own labels are the references of orders
}

func (j *Journal) loadReferences(s *session, entries []Entry, ranges [][]any) (c *referenceCheck, err error) {
	c = &referenceCheck{taken: map[string]bool{"": false}}
	for i := range entries {
		if _, seen := c.taken[entries[i].Reference]; !seen {
			order, err := j.latestPreparation(s, entries[i].Reference)
			if c.taken[entries[i].Reference] = order != nil; err != nil {
				return nil, err
			}
		}
	}
	c.orders, err = j.orders(s, ranges)
	return c, err
}

// referenceFor returns the reference that an entry is stored with: its order's, or else its own label.
func (c *referenceCheck) referenceFor(e *Entry) (string, error) {
	switch order := c.orders.paidBy(&e.Signed.Message); {
	case order != nil && order.Attempt < order.Latest && e.Outcome == nil:
		return "", fmt.Errorf("%w: the order that this message pays has been prepared again, so it could be charged twice", ErrReferenceTaken)
	case order != nil:
		return order.Reference, nil
	case c.taken[e.Reference]:
		return "", fmt.Errorf("%w, which has another nonce, payer, token or payments", ErrReferenceTaken)
	}
	return storable(e.Reference), nil
}
