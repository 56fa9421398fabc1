package store

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
)

// Selection says which ready messages a key is to send.
type Selection struct {
	Key         common.Address
	MaxPayments int     // it stops at the message that reaches this many payments
	Only        []int64 // if not nil: the messages with these numbers, in place of the most urgent
	// Window, if set with Only, keeps a lane's other messages out unless they are this far behind
	// one of those named, which would close their nonces.
	Window uint64

	// What other keys of this process are planning is left out.
	Skip      map[int64]bool
	SkipLanes map[string]bool
}

// candidate is a ready message, without the body that may not be needed.
type candidate struct {
	Seq, Payments int64
	SendBy        int64 `db:"send_by_ms"`
	Lane, Nonce   []byte
}

const (
	// The nonce matters only in a lane.
	selectCandidates = `SELECT seq, send_by_ms, payments, lane, CASE WHEN lane IS NOT NULL THEN nonce END AS nonce FROM messages WHERE relay = $1 AND `

	// The heads of the two queues that a key serves: that of all keys, and its own.
	anyKeysQueue = `state = 'ready' AND submitter IS NULL ORDER BY submitter, send_by_ms, seq LIMIT $2`
	oneKeysQueue = `state = 'ready' AND submitter = $3 ORDER BY submitter, send_by_ms, seq LIMIT $2`
)

// Next returns the ready messages that a key should send. A lane's messages come in nonce order, and
// not at all while another key has some of them in flight. Nothing is reserved: if two processes pick
// the same message, [Journal.Send] succeeds for only one.
func (j *Journal) Next(ctx context.Context, selection Selection) ([]*Record, error) {
	s := j.db.reader(ctx)
	candidates, err := j.candidates(s, selection)
	if err != nil {
		return nil, err
	}
	seqs, err := j.inLaneOrder(s, selection, candidates)
	if err != nil {
		return nil, err
	}
	records, err := j.Records(ctx, seqs)
	return slices.DeleteFunc(records, func(r *Record) bool { return r.State != Ready }), err
}

func (j *Journal) candidates(s *session, selection Selection) (found []candidate, err error) {
	if selection.Only != nil {
		// COALESCE keeps the planner from preferring the index of ready messages to that of numbers.
		found, err = listEach[candidate](s, selectCandidates+`seq BETWEEN $2 AND $3 AND COALESCE(state, '') = 'ready' AND COALESCE(submitter, $4) = $4 ORDER BY seq`,
			mapped(j.seqRanges(selection.Only), func(args []any) []any { return append(args, selection.Key[:]) }))
	} else {
		limit := selection.MaxPayments + len(selection.Skip)
		found, err = list[candidate](s, `SELECT * FROM (`+selectCandidates+anyKeysQueue+`) a UNION ALL SELECT * FROM (`+selectCandidates+oneKeysQueue+`) b`,
			j.id, limit, selection.Key)
		slices.SortFunc(found, func(a, b candidate) int { return cmp.Or(cmp.Compare(a.SendBy, b.SendBy), cmp.Compare(a.Seq, b.Seq)) })
	}
	found = slices.DeleteFunc(found, func(c candidate) bool {
		return selection.Skip[c.Seq] || c.Lane != nil && selection.SkipLanes[string(c.Lane)]
	})
	payments := 0
	for i, c := range found {
		if payments += max(int(c.Payments), 1); payments >= selection.MaxPayments {
			return found[:i+1], err
		}
	}
	return found, err
}

// Backlog describes the head of the queue as one key sees it. Times are Unix milliseconds.
type Backlog struct {
	Payments int   // in the ready messages that were looked at
	Oldest   int64 // when the oldest of them was admitted
	SendBy   int64 `db:"send_by"` // the most urgent expires then, or later
}

// Peek looks at up to limit ready messages that any key could send, and as many that only this one could.
func (j *Journal) Peek(ctx context.Context, key common.Address, limit int) (*Backlog, error) {
	const head = `SELECT payments, admitted_ms, send_by_ms FROM messages WHERE relay = $1 AND `
	return first[Backlog](j.db.reader(ctx), `SELECT COALESCE(CAST(SUM(CASE WHEN payments = 0 THEN 1 ELSE payments END) AS BIGINT), 0) AS payments,
			COALESCE(MIN(admitted_ms), 0) AS oldest, COALESCE(MIN(send_by_ms), 0) AS send_by
		FROM (SELECT * FROM (`+head+anyKeysQueue+`) a UNION ALL SELECT * FROM (`+head+oneKeysQueue+`) b) ready`, j.id, limit, key)
}

// ValidBy returns up to limit scheduled messages that a block with this Unix time can execute.
func (j *Journal) ValidBy(ctx context.Context, blockTime int64, limit int) ([]*Record, error) {
	return j.due(ctx, `state = 'scheduled' AND valid_after < $2 ORDER BY valid_after`, blockTime, limit)
}

// RetriesDue returns up to limit postponed messages whose pause is over.
func (j *Journal) RetriesDue(ctx context.Context, now time.Time, limit int) ([]*Record, error) {
	return j.due(ctx, `state = 'postponed' AND retry_ms <= $2 ORDER BY retry_ms`, now.UnixMilli(), limit)
}

// ExpiredBy returns up to limit stopped messages that have expired by a Unix time.
func (j *Journal) ExpiredBy(ctx context.Context, blockTime int64, limit int) ([]*Record, error) {
	return j.due(ctx, `state = 'stopped' AND valid_before <= $2 ORDER BY valid_before`, blockTime, limit)
}

func (j *Journal) due(ctx context.Context, condition string, until int64, limit int) ([]*Record, error) {
	return j.db.reader(ctx).records(selectRecords+condition+` LIMIT $3`, []any{j.id, until, limit})
}
