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

// markRestored makes a copy of a journal safe to put back. It hands out no nonce that the original has
// handed out since, for every issuer starts a new random lane and no lease is given out again. It also
// notes that it knows nothing of the blocks after its last final one, and suspends the API keys.
const markRestored = `UPDATE lanes SET retired = TRUE; DELETE FROM reservations WHERE lease_ends IS NOT NULL; UPDATE relays SET lost_until = NULL,
  unread_since = COALESCE(unread_since, (SELECT final_number FROM chains WHERE id = relays.chain));
  UPDATE api_keys SET suspended = TRUE;`

// ErrNotSQLite is why [Backup] refuses a PostgreSQL journal. Its text says what to do instead.
var ErrNotSQLite = errors.New("only an SQLite journal can be copied to a file. Back up a PostgreSQL journal with pg_dump. " +
	"After every restore, and before anything uses the journal, mark it as restored:\n  psql -c '" + markRestored + "' URL")

// Backup copies the SQLite journal at a location, as [Open] takes it, to a new private file. The journal
// may be in use, and is not changed. The copy starts on fresh nonces, so putting it back hands out none
// twice, and knows that it has missed payments. If Backup fails, it leaves no file.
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
	draft := filepath.Join(scratch, "journal.db")
	if err := snapshot(ctx, location, draft); err != nil {
		return fmt.Errorf("copy the journal %s: %w", location, err)
	}
	if err := markAsRestored(ctx, draft); err != nil {
		return fmt.Errorf("mark the copy as restored: %w", err)
	}
	return publish(draft, path)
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

// publish moves a file to a name that is not taken. It claims the name first, since renaming would
// replace a file, and not every file system has hard links.
func publish(draft, path string) error {
	claim, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	if err := errors.Join(claim.Close(), os.Rename(draft, path)); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
