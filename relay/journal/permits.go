package journal

import (
	"context"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
)

// Holding is one payer's funds in one token.
type Holding struct{ Payer, Token common.Address }

// HoldingOf returns the funds that a message draws on.
func HoldingOf(m *relay.Message) Holding { return Holding{m.From, m.Token} }

// Permits returns, for each holding that has one, the latest permit that came with a message.
func (j *Journal) Permits(ctx context.Context, holdings []Holding) (map[Holding]*relay.Permit, error) {
	permits := map[Holding]*relay.Permit{}
	return permits, j.db.read(ctx, func(s *session) error {
		return s.each(`SELECT value, deadline, signature FROM permits WHERE relay = $1 AND payer = $2 AND token = $3`,
			argsFor(holdings, func(h Holding) []any { return []any{j.id, h.Payer[:], h.Token[:]} }),
			func(i int, row scanner) error {
				var permit relay.Permit
				var value, deadline []byte
				err := row.Scan(&value, &deadline, &permit.Signature)
				permit.Value.SetBytes(value)
				permit.Deadline.SetBytes(deadline)
				permits[holdings[i]] = &permit
				return err
			})
	})
}

// DropPermit forgets a permit that has been used or has expired, unless a newer one has replaced it.
func (j *Journal) DropPermit(ctx context.Context, h Holding, permit *relay.Permit) error {
	return j.db.write(ctx, func(s *session) error {
		return s.exec(`DELETE FROM permits WHERE relay = $1 AND payer = $2 AND token = $3 AND signature = $4`, j.id, h.Payer, h.Token, permit.Signature)
	})
}

func (j *Journal) keepPermits(s *session, records []*Record) error {
	var rows [][]any
	for _, r := range records {
		if m := r.Signed; m.Permit != nil && len(m.Permit.Signature) > 0 && r.stage.Open() {
			rows = append(rows, []any{j.id, m.From[:], m.Token[:], m.Permit.Value.PaddedBytes(32), m.Permit.Deadline.PaddedBytes(32), m.Permit.Signature})
		}
	}
	return s.each(`INSERT INTO permits VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (relay, payer, token) DO UPDATE SET value = $4, deadline = $5, signature = $6`, rows, nil)
}
