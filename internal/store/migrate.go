package store

import (
	"context"
	"database/sql"
	"embed"
	"encoding/binary"
	"fmt"
	"io/fs"
	"strings"
	"text/template"

	"github.com/ethereum/go-ethereum/common"
	"github.com/jmoiron/sqlx"
	"github.com/pressly/goose/v3"

	"github.com/transferrelay/transferrelay/internal/waiting"
	"github.com/transferrelay/transferrelay/relay"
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
	provider, err := goose.NewProvider(db.engine.dialect(), db.pool, files,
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

// migrateToStates is migration 4. Some of its new columns come out of stored messages, which SQL cannot read.
func (db *DB) migrateToStates(ctx context.Context, tx *sql.Tx) error {
	parts, err := template.ParseFS(migrations, "migrations/00004_states.sql.tmpl")
	if err != nil {
		return err
	}
	run := func(part string) error {
		var statements strings.Builder
		if err := parts.ExecuteTemplate(&statements, part, struct{ SQLite bool }{db.engine.dialect() == goose.DialectSQLite3}); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, statements.String())
		return err
	}
	if err := run("create"); err != nil {
		return err
	}
	if err := copyRows(ctx, tx, selectOldMessages, insertOldMessage, (*oldMessage).upgrade); err != nil {
		return fmt.Errorf("copy the messages: %w", err)
	}
	if err := copyRows(ctx, tx, `SELECT relay, id, body FROM preparations WHERE (id, relay) > ($1, $2) ORDER BY id, relay LIMIT 1000`,
		`UPDATE preparations SET payer = $3, nonce = $4 WHERE relay = $1 AND id = $2`, func(p *oldMessage) []any {
			return []any{p.Relay, p.ID, p.Body.signed.From, p.Body.signed.Nonce.PaddedBytes(32)}
		}); err != nil {
		return fmt.Errorf("read the preparations: %w", err)
	}
	return run("finish")
}

// copyRows reads rows a page at a time, after the last id and relay seen, and runs a statement for each.
func copyRows(ctx context.Context, tx *sql.Tx, read, write string, args func(*oldMessage) []any) error {
	statement, err := tx.PrepareContext(ctx, write)
	if err != nil {
		return err
	}
	defer statement.Close()
	for last := (oldMessage{ID: []byte{0}}); ; {
		var page []oldMessage
		result, err := tx.QueryContext(ctx, read, last.ID, last.Relay)
		if err != nil {
			return err
		}
		err = sqlx.StructScan(result, &page)
		if result.Close(); err != nil || len(page) == 0 { //nolint:sqlclosecheck // a defer would keep every page open
			return err
		}
		for _, last = range page {
			if _, err := statement.ExecContext(ctx, args(&last)...); err != nil {
				return err
			}
		}
	}
}

// oldMessage is the columns of schema 3 that SQL alone cannot carry over. What a rank meant depended on the stage.
type oldMessage struct {
	Relay, Stage, Rank int64
	ID, Carrier        []byte
	Status             relay.Status
	Body               body
}

const (
	selectOldMessages = `SELECT relay, id, stage, rank, carrier, status FROM old_messages WHERE (id, relay) > ($1, $2) ORDER BY id, relay LIMIT 1000`
	insertOldMessage  = `INSERT INTO progress (state, send_by_ms, wake_after, retry_ms, watch_until, finished_ms, account, account_nonce,
			submitter, tx_hash, anonymous_payer, lane_nonce, relay, first_seq, last_seq,
			status, origin, failures, reason, reason_code, block_number, cancellation, admitted_ms, open_at, token, lane, payments)
		SELECT $3, $4, $5, $6, $7, $8, $9, $10,
			NULLIF(submitter, $11), NULLIF(tx_hash, $12), CASE WHEN origin = 'anonymous' THEN payer END, CASE WHEN lane IS NOT NULL THEN nonce END, relay, seq, seq,
			status, origin, failures, reason, reason_code, block_number, cancellation, admitted_ms, open_at, token, lane, payments
		FROM old_messages WHERE relay = $1 AND id = $2`
)

func (m *oldMessage) upgrade() []any {
	state := []State{1: Ready, 2: Scheduled, 3: Postponed, 4: Ready, 5: Submitted, 6: Confirming, 7: Stopped, 8: Finished}[m.Stage]
	rankIf := func(wanted State) int64 {
		if state == wanted {
			return m.Rank
		}
		return 0
	}
	finishedAt := orNull(rankIf(Finished) * 1000)
	if state == Finished && m.Status == relay.Unknown {
		state = Abandoned
	}
	var carrier Carrier
	if m.Carrier != nil {
		carrier = Carrier{common.Address(m.Carrier), binary.BigEndian.Uint64(m.Carrier[common.AddressLength:])}
	}
	return []any{
		m.Relay, m.ID, string(state), rankIf(Ready) * 1000, rankIf(Scheduled), rankIf(Postponed), rankIf(Stopped), finishedAt,
		orNull(carrier.Key), int64(carrier.Nonce), common.Address{}, common.Hash{},
	}
}
