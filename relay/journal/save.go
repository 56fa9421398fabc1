package journal

import (
	"context"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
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
	const update = `UPDATE messages SET revision = revision + 1, stage = $4, bucket = $5, rank = $6,
		carrier = $7, failures = $8, retries = $9, cancellation = $10`
	const report = `, status = $11, reason = $12, reason_code = $13, tx_hash = $14, block_number = $15, final = $16`
	const where = ` WHERE relay = $1 AND seq = $2 AND revision = $3 RETURNING seq`
	var moved, changed []*Record
	for _, r := range records {
		if r.Report == r.stored {
			moved = append(moved, r)
		} else {
			changed = append(changed, r)
		}
	}
	args := func(r *Record) []any {
		return []any{j.id, r.Seq, r.revision, int64(r.stage), r.bucket, r.rank, r.carrier, r.Failures, r.Retries, r.Cancellation}
	}
	keep := func(from []*Record) func(int, scanner) error {
		return func(i int, _ scanner) error {
			saved = append(saved, from[i])
			return nil
		}
	}
	if err := s.each(update+where, argsFor(moved, args), keep(moved)); err != nil {
		return nil, err
	}
	withReport := func(r *Record) []any { return append(args(r), reportArgs(&r.Report)...) }
	if err := s.each(update+report+where, argsFor(changed, withReport), keep(changed)); err != nil {
		return nil, err
	}
	for _, r := range saved {
		r.revision++
	}
	return saved, j.newTally().apply(s, saved)
}

type holding struct{ payer, token common.Address }

func (r *Record) holding() holding { return holding{r.Signed.From, r.Signed.Token} }

// tally keeps what follows from messages' statuses in step with them: the change log, the sums
// that payers owe, and the depth of the queue.
type tally struct {
	*Journal
	owed map[holding]*big.Int
}

func (j *Journal) newTally() *tally { return &tally{j, map[holding]*big.Int{}} }

func (t *tally) loadOwed(s *session, holdings []holding) error {
	var missing []holding
	for _, h := range holdings {
		if t.owed[h] == nil {
			t.owed[h] = new(big.Int)
			missing = append(missing, h)
		}
	}
	return s.each(`SELECT amount FROM owed WHERE relay = $1 AND payer = $2 AND token = $3`,
		argsFor(missing, func(h holding) []any { return []any{t.id, h.payer[:], h.token[:]} }),
		func(i int, row scanner) error {
			var amount []byte
			err := row.Scan(&amount)
			t.owed[missing[i]].SetBytes(amount)
			return err
		})
}

// apply accounts for records that have just been inserted or updated.
func (t *tally) apply(s *session, records []*Record) error {
	changed := slices.DeleteFunc(slices.Clone(records), func(r *Record) bool { return r.Report == r.stored })
	if len(changed) == 0 {
		return nil
	}
	opened, err := t.updateOwed(s, changed)
	if err != nil {
		return err
	}
	var seq int64
	if err := s.row(`UPDATE relays SET last_change = last_change + $2, open_messages = open_messages + $3 WHERE id = $1 RETURNING last_change`,
		t.id, len(changed), opened).Scan(&seq); err != nil {
		return err
	}
	seq -= int64(len(changed))
	now := time.Now().UnixMilli()
	return s.each(`INSERT INTO changes VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`, argsFor(changed, func(r *Record) []any {
		seq++
		r.markStored()
		return append([]any{t.id, seq, r.Seq, now}, reportArgs(&r.Report)...)
	}), nil)
}

// updateOwed returns by how many the open messages have grown.
func (t *tally) updateOwed(s *session, records []*Record) (opened int, err error) {
	deltas := map[holding]*big.Int{}
	var holdings []holding
	for _, r := range records {
		if r.stage.Open() == r.wasOpen {
			continue
		}
		h, amount := r.holding(), r.total()
		if r.wasOpen {
			amount.Neg(amount)
			opened--
		} else {
			opened++
		}
		if deltas[h] == nil {
			deltas[h] = new(big.Int)
			holdings = append(holdings, h)
		}
		deltas[h].Add(deltas[h], amount)
	}
	if err := t.loadOwed(s, holdings); err != nil {
		return 0, err
	}
	var set, drop [][]any
	for _, h := range holdings {
		if sum := t.owed[h].Add(t.owed[h], deltas[h]); sum.Sign() > 0 {
			set = append(set, []any{t.id, h.payer[:], h.token[:], sum.Bytes()})
		} else {
			drop = append(drop, []any{t.id, h.payer[:], h.token[:]})
		}
	}
	if err := s.each(`INSERT INTO owed VALUES ($1, $2, $3, $4)
		ON CONFLICT (relay, payer, token) DO UPDATE SET amount = excluded.amount`, set, nil); err != nil {
		return 0, err
	}
	return opened, s.each(`DELETE FROM owed WHERE relay = $1 AND payer = $2 AND token = $3`, drop, nil)
}

// total is exact even for a payout whose sum overflows 256 bits.
func (r *Record) total() *big.Int {
	sum := new(big.Int)
	for i := range r.Signed.Payments {
		sum.Add(sum, r.Signed.Payments[i].Amount.ToBig())
	}
	return sum
}
