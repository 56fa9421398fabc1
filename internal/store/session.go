package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/holiman/uint256"
	"github.com/jmoiron/sqlx"

	"github.com/transferrelay/transferrelay/internal/waiting"
	"github.com/transferrelay/transferrelay/relay"
)

const writeTimeout = time.Minute

// rows is a query's result, in the form that sqlx scans by column name.
type rows interface {
	Columns() ([]string, error)
	Next() bool
	Scan(dest ...any) error
	Err() error
	Close() error
}

// runner runs a query, with $1-style parameters, once for each list of arguments. Unless read is nil,
// it is given each result.
type runner func(query string, args [][]any, read func(rows) error) error

// session runs queries, in a transaction or outside any.
type session struct {
	run    runner
	engine engine
}

// reader returns a session outside any transaction.
func (db *DB) reader(ctx context.Context) *session { return &session{db.engine.reader(ctx), db.engine} }

// write runs a durable transaction as the only writer to its part of the database. That makes reading and then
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
	conn, err := db.pool.Conn(ctx)
	if err != nil {
		return wrap(err)
	}
	defer conn.Close()
	tx, err := conn.BeginTx(ctx, nil)
	if err != nil {
		return wrap(err)
	}
	defer tx.Rollback() //nolint:errcheck // it does nothing after a commit
	run, err := db.engine.writer(ctx, conn, tx, db.part)
	if err != nil {
		return wrap(err)
	}
	// After an error SQLite may have rolled back by itself, and a further statement would then commit alone.
	var failed error
	untilFailure := func(query string, args [][]any, read func(rows) error) error {
		if failed == nil {
			failed = run(query, args, read)
		}
		return failed
	}
	if err := cmp.Or(do(&session{untilFailure, db.engine}), wrap(failed)); err != nil {
		return err
	}
	return wrap(tx.Commit())
}

// exec runs one statement as a transaction of its own.
func (db *DB) exec(ctx context.Context, query string, args ...any) error {
	return db.write(ctx, func(s *session) error { return s.exec(query, args...) })
}

func (s *session) exec(query string, args ...any) error { return s.execEach(query, [][]any{args}) }

func (s *session) execEach(query string, args [][]any) error {
	if len(args) == 0 {
		return nil
	}
	return wrap(s.run(query, args, nil))
}

// insert runs an INSERT for each row of values. The query has %s in place of the lists that follow
// VALUES. Rows go several to a statement, which is much cheaper than one each.
func (s *session) insert(query string, rows [][]any) error {
	for _, perStatement := range []int{20, 4, 1} {
		var args [][]any
		for ; len(rows) >= perStatement; rows = rows[perStatement:] {
			args = append(args, slices.Concat(rows[:perStatement]...))
		}
		if len(args) == 0 {
			continue
		}
		lists, width := make([]string, perStatement), len(args[0])/perStatement
		for i := range lists {
			lists[i] = parameters(1+i*width, width)
		}
		if err := s.execEach(fmt.Sprintf(query, strings.Join(lists, ", ")), args); err != nil {
			return err
		}
	}
	return nil
}

// parameters returns a list such as ($3, $4, $5).
func parameters(first, count int) string {
	names := make([]string, count)
	for i := range names {
		names[i] = "$" + strconv.Itoa(first+i)
	}
	return "(" + strings.Join(names, ", ") + ")"
}

// list returns a query's rows. Each column goes into the field of that name, in lower case or by its db tag.
func list[Row any](s *session, query string, args ...any) ([]Row, error) {
	return listEach[Row](s, query, [][]any{args})
}

// listEach runs a query for each list of arguments, and joins the results.
func listEach[Row any](s *session, query string, args [][]any) (all []Row, err error) {
	if len(args) == 0 {
		return nil, nil
	}
	var some []Row
	err = s.run(query, args, func(result rows) error {
		err := sqlx.StructScan(result, &some)
		all, some = append(all, some...), some[:0]
		return err
	})
	return all, wrap(err)
}

// first returns a query's first row, or nil if it has none.
func first[Row any](s *session, query string, args ...any) (*Row, error) {
	found, err := list[Row](s, query, args...)
	if err != nil || len(found) == 0 {
		return nil, err
	}
	return &found[0], nil
}

// values is [listEach] for a query whose one column is named value.
func values[T any](s *session, query string, args ...[]any) ([]T, error) {
	found, err := listEach[struct{ Value T }](s, query, args)
	return mapped(found, func(row struct{ Value T }) T { return row.Value }), err
}

// value returns the first of a query's [values], or the zero value if it has none.
func value[T any](s *session, query string, args ...any) (first T, err error) {
	found, err := values[T](s, query, args)
	if len(found) > 0 {
		first = found[0]
	}
	return first, err
}

func mapped[In, Out any](items []In, convert func(In) Out) []Out {
	if len(items) == 0 {
		return nil
	}
	all := make([]Out, len(items))
	for i := range items {
		all[i] = convert(items[i])
	}
	return all
}

// listIn is [list] for a query that ends in IN, and the items that follow that. It asks for several
// at a time, and fills up the last list with NULLs.
func listIn[Row any](s *session, query string, args, items []any) ([]Row, error) {
	size := s.engine.listSize()
	var each [][]any
	for chunk := range slices.Chunk(items, size) {
		each = append(each, slices.Concat(args, chunk, make([]any, size-len(chunk))))
	}
	return listEach[Row](s, query+" "+parameters(len(args)+1, size), each)
}

// runsOf cuts a list wherever an item does not go on from the one before it. A batch's messages
// mostly arrived together, and one statement for a run of them costs far less than one for each.
func runsOf[T any](items []T, continues func(previous, next T) bool) (runs [][]T) {
	start := 0
	for end := 1; end <= len(items); end++ {
		if end == len(items) || !continues(items[end-1], items[end]) {
			runs = append(runs, items[start:end])
			start = end
		}
	}
	return runs
}

// word scans a 256-bit number, which is stored big-endian.
type word uint256.Int

// Scan implements [sql.Scanner].
func (w *word) Scan(src any) error {
	bytes, ok := src.([]byte)
	if !ok {
		return fmt.Errorf("a number is stored as %T", src)
	}
	(*uint256.Int)(w).SetBytes(bytes)
	return nil
}

// body scans a message in its binary form. It stays nil for NULL.
type body struct{ signed *relay.Signed }

var _ sql.Scanner = (*body)(nil)

// Scan implements [sql.Scanner].
func (b *body) Scan(src any) error {
	switch bytes := src.(type) {
	case nil:
		return nil
	case []byte:
		b.signed = new(relay.Signed)
		return decodeMessage(bytes, b.signed)
	}
	return errors.New("a message is not stored as bytes")
}

// message returns the message without its signature, or nil.
func (b body) message() *relay.Message {
	if b.signed == nil {
		return nil
	}
	return &b.signed.Message
}

// encode returns a message's binary form. Nothing in one can fail to encode.
func encode(m *relay.Signed) []byte {
	bytes, _ := encodeMessage(m)
	return bytes
}

// encodeUnsigned is [encode] for a message with no signature, and gives nil for nil.
func encodeUnsigned(m *relay.Message) []byte {
	if m == nil {
		return nil
	}
	return encode(&relay.Signed{Message: *m})
}

// orNull stores a zero value as NULL.
func orNull[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}

// storable removes NUL bytes and replaces invalid UTF-8. PostgreSQL refuses both, and a token's revert reason can hold either.
func storable(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "")
}

func wrap(err error) error {
	if err != nil {
		return fmt.Errorf("journal: %w", err)
	}
	return nil
}
