package store

import (
	"context"

	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
)

// Permits returns, for each holding that has one, the latest permit that came with an open message.
// It is forgotten once the holding has none open, so that it cannot undo an approval that the payer lowers later.
func (j *Journal) Permits(ctx context.Context, holdings []Holding) (map[Holding]*relay.Permit, error) {
	found, err := listEach[struct {
		Holding
		Value, Deadline word
		Signature       []byte
	}](j.db.reader(ctx), `SELECT payer, token, permit_value AS value, permit_deadline AS deadline, permit_signature AS signature
		FROM owed`+byHolding+` AND permit_signature IS NOT NULL`, mapped(holdings, j.holdingArgs))
	permits := map[Holding]*relay.Permit{}
	for _, row := range found {
		permits[row.Holding] = &relay.Permit{
			Value: uint256.Int(row.Value), Deadline: uint256.Int(row.Deadline), Signature: row.Signature,
		}
	}
	return permits, err
}

// DropPermit forgets a permit that has been used or has expired, unless a newer one has replaced it.
func (j *Journal) DropPermit(ctx context.Context, h Holding, permit *relay.Permit) error {
	return j.db.exec(ctx, `UPDATE owed SET permit_value = NULL, permit_deadline = NULL, permit_signature = NULL`+byHolding+`
		AND permit_signature = $4`, append(j.holdingArgs(h), permit.Signature)...)
}

func (j *Journal) keepPermits(s *session, records []*Record) error {
	var rows [][]any
	for _, r := range records {
		if permit := r.Signed.Permit; permit != nil && len(permit.Signature) > 0 && r.State.Open() {
			args := j.holdingArgs(HoldingOf(&r.Signed.Message))
			rows = append(rows, append(args, permit.Value.PaddedBytes(32), permit.Deadline.PaddedBytes(32), permit.Signature))
		}
	}
	return s.execEach(`UPDATE owed SET permit_value = $4, permit_deadline = $5, permit_signature = $6`+byHolding, rows)
}
