package store

import (
	"context"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
)

// markUnread makes a copy of a journal note that it knows nothing of the blocks after its last final one.
const markUnread = `UPDATE relays SET unread_since = COALESCE(unread_since, (SELECT final_number FROM chains WHERE id = relays.chain));`

// UnreadSince returns the block after which a restored journal may have missed payments. It returns nil
// for any other journal, and after [Journal.MarkRead].
func (j *Journal) UnreadSince(ctx context.Context) (*uint64, error) {
	return value[*uint64](j.db.reader(ctx), `SELECT unread_since AS value FROM relays WHERE id = $1`, j.id)
}

// skipLostCursors moves a restored journal's cursors past any that the original gave out after the backup.
// No log grows by a change every microsecond, so the time in microseconds is past them.
func (j *Journal) skipLostCursors(ctx context.Context) error {
	if since, err := j.UnreadSince(ctx); since == nil {
		return err
	}
	return j.db.exec(ctx, `UPDATE relays SET last_change = $2 WHERE id = $1 AND last_change < $2`, j.id, time.Now().UnixMicro())
}

// MarkRead notes that [Journal.AddMissed] has been given all that the journal missed.
func (j *Journal) MarkRead(ctx context.Context) error {
	return j.db.exec(ctx, `UPDATE relays SET unread_since = NULL WHERE id = $1`, j.id)
}

// AddMissed stores messages that were executed after a backup, and the time at which they were found.
func (j *Journal) AddMissed(ctx context.Context, executions []relay.Closure, found time.Time) error {
	if len(executions) == 0 {
		return nil
	}
	return j.db.write(ctx, func(s *session) error {
		return s.execEach(`INSERT INTO missed_payments (relay, payer, id, tx_hash, body, found) VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT (payer, relay, id) DO UPDATE SET found = excluded.found`,
			argsFor(executions, func(c relay.Closure) []any {
				return []any{j.id, c.Message.From[:], c.Message.ID().Bytes(), c.TxHash[:], encodeUnsigned(c.Message), found.Unix()}
			}))
	})
}

// MissedLike returns a missed payment with a message's payer, token and payments that was found after a
// time, or nil. It leaves out those that the journal can account for: its messages, and its orders.
func (j *Journal) MissedLike(ctx context.Context, m *relay.Message, foundAfter time.Time) (*relay.Closure, error) {
	missed, err := list[struct {
		TxHash common.Hash `db:"tx_hash"`
		Body   body
	}](j.db.reader(ctx), `SELECT tx_hash, body FROM missed_payments WHERE payer = $2 AND relay = $1 AND found > $3`, j.id, m.From, foundAfter.Unix())
	for _, row := range missed {
		paid := row.Body.message()
		if !paid.PaysTheSame(m) {
			continue
		}
		held, err := j.Get(ctx, paid.ID())
		if err != nil {
			return nil, err
		}
		isOrder, err := j.IsOrder(ctx, paid)
		if err != nil {
			return nil, err
		}
		if held[0] == nil && !isOrder {
			return &relay.Closure{Cause: relay.ByMessage, Message: paid, TxHash: row.TxHash}, nil
		}
	}
	return nil, err
}
