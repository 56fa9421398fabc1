package store

import (
	"context"
	"slices"
	"time"

	"github.com/samber/lo"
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
	records, err := j.unchanged(s, slices.CompactFunc(bySeq(records), func(a, b *Record) bool { return a.Seq == b.Seq }))
	if err != nil {
		return nil, err
	}
	now := time.Now().UnixMilli()
	for _, r := range records {
		r.stamp(now)
	}
	runs := runsOf(records, sameState)
	if err := j.cutSpans(s, runs); err != nil {
		return nil, err
	}
	args := mapped(runs, func(run []*Record) []any { return j.spanArgs(run, now) })
	if err := s.execEach(`UPDATE progress SET revision = revision + 1, (`+stateColumns+`) =
		($4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23, $24, $25),
		anonymous_payer = CASE WHEN $5 = 'anonymous' THEN anonymous_payer END
		WHERE relay = $1 AND last_seq BETWEEN $2 AND $3`, args); err != nil {
		return nil, err
	}
	for _, r := range records {
		r.revision++
	}
	return records, j.updateDerived(s, records, owedAmounts{}, now)
}

// stateColumns are the columns of progress that a change of state writes.
const stateColumns = `state, origin, send_by_ms, retry_ms, waiting_since_ms, wake_after, watch_until, account, account_nonce,
	block_hash, failures, cancellation, finished_ms, customer, share, sent_ms, closed_ms,
	status, reason, reason_code, tx_hash, block_number`

// spanArgs gives the relay, the first and last Seq, and the stateColumns of records that are in the same state.
func (j *Journal) spanArgs(span []*Record, now int64) []any {
	r := span[0]
	var cancellation []byte
	if r.Cancellation != "" {
		cancellation = []byte(r.Cancellation)
	}
	return append([]any{
		j.id, r.Seq, span[len(span)-1].Seq, string(r.State), string(r.Origin),
		r.sendBy, r.retryAt, r.waitingSince, r.wakeAfter, r.watchUntil,
		orNull(r.Carrier.Key), int64(r.Carrier.Nonce), orNull(r.BlockHash), int64(r.Failures), cancellation, r.finishedAt(now),
		string(r.Customer), int64(r.share), r.sentAt, r.closedAt,
	}, reportArgs(&r.Report)...)
}

// unchanged returns the records whose spans have not changed since they were read. Both are in order of Seq.
func (j *Journal) unchanged(s *session, records []*Record) ([]*Record, error) {
	spans, err := listEach[spanRow](s, `SELECT first_seq, last_seq, revision FROM progress
		WHERE relay = $1 AND `+overlapping+` ORDER BY last_seq`,
		j.seqRanges(mapped(records, func(r *Record) int64 { return r.Seq })))
	return slices.DeleteFunc(records, func(r *Record) bool {
		for len(spans) > 0 && spans[0].Last < r.Seq {
			spans = spans[1:]
		}
		return len(spans) == 0 || spans[0].First > r.Seq || spans[0].Revision != r.revision
	}), err
}

// cutSpans splits the spans that reach across either end of a run, so that each run is whole spans.
func (j *Journal) cutSpans(s *session, runs [][]*Record) error {
	var cuts []int64 // a span must end at each
	for _, run := range runs {
		cuts = append(cuts, run[0].Seq-1, run[len(run)-1].Seq)
	}
	args := mapped(slices.Compact(cuts), func(cut int64) []any { return []any{j.id, cut} })
	// A piece is copied for each cut, and then each piece is made to start after the one before it.
	const copied = stateColumns + `, revision, submitter, token, payments, admitted_ms, open_at, anonymous_payer, first_seq`
	const after = ` WHERE relay = $1 AND last_seq = (SELECT MIN(last_seq) FROM progress WHERE relay = $1 AND last_seq > $2)
		AND first_seq <= $2`
	err := s.execEach(`INSERT INTO progress (relay, last_seq, `+copied+`) SELECT relay, $2, `+copied+` FROM progress`+after, args)
	if err != nil {
		return err
	}
	return s.execEach(`UPDATE progress SET first_seq = $2 + 1`+after, args)
}

// finishedAt is the value of finished_ms for a record that is stored now.
func (r *Record) finishedAt(now int64) any {
	if r.State == Finished || r.State == Abandoned {
		return now
	}
	return nil
}

// sameReport reports whether a record follows another, and has the same customer, and the same report but for its id.
func sameReport(a, b *Record) bool {
	report := b.Report
	report.ID = a.ID
	return b.Seq == a.Seq+1 && a.Report == report && a.Customer == b.Customer
}

// sameState reports whether a record follows another, and can share its span.
func sameState(a, b *Record) bool {
	return sameReport(a, b) && a.Origin == b.Origin && a.Progress == b.Progress
}

// updateDerived updates what is derived from the messages, for records that have just been stored: the change log,
// the sums that payers owe, and the depth of the queue. The records are in order of Seq.
func (j *Journal) updateDerived(s *session, records []*Record, owed owedAmounts, now int64) error {
	var changed, openedOrClosed []*Record
	opened := 0
	for _, r := range records {
		if r.Report != r.storedReport {
			changed = append(changed, r)
		}
		if r.State.Open() != r.storedState.Open() {
			openedOrClosed = append(openedOrClosed, r)
			opened += lo.Ternary(r.State.Open(), 1, -1)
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
