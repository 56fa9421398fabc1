package journal

import (
	"context"
	"time"
)

// pruneStep is how many messages one commit deletes, which bounds the wait of other writers.
const pruneStep = 1000

// Prune deletes the messages that became final before a time, with their changes, and returns how
// many. Nothing can be paid twice for it: the chain still refuses them and shows what they did.
func (j *Journal) Prune(ctx context.Context, before time.Time) (pruned int, err error) {
	for {
		records, err := j.Due(ctx, Finished, before.Unix()-1, pruneStep)
		if err != nil {
			return pruned, err
		}
		if len(records) == 0 {
			return pruned, j.db.write(ctx, func(s *session) error { return j.pruneHistory(s, before) })
		}
		if err := j.db.write(ctx, func(s *session) error { return j.delete(s, records) }); err != nil {
			return pruned, err
		}
		pruned += len(records)
	}
}

func (j *Journal) delete(s *session, records []*Record) error {
	var recipients [][]any
	for _, r := range records {
		for _, payment := range r.Signed.Payments {
			recipients = append(recipients, []any{j.id, payment.To[:], r.Seq})
		}
	}
	if err := s.each(`DELETE FROM recipients WHERE relay = $1 AND recipient = $2 AND message = $3`, recipients, nil); err != nil {
		return err
	}
	messages := argsFor(records, func(r *Record) []any { return []any{j.id, r.Seq} })
	if err := s.each(`DELETE FROM changes WHERE relay = $1 AND message = $2`, messages, nil); err != nil {
		return err
	}
	return s.each(`DELETE FROM messages WHERE relay = $1 AND seq = $2`, messages, nil)
}

// pruneHistory keeps what budgets and back-offs still count, each key's last account nonce, and
// transactions whose messages are not settled yet.
func (j *Journal) pruneHistory(s *session, before time.Time) error {
	now := time.Now()
	if err := s.exec(`DELETE FROM backoffs WHERE relay = $1 AND until_ms < $2`, j.id, now.Add(-forgiveAfter).UnixMilli()); err != nil {
		return err
	}
	buckets, err := j.buckets(s, Sent, nil)
	if err != nil {
		return err
	}
	cutoff := min(before.Unix(), now.Add(-BudgetPeriod).Unix())
	for _, bucket := range buckets {
		carrier := parseCarrier(bucket)
		var created int64
		if err := s.row(`SELECT created FROM transactions WHERE chain = $1 AND account = $2 AND nonce = $3`,
			j.chain.id, carrier.Key, carrier.Nonce).Scan(&created); err != nil {
			return err
		}
		cutoff = min(cutoff, created)
	}
	return s.exec(`DELETE FROM transactions WHERE relay = $1 AND created < $2 AND settled AND nonce < (
		SELECT MAX(nonce) FROM transactions last WHERE last.chain = transactions.chain AND last.account = transactions.account)`, j.id, cutoff)
}

// PrunePreparations deletes the preparations that expired before a time and whose messages the
// journal does not hold, and returns how many. Their references can then be used again.
func (j *Journal) PrunePreparations(ctx context.Context, before time.Time) (pruned int, err error) {
	for last := -1; last != pruned && err == nil; {
		last = pruned
		err = j.db.write(ctx, func(s *session) error {
			return s.query(`DELETE FROM preparations WHERE relay = $1 AND id IN (
				SELECT id FROM preparations p WHERE relay = $1 AND valid_before < $2
				AND NOT EXISTS (SELECT 1 FROM messages m WHERE m.relay = $1 AND m.id = p.id) LIMIT $3) RETURNING 1`,
				[]any{j.id, before.Unix(), pruneStep}, func(scanner) error {
					pruned++
					return nil
				})
		})
	}
	return pruned, err
}
