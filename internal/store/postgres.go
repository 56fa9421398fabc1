package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

// postgresSession sets up each connection. The timeouts free the locks of a machine that has frozen or vanished.
// Scans are off because every query has an index, and a plan made while a table was small must not go on
// scanning it once it has grown.
const postgresSession = `
	SET idle_in_transaction_session_timeout = '15s';
	SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;
	SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off;
	SET default_transaction_isolation = 'read committed';
	SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`

// postgresTimeout is how long the server may leave us without an answer, and a writer may leave it without a statement.
const postgresTimeout = 15 * time.Second

// postgres has separate pools for locks and for migrations. Their connections are never reused.
type postgres struct{ pool, locks, migrations *sql.DB }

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
	watched := config.Copy()
	watched.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := config.DialFunc(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return timeoutConn{conn}, nil
	}
	pool := stdlib.OpenDB(*watched, setUp)
	locks := stdlib.OpenDB(*watched, setUp)
	migrations := stdlib.OpenDB(*config, setUp)
	pool.SetMaxOpenConns(8)
	pool.SetMaxIdleConns(8)
	// A network fault breaks all connections at once. The idle ones expire before a busy one times out, so a retry gets a new one.
	pool.SetConnMaxIdleTime(postgresTimeout / 3)
	locks.SetMaxIdleConns(0)
	migrations.SetMaxIdleConns(0)
	return postgres{pool: pool, locks: locks, migrations: migrations}, pool, nil
}

// timeoutConn closes itself when a read or a write hangs. That puts a deadline on every query, and also on
// the pings, BEGINs and COMMITs that database/sql makes.
type timeoutConn struct{ net.Conn }

func (c timeoutConn) Read(p []byte) (int, error)  { return c.inTime(c.Conn.Read, p) }
func (c timeoutConn) Write(p []byte) (int, error) { return c.inTime(c.Conn.Write, p) }

func (c timeoutConn) inTime(transfer func([]byte) (int, error), p []byte) (int, error) {
	timer := time.AfterFunc(postgresTimeout, func() { _ = c.Close() })
	n, err := transfer(p)
	if !timer.Stop() {
		err = fmt.Errorf("the database has not answered for %s", postgresTimeout)
	}
	return n, err
}

func (postgres) dialect() goose.Dialect   { return goose.DialectPostgres }
func (e postgres) close() error           { return errors.Join(e.locks.Close(), e.migrations.Close()) }
func (postgres) writesInParallel() bool   { return true }
func (e postgres) migrationPool() *sql.DB { return e.migrations }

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

// lockKey is the number of the advisory lock whose name is $1.
const lockKey = `hashtextextended(current_schema() || ' ' || $1, 0)`

// endFrozenWriter ends the session that holds a lock, if it has not started a statement for $2 seconds. The server
// does so by itself between statements, but not for a client that froze while it was sending or reading one.
const endFrozenWriter = `SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_stat_activity USING (pid)
	WHERE locktype = 'advisory' AND granted AND objsubid = 1 AND database = datid AND datname = current_database()
	AND (classid::bigint << 32 | objid::bigint) = ` + lockKey + ` AND state_change < now() - make_interval(secs => $2)`

func (e postgres) writer(ctx context.Context, conn *sql.Conn, tx *sql.Tx, part string) (runner, error) {
	name := "writer " + part
	_, err := tx.ExecContext(ctx, `SELECT pg_advisory_xact_lock(`+lockKey+`)`, name)
	if err != nil {
		_, _ = e.locks.ExecContext(ctx, endFrozenWriter, name, postgresTimeout.Seconds()) // so that the next write gets the lock
	}
	return pipeline(ctx, conn), err
}

// pipeline sends all of a query's runs together, so that they cost one round trip.
func pipeline(ctx context.Context, conn *sql.Conn) runner {
	return func(query string, args [][]any, read func(rows) error) error {
		var batch pgx.Batch
		for i := range args {
			queued := batch.Queue(query, args[i]...)
			if read != nil {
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

func (e postgres) tryLock(ctx context.Context, name string, lease time.Duration) (lock, error) {
	conn, err := e.locks.Conn(ctx)
	if err != nil {
		return nil, err
	}
	var locked bool
	err = conn.QueryRowContext(ctx, `SELECT pg_try_advisory_lock(`+lockKey+`) FROM set_config('idle_session_timeout', $2, false)`,
		name, strconv.FormatInt(lease.Milliseconds(), 10)).Scan(&locked)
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

func (l sessionLock) check(ctx context.Context) error { return l.conn.PingContext(ctx) }

func (l sessionLock) release() {
	// Closing alone would free the lock too, but only some time after this call has returned.
	_, _ = l.conn.ExecContext(context.Background(), "SELECT pg_advisory_unlock_all()")
	_ = l.conn.Close()
}
