package store

import (
	"context"
	"crypto/sha256"
	"errors"
	"slices"
	"time"

	"github.com/samber/lo"
)

// copyStep is how many changes one commit copies to the outbox.
const copyStep = 4096

// Outbox holds changes until they are delivered to a webhook. Each is handed out at least once, and
// one message's changes in their order. Any number of processes can work on it.
type Outbox struct {
	j        *Journal
	receiver []byte // a digest of its URL, which may hold a secret
}

// Outbox returns the relay's outbox, for the receiver at a URL. It has every change since the first call ever.
func (j *Journal) Outbox(ctx context.Context, url string) (*Outbox, error) {
	digest := sha256.Sum256([]byte(url))
	err := j.db.exec(ctx, `INSERT INTO outbox_cursors (relay, copied) SELECT id, last_change FROM relays WHERE id = $1
		ON CONFLICT DO NOTHING`, j.id)
	return &Outbox{j: j, receiver: digest[:]}, err
}

// SetGone records whether the receiver has asked for no more deliveries. If so, the outbox hands out nothing for its URL.
func (o *Outbox) SetGone(ctx context.Context, gone bool) error {
	return o.j.db.exec(ctx, `UPDATE outbox_cursors SET gone = $2 WHERE relay = $1`, o.j.id, lo.Ternary(gone, o.receiver, nil))
}

// Gone returns what [Outbox.SetGone] has noted for this URL.
func (o *Outbox) Gone(ctx context.Context) (bool, error) {
	return value[bool](o.j.db.reader(ctx), `SELECT TRUE AS value FROM outbox_cursors WHERE relay = $1 AND gone = $2`,
		o.j.id, o.receiver)
}

// Delivery is a change, or else an alert, that has been taken from the outbox.
type Delivery struct {
	Change
	Alert    *Alert
	Attempts int       // those before this one
	RetryAt  time.Time // set by whoever fails to deliver it

	message int64
}

// Take returns the alerts that are due, and up to limit changes, each of a different message. Those that
// are not given to [Outbox.Finish] before the lease ends are handed out again.
func (o *Outbox) Take(ctx context.Context, limit int, lease time.Duration) (taken []*Delivery, err error) {
	now := time.Now()
	anyDue, err := value[bool](o.j.db.reader(ctx), `SELECT copied < last_change
			OR EXISTS (SELECT 1 FROM outbox WHERE relay = $1 AND due_ms <= $2)
			OR EXISTS (SELECT 1 FROM alerts WHERE relay = $1 AND due_ms <= $2) AS value
		FROM outbox_cursors, relays WHERE relay = $1 AND id = $1 AND gone IS DISTINCT FROM $3`, o.j.id, now.UnixMilli(), o.receiver)
	if !anyDue {
		return nil, err
	}
	err = o.j.db.write(ctx, func(s *session) (err error) {
		if err := o.copyChanges(s, now); err != nil {
			return err
		}
		changes, err := o.due(s, now, limit)
		if err != nil {
			return err
		}
		alerts, err := o.takeAlerts(s, now, lease)
		if err != nil {
			return err
		}
		taken = slices.Concat(alerts, changes)
		return s.execEach(`UPDATE outbox SET due_ms = $4, attempts = attempts + 1 WHERE relay = $1 AND message = $2 AND change = $3`,
			mapped(changes, func(d *Delivery) []any { return []any{o.j.id, d.message, d.Cursor, now.Add(lease).UnixMilli()} }))
	})
	if err != nil {
		return nil, err
	}
	return taken, nil
}

