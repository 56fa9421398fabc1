package store

import (
	"context"
	"fmt"
	"math/big"
	"time"

	"github.com/samber/lo"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"

	"github.com/transferrelay/transferrelay/internal/reasoncode"
)

// ErrSpendingCap says that a transaction could take the spending past its cap.
var ErrSpendingCap = reasoncode.New("spending_cap", "the spending cap for the last 24 hours is reached")

// Spending is the gas bought for this relay's messages by all keys, in wei. Each transaction is
// rounded up to a gwei, and counts at its fee cap until it is included.
type Spending struct {
	Total *big.Int
	Lost  *big.Int // the part that went on anonymous messages which it did not execute
}

// Budget is the most that may be spent since a time. With a nil Cap there is no limit.
type Budget struct {
	Cap   *big.Int
	Since time.Time
	// Surcharge is what the transaction at hand will pay on top of its gas, if anything.
	Surcharge *big.Int
}

// Spending adds up the transactions made since a time.
func (j *Journal) Spending(ctx context.Context, since time.Time) (Spending, error) {
	return j.spending(j.db.reader(ctx), since)
}

func (j *Journal) spending(s *session, since time.Time) (Spending, error) {
	sums, err := first[struct{ Total, Lost int64 }](s, `SELECT COALESCE(CAST(SUM(cost_gwei) AS BIGINT), 0) AS total,
		COALESCE(CAST(SUM(lost_gwei) AS BIGINT), 0) AS lost FROM transactions WHERE relay = $1 AND created > $2`, j.id, since.Unix())
	if sums == nil {
		return Spending{}, err
	}
	return Spending{fromGwei(sums.Total), fromGwei(sums.Lost)}, nil
}

func (j *Journal) checkCap(s *session, budget Budget) error {
	if budget.Cap == nil {
		return nil
	}
	spending, err := j.spending(s, budget.Since)
	if err == nil && spending.Total.Cmp(budget.Cap) > 0 {
		return fmt.Errorf("%w: the next transaction could bring it to %s of %s wei", ErrSpendingCap, spending.Total, budget.Cap)
	}
	return err
}

type backoffRow struct {
	Payer   common.Address
	Strikes int
	UntilMs int64 `db:"until_ms"`
}

const selectBackoffs = `SELECT payer, strikes, until_ms FROM backoffs WHERE relay = $1 AND `

// recordLoss backs off the payers who caused a loss, and charges it to its transaction.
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
	if loss.Anonymous == nil || loss.Anonymous.Sign() == 0 {
		return nil
	}
	return s.exec(`UPDATE transactions SET lost_gwei = $4`+byCarrier, j.chain.id, loss.Carrier.Key, loss.Carrier.Nonce, toGwei(loss.Anonymous))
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
