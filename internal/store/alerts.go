package store

import (
	"context"
	"time"
)

// Alert reports a condition of the service, such as one key's low balance.
type Alert struct {
	Subject string // names the condition
	Body    []byte // what is delivered
}

// SetAlert records whether a condition holds. If that has changed, the alert goes into the outbox, and replaces any
// undelivered one with the same subject. So a change is delivered once, however many instances see it.
func (o *Outbox) SetAlert(ctx context.Context, alert Alert, raised bool) error {
	was, err := value[bool](o.j.db.reader(ctx), `SELECT raised AS value FROM alerts WHERE relay = $1 AND subject = $2`,
		o.j.id, alert.Subject)
	if err != nil || was == raised {
		return err
	}
	return o.j.db.exec(ctx, `INSERT INTO alerts (relay, subject, raised, body, attempts, due_ms) VALUES ($1, $2, $3, $4, 0, $5)
		ON CONFLICT (relay, subject) DO UPDATE SET raised = $3, body = $4, attempts = 0, due_ms = $5 WHERE alerts.raised <> $3`,
		o.j.id, alert.Subject, raised, alert.Body, time.Now().UnixMilli())
}

// takeAlerts leases the alerts that are due.
func (o *Outbox) takeAlerts(s *session, now time.Time, lease time.Duration) ([]*Delivery, error) {
	type row struct {
		Alert
		Attempts int
	}
	found, err := list[row](s, `UPDATE alerts SET due_ms = $3, attempts = attempts + 1 WHERE relay = $1 AND due_ms <= $2
		RETURNING subject, body, attempts - 1 AS attempts`, o.j.id, now.UnixMilli(), now.Add(lease).UnixMilli())
	return mapped(found, func(r row) *Delivery { return &Delivery{Alert: &r.Alert, Attempts: r.Attempts} }), err
}

// finishAlerts is [Outbox.Finish] for alerts. It skips one that a newer alert has replaced.
func (o *Outbox) finishAlerts(s *session, deliveries []*Delivery) error {
	args := mapped(deliveries, func(d *Delivery) []any {
		var due any
		if !d.RetryAt.IsZero() {
			due = d.RetryAt.UnixMilli()
		}
		return []any{o.j.id, d.Alert.Subject, d.Alert.Body, due}
	})
	return s.execEach(`UPDATE alerts SET due_ms = $4 WHERE relay = $1 AND subject = $2 AND body = $3`, args)
}
