package journal

import (
	"context"
	"errors"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
)

// Preparation is an unsigned message that the operator has agreed to sponsor. It is kept apart from
// the messages, where nothing is stored without a verified signature.
type Preparation struct {
	relay.Message
	Reference string
	Attempt   int64 // counts the messages of one reference, from 1; 0 if there is no reference
}

// Prepare stores a preparation and returns it. If its reference already has that attempt, someone
// else was quicker, and it returns the reference's latest in its place.
func (j *Journal) Prepare(ctx context.Context, p *Preparation) (stored *Preparation, err error) {
	body, err := (&relay.Signed{Message: p.Message}).MarshalBinary()
	if err != nil {
		return nil, err
	}
	err = j.db.write(ctx, func(s *session) (err error) {
		if stored, err = j.latestPreparation(s, p.Reference); err != nil || stored != nil && stored.Attempt >= p.Attempt {
			return err
		}
		stored = p
		return s.exec(`INSERT INTO preparations VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
			j.id, p.ID(), storable(p.Reference), p.Attempt, relay.Seconds(p.ValidBefore), body, p.From, p.Nonce.PaddedBytes(32))
	})
	return stored, err
}

// LatestPreparation returns the newest message prepared for a reference, or nil.
func (j *Journal) LatestPreparation(ctx context.Context, reference string) (latest *Preparation, err error) {
	err = j.db.read(ctx, func(s *session) (err error) {
		latest, err = j.latestPreparation(s, reference)
		return err
	})
	return latest, err
}

func (j *Journal) latestPreparation(s *session, reference string) (*Preparation, error) {
	var attempt int64
	var body []byte
	err := s.row(`SELECT attempt, body FROM preparations WHERE relay = $1 AND reference = $2 AND attempt > 0 ORDER BY attempt DESC LIMIT 1`,
		j.id, storable(reference)).Scan(&attempt, &body)
	if errors.Is(err, ErrNotFound) {
		return nil, nil
	}
	var unsigned relay.Signed
	if err == nil {
		err = unsigned.UnmarshalBinary(body)
	}
	return &Preparation{unsigned.Message, reference, attempt}, err
}

// Prepared reports which of the messages were prepared.
func (j *Journal) Prepared(ctx context.Context, ids []common.Hash) (prepared []bool, err error) {
	prepared = make([]bool, len(ids))
	err = j.db.read(ctx, func(s *session) error {
		return s.each(`SELECT TRUE FROM preparations WHERE relay = $1 AND id = $2`,
			argsFor(ids, func(id common.Hash) []any { return []any{j.id, id[:]} }),
			func(i int, row scanner) error { return row.Scan(&prepared[i]) })
	})
	return prepared, err
}
