package store

import (
	"cmp"
	"context"
	"math/big"
	"time"

	"github.com/samber/lo"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"
)

type backoffRow struct {
	Payer   common.Address
	Strikes int
	UntilMs int64 `db:"until_ms"`
}

const selectBackoffs = `SELECT payer, strikes, until_ms FROM backoffs WHERE relay = $1 AND `

// recordLoss backs off the payers who caused a loss, and puts it in the place of what was set aside.
func (j *Journal) recordLoss(s *session, loss Loss) error {
	for _, payer := range loss.Culprits {
		last, err := first[backoffRow](s, selectBackoffs+`payer = $2`, j.id, payer)
		if err != nil {
			return err
		}
		until, strikes := loss.BackOff(time.UnixMilli(lo.FromPtr(last).UntilMs), lo.FromPtr(last).Strikes)
		if err := s.exec(`INSERT INTO backoffs (relay, payer, strikes, until_ms) VALUES ($1, $2, $3, $4)
			ON CONFLICT (relay, payer) DO UPDATE SET strikes = $3, until_ms = $4`, j.id, payer, strikes, until.UnixMilli()); err != nil {
			return err
		}
	}
	return s.exec(`UPDATE charges SET spent_gwei = $5, held_gwei = $5`+byCharge,
		append(j.chain.carrierArgs(loss.Carrier), string(AnonymousLoss), toGwei(cmp.Or(loss.Anonymous, new(big.Int))))...)
}

// Backoffs returns the payers that are backed off, and until when.
func (j *Journal) Backoffs(ctx context.Context, now time.Time) (map[common.Address]time.Time, error) {
	found, err := list[backoffRow](j.db.reader(ctx), selectBackoffs+`until_ms > $2`, j.id, now.UnixMilli())
	return lo.Associate(found, func(row backoffRow) (common.Address, time.Time) { return row.Payer, time.UnixMilli(row.UntilMs) }), err
}

func toGwei(wei *big.Int) int64 {
	gwei := new(big.Int).Add(wei, big.NewInt(params.GWei-1))
	return gwei.Div(gwei, big.NewInt(params.GWei)).Int64()
}

func fromGwei(gwei int64) *big.Int {
	return new(big.Int).Mul(big.NewInt(gwei), big.NewInt(params.GWei))
}
