package journal

import (
	"math/big"
	"slices"
	"time"
)

func (r *Record) holding() Holding { return Holding{r.Signed.From, r.Signed.Token} }

// tally keeps what follows from messages' statuses in step with them: the change log, the sums
// that payers owe, and the depth of the queue.
type tally struct {
	*Journal
	owed map[Holding]*big.Int
}

func (j *Journal) newTally() *tally { return &tally{j, map[Holding]*big.Int{}} }

func (t *tally) loadOwed(s *session, holdings []Holding) error {
	var missing []Holding
	for _, h := range holdings {
		if t.owed[h] == nil {
			t.owed[h] = new(big.Int)
			missing = append(missing, h)
		}
	}
	return s.each(`SELECT amount FROM owed WHERE relay = $1 AND payer = $2 AND token = $3`,
		argsFor(missing, func(h Holding) []any { return []any{t.id, h.Payer[:], h.Token[:]} }),
		func(i int, row scanner) error {
			var amount []byte
			err := row.Scan(&amount)
			t.owed[missing[i]].SetBytes(amount)
			return err
		})
}

// apply accounts for records that have just been inserted or updated.
func (t *tally) apply(s *session, records []*Record) error {
	changed := slices.DeleteFunc(bySeq(records), func(r *Record) bool { return r.Report == r.stored })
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
	for _, r := range changed {
		r.markStored()
	}
	now := time.Now().UnixMilli()
	return s.each(`INSERT INTO changes SELECT relay, seq + $4, seq, CAST($5 AS BIGINT), `+reportColumns+`
		FROM messages WHERE relay = $1 AND seq BETWEEN $2 AND $3`, argsFor(runsOf(changed, consecutive), func(run []*Record) []any {
		seq += int64(len(run))
		last := run[len(run)-1].Seq
		return []any{t.id, run[0].Seq, last, seq - last, now}
	}), nil)
}

// updateOwed returns by how many the open messages have grown.
func (t *tally) updateOwed(s *session, records []*Record) (opened int, err error) {
	deltas := map[Holding]*big.Int{}
	var holdings []Holding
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
			set = append(set, []any{t.id, h.Payer[:], h.Token[:], sum.Bytes()})
		} else {
			drop = append(drop, []any{t.id, h.Payer[:], h.Token[:]})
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
