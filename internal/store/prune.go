package store

import (
	"context"
	"slices"
	"time"

	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/relay"
)

// pruneStep is how many rows one commit deletes, which bounds the wait of other writers.
const pruneStep = 1000

// Pruned counts what [Journal.Prune] deleted.
type Pruned struct {
	Messages, Preparations int
}

// Prune deletes the messages that became final before a time, and the changes up to their last. It
// keeps every order, and the evidence that an order or an id was paid, so that neither is paid again.
// Transactions and back-offs are kept from keepSince on, since budgets count them.
func (j *Journal) Prune(ctx context.Context, before, keepSince time.Time) (pruned Pruned, err error) {
	for last := (Pruned{-1, -1}); last != pruned && err == nil; { // until a commit deletes nothing
		last = pruned
		err = j.db.write(ctx, func(s *session) error {
			messages, err := j.pruneMessages(s, before)
			if err != nil {
				return err
			}
			preparations, err := values[bool](s, `DELETE FROM preparations WHERE relay = $1 AND id IN (
				SELECT id FROM preparations WHERE relay = $1 AND valid_before < $2 AND attempt = 0 LIMIT $3) RETURNING TRUE AS value`,
				[]any{j.id, before.Unix(), pruneStep})
			pruned.Messages += messages
			pruned.Preparations += len(preparations)
			return err
		})
	}
	if err != nil {
		return pruned, err
	}
	return pruned, j.db.write(ctx, func(s *session) error {
		if err := s.exec(`DELETE FROM backoffs WHERE relay = $1 AND until_ms < $2`, j.id, keepSince.UnixMilli()); err != nil {
			return err
		}
		if err := s.exec(`DELETE FROM handovers WHERE chain = $1 AND valid_before < $2`, j.chain.id, before.Unix()); err != nil {
			return err
		}
		if err := s.exec(`DELETE FROM charges WHERE chain = $1 AND created < $2 AND EXISTS (SELECT 1 FROM transactions t
			WHERE t.chain = $1 AND t.account = charges.account AND t.nonce = charges.nonce AND t.relay + 0 = $3 AND t.settled)`,
			j.chain.id, min(before.Unix(), keepSince.Unix()), j.id); err != nil {
			return err
		}
		// Each key's last transaction stays, for its account nonce.
		return s.exec(`DELETE FROM transactions WHERE relay = $1 AND created < $2 AND settled
			AND nonce < (SELECT MAX(nonce) FROM transactions last
				WHERE last.chain = transactions.chain AND last.account = transactions.account)
			AND NOT EXISTS (SELECT 1 FROM progress m WHERE m.relay = $1 AND m.state = 'submitted'
				AND m.account = transactions.account AND m.account_nonce = transactions.nonce)`,
			j.id, min(before.Unix(), keepSince.Unix()))
	})
}

func (j *Journal) pruneMessages(s *session, before time.Time) (int, error) {
	records, err := j.recordsWhere(s, withBodies, pruneStep, `finished_ms < $2 ORDER BY finished_ms LIMIT $3`,
		[]any{j.id, before.UnixMilli(), pruneStep})
	if err != nil || len(records) == 0 {
		return 0, err
	}
	if err := j.keepEvidence(s, records); err != nil {
		return 0, err
	}
	highest := slices.Max(mapped(records, func(r *Record) int64 { return int64(r.BlockNumber) }))
	if err := s.exec(`UPDATE relays SET pruned_block = $2 WHERE id = $1 AND pruned_block < $2`, j.id, highest); err != nil {
		return 0, err
	}
	var recipients [][]any
	for _, r := range records {
		for _, payment := range r.Signed.Payments {
			recipients = append(recipients, []any{j.id, r.Seq / sectionSize, payment.To[:], r.Seq})
		}
	}
	err = s.execEach(`DELETE FROM recipients WHERE relay = $1 AND section = $2 AND recipient = $3 AND message = $4`, recipients)
	if err != nil {
		return 0, err
	}
	ranges := j.seqRanges(mapped(bySeq(records), func(r *Record) int64 { return r.Seq }))
	if err := j.pruneChanges(s, ranges); err != nil {
		return 0, err
	}
	if err := s.execEach(`DELETE FROM progress WHERE relay = $1 AND last_seq BETWEEN $2 AND $3`, ranges); err != nil {
		return 0, err
	}
	return len(records), s.execEach(`DELETE FROM messages WHERE relay = $1 AND seq BETWEEN $2 AND $3`, ranges)
}

// pruneChanges cuts the change log after the last change of some messages, so that it has no gaps.
func (j *Journal) pruneChanges(s *session, ranges [][]any) error {
	cursors, err := values[int64](s, `SELECT COALESCE(MAX(last_cursor + 0), 0) AS value FROM changes
		WHERE relay = $1 AND last_message BETWEEN $2 AND CAST($3 AS BIGINT) + $4 AND first_message <= $3`,
		mapped(ranges, func(args []any) []any { return append(slices.Clone(args), maxSpan) })...)
	if err != nil {
		return err
	}
	if err := s.exec(`DELETE FROM changes WHERE relay = $1 AND last_cursor <= $2`, j.id, slices.Max(cursors)); err != nil {
		return err
	}
	return s.exec(`UPDATE relays SET pruned_change = $2 WHERE id = $1 AND pruned_change < $2`, j.id, slices.Max(cursors))
}

// keepEvidence saves what prevents a repeated payment, in tables that are never pruned. For each reference, that is
// one message that was or may have been executed. It also saves what closed the nonces of those messages, of orders,
// and of messages whose nonce may come from a payment id.
func (j *Journal) keepEvidence(s *session, records []*Record) error {
	claims := mapped(records, func(r *Record) relay.Claim { return r.Signed.Claim() })
	orders, err := j.orders(s, j.claimRanges(claims))
	if err != nil {
		return err
	}
	closures := map[relay.Claim]*relay.Closure{}
	for i, r := range records {
		firstPaid := false
		if r.Reference != "" && (r.Status == relay.Executed || r.Status == relay.Unknown) {
			firstPaid, err = value[bool](s, `INSERT INTO paid_references (relay, reference, body) VALUES ($1, $2, $3)
				ON CONFLICT DO NOTHING RETURNING TRUE AS value`,
				j.id, r.Customer.qualify(r.Reference), encodeUnsigned(&r.Signed.Message))
			if err != nil {
				return err
			}
		}
		derived := lane.MayBeDerived(r.Signed.Nonce)
		if closure := r.Closure(); closure != nil && (firstPaid || derived || orders[claims[i]] != nil) {
			closures[claims[i]] = closure
		}
	}
	return s.execEach(keepClosure, j.closureArgs(Seen, closures))
}
