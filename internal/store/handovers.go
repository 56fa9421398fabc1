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

// Handover is a message of one payment that was given to a relayer, ours or another's, to send.
type Handover struct {
	*relay.Signed
	At time.Time
}

// AddHandovers durably notes handovers. It returns the ids of the messages that it did not hold already.
func (c *Chain) AddHandovers(ctx context.Context, handovers ...Handover) (added []common.Hash, err error) {
	rows := argsFor(handovers, func(h Handover) []any {
		return []any{h.ID(), c.id, paymentDigest(&h.Message), h.At.Unix(), unixtime.Seconds(h.ValidBefore), encode(h.Signed)}
	})
	err = c.db.write(ctx, func(s *session) error {
		// A restarted local chain takes over the row of a message that is sent to it again.
		added, err = values[common.Hash](s, `INSERT INTO handovers (id, chain, payment, handed_at, valid_before, body) VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT (id) DO UPDATE SET chain = excluded.chain WHERE handovers.chain <> excluded.chain RETURNING id AS value`, rows...)
		return err
	})
	return added, err
}

// HandoversLike returns the noted handovers, for any relay of the chain, that make the same one payment as m.
func (c *Chain) HandoversLike(ctx context.Context, m *relay.Message) ([]Handover, error) {
	return c.db.handovers(ctx, `payment = $1 AND chain = $2`, paymentDigest(m), c.id)
}

// LiveLike returns the queued, submitted and rejected messages, for any relay of the chain, that make
// the same one payment as m. Its work grows with the number of those in such a status, and not with history.
func (c *Chain) LiveLike(ctx context.Context, m *relay.Message) (live []Handover, err error) {
	const page = 1000
	addresses, err := values[common.Address](c.db.reader(ctx), `SELECT address AS value FROM relays WHERE chain = $1 ORDER BY id`, []any{c.id})
	if err != nil {
		return nil, err
	}
	for _, address := range addresses {
		j, err := c.Relay(ctx, address)
		if err != nil {
			return nil, err
		}
		for _, status := range []relay.Status{relay.Queued, relay.Submitted, relay.Rejected} {
			filter := Filter{Payer: m.From, Token: m.Token, Recipient: m.Payments[0].To, Status: status}
			for after, more := int64(0), true; more; {
				records, err := j.List(ctx, filter, after, page)
				if err != nil {
					return nil, err
				}
				for _, r := range records {
					if after = r.Seq; slices.Equal(r.Signed.Payments, m.Payments) {
						live = append(live, Handover{r.Signed, r.Admitted})
					}
				}
				more = len(records) == page
			}
		}
	}
	return live, nil
}

// Handover returns a message whose handover is noted, or nil.
func (db *DB) Handover(ctx context.Context, id common.Hash) (*relay.Signed, error) {
	found, err := db.handovers(ctx, `id = $1`, id)
	if err != nil || len(found) == 0 {
		return nil, err
	}
	return found[0].Signed, nil
}

func (db *DB) handovers(ctx context.Context, where string, args ...any) ([]Handover, error) {
	type row struct {
		HandedAt int64 `db:"handed_at"`
		Body     body
	}
	found, err := list[row](db.reader(ctx), `SELECT handed_at, body FROM handovers WHERE `+where, args...)
	return mapped(found, func(r row) Handover { return Handover{r.Body.signed, time.Unix(r.HandedAt, 0)} }), err
}

// pruneHandovers forgets the handovers of messages that expired before a time.
func (c *Chain) pruneHandovers(s *session, before time.Time) error {
	return s.exec(`DELETE FROM handovers WHERE chain = $1 AND valid_before < $2`, c.id, before.Unix())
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
