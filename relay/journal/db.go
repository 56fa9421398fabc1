// Package journal is the relayer's durable memory: messages, the nonces handed out, and every
// transaction before it is broadcast. It holds no keys. One set of queries serves SQLite, which
// needs no set-up, and PostgreSQL, which several machines can share.
//
// A [DB] holds any number of chains, and a [Chain] holds a [Journal] for each relay.
package journal

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"
	"github.com/pressly/goose/v3"
)

// ErrNotFound is returned for something that the journal does not hold.
var ErrNotFound = errors.New("not in the journal")

//go:embed migrations/*.sql
var migrations embed.FS

// engine is all that differs between the two databases.
type engine interface {
	dialect() goose.Dialect
	// begin is the statement that starts a transaction and waits until it is the only writer.
	begin() string
	// context adapts a caller's context for use in statements.
	context(ctx context.Context) context.Context
	// each runs one query once for each row of arguments, as fast as the database allows.
	each(ctx context.Context, conn *sql.Conn, query string, args [][]any, scan func(int, scanner) error) error
	// tryLock takes a lock that ends with the process, or returns ErrHeld.
	tryLock(ctx context.Context, name string) (lock, error)
	close() error
}

// DB is an open journal database. It is safe for concurrent use, also by several processes.
type DB struct {
	engine engine
	pool   *sql.DB
	turn   chan struct{} // this process's writers queue here rather than inside the database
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
	switch scheme, _, isURL := strings.Cut(location, "://"); {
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

func (db *DB) migrate(ctx context.Context) error {
	held, err := db.awaitLock(ctx, "schema")
	if err != nil {
		return err
	}
	defer held.release()

	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(db.engine.dialect(), db.pool, files,
		goose.WithTableName("journal_versions"), goose.WithDisableGlobalRegistry(true),
		goose.WithGoMigrations(goose.NewGoMigration(7, &goose.GoFunc{RunTx: addOrderClaims}, nil)))
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err == nil && stored > known {
		return fmt.Errorf("its schema is version %d and this program knows only %d: upgrade the program", stored, known)
	}
	return err
}

// Ping reports whether the database answers.
func (db *DB) Ping(ctx context.Context) error {
	return wrap(db.pool.PingContext(ctx))
}

// Close closes the database.
func (db *DB) Close() error {
	return errors.Join(db.pool.Close(), db.engine.close())
}
