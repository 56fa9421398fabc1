package store

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/group"
	"github.com/transferrelay/transferrelay/relay"
)

// Journal holds the messages and nonces of one relay on one chain.
type Journal struct {
	db      *DB
	chain   *Chain
	id      int64
	address common.Address

	intake      group.Runner[Entry, Added]
	writtenTabs atomic.Pointer[writtenTabs]
}

// Relay returns the journal of the relay at an address.
func (c *Chain) Relay(ctx context.Context, address common.Address) (*Journal, error) {
	const find = `SELECT id AS value FROM relays WHERE chain = $1 AND address = $2`
	id, err := value[int64](c.db.reader(ctx), find, c.id, address)
	if id == 0 && err == nil {
		// Cursor 0 means "from the oldest change that is kept", so not even an empty log gives it out.
		err = c.shared.exec(ctx, `INSERT INTO relays (id, chain, address, last_change)
			VALUES ((SELECT COALESCE(MAX(id), 0) + 1 FROM relays), $1, $2, 1) ON CONFLICT DO NOTHING`, c.id, address)
		if err == nil {
			id, err = value[int64](c.db.reader(ctx), find, c.id, address)
		}
	}
	j := &Journal{db: c.db, chain: c, id: id, address: address}
	if err == nil {
		err = j.skipLostCursors(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("find relay %s: %w", address, err)
	}
	return j, nil
}

// Journal is [DB.Chain] followed by [Chain.Relay]. With a nil node it works offline.
func (db *DB) Journal(ctx context.Context, domain relay.Domain, node chain.HeaderReader) (*Journal, error) {
	c, err := db.Chain(ctx, domain.ChainID, node)
	if err != nil {
		return nil, err
	}
	return c.Relay(ctx, domain.Relay)
}

// Chain returns the chain that the relay is on.
func (j *Journal) Chain() *Chain { return j.chain }

// Domain returns the chain id and the relay's address.
func (j *Journal) Domain() relay.Domain {
	return relay.Domain{ChainID: j.chain.chainID, Relay: j.address}
}

// Ping reports whether the database answers.
func (j *Journal) Ping(ctx context.Context) error { return wrap(j.db.pool.PingContext(ctx)) }

// RememberVariant keeps the name of the relay's variant for use offline.
func (j *Journal) RememberVariant(ctx context.Context, name string) error {
	return j.db.exec(ctx, `UPDATE relays SET variant = $2 WHERE id = $1 AND variant <> $2`, j.id, name)
}

// Variant returns the name given to [Journal.RememberVariant], or "".
func (j *Journal) Variant(ctx context.Context) (string, error) {
	return value[string](j.db.reader(ctx), `SELECT variant AS value FROM relays WHERE id = $1`, j.id)
}
