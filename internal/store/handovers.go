package store

import (
	"context"
	"crypto/sha256"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
)

// paymentDigest is the same for two messages of one payment if they have the same payer, token,
// recipient and amount.
func paymentDigest(m *relay.Message) []byte {
	payment := &m.Payments[0]
	digest := sha256.Sum256(slices.Concat(m.From[:], m.Token[:], payment.To[:], payment.Amount.PaddedBytes(32)))
	return digest[:]
}

// IsOnePayment reports whether a message has one payment, or one and what may be a relayer's fee.
func IsOnePayment(m *relay.Message) bool { return len(m.Payments) == 1 || len(m.Payments) == 2 }

// SamePayment reports whether two such messages make the same payment. A retry may pay another fee, or none.
func SamePayment(a, b *relay.Message) bool {
	return IsOnePayment(a) && IsOnePayment(b) && a.Token == b.Token && a.Payments[0] == b.Payments[0]
}

// Handover is a message of one payment that was given to a relayer, ours or another's, to send.
type Handover struct {
	*relay.Signed
	At time.Time
}

// AddHandovers durably notes handovers. It returns the ids of the messages that it did not hold already.
func (c *Chain) AddHandovers(ctx context.Context, handovers ...Handover) (added []common.Hash, err error) {
	rows := mapped(handovers, func(h Handover) []any {
		return []any{h.ID(), c.id, paymentDigest(&h.Message), h.At.Unix(), unixtime.Seconds(h.ValidBefore), encode(h.Signed)}
	})
	err = c.db.write(ctx, func(s *session) error {
		// A restarted local chain takes over the row of a message that is sent to it again.
		added, err = values[common.Hash](s, `INSERT INTO handovers (id, chain, payment, handed_at, valid_before, body)
			VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT (id) DO UPDATE SET chain = excluded.chain WHERE handovers.chain <> excluded.chain RETURNING id AS value`, rows...)
		return err
	})
	return added, err
}

// UpdateHandover replaces the stored copy of a message that was handed over.
func (db *DB) UpdateHandover(ctx context.Context, m *relay.Signed) error {
	return db.exec(ctx, `UPDATE handovers SET body = $2 WHERE id = $1`, m.ID(), encode(m))
}

// HandoversLike returns the noted handovers, for any relay of the chain, that make the same one payment as m.
func (c *Chain) HandoversLike(ctx context.Context, m *relay.Message) ([]Handover, error) {
	return c.db.handovers(ctx, `SELECT handed_at, body FROM handovers WHERE payment = $1 AND chain = $2`, paymentDigest(m), c.id)
}

// LiveLike returns the queued, submitted and rejected messages, for any relay of the chain, that make
// the same one payment as m. Its work grows with the number of those in such a status, and not with history.
func (c *Chain) LiveLike(ctx context.Context, m *relay.Message) ([]Handover, error) {
	// Adding 0 and COALESCE leave the planner only the index of statuses to start with.
	live, err := c.db.handovers(ctx, `SELECT g.admitted_ms / 1000 AS handed_at, m.body FROM progress g CROSS JOIN messages m
		WHERE g.status IN ('queued', 'submitted', 'rejected') AND g.relay + 0 IN (SELECT id FROM relays WHERE chain = $1)
		AND m.relay = g.relay + 0 AND m.seq BETWEEN g.first_seq AND g.last_seq AND COALESCE(m.payer, NULL) = $2
		ORDER BY handed_at`, c.id, m.From)
	return slices.DeleteFunc(live, func(h Handover) bool { return !SamePayment(&h.Message, m) }), err
}

// Handover returns a message whose handover is noted, or nil.
func (db *DB) Handover(ctx context.Context, id common.Hash) (*relay.Signed, error) {
	found, err := value[body](db.reader(ctx), `SELECT body AS value FROM handovers WHERE id = $1`, id)
	return found.signed, err
}

func (db *DB) handovers(ctx context.Context, query string, args ...any) ([]Handover, error) {
	type row struct {
		HandedAt int64 `db:"handed_at"`
		Body     body
	}
	found, err := list[row](db.reader(ctx), query, args...)
	return mapped(found, func(r row) Handover { return Handover{r.Body.signed, time.Unix(r.HandedAt, 0)} }), err
}

// DeleteHandovers forgets that messages were handed over.
func (db *DB) DeleteHandovers(ctx context.Context, ids ...common.Hash) error {
	return db.execEach(ctx, `DELETE FROM handovers WHERE id = $1`, mapped(ids, func(id common.Hash) []any { return []any{id[:]} }))
}
