package journal

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/transferrelay/transferrelay/relay"
)

// ErrReferenceTaken says that a message cannot have a reference, or pay an order.
var ErrReferenceTaken = relay.NewReason("reference_conflict", "the reference belongs to another order")

// order is a preparation with a reference.
type order struct {
	Preparation
	latest int64 // the reference's newest attempt
}

// orders returns the orders that were prepared with each of the claims.
func (j *Journal) orders(s *session, claims []relay.Claim) (map[relay.Claim][]order, error) {
	orders := map[relay.Claim][]order{}
	return orders, s.each(`SELECT reference, attempt, body,
			(SELECT MAX(attempt) FROM preparations l WHERE l.reference = p.reference AND l.relay = $1 AND l.attempt > 0)
		FROM preparations p WHERE relay = $1 AND payer = $2 AND nonce BETWEEN $3 AND $4 AND attempt > 0`, j.claimRanges(claims),
		func(_ int, row scanner) error {
			var o order
			var body []byte
			var unsigned relay.Signed
			if err := row.Scan(&o.Reference, &o.Attempt, &body, &o.latest); err != nil {
				return err
			}
			err := unsigned.UnmarshalBinary(body)
			o.Message = unsigned.Message
			orders[o.Claim()] = append(orders[o.Claim()], o)
			return err
		})
}

// orderPaidBy returns the order that has a message's nonce, payer, token and payments, or nil.
func orderPaidBy(m *relay.Message, orders map[relay.Claim][]order) *order {
	for _, o := range orders[m.Claim()] {
		if o.PaysTheSame(m) {
			return &o
		}
	}
	return nil
}

// IsOrder reports whether a message has the nonce, payer, token and payments of a prepared order.
func (j *Journal) IsOrder(ctx context.Context, m *relay.Message) (is bool, err error) {
	err = j.db.read(ctx, func(s *session) error {
		orders, err := j.orders(s, []relay.Claim{m.Claim()})
		is = orderPaidBy(m, orders) != nil
		return err
	})
	return is, err
}

// referenceFor returns the reference that an entry is stored with: its order's, or else its own label.
func (a *admission) referenceFor(e *Entry) (string, error) {
	switch o := orderPaidBy(&e.Signed.Message, a.orders); {
	case o != nil && o.Attempt < o.latest && e.Outcome == nil:
		return "", fmt.Errorf("%w: the order that this message pays has been prepared again, so it could be charged twice", ErrReferenceTaken)
	case o != nil:
		return o.Reference, nil
	case a.orderLabels[e.Reference]:
		return "", fmt.Errorf("%w, which has another nonce, payer, token or payments", ErrReferenceTaken)
	}
	return storable(e.Reference), nil
}

// addOrderClaims is the migration that copies the payer and the nonce out of each stored preparation.
func addOrderClaims(ctx context.Context, tx *sql.Tx) error {
	rows, err := tx.QueryContext(ctx, `SELECT relay, id, body FROM preparations`)
	if err != nil {
		return err
	}
	defer rows.Close()
	var updates [][]any
	if err := scanAll(rows, func(row scanner) error {
		var relayID int64
		var id, body []byte
		var m relay.Signed
		if err := row.Scan(&relayID, &id, &body); err != nil {
			return err
		}
		err := m.UnmarshalBinary(body)
		updates = append(updates, []any{relayID, id, m.From[:], m.Nonce.PaddedBytes(32)})
		return err
	}); err != nil {
		return err
	}
	for _, args := range updates {
		if _, err := tx.ExecContext(ctx, `UPDATE preparations SET payer = $3, nonce = $4 WHERE relay = $1 AND id = $2`, args...); err != nil {
			return err
		}
	}
	return nil
}
