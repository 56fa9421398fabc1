package journal

import (
	"bytes"
	"cmp"
	"context"
	"slices"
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

func (j *Journal) save(s *session, records []*Record) (saved []*Record, err error) {
	// Two statements, since naming a column costs an update of its indexes even if it stays the same.
	const update = `UPDATE messages SET revision = revision + 1, stage = $5, bucket = $6, rank = $7,
		carrier = $8, failures = $9, retries = $10, cancellation = $11, block_hash = $12`
	const report = `, status = $13, reason = $14, reason_code = $15, tx_hash = $16, block_number = $17, final = $18`
	const where = ` WHERE relay = $1 AND seq BETWEEN $2 AND $3 AND revision = $4 RETURNING seq`
	var moved, changed [][]*Record
	for _, run := range runsOf(bySeq(records), sameUpdate) {
		if run[0].Report == run[0].stored {
			moved = append(moved, run)
		} else {
			changed = append(changed, run)
		}
	}
	args := func(run []*Record) []any {
		r := run[0]
		return []any{
			j.id, r.Seq, run[len(run)-1].Seq, r.revision,
			int64(r.stage), r.bucket, r.rank, r.carrier, r.Failures, r.Retries, r.Cancellation, r.BlockHash[:],
		}
	}
	keep := func(runs [][]*Record) func(int, scanner) error {
		return func(i int, row scanner) error {
			var seq int64
			err := row.Scan(&seq)
			if err == nil {
				saved = append(saved, runs[i][seq-runs[i][0].Seq])
			}
			return err
		}
	}
	if err := s.each(update+where, argsFor(moved, args), keep(moved)); err != nil {
		return nil, err
	}
	withReport := func(run []*Record) []any { return append(args(run), reportArgs(&run[0].Report)...) }
	if err := s.each(update+report+where, argsFor(changed, withReport), keep(changed)); err != nil {
		return nil, err
	}
	for _, r := range saved {
		r.revision++
	}
	return saved, j.newTally().apply(s, saved)
}

// runsOf cuts a list wherever an item does not go on from the one before it. A batch's messages
// mostly arrived together, and one statement for a run of them costs far less than one for each.
func runsOf[T any](items []T, continues func(previous, next T) bool) (runs [][]T) {
	start := 0
	for end := 1; end <= len(items); end++ {
		if end == len(items) || !continues(items[end-1], items[end]) {
			runs, start = append(runs, items[start:end]), end
		}
	}
	return runs
}

func bySeq(records []*Record) []*Record {
	return slices.SortedStableFunc(slices.Values(records), func(a, b *Record) int { return cmp.Compare(a.Seq, b.Seq) })
}

func consecutive(a, b *Record) bool { return b.Seq == a.Seq+1 }

// sameUpdate reports whether one statement can save two records.
func sameUpdate(a, b *Record) bool {
	report := b.Report
	report.ID = a.ID
	return consecutive(a, b) && a.revision == b.revision && a.Report == report && (a.Report == a.stored) == (b.Report == b.stored) &&
		a.stage == b.stage && bytes.Equal(a.bucket, b.bucket) && a.rank == b.rank && bytes.Equal(a.carrier, b.carrier) &&
		a.BlockHash == b.BlockHash && a.Failures == b.Failures && a.Retries == b.Retries && bytes.Equal(a.Cancellation, b.Cancellation)
}
