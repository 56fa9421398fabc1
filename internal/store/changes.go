package store

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/samber/lo"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/relay"
)

// ErrCursorPruned says that changes after a cursor have been pruned, so that its holder has missed some.
var ErrCursorPruned = reasoncode.New("cursor_pruned", "changes after this cursor have been pruned")

// Change is a message's report at one moment.
type Change struct {
	Cursor int64
	Time   time.Time
	relay.Report
	Signed    *relay.Signed
	Customer  Customer
	Reference string
}

// logChanges appends the records' reports to the change log, so that the last one gets the cursor last.
// Consecutive messages with the same report share a row.
func (j *Journal) logChanges(s *session, records []*Record, last, now int64) error {
	var rows [][]any
	cursor := last - int64(len(records))
	for _, alike := range runsOf(records, sameReport) {
		for run := range slices.Chunk(alike, maxSpan) {
			cursor += int64(len(run))
			r := run[len(run)-1]
			args := []any{j.id, cursor, run[0].Seq, r.Seq, now, r.Final, string(r.Customer)}
			rows = append(rows, append(args, reportArgs(&r.Report)...))
		}
	}
	return s.execEach(`INSERT INTO changes (relay, last_cursor, first_message, last_message, changed_ms, final, customer,
		status, reason, reason_code, tx_hash, block_number) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)`, rows)
}

// These join the changes c to the messages m that each stands for.
const (
	changeCursor  = `(c.last_cursor - c.last_message + m.seq)`
	changeJoin    = ` WHERE c.relay = $1 AND m.relay = $1 AND m.seq BETWEEN c.first_message AND c.last_message`
	selectChanges = `SELECT ` + changeCursor + ` AS cursor, c.changed_ms, c.final, c.customer, c.status, c.reason, c.reason_code,
		c.tx_hash, c.block_number, m.id, m.body, COALESCE(m.reference, '') AS reference FROM `
)

type changeRow struct {
	reportRow
	Cursor    int64
	ChangedMs int64 `db:"changed_ms"`
	Final     bool
	ID        common.Hash
	Body      body
	Customer  Customer
	Reference string
}

func (row changeRow) change() Change {
	return Change{
		Cursor: row.Cursor, Time: time.UnixMilli(row.ChangedMs), Report: row.report(row.ID, row.Final),
		Signed: row.Body.signed, Customer: row.Customer, Reference: row.Customer.unqualify(row.Reference),
	}
}

// cursors bounds the change log: it holds the changes after Pruned, up to Last.
type cursors struct {
	Pruned int64 `db:"pruned_change"`
	Last   int64 `db:"last_change"`
}

func (j *Journal) cursors(s *session) (cursors, error) {
	found, err := first[cursors](s, `SELECT pruned_change, last_change FROM relays WHERE id = $1`, j.id)
	return lo.FromPtr(found), err
}

// Changes returns up to limit matching changes after a cursor, oldest first, and the cursor to
// resume from. Cursor 0 starts after the last change that was pruned. Cursors are given out in commit
// order, so none is missed. The filter's Status and times are those of the change.
func (j *Journal) Changes(ctx context.Context, filter Filter, after int64, limit int) ([]Change, int64, error) {
	s := j.db.reader(ctx)
	span, err := j.cursors(s)
	if err != nil {
		return nil, 0, err
	}
	if after == 0 {
		after = span.Pruned
	}
	// A reference has few messages, so a query for one starts from the messages. Any other starts from the log.
	from := `changes c CROSS JOIN messages m` + changeJoin + ` AND c.last_cursor > $2 AND c.last_cursor <= $3`
	if filter.Reference != "" {
		from = `messages m CROSS JOIN changes c` + changeJoin +
			fmt.Sprintf(` AND c.last_message BETWEEN m.seq AND m.seq + %d AND c.last_cursor + 0 <= $3`, maxSpan)
	}
	where, args := filter.conditions([]any{j.id, after, span.Last, limit})
	found, err := list[changeRow](s, selectChanges+from+` AND `+changeCursor+` > $2`+where+`
		ORDER BY c.last_cursor, m.seq LIMIT $4`, args...)
	if err != nil {
		return nil, 0, err
	}
	if len(found) > 0 && len(found) == limit {
		span.Last = found[limit-1].Cursor
	}
	// This is read again, since pruning may be under way.
	latest, err := j.cursors(s)
	if err == nil && after < latest.Pruned {
		err = fmt.Errorf("%w, up to cursor %d: reconcile from the list of messages, and go on from there",
			ErrCursorPruned, latest.Pruned)
	}
	return mapped(found, changeRow.change), max(span.Last, after), err
}

// conditions turns the filter into SQL over changes c and messages m. COALESCE keeps the planner from
// starting with the index of payers.
func (f Filter) conditions(args []any) (where string, _ []any) {
	var all common.Address
	add := func(set bool, condition string, value any) {
		if set {
			args = append(args, value)
			where += " AND " + fmt.Sprintf(condition, len(args))
		}
	}
	add(f.Reference != "", `m.reference = $%d`, f.storedReference())
	if f.Customer != nil {
		add(true, f.Customer.condition("c.customer"), string(*f.Customer))
	}
	add(!f.Since.IsZero(), `c.changed_ms >= $%d`, f.Since.UnixMilli())
	add(!f.Until.IsZero(), `c.changed_ms < $%d`, f.Until.UnixMilli())
	add(f.Status != "", `c.status = $%d`, storable(string(f.Status)))
	add(f.Payer != all, `COALESCE(m.payer, NULL) = $%d`, f.Payer)
	add(f.Token != all, `m.token = $%d`, f.Token)
	add(f.Recipient != all, `EXISTS (SELECT 1 FROM recipients
		WHERE relay = $1 AND section = m.seq / `+strconv.Itoa(sectionSize)+` AND recipient = $%d AND message = m.seq)`, f.Recipient)
	return where, args
}

// changesAt returns the changes with these cursors, leaving out those that have been pruned.
func (j *Journal) changesAt(s *session, cursors []int64) ([]Change, error) {
	found, err := listEach[changeRow](s, selectChanges+`changes c CROSS JOIN messages m`+changeJoin+`
		AND c.last_cursor = (SELECT MIN(last_cursor) FROM changes WHERE relay = $1 AND last_cursor >= $2)
		AND m.seq = c.last_message - c.last_cursor + $2`, mapped(cursors, func(cursor int64) []any { return []any{j.id, cursor} }))
	return mapped(found, changeRow.change), err
}
