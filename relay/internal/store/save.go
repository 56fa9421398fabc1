package store

import (
	"context"
	"slices"
	"time"
)

// Save stores changed records and returns those it stored. It skips one that has changed in the
// database since it was read: whoever wrote that knew something newer.
func (j *Journal) Save(ctx context.Context, records ...*Record) (saved []*Record, err error) {
	if len(records) == 0 {
		return nil, nil
	}
	err = j.db.write(ctx, func(s *session) (err error) {
		saved, err = j.save(s, records)
		return err
	})
	return saved, err
}

// save is the only place where a stored message changes its state.
func (j *Journal) save(s *session, records []*Record) ([]*Record, error) {
	records = slices.CompactFunc(bySeq(records), func(a, b *Record) bool { return a.Seq == b.Seq })
	stale, err := values[int64](s, `SELECT seq AS value FROM messages WHERE relay = $1 AND seq BETWEEN $2 AND $3 AND revision <> $4 ORDER BY seq`,
		argsFor(runsOf(records, sameUpdate), func(run []*Record) []any { return []any{j.id, run[0].Seq, run[len(run)-1].Seq, run[0].revision} })...)
	if err != nil {
		return nil, err
	}
	records = slices.DeleteFunc(records, func(r *Record) bool {
		_, found := slices.BinarySearch(stale, r.Seq)
		return found
	})
	now := time.Now().UnixMilli()
	if err := s.execEach(`UPDATE messages SET revision = revision + 1, state = $4, send_by_ms = $5, retry_ms = $6, waiting_since_ms = $7,
			account = $8, account_nonce = $9, block_hash = $10, failures = $11, cancellation = $12, finished_ms = $13,
			status = $14, reason = $15, reason_code = $16, tx_hash = $17, block_number = $18
		WHERE relay = $1 AND seq BETWEEN $2 AND $3`, argsFor(runsOf(records, sameUpdate), func(run []*Record) []any {
		r := run[0]
		var cancellation []byte
		if r.Cancellation != "" {
			cancellation = []byte(r.Cancellation)
		}
		return append([]any{
			j.id, r.Seq, run[len(run)-1].Seq, string(r.State), r.sendBy, r.retryAt, r.waitingSince,
			orNull(r.Carrier.Key), int64(r.Carrier.Nonce), orNull(r.BlockHash), int64(r.Failures), cancellation, r.finishedAt(now),
		}, reportArgs(&r.Report)...)
	})); err != nil {
		return nil, err
	}
	for _, r := range records {
		r.revision++
	}
	return records, j.account(s, records, owedAmounts{}, now)
}

// finishedAt is the value of finished_ms for a record that is stored now.
func (r *Record) finishedAt(now int64) any {
	if r.State == Finished || r.State == Abandoned {
		return now
	}
	return nil
}

// sameReport reports whether a record follows another, and has the same report but for its id.
func sameReport(a, b *Record) bool {
	report := b.Report
	report.ID = a.ID
	return b.Seq == a.Seq+1 && a.Report == report
}

// sameUpdate reports whether one statement can save two records.
func sameUpdate(a, b *Record) bool {
	return sameReport(a, b) && a.revision == b.revision && a.Progress == b.Progress
}

// account keeps what follows from the messages in step with records that have just been stored: the
// change log, the sums that payers owe, and the depth of the queue. The records are in order of Seq.
func (j *Journal) account(s *session, records []*Record, owed owedAmounts, now int64) error {
	var changed, openedOrClosed []*Record
	opened := 0
	for _, r := range records {
		if r.Report != r.storedReport {
			changed = append(changed, r)
		}
		if r.State.Open() != r.storedState.Open() {
			openedOrClosed, opened = append(openedOrClosed, r), opened+r.openSign()
		}
		r.markStored()
	}
	if len(changed) == 0 {
		return nil
	}
	if err := j.updateOwed(s, owed, openedOrClosed); err != nil {
		return err
	}
	last, err := value[int64](s, `UPDATE relays SET last_change = last_change + $2, open_messages = open_messages + $3
		WHERE id = $1 RETURNING last_change AS value`, j.id, len(changed), opened)
	if err != nil {
		return err
	}
	return j.logChanges(s, changed, last, now)
}

// openSign is 1 for a message that is open, and otherwise -1.
func (r *Record) openSign() int {
	if r.State.Open() {
		return 1
	}
	return -1
}
