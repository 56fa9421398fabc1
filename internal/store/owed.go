package store

import (
	"context"
	"fmt"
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

// Funds is an amount of a holding's balance, and one of its allowance for the relay. Its numbers are never changed in place.
type Funds struct{ Balance, Allowance *big.Int }

// FundsOf returns what some messages take. An EIP-3009 authorization takes none of the allowance.
// It is exact even for a payout whose sum overflows 256 bits.
func FundsOf(messages ...*relay.Signed) Funds {
	f := Funds{new(big.Int), new(big.Int)}
	for _, m := range messages {
		for i := range m.Payments {
			amount := m.Payments[i].Amount.ToBig()
			f.Balance.Add(f.Balance, amount)
			if m.Kind != relay.Authorization {
				f.Allowance.Add(f.Allowance, amount)
			}
		}
	}
	return f
}

// Plus returns the sum of two funds.
func (f Funds) Plus(g Funds) Funds {
	return Funds{new(big.Int).Add(f.Balance, g.Balance), new(big.Int).Add(f.Allowance, g.Allowance)}
}

func (f Funds) minus(g Funds) Funds {
	return Funds{new(big.Int).Sub(f.Balance, g.Balance), new(big.Int).Sub(f.Allowance, g.Allowance)}
}

// cover returns [ErrOverdrawn] unless the funds are enough for what is claimed.
func (f Funds) cover(claimed Funds) error {
	const format = "%w: with this one they need %s, and the %s is %s, in the token's smallest units"
	switch {
	case claimed.Balance.Cmp(f.Balance) > 0:
		return fmt.Errorf(format, ErrOverdrawn, claimed.Balance, "balance", f.Balance)
	case claimed.Allowance.Cmp(f.Allowance) > 0:
		return fmt.Errorf(format, ErrOverdrawn, claimed.Allowance, "allowance", f.Allowance)
	}
	return nil
}

// owedAmounts is what each holding's open messages take, as far as one commit has read them.
type owedAmounts map[Holding]Funds

// Owed returns what a holding's queued and submitted messages take, in constant time.
func (j *Journal) Owed(ctx context.Context, h Holding) (Funds, error) {
	owed, err := j.OwedBy(ctx, []Holding{h})
	return owed[h], err
}

// OwedBy is [Journal.Owed] for many holdings at once.
func (j *Journal) OwedBy(ctx context.Context, holdings []Holding) (map[Holding]Funds, error) {
	owed := owedAmounts{}
	return owed, j.loadOwed(j.db.reader(ctx), owed, holdings)
}

// OwedBesides returns the allowance part of [Journal.Owed], leaving out the messages that use the given nonces.
func (j *Journal) OwedBesides(ctx context.Context, h Holding, claims []relay.Claim) (*big.Int, error) {
	owed, err := j.Owed(ctx, h)
	if err != nil || owed.Allowance.Sign() == 0 {
		return owed.Allowance, err
	}
	claimants, err := j.Claimants(ctx, claims)
	for _, records := range claimants {
		for _, r := range records {
			if r.State.Open() && r.Signed.Token == h.Token {
				owed = owed.minus(FundsOf(r.Signed))
			}
		}
	}
	if owed.Allowance.Sign() < 0 { // one was added between the two reads
		return new(big.Int), err
	}
	return owed.Allowance, err
}

// OwedLater returns the part of [Journal.Owed] that is in sponsored messages which are not valid yet.
func (j *Journal) OwedLater(ctx context.Context, h Holding) (Funds, error) {
	// Adding 0 and COALESCE leave the planner only the index of scheduled messages to start with.
	bodies, err := values[body](j.db.reader(ctx), `SELECT m.body AS value FROM progress g CROSS JOIN messages m
		WHERE g.relay = $1 AND g.state = 'scheduled' AND g.origin = 'sponsored' AND COALESCE(g.token, NULL) = $3
		AND m.relay = g.relay + 0 AND m.seq BETWEEN g.first_seq AND g.last_seq AND COALESCE(m.payer, NULL) = $2`, j.holdingArgs(h))
	return FundsOf(mapped(bodies, func(b body) *relay.Signed { return b.signed })...), err
}

func (j *Journal) loadOwed(s *session, owed owedAmounts, holdings []Holding) error {
	missing := map[common.Address][]any{} // payers by token
	for _, h := range holdings {
		if _, read := owed[h]; !read {
			owed[h] = FundsOf()
			missing[h.Token] = append(missing[h.Token], h.Payer[:])
		}
	}
	for token, payers := range missing {
		found, err := listIn[struct {
			Payer              common.Address
			Amount, Authorized []byte
		}](s, `SELECT payer, amount, authorized FROM owed WHERE relay = $1 AND token = $2 AND payer IN`, []any{j.id, token[:]}, payers)
		if err != nil {
			return err
		}
		for _, row := range found {
			all, authorized := new(big.Int).SetBytes(row.Amount), new(big.Int).SetBytes(row.Authorized)
			owed[Holding{row.Payer, token}] = Funds{all, authorized.Sub(all, authorized)}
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
		h := holdings[i]
		changed[h] = true
		if r.State.Open() {
			owed[h] = owed[h].Plus(FundsOf(r.Signed))
		} else {
			owed[h] = owed[h].minus(FundsOf(r.Signed))
		}
	}
	var set, drop [][]any
	for h := range changed {
		if f := owed[h]; f.Balance.Sign() > 0 {
			set = append(set, append(j.holdingArgs(h), f.Balance.Bytes(), new(big.Int).Sub(f.Balance, f.Allowance).Bytes()))
		} else {
			drop = append(drop, j.holdingArgs(h))
		}
	}
	if err := s.insert(`INSERT INTO owed (relay, payer, token, amount, authorized) VALUES %s
		ON CONFLICT (relay, payer, token) DO UPDATE SET amount = excluded.amount, authorized = excluded.authorized`, set); err != nil {
		return err
	}
	return s.execEach(`DELETE FROM owed`+byHolding, drop)
}
