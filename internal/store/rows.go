package store

import (
	"cmp"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
)

// A Record comes from two tables. `messages` holds what never changes. `progress` holds the state, with
// one row for each span: consecutive messages that are in just the same state. The messages of a post
// arrive as one span and mostly go in one batch, so a change of state is written once for all of them.

// maxSpan is the most messages that one row of progress, or of the change log, stands for.
const maxSpan = 512

const (
	selectSpans = `SELECT first_seq, last_seq, revision, state, origin, submitter, admitted_ms, open_at, send_by_ms, retry_ms,
		waiting_since_ms, wake_after, watch_until, account, account_nonce, failures, cancellation, status, reason, reason_code,
		tx_hash, block_number, block_hash, customer, share, sent_ms, closed_ms
		FROM progress WHERE relay = $1 AND `
	// overlapping is the condition for the spans that hold any message from $2 to $3.
	overlapping = `last_seq BETWEEN $2 AND COALESCE((SELECT MIN(last_seq) FROM progress WHERE relay = $1 AND last_seq >= $3), $3)
		AND first_seq <= $3`
)

// reportRow is the columns that the progress and the changes have in common.
type reportRow struct {
	Status      relay.Status
	Reason      string
	ReasonCode  string `db:"reason_code"`
	TxHash      []byte `db:"tx_hash"`
	BlockNumber int64  `db:"block_number"`
}

func (r *reportRow) report(id common.Hash, final bool) relay.Report {
	return relay.Report{
		ID: id, Status: r.Status, Reason: r.Reason, ReasonCode: r.ReasonCode,
		TxHash: common.BytesToHash(r.TxHash), BlockNumber: uint64(r.BlockNumber), Final: final,
	}
}

// reportArgs gives the columns of a reportRow, in order.
func reportArgs(r *relay.Report) []any {
	return []any{string(r.Status), storable(r.Reason), r.ReasonCode, orNull(r.TxHash), int64(r.BlockNumber)}
}

// seqRange is the messages numbered from First to Last.
type seqRange struct {
	First int64 `db:"first_seq"`
	Last  int64 `db:"last_seq"`
}

func (r seqRange) appendTo(seqs []int64) []int64 {
	for seq := r.First; seq <= r.Last; seq++ {
		seqs = append(seqs, seq)
	}
	return seqs
}

// spanRow is a row of progress.
type spanRow struct {
	seqRange
	reportRow
	Revision, Failures               int64
	Submitter, Account, Cancellation []byte
	Origin                           Origin
	State                            State
	Customer                         Customer
	Share                            Share
	SentMs                           int64  `db:"sent_ms"`
	ClosedMs                         int64  `db:"closed_ms"`
	AdmittedMs                       int64  `db:"admitted_ms"`
	OpenAt                           int64  `db:"open_at"`
	SendByMs                         int64  `db:"send_by_ms"`
	RetryMs                          int64  `db:"retry_ms"`
	WaitingSinceMs                   int64  `db:"waiting_since_ms"`
	WakeAfter                        int64  `db:"wake_after"`
	WatchUntil                       int64  `db:"watch_until"`
	AccountNonce                     int64  `db:"account_nonce"`
	BlockHash                        []byte `db:"block_hash"`
}

// messageRow is a row of messages.
type messageRow struct {
	Seq       int64
	ID        common.Hash
	Reference string
	Body      body
}

func (span *spanRow) record(m *messageRow) *Record {
	r := &Record{
		Report: span.report(m.ID, span.State == Finished), Signed: m.Body.signed, Seq: m.Seq, Origin: span.Origin,
		Customer: span.Customer, Reference: span.Customer.unqualify(m.Reference),
		Admitted: time.UnixMilli(span.AdmittedMs), OpenAt: uint64(span.OpenAt), Submitter: common.BytesToAddress(span.Submitter),
		Progress: Progress{
			State: span.State, Carrier: Carrier{common.BytesToAddress(span.Account), uint64(span.AccountNonce)},
			BlockHash: common.BytesToHash(span.BlockHash), Failures: int(span.Failures), Cancellation: string(span.Cancellation),
			sendBy: span.SendByMs, retryAt: span.RetryMs, waitingSince: span.WaitingSinceMs,
			wakeAfter: span.WakeAfter, watchUntil: span.WatchUntil, share: span.Share, sentAt: span.SentMs, closedAt: span.ClosedMs,
		},
		revision: span.Revision,
	}
	r.markStored()
	return r
}

func (r *Record) markStored() { r.storedState, r.storedReport = r.State, r.Report }

// detail is the columns of messages to read.
type detail string

const (
	idsOnly    detail = `seq, id` // the records then have no Signed and no Reference
	withBodies detail = `seq, id, COALESCE(reference, '') AS reference, body`
)

// records returns the messages with these numbers, in that order, leaving out those that were pruned.
func (j *Journal) records(s *session, d detail, seqs []int64) ([]*Record, error) {
	spans, err := listEach[spanRow](s, selectSpans+overlapping, j.seqRanges(seqs))
	if err != nil {
		return nil, err
	}
	return j.join(s, d, spans, seqs)
}

// recordsWhere returns the messages of the spans that a query finds, up to the span that reaches limit.
func (j *Journal) recordsWhere(s *session, d detail, limit int, condition string, args ...[]any) ([]*Record, error) {
	spans, err := listEach[spanRow](s, selectSpans+condition, args)
	if err != nil {
		return nil, err
	}
	var seqs []int64
	for i := 0; i < len(spans) && len(seqs) < limit; i++ {
		seqs = spans[i].appendTo(seqs)
	}
	return j.join(s, d, spans, seqs)
}

// join reads the messages with these numbers, and makes a record of each with the state in its span.
func (j *Journal) join(s *session, d detail, spans []spanRow, seqs []int64) (records []*Record, err error) {
	messages, err := listEach[messageRow](s, `SELECT `+string(d)+` FROM messages
		WHERE relay = $1 AND seq BETWEEN $2 AND $3 ORDER BY seq`, j.seqRanges(seqs))
	// A span that was read twice may have been cut in between. The piece that ends first is the newer.
	slices.SortFunc(spans, func(a, b spanRow) int { return cmp.Compare(a.Last, b.Last) })
	for m := range messages {
		seq := messages[m].Seq
		i, _ := slices.BinarySearchFunc(spans, seq, func(span spanRow, seq int64) int { return cmp.Compare(span.Last, seq) })
		if n := slices.IndexFunc(spans[i:], func(span spanRow) bool { return span.First <= seq }); n >= 0 {
			records = append(records, spans[i+n].record(&messages[m]))
		}
	}
	return records, err
}

// seqRanges returns the arguments of a query for each run of consecutive seqs: relay, first and last.
func (j *Journal) seqRanges(seqs []int64) [][]any {
	runs := runsOf(seqs, func(a, b int64) bool { return b == a+1 })
	return mapped(runs, func(run []int64) []any { return []any{j.id, run[0], run[len(run)-1]} })
}

func bySeq(records []*Record) []*Record {
	return slices.SortedStableFunc(slices.Values(records), func(a, b *Record) int { return cmp.Compare(a.Seq, b.Seq) })
}
