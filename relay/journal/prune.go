package journal

import (
	"context"
	"slices"
	"time"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/internal/lane"
)

// pruneStep is how many messages one commit deletes, which bounds the wait of other writers.
const pruneStep = 1000

// Prune deletes the messages that became final before a time, with their changes, and returns how
// many. It keeps the evidence that an order or an id was paid, so that neither is paid again.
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
	if err := j.keepEvidence(s, records); err != nil {
		return err
	}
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
	var newest int64
	if err := s.each(`DELETE FROM changes WHERE relay = $1 AND message = $2 RETURNING seq`, messages, func(_ int, row scanner) error {
		var seq int64
		err := row.Scan(&seq)
		newest = max(newest, seq)
		return err
	}); err != nil {
		return err
	}
	if err := s.exec(`UPDATE relays SET pruned_change = $2 WHERE id = $1 AND pruned_change < $2`, j.id, newest); err != nil {
		return err
	}
	return s.each(`DELETE FROM messages WHERE relay = $1 AND seq = $2`, messages, nil)
}

// keepEvidence copies what the records show of orders' and ids' nonces to where pruning does not reach.
func (j *Journal) keepEvidence(s *session, records []*Record) error {
	claims := make([]relay.Claim, len(records))
	for i, r := range records {
		claims[i] = r.Signed.Claim()
	}
	orders, err := j.orders(s, claims)
	if err != nil {
		return err
	}
	closures := map[relay.Claim]*relay.Closure{}
	for i, r := range records {
		derived := slices.ContainsFunc(relay.Variants(), func(v *relay.Variant) bool { return lane.IsDerived(v, r.Signed.Nonce) })
		if closure := r.Closure(); closure != nil && (derived || orders[claims[i]] != nil) {
			closures[claims[i]] = closure
		}
	}
	return j.keepClosures(s, closures)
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

// PrunePreparations deletes the preparations that expired before a time, and returns how many. It
// keeps those with a reference for good, so that an order is never charged twice.
func (j *Journal) PrunePreparations(ctx context.Context, before time.Time) (pruned int, err error) {
	for last := -1; last != pruned && err == nil; {
		last = pruned
		err = j.db.write(ctx, func(s *session) error {
			return s.query(`DELETE FROM preparations WHERE relay = $1 AND id IN (
				SELECT id FROM preparations p WHERE relay = $1 AND valid_before < $2 AND attempt = 0 LIMIT $3) RETURNING 1`,
				[]any{j.id, before.Unix(), pruneStep}, func(scanner) error {
					pruned++
					return nil
				})
		})
	}
	return pruned, err
}
