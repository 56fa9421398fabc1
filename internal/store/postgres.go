package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

// The time-outs free the locks of a machine that has frozen or vanished. Every query has an index,
// and a plan made while a table was small must not go on scanning it once it has grown.
const postgresSession = `
	SET idle_in_transaction_session_timeout = '30s';
	SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;
	SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off;
	SET default_transaction_isolation = 'read committed';
	SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`

const postgresTimeout = 10 * time.Second

// postgres keeps a pool apart for locks, whose connections are never reused.
type postgres struct{ pool, locks *sql.DB }

func openPostgres(location string) (engine, *sql.DB, error) {
	config, err := pgx.ParseConfig(location)
	if err != nil {
		// The parser's error quotes the URL, and cannot always tell which part is the password.
		return nil, nil, errors.New("the postgres:// URL is malformed (are special characters in its password percent-encoded?)")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = postgresTimeout
	}
	setUp := stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, postgresSession)
		return err
	})
	pool, locks := stdlib.OpenDB(*config, setUp), stdlib.OpenDB(*config, setUp)
	pool.SetMaxOpenConns(8)
	pool.SetMaxIdleConns(8)
	locks.SetMaxIdleConns(0)
	return postgres{pool, locks}, pool, nil
}

func (postgres) dialect() goose.Dialect { return goose.DialectPostgres }
func (e postgres) close() error         { return e.locks.Close() }

// listSize is 1 because a plan made while a table was small would not look a list up in its index.
func (postgres) listSize() int { return 1 }

func (e postgres) reader(ctx context.Context) runner {
	return func(query string, args [][]any, read func(rows) error) error {
		conn, err := e.pool.Conn(ctx)
		if err != nil {
			return err
		}
		defer conn.Close()
		return pipeline(ctx, conn)(query, args, read)
	}
}

func (postgres) writer(ctx context.Context, conn *sql.Conn, tx *sql.Tx) (runner, error) {
	_, err := tx.ExecContext(ctx, "SELECT pg_advisory_xact_lock(hashtextextended(current_schema() || ' journal writer', 0))")
	return pipeline(ctx, conn), err
}

// pipeline sends all of a query's runs together, so that they cost one round trip.
func pipeline(ctx context.Context, conn *sql.Conn) runner {
	return func(query string, args [][]any, read func(rows) error) error {
		var batch pgx.Batch
		for i := range args {
			if queued := batch.Queue(query, args[i]...); read != nil {
				queued.Query(func(result pgx.Rows) error { return read(pgxRows{result}) })
			}
		}
		return conn.Raw(func(driverConn any) error { return driverConn.(*stdlib.Conn).Conn().SendBatch(ctx, &batch).Close() })
	}
}

// pgxRows gives pgx's rows the methods of database/sql's.
type pgxRows struct{ pgx.Rows }

func (r pgxRows) Columns() ([]string, error) {
	if err := r.Err(); err != nil {
		return nil, err
	}
	return mapped(r.FieldDescriptions(), func(field pgconn.FieldDescription) string { return field.Name }), nil
}

func (r pgxRows) Close() error {
	r.Rows.Close()
	return nil
}

func (e postgres) tryLock(ctx context.Context, name string) (lock, error) {
	conn, err := e.locks.Conn(ctx)
	if err != nil {
		return nil, err
	}
	var locked bool
	err = conn.QueryRowContext(ctx, "SELECT pg_try_advisory_lock(hashtextextended(current_schema() || ' ' || $1, 0))", name).Scan(&locked)
	if err == nil && !locked {
		err = ErrHeld
	}
	if err != nil {
		_ = conn.Close()
		return nil, err
	}
	return sessionLock{conn}, nil
}

// sessionLock lasts exactly as long as its connection.
type sessionLock struct{ conn *sql.Conn }

func (l sessionLock) check(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, postgresTimeout)
	defer cancel()
	return l.conn.PingContext(ctx)
}

func (l sessionLock) release() {
	ctx, cancel := context.WithTimeout(context.Background(), postgresTimeout)
	defer cancel()
	// Closing alone would free the lock too, but only some time after this call has returned.
	_, _ = l.conn.ExecContext(ctx, "SELECT pg_advisory_unlock_all()")
	_ = l.conn.Close()
}
