package store

import (
	"context"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
)

// Holding is one payer's funds in one token.
type Holding struct{ Payer, Token common.Address }

// HoldingOf returns the funds that a message draws on.
func HoldingOf(m *relay.Message) Holding { return Holding{m.From, m.Token} }

func (j *Journal) holdingArgs(h Holding) []any { return []any{j.id, h.Payer[:], h.Token[:]} }

const byHolding = ` WHERE relay = $1 AND payer = $2 AND token = $3`

// owedAmounts is the sum of each holding's open messages, as far as one commit has read them.
type owedAmounts map[Holding]*big.Int

// Owed returns the sum of a holding's queued and submitted messages, in constant time.
func (j *Journal) Owed(ctx context.Context, h Holding) (*big.Int, error) {
	owed := owedAmounts{}
	err := j.loadOwed(j.db.reader(ctx), owed, []Holding{h})
	return owed[h], err
}

// OwedBesides is [Journal.Owed] without the messages that have some of its payer's claims.
func (j *Journal) OwedBesides(ctx context.Context, h Holding, claims []relay.Claim) (*big.Int, error) {
	owed, err := j.Owed(ctx, h)
	if err != nil || owed.Sign() == 0 {
		return owed, err
	}
	claimants, err := j.Claimants(ctx, claims)
	for _, records := range claimants {
		for _, r := range records {
			if r.State.Open() && r.Signed.Token == h.Token && owed.Sub(owed, total(r.Signed)).Sign() < 0 {
				owed.SetInt64(0) // it was added between the two reads
			}
		}
	}
	return owed, err
}

// OwedLater returns the part of [Journal.Owed] that is in sponsored messages which are not valid yet.
func (j *Journal) OwedLater(ctx context.Context, h Holding) (*big.Int, error) {
	// Adding 0 and COALESCE leave the planner only the index of scheduled messages to start with.
	bodies, err := values[body](j.db.reader(ctx), `SELECT m.body AS value FROM progress g CROSS JOIN messages m
		WHERE g.relay = $1 AND g.state = 'scheduled' AND g.origin = 'sponsored' AND COALESCE(g.token, NULL) = $3
		AND m.relay = g.relay + 0 AND m.seq BETWEEN g.first_seq AND g.last_seq AND COALESCE(m.payer, NULL) = $2`, j.holdingArgs(h))
	owed := new(big.Int)
	for _, b := range bodies {
		owed.Add(owed, total(b.signed))
	}
	return owed, err
}

func (j *Journal) loadOwed(s *session, owed owedAmounts, holdings []Holding) error {
	missing := map[common.Address][]any{} // payers by token
	for _, h := range holdings {
		if owed[h] == nil {
			owed[h], missing[h.Token] = new(big.Int), append(missing[h.Token], h.Payer[:])
		}
	}
	for token, payers := range missing {
		found, err := listIn[struct {
			Payer  common.Address
			Amount []byte
		}](s, `SELECT payer, amount FROM owed WHERE relay = $1 AND token = $2 AND payer IN`, []any{j.id, token[:]}, payers)
		if err != nil {
			return err
		}
		for _, row := range found {
			owed[Holding{row.Payer, token}].SetBytes(row.Amount)
		}
	}
	return nil
}

// updateOwed adds the records that have become open to their holdings' sums, and takes off the others.
func (j *Journal) updateOwed(s *session, owed owedAmounts, records []*Record) error {
	holdings := mapped(records, func(r *Record) Holding { return HoldingOf(&r.Signed.Message) })
	if err := j.loadOwed(s, owed, holdings); err != nil {
		return err
	}
	changed := map[Holding]bool{}
	for i, r := range records {
		if changed[holdings[i]] = true; r.State.Open() {
			owed[holdings[i]].Add(owed[holdings[i]], total(r.Signed))
		} else {
			owed[holdings[i]].Sub(owed[holdings[i]], total(r.Signed))
		}
	}
	var set, drop [][]any
	for h := range changed {
		if owed[h].Sign() > 0 {
			set = append(set, append(j.holdingArgs(h), owed[h].Bytes()))
		} else {
			drop = append(drop, j.holdingArgs(h))
		}
	}
	if err := s.insert(`INSERT INTO owed (relay, payer, token, amount) VALUES %s
		ON CONFLICT (relay, payer, token) DO UPDATE SET amount = excluded.amount`, set); err != nil {
		return err
	}
	return s.execEach(`DELETE FROM owed`+byHolding, drop)
}

// total is exact even for a payout whose sum overflows 256 bits.
func total(m *relay.Signed) *big.Int {
	sum := new(big.Int)
	for i := range m.Payments {
		sum.Add(sum, m.Payments[i].Amount.ToBig())
	}
	return sum
}
