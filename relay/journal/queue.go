package journal

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
)

// Selection says which ready messages a key takes.
type Selection struct {
	Key         common.Address
	MaxPayments int           // it stops at the message that reaches this many payments
	Only        []common.Hash // if not nil: these, in this order, in place of the most urgent
	// Window, if set with Only, keeps a lane's other messages out unless they are this far behind
	// one of those named, which would close their nonces.
	Window uint64
}

// candidate is a ready message, without the body that may not be needed.
type candidate struct {
	seq, rank   int64
	payments    int
	lane, nonce []byte
}

const selectCandidates = `SELECT seq, rank, payments, lane, nonce FROM messages WHERE relay = $1 AND `

// Take hands ready messages to one key, so that no other takes them. A lane's messages come in
// nonce order, and not at all while another key has some of them.
func (j *Journal) Take(ctx context.Context, selection Selection) (taken []*Record, err error) {
	err = j.db.write(ctx, func(s *session) error {
		candidates, err := j.candidates(s, selection)
		if err != nil {
			return err
		}
		seqs, err := j.inLaneOrder(s, selection, candidates)
		if err != nil {
			return err
		}
		runs := runsOf(seqs, func(a, b int64) bool { return b == a+1 })
		taken, err = s.allRecords(`relay = $1 AND seq BETWEEN $2 AND $3 ORDER BY seq`,
			argsFor(runs, func(run []int64) []any { return []any{j.id, run[0], run[len(run)-1]} }))
		if err != nil {
			return err
		}
		for _, r := range taken {
			r.move(Taken, selection.Key[:], 0)
		}
		_, err = j.save(s, taken)
		return err
	})
	return taken, err
}

func (j *Journal) candidates(s *session, selection Selection) (found []candidate, err error) {
	collect := func(_ int, row scanner) error {
		var c candidate
		err := row.Scan(&c.seq, &c.rank, &c.payments, &c.lane, &c.nonce)
		found = append(found, c)
		return err
	}
	var anyone common.Address
	if selection.Only != nil {
		// COALESCE keeps the planner from preferring the index of stages to that of ids.
		err = s.each(selectCandidates+`id = $2 AND COALESCE(stage, 0) = $3 AND bucket IN ($4, $5)`,
			argsFor(selection.Only, func(id common.Hash) []any { return []any{j.id, id[:], int64(Ready), anyone[:], selection.Key[:]} }), collect)
	} else {
		err = s.each(selectCandidates+`stage = $2 AND bucket = $3 ORDER BY rank, seq LIMIT $4`,
			argsFor([]common.Address{anyone, selection.Key}, func(submitter common.Address) []any {
				return []any{j.id, int64(Ready), submitter[:], selection.MaxPayments}
			}), collect)
		slices.SortFunc(found, func(a, b candidate) int { return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.seq, b.seq)) })
	}
	payments := 0
	for i, c := range found {
		if payments += max(c.payments, 1); payments >= selection.MaxPayments {
			return found[:i+1], err
		}
	}
	return found, err
}

// Backlog describes the head of the queue as one key sees it.
type Backlog struct {
	Payments int       // in the ready messages that were looked at
	Oldest   time.Time // when the oldest of them was admitted
	Urgency  int64     // the most urgent expires at this Unix time, or later
}

// Peek looks at up to limit ready messages that a key could take, and as many that only it could.
func (j *Journal) Peek(ctx context.Context, key common.Address, limit int) (b Backlog, err error) {
	err = j.db.read(ctx, func(s *session) error {
		const head = `SELECT payments, admitted_ms, rank FROM messages WHERE relay = $1 AND stage = $2 AND bucket = `
		const order = ` ORDER BY rank, seq LIMIT $5`
		var oldest int64
		err := s.row(`SELECT COALESCE(CAST(SUM(CASE WHEN payments = 0 THEN 1 ELSE payments END) AS BIGINT), 0), COALESCE(MIN(admitted_ms), 0), COALESCE(MIN(rank), 0)
			FROM (SELECT * FROM (`+head+`$3`+order+`) anyones UNION ALL SELECT * FROM (`+head+`$4`+order+`) own) ready`,
			j.id, int64(Ready), common.Address{}, key, limit).Scan(&b.Payments, &oldest, &b.Urgency)
		b.Oldest = time.UnixMilli(oldest)
		return err
	})
	return b, err
}

// Due returns messages of the stages Scheduled, Postponed and Lapsing whose rank is at most until.
func (j *Journal) Due(ctx context.Context, stage Stage, until int64, limit int) (due []*Record, err error) {
	err = j.db.read(ctx, func(s *session) (err error) {
		due, err = s.records(`relay = $1 AND stage = $2 AND bucket = $3 AND rank <= $4 ORDER BY rank, seq LIMIT $5`,
			j.id, int64(stage), []byte{}, until, limit)
		return err
	})
	return due, err
}

// buckets lists a stage's distinct buckets that start with a prefix, at one index look-up each.
func (j *Journal) buckets(s *session, stage Stage, prefix []byte) (found [][]byte, err error) {
	const next = `(SELECT m.bucket FROM messages m WHERE m.relay = $1 AND m.stage = $2 AND m.bucket < $4 AND m.bucket `
	const first = ` ORDER BY m.bucket LIMIT 1)`
	end := append(slices.Clone(prefix), bytes.Repeat([]byte{0xff}, 64)...)
	err = s.query(`WITH RECURSIVE found (bucket) AS (
			SELECT `+next+`>= $3`+first+` UNION ALL SELECT `+next+`> found.bucket`+first+` FROM found WHERE found.bucket IS NOT NULL)
		SELECT bucket FROM found WHERE bucket IS NOT NULL`, []any{j.id, int64(stage), append([]byte{}, prefix...), end}, func(row scanner) error {
		var bucket []byte
		err := row.Scan(&bucket)
		found = append(found, bucket)
		return err
	})
	return found, err
}

func (j *Journal) inBucket(ctx context.Context, stage Stage, bucket []byte) (records []*Record, err error) {
	err = j.db.read(ctx, func(s *session) (err error) {
		records, err = s.records(`relay = $1 AND stage = $2 AND bucket = $3 ORDER BY rank, seq`, j.id, int64(stage), bucket)
		return err
	})
	return records, err
}
