package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"text/template"

	"github.com/jmoiron/sqlx"
	"github.com/pressly/goose/v3"

	"github.com/transferrelay/transferrelay/internal/waiting"
)

//go:embed migrations
var migrations embed.FS

// migrate brings the schema up to date. Each step is one transaction, so a failure changes nothing.
func (db *DB) migrate(ctx context.Context) error {
	defer waiting.For(ctx, "for the journal to be upgraded")()
	held, err := db.awaitLock(ctx, "schema")
	if err != nil {
		return err
	}
	defer held.release()

	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(db.engine.dialect(), db.engine.migrationPool(), files,
		goose.WithTableName("journal_versions"), goose.WithDisableGlobalRegistry(true),
		goose.WithGoMigrations(goose.NewGoMigration(4, &goose.GoFunc{RunTx: db.migrateToStates}, nil)))
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if stored > known {
		return fmt.Errorf("its schema is version %d and this program knows only %d: upgrade the program", stored, known)
	}
	return db.storeLegalMoves(ctx)
}

// migrateToStates is migration 4.
func (db *DB) migrateToStates(ctx context.Context, tx *sql.Tx) error {
	script, err := template.ParseFS(migrations, "migrations/00004_states.sql.tmpl")
	if err != nil {
		return err
	}
	var statements strings.Builder
	if err := script.Execute(&statements, struct{ SQLite bool }{db.engine.dialect() == goose.DialectSQLite3}); err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, statements.String()); err != nil {
		return err
	}
	return indexPreparations(ctx, tx)
}

// indexPreparations fills in the columns that come out of prepared messages, which SQL cannot read. It
// starts to watch each order for which no message was posted.
func indexPreparations(ctx context.Context, tx *sql.Tx) error {
	result, err := tx.QueryContext(ctx, `SELECT relay, id, body FROM preparations`)
	if err != nil {
		return err
	}
	defer result.Close()
	var prepared []struct {
		Relay int64
		ID    []byte
		Body  body
	}
	if err := sqlx.StructScan(result, &prepared); err != nil {
		return fmt.Errorf("read the preparations: %w", err)
	}
	for _, p := range prepared {
		if _, err := tx.ExecContext(ctx, `UPDATE preparations SET payer = $3, nonce = $4, watch_from =
			CASE WHEN attempt > 0 AND NOT EXISTS (SELECT 1 FROM messages WHERE payer = $3 AND nonce = $4 AND relay + 0 = $1)
				THEN 0 END
			WHERE relay = $1 AND id = $2`, p.Relay, p.ID, p.Body.signed.From, p.Body.signed.Nonce.PaddedBytes(32)); err != nil {
			return fmt.Errorf("index preparation %x: %w", p.ID, err)
		}
	}
	return nil
}
