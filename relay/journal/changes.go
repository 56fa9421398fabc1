package journal

import (
	"context"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
)

// ErrCursorPruned says that changes after a cursor have been pruned, so that its holder has missed some.
var ErrCursorPruned = relay.NewReason("cursor_pruned", "changes after this cursor have been pruned")

// Change is a message's report at one moment.
type Change struct {
	Cursor int64
	Time   time.Time
	relay.Report
	Signed    *relay.Signed
	Origin    Origin
	Reference string
}

// changeColumns, of changes c and messages m, make a Change.
const changeColumns = fixedColumns + `, c.seq, c.changed_ms, c.status, c.reason, c.reason_code, c.tx_hash, c.block_number, c.final`

func scanChange(row scanner) (Change, error) {
	var r Record
	var cursor, changed int64
	err := r.scan(row, append([]any{&cursor, &changed}, r.reportFields()...)...)
	return Change{cursor, time.UnixMilli(changed), r.Report, r.Signed, r.Origin, r.Reference}, err
}

// Changes returns up to limit matching changes after a cursor, oldest first, and the cursor to
// resume from. Cursor 0 starts after the last change that was pruned. Cursors are given out in commit
// order, so none is missed.
// The filter's Status is that of the change, not the message's present one.
func (j *Journal) Changes(ctx context.Context, filter Filter, after int64, limit int) (changes []Change, next int64, err error) {
	err = j.db.read(ctx, func(s *session) error {
		if next, err = j.lastChange(s); err != nil {
			return err
		}
		if after == 0 {
			if after, err = j.lastPruned(s); err != nil {
				return err
			}
		}
		// A reference or a payer has few messages, and they lead to their changes. Otherwise the log leads.
		byMessage := filter.Reference != "" || filter.Payer != (common.Address{})
		from := `changes c CROSS JOIN messages m WHERE m.seq = c.message AND c.seq > $2 AND c.seq <= $3`
		if byMessage {
			from = `messages m CROSS JOIN changes c WHERE c.message = m.seq AND COALESCE(c.seq, 0) > $2 AND COALESCE(c.seq, 0) <= $3`
		}
		where, args := filter.conditions("c.status", byMessage, []any{j.id, after, next, limit})
		if err := s.query(`SELECT `+changeColumns+` FROM `+from+` AND c.relay = $1 AND m.relay = $1`+where+` ORDER BY c.seq LIMIT $4`, args, func(row scanner) error {
			change, err := scanChange(row)
			changes = append(changes, change)
			return err
		}); err != nil {
			return err
		}
		// This comes last, since pruning may be under way.
		pruned, err := j.lastPruned(s)
		if err == nil && after < pruned {
			return fmt.Errorf("%w, up to cursor %d: reconcile from the list of messages, and go on from there", ErrCursorPruned, pruned)
		}
		return err
	})
	if len(changes) > 0 && len(changes) == limit {
		next = changes[len(changes)-1].Cursor
	}
	return changes, max(next, after), err
}

// Cursor returns the cursor of the latest change.
func (j *Journal) Cursor(ctx context.Context) (cursor int64, err error) {
	err = j.db.read(ctx, func(s *session) (err error) {
		cursor, err = j.lastChange(s)
		return err
	})
	return cursor, err
}

func (j *Journal) lastChange(s *session) (cursor int64, err error) {
	err = s.row(`SELECT last_change FROM relays WHERE id = $1`, j.id).Scan(&cursor)
	return cursor, err
}

func (j *Journal) lastPruned(s *session) (cursor int64, err error) {
	err = s.row(`SELECT pruned_change FROM relays WHERE id = $1`, j.id).Scan(&cursor)
	return cursor, err
}
