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

// recordLoss backs off the payers who caused a loss, and charges the budget for losses that amount in place of
// what was set aside.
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
	return lo.Associate(found, func(row backoffRow) (common.Address, time.Time) {
		return row.Payer, time.UnixMilli(row.UntilMs)
	}), err
}

// InGoodStanding selects the payers who have had an anonymous message executed, and have not been backed
// off since a time. It maps each to the number of its anonymous messages that are queued or submitted.
func (j *Journal) InGoodStanding(ctx context.Context, payers []common.Address, since time.Time) (map[common.Address]int, error) {
	good, err := values[bool](j.db.reader(ctx), `SELECT
		EXISTS (SELECT 1 FROM progress WHERE relay = $1 AND anonymous_payer = $2 AND (status || '') = 'executed')
		AND NOT EXISTS (SELECT 1 FROM backoffs WHERE relay = $1 AND payer = $2 AND until_ms > $3) AS value`,
		mapped(payers, func(payer common.Address) []any { return []any{j.id, payer[:], since.UnixMilli()} })...)
	if err != nil {
		return map[common.Address]int{}, err
	}
	payers = lo.Filter(payers, func(_ common.Address, i int) bool { return good[i] })
	open, err := j.OpenAnonymous(ctx, payers)
	return lo.AssociateI(open, func(messages, i int) (common.Address, int) { return payers[i], messages }), err
}

// toGwei converts wei to gwei, rounding up.
func toGwei(wei *big.Int) int64 {
	gwei := new(big.Int).Add(wei, big.NewInt(params.GWei-1))
	return gwei.Div(gwei, big.NewInt(params.GWei)).Int64()
}

func fromGwei(gwei int64) *big.Int {
	return new(big.Int).Mul(big.NewInt(gwei), big.NewInt(params.GWei))
}
