package store

import (
	"context"
	"slices"
	"time"

	"github.com/samber/lo"

	"github.com/ethereum/go-ethereum/common"
)

// Get returns the records of messages, with nil for each that the journal does not hold.
func (j *Journal) Get(ctx context.Context, ids ...common.Hash) ([]*Record, error) {
	return j.get(j.db.reader(ctx), ids...)
}

func (j *Journal) get(s *session, ids ...common.Hash) ([]*Record, error) {
	rows, err := listIn[struct{ Seq int64 }](s, `SELECT seq FROM messages WHERE relay + 0 = $1 AND substr(id, 1, 8) IN`,
		[]any{j.id}, mapped(ids, func(id common.Hash) any { return id[:8] }))
	if err != nil {
		return nil, err
	}
	seqs := lo.UniqMap(rows, func(row struct{ Seq int64 }, _ int) int64 { return row.Seq })
	slices.Sort(seqs)
	found, err := j.records(s, withBodies, seqs)
	byID := lo.KeyBy(found, func(r *Record) common.Hash { return r.ID })
	return mapped(ids, func(id common.Hash) *Record { return byID[id] }), err
}

// find returns the records whose rows of messages meet a condition, in the order they were added.
func (j *Journal) find(s *session, condition string, args [][]any) ([]*Record, error) {
	// Adding 0 keeps the planner from preferring the primary key to the condition's index.
	seqs, err := values[int64](s, `SELECT seq AS value FROM messages WHERE relay + 0 = $1 AND `+condition, args...)
	if err != nil {
		return nil, err
	}
	slices.Sort(seqs)
	return j.records(s, withBodies, slices.Compact(seqs))
}

// Records returns the messages with these numbers, in that order, leaving out those that were pruned.
func (j *Journal) Records(ctx context.Context, seqs []int64) ([]*Record, error) {
	return j.records(j.db.reader(ctx), withBodies, seqs)
}

// StatesOf is [Journal.Records] without the messages themselves, which is much quicker.
func (j *Journal) StatesOf(ctx context.Context, seqs []int64) ([]*Record, error) {
	return j.records(j.db.reader(ctx), idsOnly, seqs)
}

// Depth returns how many messages are queued or submitted, and when the oldest queued one was
// admitted (the zero time if there is none), in constant time.
func (j *Journal) Depth(ctx context.Context) (open int, oldest time.Time, err error) {
	row, err := first[struct {
		Open   int
		Oldest *int64
	}](j.db.reader(ctx), `SELECT open_messages AS open,
		(SELECT admitted_ms FROM progress WHERE relay = $1 AND status = 'queued' ORDER BY last_seq LIMIT 1) AS oldest
		FROM relays WHERE id = $1`, j.id)
	if row == nil {
		return 0, oldest, err
	}
	if row.Oldest != nil {
		oldest = time.UnixMilli(*row.Oldest)
	}
	return row.Open, oldest, nil
}

// OpenAnonymous counts each payer's anonymous messages that are queued or submitted.
func (j *Journal) OpenAnonymous(ctx context.Context, payers []common.Address) ([]int, error) {
	return values[int](j.db.reader(ctx), `SELECT CAST(COALESCE(SUM(last_seq - first_seq + 1), 0) AS BIGINT) AS value FROM progress
		WHERE relay = $1 AND anonymous_payer = $2 AND (status || '') IN ('queued', 'submitted')`,
		mapped(payers, func(payer common.Address) []any { return []any{j.id, payer[:]} })...)
}

// OpenOf counts a customer's messages that are queued or submitted. Its work grows with the queue.
func (j *Journal) OpenOf(ctx context.Context, customer Customer) (int, error) {
	return value[int](j.db.reader(ctx), `SELECT CAST(COALESCE(SUM(last_seq - first_seq + 1), 0) AS BIGINT) AS value FROM progress
		WHERE status IN ('queued', 'submitted') AND relay + 0 = $1 AND (customer || '') = $2`, j.id, string(customer))
}
