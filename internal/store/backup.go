package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// markRestored makes a copy of a journal safe to restore. It retires every lane and deletes the leases, so that the
// copy hands out no nonce that the original has handed out since. It also records that the blocks after the copy's
// last final one are unread, and suspends the API keys.
const markRestored = `UPDATE lanes SET retired = TRUE; DELETE FROM reservations WHERE lease_ends IS NOT NULL; UPDATE relays SET lost_until = NULL,
  unread_since = COALESCE(unread_since, (SELECT final_number FROM chains WHERE id = relays.chain));
  UPDATE api_keys SET suspended = TRUE;`

// ErrNotSQLite is why [Backup] refuses a PostgreSQL journal. Its text says what to do instead.
var ErrNotSQLite = errors.New("only an SQLite journal can be copied to a file. Back up a PostgreSQL journal with pg_dump. " +
	"After every restore, and before anything uses the journal, mark it as restored:\n  psql -c '" + markRestored + "' URL")

// Backup copies the SQLite journal at a location, as [Open] takes it, to a new private file. The journal
// may be in use, and is not changed. The copy is marked as restored: it uses fresh nonces, and searches the
// chain for the payments that it has missed. If Backup fails, it leaves no file.
func Backup(ctx context.Context, location, path string) error {
	if strings.Contains(location, "://") || strings.Contains(location, "password=") {
		return ErrNotSQLite
	}
	location = cmp.Or(location, DefaultPath())
	if _, err := os.Stat(location); err != nil {
		return fmt.Errorf("find the journal: %w", err)
	}
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s: %w, and a backup never replaces one", path, fs.ErrExist)
	}
	// The copy gets its name only when it is whole and marked.
	scratch, err := os.MkdirTemp(filepath.Dir(path), ".backup-")
	if err != nil {
		return fmt.Errorf("write to the folder of %s: %w", path, err)
	}
	defer os.RemoveAll(scratch)
	unfinished := filepath.Join(scratch, "journal.db")
	if err := snapshot(ctx, location, unfinished); err != nil {
		return fmt.Errorf("copy the journal %s: %w", location, err)
	}
	if err := markAsRestored(ctx, unfinished); err != nil {
		return fmt.Errorf("mark the copy as restored: %w", err)
	}
	return renameIfFree(unfinished, path)
}

// snapshot copies one consistent state of a database. It does not upgrade the original's schema, which
// an older program may be using.
func snapshot(ctx context.Context, source, target string) error {
	target, err := createPrivately(target)
	if err != nil {
		return err
	}
	_, pool, err := openSQLite(source)
	if err != nil {
		return err
	}
	_, err = pool.ExecContext(ctx, `VACUUM INTO $1`, target)
	return errors.Join(err, pool.Close())
}

func markAsRestored(ctx context.Context, path string) error {
	db, err := Open(ctx, path)
	if err != nil {
		return err
	}
	err = db.exec(ctx, markRestored)
	if err == nil {
		// Only the main file is kept, so the write-ahead log must be in it, and on the disk.
		err = db.reader(ctx).exec(`PRAGMA wal_checkpoint(TRUNCATE)`)
	}
	return errors.Join(err, db.Close())
}

// renameIfFree moves a file to a name that is not taken. It creates an empty file there first, since a rename
// alone would replace an existing file, and not every file system has hard links.
func renameIfFree(from, path string) error {
	placeholder, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	if err := errors.Join(placeholder.Close(), os.Rename(from, path)); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
