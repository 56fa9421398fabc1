package store

import (
	"context"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
)

// WatchedOrder is a prepared order that someone else may execute, unseen by the journal.
type WatchedOrder struct {
	*relay.Message
	OpenAt uint64 // a block at which its nonce was open
}

// watch starts to watch a new order. Its nonce was open at the last final block that the journal has seen.
func (j *Journal) watch(s *session, m *relay.Message) error {
	return s.exec(`INSERT INTO watched_orders (relay, id, open_at) VALUES ($1, $2, (SELECT final_number FROM chains WHERE id = $3))`,
		j.id, m.ID(), j.chain.id)
}

// WatchedOrders returns up to limit of them in the order of their ids, starting after one.
func (j *Journal) WatchedOrders(ctx context.Context, after common.Hash, limit int) ([]WatchedOrder, error) {
	type row struct {
		Body   body
		OpenAt uint64 `db:"open_at"`
	}
	found, err := list[row](j.db.reader(ctx), `SELECT p.body, w.open_at FROM watched_orders w CROSS JOIN preparations p
		WHERE w.relay = $1 AND w.id > $2 AND p.id = w.id AND p.relay = $1 ORDER BY w.id LIMIT $3`, j.id, after, limit)
	return mapped(found, func(r row) WatchedOrder { return WatchedOrder{r.Body.message(), r.OpenAt} }), err
}

// Unwatch stops watching the orders with these message ids.
func (j *Journal) Unwatch(ctx context.Context, ids []common.Hash) error {
	if len(ids) == 0 {
		return nil
	}
	return j.db.write(ctx, func(s *session) error {
		return s.execEach(`DELETE FROM watched_orders WHERE relay = $1 AND id = $2`, argsFor(ids, func(id common.Hash) []any { return []any{j.id, id[:]} }))
	})
}
