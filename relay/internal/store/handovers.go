package store

import (
	"context"
	"crypto/sha256"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
)

// paymentDigest is the same for two messages of one payment if they have the same payer, token,
// recipient and amount.
func paymentDigest(m *relay.Message) []byte {
	payment := &m.Payments[0]
	digest := sha256.Sum256(slices.Concat(m.From[:], m.Token[:], payment.To[:], payment.Amount.PaddedBytes(32)))
	return digest[:]
}

// AddHandovers durably notes that messages of one payment each are about to be sent. It returns the
// ids of those that it did not hold already.
func (c *Chain) AddHandovers(ctx context.Context, messages []*relay.Signed) (added []common.Hash, err error) {
	rows := argsFor(messages, func(m *relay.Signed) []any { return []any{m.ID(), c.id, paymentDigest(&m.Message), encode(m)} })
	err = c.db.write(ctx, func(s *session) error {
		// A restarted local chain takes over the row of a message that is sent to it again.
		added, err = values[common.Hash](s, `INSERT INTO handovers (id, chain, payment, body) VALUES ($1, $2, $3, $4)
			ON CONFLICT (id) DO UPDATE SET chain = excluded.chain WHERE handovers.chain <> excluded.chain RETURNING id AS value`, rows...)
		return err
	})
	return added, err
}

// HandoversLike returns the messages that were handed over, for any relay of the chain, and that make
// the same one payment as m.
func (c *Chain) HandoversLike(ctx context.Context, m *relay.Message) ([]*relay.Signed, error) {
	return c.db.handovers(ctx, `payment = $1 AND chain = $2`, paymentDigest(m), c.id)
}

// Handover returns a message that was handed over, or nil.
func (db *DB) Handover(ctx context.Context, id common.Hash) (*relay.Signed, error) {
	found, err := db.handovers(ctx, `id = $1`, id)
	if err != nil || len(found) == 0 {
		return nil, err
	}
	return found[0], nil
}

func (db *DB) handovers(ctx context.Context, where string, args ...any) ([]*relay.Signed, error) {
	found, err := values[body](db.reader(ctx), `SELECT body AS value FROM handovers WHERE `+where, args)
	return mapped(found, func(b body) *relay.Signed { return b.signed }), err
}

// DeleteHandovers forgets that messages were handed over.
func (db *DB) DeleteHandovers(ctx context.Context, ids ...common.Hash) error {
	if len(ids) == 0 {
		return nil
	}
	return db.write(ctx, func(s *session) error {
		return s.execEach(`DELETE FROM handovers WHERE id = $1`, argsFor(ids, func(id common.Hash) []any { return []any{id[:]} }))
	})
}
