// Package store holds the journal's tables and queries, and the table of a message's states. One set of
// queries serves SQLite and PostgreSQL. Rules about who is served belong elsewhere.
//
// A [DB] holds any number of chains, and a [Chain] holds a [Journal] for each relay.
//
// Many queries wrap a column in a way that does not change its value: `relay + 0`, `COALESCE(payer, NULL)`, or
// concatenation with an empty string. That stops the query planner from using that column's index, so that both
// databases choose the intended one.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/adrg/xdg"
	"github.com/pressly/goose/v3"
)

// engine is all that differs between the two databases.
type engine interface {
	dialect() goose.Dialect
	// listSize is how many items to put in an IN list.
	listSize() int
	// reader runs queries outside any transaction.
	reader(ctx context.Context) runner
	// writer waits until a transaction is the only one that writes to a part of the database, and runs queries in it.
	writer(ctx context.Context, conn *sql.Conn, tx *sql.Tx, part string) (runner, error)
	// writesInParallel reports whether different parts can be written at once.
	writesInParallel() bool
	// migrationPool returns connections with no statement timeout, for migrations.
	migrationPool() *sql.DB
	// tryLock takes a lock that ends with the process, or returns ErrHeld. Unless the lease is zero, it may
	// also end once it has not been checked for that long.
	tryLock(ctx context.Context, name string, lease time.Duration) (lock, error)
	close() error
}

// DB is an open journal database. It is safe for concurrent use, also by several processes.
type DB struct {
	engine engine
	pool   *sql.DB
	turn   chan struct{} // this process's writers queue here rather than inside the database
	part   string        // what it writes to: one chain's rows, or if empty those that all chains share
}

// forChain returns a view of the database whose writers wait only for those of the same chain.
func (db *DB) forChain(chainID uint64) *DB {
	if !db.engine.writesInParallel() {
		return db
	}
	return &DB{engine: db.engine, pool: db.pool, turn: make(chan struct{}, 1), part: fmt.Sprint("chain ", chainID)}
}

// DefaultPath is where the journal lives unless told otherwise: in the user's data folder.
func DefaultPath() string {
	xdg.Reload()
	return filepath.Join(xdg.DataHome, "transferrelay", "journal.db")
}

// Open opens a postgres:// URL, or an SQLite file that it creates if need be, and brings the schema
// up to date. An empty location means [DefaultPath].
func Open(ctx context.Context, location string) (*DB, error) {
	db := &DB{turn: make(chan struct{}, 1)}
	var err error
	scheme, _, isURL := strings.Cut(location, "://")
	switch {
	case location == "":
		db.engine, db.pool, err = openSQLite(DefaultPath())
	case isURL && (scheme == "postgres" || scheme == "postgresql"):
		db.engine, db.pool, err = openPostgres(location)
	case isURL || strings.Contains(location, "password="):
		err = errors.New("want a file path or a postgres:// URL")
	default:
		db.engine, db.pool, err = openSQLite(location)
	}
	if err != nil {
		return nil, fmt.Errorf("open journal: %w", err)
	}
	if err := db.migrate(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("open journal: %w", err), db.Close())
	}
	return db, nil
}

// execEach runs a statement for each list of arguments, in a transaction of their own if there are any.
func (db *DB) execEach(ctx context.Context, query string, args [][]any) error {
	if len(args) == 0 {
		return nil
	}
	return db.write(ctx, func(s *session) error { return s.execEach(query, args) })
}

// Close closes the database.
func (db *DB) Close() error {
	return errors.Join(db.pool.Close(), db.engine.close())
}
