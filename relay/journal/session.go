package journal

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"time"

	"github.com/transferrelay/transferrelay/internal/waiting"
)

const writeTimeout = time.Minute

type scanner interface{ Scan(dest ...any) error }

// session runs queries, with $1-style parameters, on one connection.
type session struct {
	ctx    context.Context
	conn   *sql.Conn
	engine engine
}

// read runs queries outside any transaction.
func (db *DB) read(ctx context.Context, do func(*session) error) error {
	conn, err := db.pool.Conn(ctx)
	if err != nil {
		return wrap(err)
	}
	defer conn.Close()
	return do(&session{db.engine.context(ctx), conn, db.engine})
}

// write runs a durable transaction as the database's only writer. That makes reading and then
// writing safe, and makes numbers given out here appear in the order they were given. A write that
// has begun is not cancelled, so that Ctrl-C leaves no doubt about whether it happened.
func (db *DB) write(ctx context.Context, do func(*session) error) error {
	defer waiting.For(ctx, "for the journal, which another process may be writing to")()
	select {
	case db.turn <- struct{}{}:
		defer func() { <-db.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), writeTimeout)
	defer cancel()
	return db.read(ctx, func(s *session) error {
		committed := false
		defer func() {
			if !committed && s.exec("ROLLBACK") != nil {
				_ = s.conn.Raw(func(any) error { return driver.ErrBadConn }) // keeps it out of the pool
			}
		}()
		if err := s.exec(db.engine.begin()); err != nil {
			return err
		}
		if err := do(s); err != nil {
			return err
		}
		err := s.exec("COMMIT")
		committed = err == nil
		return err
	})
}

func (s *session) exec(query string, args ...any) error {
	_, err := s.conn.ExecContext(s.ctx, query, args...)
	return wrap(err)
}

// row runs a query for one row. Scanning it gives ErrNotFound if there is none.
func (s *session) row(query string, args ...any) scanner {
	return singleRow{s.conn.QueryRowContext(s.ctx, query, args...)}
}

// query calls scan for each row of the result.
func (s *session) query(query string, args []any, scan func(scanner) error) error {
	rows, err := s.conn.QueryContext(s.ctx, query, args...)
	if err != nil {
		return wrap(err)
	}
	defer rows.Close()
	return wrap(scanAll(rows, scan))
}

// each runs the query once for every element of args, and gives scan, unless it is nil, each
// resulting row with that element's index.
func (s *session) each(query string, args [][]any, scan func(int, scanner) error) error {
	if len(args) == 0 {
		return nil
	}
	return wrap(s.engine.each(s.ctx, s.conn, query, args, scan))
}

type singleRow struct{ row *sql.Row }

func (r singleRow) Scan(dest ...any) error {
	err := r.row.Scan(dest...)
	if errors.Is(err, sql.ErrNoRows) {
		return ErrNotFound
	}
	return wrap(err)
}

type resultRows interface {
	scanner
	Next() bool
	Err() error
}

func scanAll(rows resultRows, scan func(scanner) error) error {
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// argsFor builds the arguments of [session.each] from a list.
func argsFor[T any](items []T, args func(T) []any) [][]any {
	all := make([][]any, len(items))
	for i, item := range items {
		all[i] = args(item)
	}
	return all
}

func wrap(err error) error {
	if err != nil {
		return fmt.Errorf("journal: %w", err)
	}
	return nil
}