// copyChanges gives the outbox a row for each change that is new. Only a message's oldest is due.
func (o *Outbox) copyChanges(s *session, now time.Time) error {
	runs, err := list[struct{ Cursor, First, Last int64 }](s, `
		SELECT last_cursor AS cursor, first_message AS first, last_message AS last FROM changes
		WHERE relay = $1 AND last_cursor > (SELECT copied FROM outbox_cursors WHERE relay = $1)
		ORDER BY last_cursor LIMIT $2`, o.j.id, copyStep)
	if err != nil {
		return err
	}
	var rows [][]any
	var copied any // NULL, if the rest were pruned
	for i := 0; i < len(runs) && len(rows) < copyStep; i++ {
		for message := runs[i].First; message <= runs[i].Last; message++ {
			rows = append(rows, []any{o.j.id, message, runs[i].Cursor - runs[i].Last + message, now.UnixMilli()})
		}
		copied = runs[i].Cursor
	}
	if err := s.execEach(`INSERT INTO outbox (relay, message, change, attempts, due_ms) VALUES ($1, $2, $3, 0,
		CASE WHEN NOT EXISTS (SELECT 1 FROM outbox WHERE relay = $1 AND message = $2) THEN CAST($4 AS BIGINT) END)`, rows); err != nil {
		return err
	}
	return s.exec(`UPDATE outbox_cursors SET copied = COALESCE($2, (SELECT last_change FROM relays WHERE id = $1))
		WHERE relay = $1`, o.j.id, copied)
}

// due returns the deliveries that are due. It drops those whose changes have been pruned since they were copied.
func (o *Outbox) due(s *session, now time.Time, limit int) (found []*Delivery, err error) {
	type row struct{ Message, Change, Attempts int64 }
	rows, err := list[row](s, `SELECT message, change, attempts FROM outbox WHERE relay = $1 AND due_ms <= $2
		ORDER BY due_ms, change LIMIT $3`, o.j.id, now.UnixMilli(), limit)
	if err != nil {
		return nil, err
	}
	changes, err := o.j.changesAt(s, mapped(rows, func(r row) int64 { return r.Change }))
	if err != nil {
		return nil, err
	}
	var pruned []*Delivery
	for _, r := range rows {
		d := &Delivery{Change: Change{Cursor: r.Change}, Attempts: int(r.Attempts), message: r.Message}
		if len(changes) > 0 && changes[0].Cursor == r.Change {
			d.Change, changes = changes[0], changes[1:]
			found = append(found, d)
		} else {
			pruned = append(pruned, d)
		}
	}
	return found, o.finish(s, pruned)
}

// Finish removes the deliveries that have no RetryAt, and puts off the others until then.
func (o *Outbox) Finish(ctx context.Context, deliveries []*Delivery) error {
	return o.j.db.write(ctx, func(s *session) error { return o.finish(s, deliveries) })
}

func (o *Outbox) finish(s *session, deliveries []*Delivery) error {
	alerts, changes := lo.FilterReject(deliveries, func(d *Delivery, _ int) bool { return d.Alert != nil })
	var failed, done, next [][]any
	for _, d := range changes {
		if d.RetryAt.IsZero() {
			done = append(done, []any{o.j.id, d.message, d.Cursor})
			next = append(next, []any{o.j.id, d.message, time.Now().UnixMilli()})
		} else {
			failed = append(failed, []any{o.j.id, d.message, d.Cursor, d.RetryAt.UnixMilli()})
		}
	}
	return errors.Join(
		o.finishAlerts(s, alerts),
		s.execEach(`UPDATE outbox SET due_ms = $4 WHERE relay = $1 AND message = $2 AND change = $3`, failed),
		s.execEach(`DELETE FROM outbox WHERE relay = $1 AND message = $2 AND change = $3`, done),
		s.execEach(`UPDATE outbox SET due_ms = COALESCE(due_ms, $3) WHERE relay = $1 AND message = $2
			AND change = (SELECT MIN(change) FROM outbox WHERE relay = $1 AND message = $2)`, next))
}

// Backlog counts the changes that have not been delivered.
func (o *Outbox) Backlog(ctx context.Context) (int64, error) {
	return value[int64](o.j.db.reader(ctx), `SELECT last_change - copied + (SELECT COUNT(*) FROM outbox WHERE relay = $1) AS value
		FROM outbox_cursors, relays WHERE relay = $1 AND id = $1`, o.j.id)
}
