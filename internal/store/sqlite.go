package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver, which needs no cgo
)

// With synchronous=FULL a commit survives a power cut, not only a crash. On macOS that takes fullfsync too.
const sqliteOptions = "_busy_timeout=60000&_journal_mode=WAL&_synchronous=FULL&_txlock=immediate" +
	"&_pragma=fullfsync(1)&_pragma=temp_store(memory)&_pragma=cache_size(-16384)" +
	"&_pragma=wal_autocheckpoint(8192)&_pragma=journal_size_limit(67108864)"

type sqlite struct {
	lockDir    string
	pool       *sql.DB
	statements sync.Map // by query: SQLite takes longer to compile one than to run it
}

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
	return &sqlite{lockDir: lockDir, pool: pool}, pool, nil
}

// createPrivately creates the file, readable only by its owner, if it does not exist. It returns the absolute path
// with symlinks resolved, which is the same for every process. SQLite gives its side files the same permissions.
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

func (*sqlite) dialect() goose.Dialect   { return goose.DialectSQLite3 }
func (*sqlite) listSize() int            { return 16 }
func (*sqlite) close() error             { return nil }
func (*sqlite) writesInParallel() bool   { return false }
func (e *sqlite) migrationPool() *sql.DB { return e.pool }

func (e *sqlite) reader(context.Context) runner { return e.runner(nil) }

// writer has nothing to wait for, since transactions begin as IMMEDIATE.
func (e *sqlite) writer(_ context.Context, _ *sql.Conn, tx *sql.Tx, _ string) (runner, error) {
	return e.runner(tx), nil
}

// runner takes no context: statements are brief, and the driver would start a goroutine for each.
func (e *sqlite) runner(tx *sql.Tx) runner {
	return func(query string, args [][]any, read func(rows) error) error {
		statement, err := e.prepare(query)
		if err != nil {
			return err
		}
		if tx != nil {
			statement = tx.Stmt(statement)
			defer statement.Close()
		}
		for i := 0; i < len(args) && err == nil; i++ {
			if read == nil {
				_, err = statement.Exec(args[i]...)
			} else {
				err = readRows(statement, args[i], read)
			}
		}
		return err
	}
}

func (e *sqlite) prepare(query string) (*sql.Stmt, error) {
	if statement, ok := e.statements.Load(query); ok {
		return statement.(*sql.Stmt), nil
	}
	statement, err := e.pool.Prepare(query)
	if err == nil {
		e.statements.Store(query, statement)
	}
	return statement, err
}

func readRows(statement *sql.Stmt, args []any, read func(rows) error) error {
	result, err := statement.Query(args...)
	if err != nil {
		return err
	}
	defer result.Close()
	return read(result)
}

func (e *sqlite) tryLock(_ context.Context, name string, _ time.Duration) (lock, error) {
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
