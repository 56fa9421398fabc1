package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/samber/lo"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
)

// sectionSize is how many consecutive messages share a section of the payer and recipient indexes. Those are
// ordered by section first, so a commit writes only a few pages at their ends, however many addresses it has.
// In return, a list has to search one section after another. The schema has the same number.
const sectionSize = 4096

// sectionsAtOnce is how many sections a list searches in one step.
const sectionsAtOnce = 8

// Filter selects messages. A zero field matches all.
type Filter struct {
	Customer                *Customer
	Reference               string    // one of the Customer's, or else of the operator's
	Since, Until            time.Time // it was admitted at Since or later, and before Until
	Payer, Recipient, Token common.Address
	Status                  relay.Status
}

func (f Filter) storedReference() string { return lo.FromPtr(f.Customer).qualify(f.Reference) }

func (f Filter) matches(r *Record) bool {
	var all common.Address
	admitted := r.Admitted.UnixMilli()
	return (f.Customer == nil || *f.Customer == r.Customer) &&
		(f.Since.IsZero() || admitted >= f.Since.UnixMilli()) &&
		(f.Until.IsZero() || admitted < f.Until.UnixMilli()) &&
		(f.Reference == "" || storable(f.Reference) == r.Reference) &&
		(f.Status == "" || f.Status == r.Status) &&
		(f.Payer == all || f.Payer == r.Signed.From) &&
		(f.Token == all || f.Token == r.Signed.Token) &&
		(f.Recipient == all || slices.ContainsFunc(r.Signed.Payments, func(p relay.Payment) bool { return p.To == f.Recipient }))
}

// List returns up to limit matching messages in the order they were added, starting after the one
// whose Seq is given.
func (j *Journal) List(ctx context.Context, filter Filter, after int64, limit int) (records []*Record, err error) {
	s := j.db.reader(ctx)
	for len(records) < limit {
		seqs, err := j.possibleMatches(s, filter, after, limit)
		if err != nil || len(seqs) == 0 {
			return records, err
		}
		seqs = seqs[:min(len(seqs), limit)]
		found, err := j.records(s, withBodies, seqs)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		records = append(records, slices.DeleteFunc(found, func(r *Record) bool { return !filter.matches(r) })...)
		after = seqs[len(seqs)-1]
	}
	return records[:limit], nil
}

// possibleMatches returns the numbers of the next messages that meet the most selective of a filter's conditions.
func (j *Journal) possibleMatches(s *session, f Filter, after int64, limit int) (seqs []int64, err error) {
	var all common.Address
	args, conditions := []any{j.id, after, limit}, ``
	add := func(condition string, value any) {
		args = append(args, value)
		conditions += " AND " + fmt.Sprintf(condition, len(args))
	}
	switch {
	case f.Reference != "":
		return values[int64](s, `SELECT seq AS value FROM messages
			WHERE relay = $1 AND reference = $4 AND seq > $2 ORDER BY seq LIMIT $3`, append(args, f.storedReference()))
	case f.Status != "" && f.Status != relay.Executed:
		add(`status = $%d`, storable(string(f.Status)))
	case f.Recipient != all:
		return j.inSections(s, after, `SELECT message AS value FROM recipients
			WHERE relay = $1 AND section = $2 AND recipient = $3 AND message > $4 ORDER BY message LIMIT $5`,
			f.Recipient[:], after, limit)
	case f.Payer != all:
		return j.inSections(s, after, fmt.Sprintf(`SELECT seq AS value FROM messages
			WHERE relay = $1 AND seq / %d = $2 AND substr(payer, 1, 8) = $3 AND seq > $4 ORDER BY seq LIMIT $5`, sectionSize),
			f.Payer[:8], after, limit)
	case f.Token != all:
		add(`token = $%d`, f.Token)
	}
	if f.Customer != nil {
		add(f.Customer.condition("customer"), string(*f.Customer))
	}
	if !f.Since.IsZero() {
		add(`admitted_ms >= $%d`, f.Since.UnixMilli())
	}
	if !f.Until.IsZero() {
		add(`admitted_ms < $%d`, f.Until.UnixMilli())
	}
	spans, err := list[seqRange](s, `SELECT first_seq, last_seq FROM progress
		WHERE relay = $1 AND last_seq > $2`+conditions+` ORDER BY last_seq LIMIT $3`, args...)
	for i := 0; i < len(spans) && len(seqs) < limit; i++ {
		seqs = seqRange{max(spans[i].First, after+1), spans[i].Last}.appendTo(seqs)
	}
	return seqs, err
}

// inSections runs a query in one section after another, until it finds something. It jumps over numbers
// that pruning or a restore has left without messages.
func (j *Journal) inSections(s *session, after int64, query string, rest ...any) ([]int64, error) {
	for {
		next, err := value[int64](s, `SELECT seq AS value FROM messages WHERE relay = $1 AND seq > $2 ORDER BY seq LIMIT 1`, j.id, after)
		if err != nil || next == 0 {
			return nil, err
		}
		sections := lo.RangeFrom(next/sectionSize, sectionsAtOnce)
		args := mapped(sections, func(section int64) []any { return append([]any{j.id, section}, rest...) })
		seqs, err := values[int64](s, query, args...)
		if err != nil || len(seqs) > 0 {
			return seqs, err
		}
		after = (sections[0]+sectionsAtOnce)*sectionSize - 1
	}
}
