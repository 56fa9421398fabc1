package store

import (
	"context"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
)

func (j *Journal) idArgs(ids []common.Hash) [][]any {
	return argsFor(ids, func(id common.Hash) []any { return []any{j.id, id[:]} })
}

// Get returns the records of messages, with nil for each that the journal does not hold.
func (j *Journal) Get(ctx context.Context, ids ...common.Hash) ([]*Record, error) {
	found, err := j.db.reader(ctx).records(selectRecords+`id = $2`, j.idArgs(ids)...)
	byID := make(map[common.Hash]*Record, len(found))
	for _, r := range found {
		byID[r.ID] = r
	}
	return mapped(ids, func(id common.Hash) *Record { return byID[id] }), err
}

// Records returns the messages with these numbers, in that order, leaving out those that were pruned.
func (j *Journal) Records(ctx context.Context, seqs []int64) ([]*Record, error) {
	return j.db.reader(ctx).records(selectRecords+`seq BETWEEN $2 AND $3 ORDER BY seq`, j.seqRanges(seqs)...)
}

// StatesOf is [Journal.Records] without the messages themselves, which is much quicker for payouts.
func (j *Journal) StatesOf(ctx context.Context, seqs []int64) ([]*Record, error) {
	return j.db.reader(ctx).records(selectStates+`seq BETWEEN $2 AND $3 ORDER BY seq`, j.seqRanges(seqs)...)
}

// Filter selects messages. A zero field matches all.
type Filter struct {
	Reference               string
	Payer, Recipient, Token common.Address
	Status                  relay.Status
}

// conditions turns the filter into SQL over messages m. Only the column named is left open to an
// index, since SQLite has no statistics to choose by.
func (f Filter) conditions(statusColumn, indexed string, args []any) (where string, _ []any) {
	var none common.Address
	for _, c := range []struct {
		set    bool
		column string
		value  any
	}{
		{f.Reference != "", "m.reference", storable(f.Reference)},
		{f.Payer != none, "m.payer", f.Payer},
		{f.Status != "", statusColumn, storable(string(f.Status))},
		{f.Token != none, "m.token", f.Token},
	} {
		if c.column != indexed {
			c.column = fmt.Sprintf("COALESCE(%s, NULL)", c.column)
		}
		if c.set {
			args = append(args, c.value)
			where += fmt.Sprintf(" AND %s = $%d", c.column, len(args))
		}
	}
	if f.Recipient != none {
		args = append(args, f.Recipient)
		where += fmt.Sprintf(` AND EXISTS (SELECT 1 FROM recipients
			WHERE relay = $1 AND section = m.seq / %d AND recipient = $%d AND message = m.seq)`, sectionSize, len(args))
	}
	return where, args
}

// sectionSize is how many consecutive messages share a section of the indexes of payers and of
// recipients. A commit then writes to a few pages at the end of each, however many addresses it has,
// and a list looks into the sections in turn. The schema has the same number.
const sectionSize = 4096

// sectionsAtOnce is how many sections a list asks about before it sees whether it has enough.
const sectionsAtOnce = 16

// List returns up to limit matching messages in the order they were added, starting after the one
// whose Seq is given.
func (j *Journal) List(ctx context.Context, filter Filter, after int64, limit int) (records []*Record, err error) {
	s, args := j.db.reader(ctx), []any{j.id, after, limit}
	query, indexed, order := selectRecords+`m.seq > $2`, "", `m.seq`
	switch none := (common.Address{}); {
	case filter.Reference != "":
		indexed = "m.reference"
	case filter.Status == relay.Submitted:
		query, order = selectRecords+`m.state = 'submitted' AND m.seq + 0 > $2`, `m.seq + 0`
	case filter.Recipient != none:
		query, order = `SELECT m.body, `+stateColumns+` FROM recipients r CROSS JOIN messages m WHERE r.relay = $1 AND r.section = $4
			AND r.recipient = $5 AND r.message > $2 AND m.relay = $1 AND m.seq = r.message`, `r.message`
		args, filter.Recipient = append(args, nil, filter.Recipient), none
	case filter.Payer != none:
		// The first comparison of the payer is for the index, and is one that the index of nonces cannot serve.
		query += fmt.Sprintf(` AND m.seq / %d = $4 AND substr(m.payer, 1, 8) = $5`, sectionSize)
		args = append(args, nil, filter.Payer[:8])
	case filter.Status != "" && filter.Status != relay.Executed:
		query, indexed = query+` AND `+unusualStatus, "m.status"
	default:
		indexed = "m.token"
	}
	inSections := len(args) > 3
	where, args := filter.conditions("m.status", indexed, args)
	if query += where + ` ORDER BY ` + order + ` LIMIT $3`; !inSections {
		return s.records(query, args)
	}
	last, err := value[int64](s, `SELECT last_message AS value FROM relays WHERE id = $1`, j.id)
	for section, step := after/sectionSize, int64(1); section <= last/sectionSize && len(records) < limit && err == nil; step = min(2*step, sectionsAtOnce) {
		var each [][]any
		for end := min(section+step, last/sectionSize+1); section < end; section++ {
			each = append(each, append([]any{j.id, after, limit - len(records), section}, args[4:]...))
		}
		var found []*Record
		found, err = s.records(query, each...)
		records = append(records, found...)
	}
	return records[:min(len(records), limit)], err
}

// unusualStatus is the condition of the index of statuses, which a query must repeat in order to use it.
// The two that nearly every message passes through are left out of it.
const unusualStatus = `status NOT IN ('submitted', 'executed')`

// Depth returns how many messages are queued or submitted, and when the oldest queued one was
// admitted (the zero time if there is none), in constant time.
func (j *Journal) Depth(ctx context.Context) (open int, oldest time.Time, err error) {
	row, err := first[struct {
		Open   int
		Oldest *int64
	}](j.db.reader(ctx), `SELECT open_messages AS open,
		(SELECT admitted_ms FROM messages WHERE relay = $1 AND status = 'queued' AND `+unusualStatus+` ORDER BY seq LIMIT 1) AS oldest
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
	return values[int](j.db.reader(ctx), `SELECT COUNT(*) AS value FROM messages
		WHERE relay = $1 AND substr(payer, 1, 20) = $2 AND origin = 'anonymous' AND status IN ('queued', 'submitted')`,
		argsFor(payers, func(payer common.Address) []any { return []any{j.id, payer[:]} })...)
}
