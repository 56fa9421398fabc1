package journal

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver, which needs no cgo
)

// With synchronous=FULL a commit survives a power cut, not only a crash.
const sqliteOptions = "_busy_timeout=60000&_journal_mode=WAL&_synchronous=FULL" +
	"&_pragma=cache_size(-16384)&_pragma=wal_autocheckpoint(8192)&_pragma=journal_size_limit(67108864)"

type sqlite struct{ lockDir string }

func openSQLite(path string) (engine, *sql.DB, error) {
	path, err := createPrivately(path)
	if err != nil {
		return nil, nil, err
	}
	lockDir := path + "-locks"
	if err := os.MkdirAll(lockDir, 0o700); err != nil {
		return nil, nil, err
	}
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: sqliteOptions}
	pool, err := sql.Open("sqlite", uri.String())
	if err != nil {
		return nil, nil, err
	}
	pool.SetMaxOpenConns(4)
	pool.SetMaxIdleConns(4)
	return sqlite{lockDir}, pool, nil
}

// createPrivately makes sure that the file exists, and returns the one name that every process
// will find for it. SQLite gives its side files the same permissions.
func createPrivately(path string) (string, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	// An existing file is left unopened: closing it would drop this process's SQLite locks on it.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err == nil {
		err = file.Close()
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return "", errors.New(path + " is a folder, not a file")
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return "", err
	}
	return filepath.Abs(path)
}

func (sqlite) dialect() goose.Dialect { return goose.DialectSQLite3 }
func (sqlite) begin() string          { return "BEGIN IMMEDIATE" }
func (sqlite) close() error           { return nil }

// context drops cancellation: statements are brief, and the driver would start a goroutine for each.
func (sqlite) context(ctx context.Context) context.Context { return context.WithoutCancel(ctx) }

func (sqlite) each(ctx context.Context, conn *sql.Conn, query string, args [][]any, scan func(int, scanner) error) error {
	statement, err := conn.PrepareContext(ctx, query)
	if err != nil {
		return err
	}
	defer statement.Close()
	for i := range args {
		if scan == nil {
			_, err = statement.ExecContext(ctx, args[i]...)
		} else {
			err = queryPrepared(ctx, statement, args[i], func(row scanner) error { return scan(i, row) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func queryPrepared(ctx context.Context, statement *sql.Stmt, args []any, scan func(scanner) error) error {
	rows, err := statement.QueryContext(ctx, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	return scanAll(rows, scan)
}

func (e sqlite) tryLock(_ context.Context, name string) (lock, error) {
	file := flock.New(filepath.Join(e.lockDir, name))
	locked, err := file.TryLock()
	if err != nil {
		return nil, err
	}
	if !locked {
		return nil, ErrHeld
	}
	return fileLock{file}, nil
}

type fileLock struct{ file *flock.Flock }

func (fileLock) check(context.Context) error { return nil }
func (l fileLock) release()                  { _ = l.file.Close() }
