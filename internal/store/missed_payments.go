package store

import (
	"context"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/relay"
)

// A restored journal has lost the orders that were prepared after its backup. Their messages can still turn
// up, on chain or in a post, without their references. Such a message is a missed payment, and the journal
// never accepts both it and a new order that makes the same payments.

// ErrMaybePaid says that an order and a missed payment may be one and the same.
var ErrMaybePaid = reasoncode.New("maybe_paid", "the order may have been paid already")

// Restore is how far a restored journal has caught up. It is zero for any other journal.
type Restore struct {
	// UnreadSince is the block after which missed payments are still to be looked for, or nil if no more are.
	UnreadSince *uint64 `db:"unread_since"`
	// LostUntil is when the lost orders' messages expire, in Unix seconds. It is nil until the chain has been read once.
	LostUntil *int64 `db:"lost_until"`
}

// CatchingUp reports whether the chain is yet to be read for the first time since the restore.
func (r *Restore) CatchingUp() bool { return r.UnreadSince != nil && r.LostUntil == nil }

// IsAfter reports whether the journal has been restored since a time.
func (r *Restore) IsAfter(t time.Time) bool {
	return r.CatchingUp() || r.LostUntil != nil && t.Add(relay.DefaultLifetime).Unix() <= *r.LostUntil
}

// Restore reads how far the journal has caught up.
func (j *Journal) Restore(ctx context.Context) (*Restore, error) {
	return first[Restore](j.db.reader(ctx), `SELECT unread_since, lost_until FROM relays WHERE id = $1`, j.id)
}

// skipLostCursors moves a restored journal's change cursor and message counter past any values that the original
// gave out after the backup. It sets both to the Unix time in microseconds, which grows faster than either.
func (j *Journal) skipLostCursors(ctx context.Context) error {
	if restore, err := j.Restore(ctx); err != nil || !restore.CatchingUp() {
		return err
	}
	return j.db.exec(ctx, `UPDATE relays SET last_change = $2, last_message = $2
		WHERE id = $1 AND last_change < $2 AND last_message < $2`, j.id, time.Now().UnixMicro())
}

// MarkRead records that [Journal.AddMissed] has been given every execution so far, and that the next search
// starts after a final block. Searching ends once that block is past the lost orders' expiry.
func (j *Journal) MarkRead(ctx context.Context, now time.Time, finalNumber, finalTime uint64) error {
	return j.db.exec(ctx, `UPDATE relays SET lost_until = COALESCE(lost_until, $2),
		unread_since = CASE WHEN lost_until < $4 THEN NULL WHEN unread_since < $3 THEN $3 ELSE unread_since END WHERE id = $1`,
		j.id, now.Add(relay.DefaultLifetime).Unix(), int64(finalNumber), int64(finalTime))
}

const insertMissed = `INSERT INTO missed_payments (relay, payer, id, body) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`

func (j *Journal) missedArgs(m *relay.Message) []any {
	return []any{j.id, m.From[:], m.ID().Bytes(), encodeUnsigned(m)}
}

// AddMissed stores the executions that the journal cannot account for as its own messages or orders.
func (j *Journal) AddMissed(ctx context.Context, executions []relay.Closure) error {
	held, err := j.Get(ctx, mapped(executions, func(c relay.Closure) common.Hash { return c.Message.ID() })...)
	if err != nil {
		return err
	}
	var rows [][]any
	for i, c := range executions {
		if held[i] != nil {
			continue
		}
		isOrder, err := j.IsOrder(ctx, c.Message)
		if err != nil {
			return err
		}
		if !isOrder {
			rows = append(rows, j.missedArgs(c.Message))
		}
	}
	return j.db.execEach(ctx, insertMissed, rows)
}

// CheckMissed returns [ErrMaybePaid] if a message pays an order, and a missed payment does too.
func (j *Journal) CheckMissed(ctx context.Context, m *relay.Message) error {
	s := j.db.reader(ctx)
	orders, err := j.orders(s, j.claimRanges([]relay.Claim{m.Claim()}))
	if order := orders.paidBy(m); order == nil || order.Again {
		return err
	}
	return j.checkMissed(s, m)
}

// checkMissed returns [ErrMaybePaid] if a missed payment that was or can be executed pays what a new order does.
func (j *Journal) checkMissed(s *session, order *relay.Message) error {
	missed, err := values[body](s, `SELECT body AS value FROM missed_payments WHERE payer = $2 AND relay = $1`, []any{j.id, order.From})
	for _, m := range mapped(missed, body.message) {
		if !m.PaysTheSame(order) {
			continue
		}
		held, err := j.find(s, byClaimRange, j.claimRanges([]relay.Claim{m.Claim()}))
		if err != nil {
			return err
		}
		if len(held) == 1 && held[0].ID == m.ID() && held[0].Final && held[0].Status != relay.Executed {
			continue
		}
		return fmt.Errorf(`%w: message %s makes the same payments, `+
			`and any reference that it had was lost when the journal was restored. `+
			`If that was another order, prepare this one anew with "again": true`, ErrMaybePaid, m.ID())
	}
	return err
}

// missedCheck finds the missed payments among one commit's entries.
type missedCheck struct {
	j       *Journal
	s       *session
	restore *Restore

	found    [][]any // the missed payments to store
	labelled [][]any // those to delete, since they have now come with a reference
}

// admit notes an entry that may be a lost order's message. It returns [ErrMaybePaid] if a new order makes the same
// payments, or if the entry pays an order and a missed payment does too.
func (c *missedCheck) admit(e *Entry, reference string, order *preparationRow) error {
	m := &e.Signed.Message
	if m.Kind == relay.Authorization { // no order is paid by one
		return nil
	}
	if order != nil && !order.Again && e.Outcome == nil && c.restore.LostUntil != nil {
		return c.j.checkMissed(c.s, m)
	}
	if reference != "" && (c.restore.UnreadSince != nil || c.restore.LostUntil != nil) {
		c.labelled = append(c.labelled, []any{c.j.id, m.From[:], e.ID[:]})
	}
	if reference != "" || c.restore.UnreadSince == nil || e.Origin != Sponsored && e.Outcome == nil {
		return nil
	}
	prepared, err := value[bool](c.s, `SELECT TRUE AS value FROM preparations WHERE relay = $1 AND id = $2`, c.j.id, e.ID)
	if err != nil || prepared {
		return err
	}
	if e.Outcome == nil {
		orders, err := list[preparationRow](c.s, `SELECT customer, reference, body FROM preparations
			WHERE payer = $2 AND relay = $1 AND attempt > 0 AND valid_before >= $3`,
			c.j.id, m.From, e.Admitted.Add(-relay.DefaultLifetime).Unix())
		if err != nil {
			return err
		}
		for _, order := range orders {
			if order.Body.message().PaysTheSame(m) {
				name := "another customer's order"
				if order.Customer == e.Customer {
					name = fmt.Sprintf("order %q", e.Customer.unqualify(order.Reference))
				}
				return fmt.Errorf("%w: %s makes the same payments, "+
					"and this may be a message that it had before the journal was restored. "+
					"If it is for another order, post it with that order's reference", ErrMaybePaid, name)
			}
		}
	}
	c.found = append(c.found, c.j.missedArgs(m))
	return nil
}

func (c *missedCheck) store() error {
	if err := c.s.execEach(insertMissed, c.found); err != nil {
		return err
	}
	return c.s.execEach(`DELETE FROM missed_payments WHERE relay = $1 AND payer = $2 AND id = $3`, c.labelled)
}
