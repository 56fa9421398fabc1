package store

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/samber/lo"

	"github.com/ethereum/go-ethereum/common"
)

// Selection says which ready messages a key is to send.
type Selection struct {
	Key         common.Address
	MaxPayments int     // it stops at the message that reaches this many payments
	Only        []int64 // if not nil: the messages with these numbers, in place of the most urgent
	// Window applies with Only. Executing a message closes the nonces that are this far or more behind it in its
	// lane, so the ready messages with those nonces are selected first. The lane's other messages are left out.
	Window uint64

	// What other keys of this process are planning is left out.
	Skip      map[int64]bool
	SkipLanes map[string]bool
}

// candidate is a span of ready messages, or one of them.
type candidate struct {
	seqRange
	Origin   Origin
	Payments int64 // in each message
	SendBy   int64 `db:"send_by_ms"`
	Admitted int64 `db:"admitted_ms"`
	Lane     []byte
	Nonce    []byte `db:"lane_nonce"`
}

const selectCandidates = `SELECT first_seq, last_seq, origin, payments, send_by_ms, admitted_ms, lane, lane_nonce FROM progress WHERE relay = $1 AND `

// queueHead returns the most urgent spans that any key could send, and those that only this one could.
func (j *Journal) queueHead(s *session, key common.Address, spans int) ([]candidate, error) {
	const order = ` ORDER BY submitter, send_by_ms, last_seq LIMIT $2`
	found, err := list[candidate](s, `SELECT * FROM (`+selectCandidates+`state = 'ready' AND submitter IS NULL`+order+`) a
		UNION ALL SELECT * FROM (`+selectCandidates+`state = 'ready' AND submitter = $3`+order+`) b`, j.id, spans, key)
	slices.SortFunc(found, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.SendBy, b.SendBy), cmp.Compare(a.Last, b.Last))
	})
	return found, err
}

// firstPayments splits the spans that fetch returns into single messages, and returns those that keep accepts,
// until they have the wanted number of payments. If they fall short, it fetches more spans.
func firstPayments(wanted int, keep func(candidate) bool, fetch func(spans int) ([]candidate, error)) ([]candidate, error) {
	var messages []candidate
	for limit := 16; ; limit *= 8 {
		spans, err := fetch(limit)
		payments := 0
		messages = messages[:0]
		for i := 0; i < min(len(spans), limit) && payments < wanted; i++ {
			for seq := spans[i].First; seq <= spans[i].Last && payments < wanted; seq++ {
				one := spans[i]
				one.seqRange = seqRange{First: seq, Last: seq}
				if keep(one) {
					messages = append(messages, one)
					payments += max(int(one.Payments), 1)
				}
			}
		}
		if err != nil || payments >= wanted || len(spans) < limit {
			return messages, err
		}
	}
}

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

func (j *Journal) candidates(s *session, selection Selection) ([]candidate, error) {
	free := func(c candidate) bool {
		return !selection.Skip[c.Last] && (c.Lane == nil || !selection.SkipLanes[string(c.Lane)])
	}
	if selection.Only == nil {
		head := func(spans int) ([]candidate, error) { return j.queueHead(s, selection.Key, spans) }
		return firstPayments(selection.MaxPayments, free, head)
	}
	// COALESCE keeps the planner from preferring the index of ready messages to the primary key.
	found, err := listEach[candidate](s, selectCandidates+overlapping+`
		AND COALESCE(state, '') = 'ready' AND COALESCE(submitter, $4) = $4 ORDER BY last_seq`,
		mapped(j.seqRanges(selection.Only), func(args []any) []any { return append(args, selection.Key[:]) }))
	spans := lo.UniqBy(found, func(span candidate) int64 { return span.First })
	named := lo.Keyify(selection.Only)
	return firstPayments(selection.MaxPayments, func(c candidate) bool { return lo.HasKey(named, c.Last) && free(c) },
		func(int) ([]candidate, error) { return spans, err })
}

// Backlog describes the head of the queue as one key sees it. Times are Unix milliseconds.
type Backlog struct {
	Payments int   // in the ready messages that were looked at
	Oldest   int64 // when the oldest of them was admitted
	SendBy   int64 // the most urgent expires then, or later
}

// Peek looks at the ready messages that a key could send, up to a number of payments. While sending
// is paused there are none.
func (j *Journal) Peek(ctx context.Context, key common.Address, payments int) (b Backlog, err error) {
	if paused, err := j.paused(j.db.reader(ctx)); paused || err != nil {
		return b, err
	}
	messages, err := j.candidates(j.db.reader(ctx), Selection{Key: key, MaxPayments: payments})
	for _, m := range messages {
		sendBy := m.SendBy - handicap(m.Origin, int(m.Payments))
		b.Payments += max(int(m.Payments), 1)
		b.Oldest = min(cmp.Or(b.Oldest, m.Admitted), m.Admitted)
		b.SendBy = min(cmp.Or(b.SendBy, sendBy), sendBy)
	}
	return b, err
}

// ValidBy returns about limit of the scheduled messages that a block with this Unix time can execute.
func (j *Journal) ValidBy(ctx context.Context, blockTime int64, limit int) ([]*Record, error) {
	return j.due(ctx, `state = 'scheduled' AND wake_after < $2 ORDER BY wake_after`, blockTime, limit)
}

// RetriesDue returns about limit of the postponed messages whose pause is over.
func (j *Journal) RetriesDue(ctx context.Context, now time.Time, limit int) ([]*Record, error) {
	return j.due(ctx, `state = 'postponed' AND retry_ms <= $2 ORDER BY retry_ms`, now.UnixMilli(), limit)
}

// ExpiredBy returns about limit of the stopped messages that have expired by a Unix time.
func (j *Journal) ExpiredBy(ctx context.Context, blockTime int64, limit int) ([]*Record, error) {
	return j.due(ctx, `state = 'stopped' AND watch_until <= $2 ORDER BY watch_until`, blockTime, limit)
}

func (j *Journal) due(ctx context.Context, condition string, until int64, limit int) ([]*Record, error) {
	return j.recordsWhere(j.db.reader(ctx), withBodies, limit, condition+` LIMIT $3`, []any{j.id, until, limit})
}

// Any reports whether some message is in a state.
func (j *Journal) Any(ctx context.Context, state State) (bool, error) {
	// A partial index serves only a query that spells its state out.
	return value[bool](j.db.reader(ctx), `SELECT TRUE AS value FROM progress
		WHERE relay = $1 AND state = '`+string(state)+`' LIMIT 1`, j.id)
}
