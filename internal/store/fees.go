package store

import (
	"context"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
)

// AnchorFee returns what an ordinary transfer cost when a token's fee was set to this amount. If the fee
// is new or has changed, it stores and returns the cost given.
func (j *Journal) AnchorFee(ctx context.Context, token common.Address, fee, cost *big.Int) (*big.Int, error) {
	var anchor []byte
	err := j.db.write(ctx, func(s *session) (err error) {
		anchor, err = value[[]byte](s, `INSERT INTO fee_anchors (relay, token, fee, cost) VALUES ($1, $2, $3, $4)
			ON CONFLICT (relay, token) DO UPDATE SET fee = $3, cost = CASE WHEN fee_anchors.fee = $3 THEN fee_anchors.cost ELSE $4 END
			RETURNING cost AS value`,
			j.id, token, fee.Bytes(), cost.Bytes())
		return err
	})
	return new(big.Int).SetBytes(anchor), err
}

// AddQuote stores a fee that is quoted until a time, and deletes the quotes that have expired.
func (j *Journal) AddQuote(ctx context.Context, token common.Address, fee *big.Int, now, until time.Time) error {
	return j.db.write(ctx, func(s *session) error {
		err := s.exec(`DELETE FROM fee_quotes WHERE relay = $1 AND token = $2 AND good_until < $3`, j.id, token, now.Unix())
		if err != nil {
			return err
		}
		return s.exec(`INSERT INTO fee_quotes (relay, token, good_until, fee) VALUES ($1, $2, $3, $4)
			ON CONFLICT (relay, token, good_until) DO UPDATE SET fee = $4 WHERE fee_quotes.fee > $4`,
			j.id, token, until.Unix(), common.BigToHash(fee))
	})
}

// LowestQuote returns the lowest fee whose quote has not expired, or nil.
func (j *Journal) LowestQuote(ctx context.Context, token common.Address, now time.Time) (*big.Int, error) {
	fee, err := value[[]byte](j.db.reader(ctx), `SELECT fee AS value FROM fee_quotes WHERE relay = $1 AND token = $2 AND good_until >= $3
		ORDER BY fee LIMIT 1`, j.id, token, now.Unix())
	if fee == nil {
		return nil, err
	}
	return new(big.Int).SetBytes(fee), nil
}
