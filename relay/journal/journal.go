// Package journal opens the relayer's database: messages, the nonces handed out, and every
// transaction before it is broadcast. It holds no keys. SQLite needs no set-up, and PostgreSQL can
// be shared by several machines.
//
// A program opens a [DB], gets the [Journal] of a relay from it, and hands that to packages relayer,
// nonce, payrun or api, which do the reading and writing.
package journal

import (
	"context"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/core/types"

	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// DB is an open database, which holds any number of chains and relays. It is safe for concurrent
// use, also by several processes.
type DB store.DB

// Journal holds the messages and nonces of one relay on one chain.
type Journal store.Journal

// Node is what the journal needs in order to recognise a chain. *ethclient.Client implements it.
type Node interface {
	HeaderByNumber(ctx context.Context, number *big.Int) (*types.Header, error)
}

// Open opens a postgres:// URL, or an SQLite file that it creates if need be, and brings the schema
// up to date. An empty location means the command's journal, in the user's data folder.
func Open(ctx context.Context, location string) (*DB, error) {
	db, err := store.Open(ctx, location)
	return (*DB)(db), err
}

// Close closes the database.
func (db *DB) Close() error { return (*store.DB)(db).Close() }

// Journal returns the journal of a relay on the chain that the node is on. With a nil node it works
// offline, on the chain last seen under that id.
func (db *DB) Journal(ctx context.Context, domain relay.Domain, node Node) (*Journal, error) {
	j, err := (*store.DB)(db).Journal(ctx, domain, node)
	return (*Journal)(j), err
}

// Backup copies the SQLite journal at a location, as [Open] takes it, to a new private file. The journal
// may be in use. The copy starts on fresh nonces, so putting it back hands out none twice.
func Backup(ctx context.Context, location, path string) error {
	return store.Backup(ctx, location, path)
}

// Prune deletes the messages that became final before a time, and the preparations with no reference
// that expired before it, and returns how many of each. It keeps what is needed to prevent a repeated payment.
func (j *Journal) Prune(ctx context.Context, before time.Time) (messages, preparations int, err error) {
	pruned, err := (*store.Journal)(j).Prune(ctx, before, time.Now().Add(-store.BudgetPeriod))
	return pruned.Messages, pruned.Preparations, err
}
