package store

import (
	"context"

	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
)

// Permits returns, for each holding that has one, the latest permit that came with a message.
func (j *Journal) Permits(ctx context.Context, holdings []Holding) (map[Holding]*relay.Permit, error) {
	found, err := listEach[struct {
		Holding
		Value, Deadline word
		Signature       []byte
	}](j.db.reader(ctx), `SELECT payer, token, value, deadline, signature FROM permits`+byHolding, argsFor(holdings, j.holdingArgs))
	permits := map[Holding]*relay.Permit{}
	for _, row := range found {
		permits[row.Holding] = &relay.Permit{Value: uint256.Int(row.Value), Deadline: uint256.Int(row.Deadline), Signature: row.Signature}
	}
	return permits, err
}

// DropPermit forgets a permit that has been used or has expired, unless a newer one has replaced it.
func (j *Journal) DropPermit(ctx context.Context, h Holding, permit *relay.Permit) error {
	return j.db.exec(ctx, `DELETE FROM permits`+byHolding+` AND signature = $4`, append(j.holdingArgs(h), permit.Signature)...)
}

func (j *Journal) keepPermits(s *session, records []*Record) error {
	var rows [][]any
	for _, r := range records {
		if permit := r.Signed.Permit; permit != nil && len(permit.Signature) > 0 && r.State.Open() {
			rows = append(rows, append(j.holdingArgs(HoldingOf(&r.Signed.Message)), permit.Value.PaddedBytes(32), permit.Deadline.PaddedBytes(32), permit.Signature))
		}
	}
	return s.execEach(`INSERT INTO permits (relay, payer, token, value, deadline, signature) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (relay, payer, token) DO UPDATE SET value = $4, deadline = $5, signature = $6`, rows)
}
