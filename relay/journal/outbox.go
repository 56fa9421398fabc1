package journal

import (
	"context"
	"errors"
	"time"
)

// copyStep is how many changes one commit copies to the outbox.
const copyStep = 4096

// Outbox holds changes until someone has been told of them. Each is handed out at least once, and
// one message's changes in their order. Any number of processes can work on it.
type Outbox struct{ j *Journal }

// Outbox returns the relay's outbox. It has every change since the first call ever.
func (j *Journal) Outbox(ctx context.Context) (*Outbox, error) {
	return &Outbox{j}, j.db.write(ctx, func(s *session) error {
		return s.exec(`INSERT INTO outbox_cursors SELECT id, last_change FROM relays WHERE id = $1 ON CONFLICT DO NOTHING`, j.id)
	})
}

// Delivery is a change that has been taken from the outbox.
type Delivery struct {
	Change
	Attempts int       // those before this one
	RetryAt  time.Time // set by whoever fails to deliver it

	message int64
}

// Take returns up to limit changes that are due, each of a different message. Those that are not
// given to [Outbox.Finish] before the lease ends are handed out again.
func (o *Outbox) Take(ctx context.Context, limit int, lease time.Duration) (taken []*Delivery, err error) {
	var work bool
	now := time.Now()
	if err := o.j.db.read(ctx, func(s *session) error {
		return s.row(`SELECT copied < last_change OR EXISTS (SELECT 1 FROM outbox WHERE relay = $1 AND due_ms <= $2)
			FROM outbox_cursors, relays WHERE relay = $1 AND id = $1`, o.j.id, now.UnixMilli()).Scan(&work)
	}); err != nil || !work {
		return nil, err
	}
	err = o.j.db.write(ctx, func(s *session) (err error) {
		if err := o.copyChanges(s, now); err != nil {
			return err
		}
		if taken, err = o.due(s, now, limit); err != nil {
			return err
		}
		return s.each(`UPDATE outbox SET due_ms = $4, attempts = attempts + 1 WHERE relay = $1 AND message = $2 AND change = $3`,
			argsFor(taken, func(d *Delivery) []any { return []any{o.j.id, d.message, d.Cursor, now.Add(lease).UnixMilli()} }), nil)
	})
	if err != nil {
		return nil, err
	}
	return taken, nil
}

func (o *Outbox) copyChanges(s *session, now time.Time) error {
	var from, to int64
	if err := s.row(`SELECT copied, last_change FROM outbox_cursors, relays WHERE relay = $1 AND id = $1`, o.j.id).Scan(&from, &to); err != nil || from == to {
		return err
	}
	to = min(to, from+copyStep)
	var rows [][]any
	if err := s.query(`SELECT message, seq FROM changes WHERE relay = $1 AND seq > $2 AND seq <= $3 ORDER BY seq`, []any{o.j.id, from, to}, func(row scanner) error {
		var message, change int64
		err := row.Scan(&message, &change)
		rows = append(rows, []any{o.j.id, message, change, now.UnixMilli()})
		return err
	}); err != nil {
		return err
	}
	if err := s.each(`INSERT INTO outbox VALUES ($1, $2, $3, 0,
		CASE WHEN NOT EXISTS (SELECT 1 FROM outbox WHERE relay = $1 AND message = $2) THEN CAST($4 AS BIGINT) END)`, rows, nil); err != nil {
		return err
	}
	return s.exec(`UPDATE outbox_cursors SET copied = $2 WHERE relay = $1`, o.j.id, to)
}

// due also drops what has been pruned since it was copied.
func (o *Outbox) due(s *session, now time.Time, limit int) (found []*Delivery, err error) {
	var heads []*Delivery
	if err := s.query(`SELECT message, change, attempts FROM outbox WHERE relay = $1 AND due_ms <= $2 ORDER BY due_ms, change LIMIT $3`,
		[]any{o.j.id, now.UnixMilli(), limit}, func(row scanner) error {
			d := new(Delivery)
			heads = append(heads, d)
			return row.Scan(&d.message, &d.Cursor, &d.Attempts)
		}); err != nil {
		return nil, err
	}
	if err := s.each(`SELECT `+changeColumns+` FROM changes c CROSS JOIN messages m WHERE c.relay = $1 AND c.seq = $2 AND m.relay = $1 AND m.seq = c.message`,
		argsFor(heads, func(d *Delivery) []any { return []any{o.j.id, d.Cursor} }), func(i int, row scanner) (err error) {
			heads[i].Change, err = scanChange(row)
			found = append(found, heads[i])
			return err
		}); err != nil {
		return nil, err
	}
	var pruned [][]any
	for _, d := range heads {
		if d.Signed == nil {
			pruned = append(pruned, []any{o.j.id, d.message})
		}
	}
	return found, s.each(`DELETE FROM outbox WHERE relay = $1 AND message = $2`, pruned, nil)
}

// Finish removes the deliveries that have no RetryAt, and puts off the others until then.
func (o *Outbox) Finish(ctx context.Context, deliveries []*Delivery) error {
	var failed, done, next [][]any
	for _, d := range deliveries {
		if d.RetryAt.IsZero() {
			done = append(done, []any{o.j.id, d.message, d.Cursor})
			next = append(next, []any{o.j.id, d.message, time.Now().UnixMilli()})
		} else {
			failed = append(failed, []any{o.j.id, d.message, d.Cursor, d.RetryAt.UnixMilli()})
		}
	}
	return o.j.db.write(ctx, func(s *session) error {
		return errors.Join(
			s.each(`UPDATE outbox SET due_ms = $4 WHERE relay = $1 AND message = $2 AND change = $3`, failed, nil),
			s.each(`DELETE FROM outbox WHERE relay = $1 AND message = $2 AND change = $3`, done, nil),
			s.each(`UPDATE outbox SET due_ms = COALESCE(due_ms, $3) WHERE relay = $1 AND message = $2
				AND change = (SELECT MIN(change) FROM outbox WHERE relay = $1 AND message = $2)`, next, nil))
	})
}

// Backlog counts the changes that have not been delivered.
func (o *Outbox) Backlog(ctx context.Context) (changes int64, err error) {
	err = o.j.db.read(ctx, func(s *session) error {
		return s.row(`SELECT last_change - copied + (SELECT COUNT(*) FROM outbox WHERE relay = $1)
			FROM outbox_cursors, relays WHERE relay = $1 AND id = $1`, o.j.id).Scan(&changes)
	})
	return changes, err
}
