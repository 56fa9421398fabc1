package journal

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"

	"github.com/transferrelay/transferrelay/relay"
)

// BudgetPeriod is the rolling period over which [Spending] is added up.
const BudgetPeriod = 24 * time.Hour

// ErrSpendingCap says that a transaction could take the spending past its cap.
var ErrSpendingCap = relay.NewReason("spending_cap", "the spending cap for the last 24 hours is reached")

// Spending is the gas bought for this relay's messages by all keys in the last [BudgetPeriod], in
// wei. Each transaction is rounded up to a gwei, and counts at its fee cap until it is included.
type Spending struct {
	Total *big.Int
	Lost  *big.Int // the part that went on anonymous messages which it did not execute
}

// Spending adds up the last [BudgetPeriod].
func (j *Journal) Spending(ctx context.Context) (spending Spending, err error) {
	err = j.db.read(ctx, func(s *session) (err error) {
		spending, err = j.spending(s)
		return err
	})
	return spending, err
}

func (j *Journal) spending(s *session) (Spending, error) {
	var total, lost int64
	err := s.row(`SELECT COALESCE(CAST(SUM(cost_gwei) AS BIGINT), 0), COALESCE(CAST(SUM(lost_gwei) AS BIGINT), 0)
		FROM transactions WHERE relay = $1 AND created > $2`, j.id, time.Now().Add(-BudgetPeriod).Unix()).Scan(&total, &lost)
	return Spending{fromGwei(total), fromGwei(lost)}, err
}

func (j *Journal) checkCap(s *session, limit *big.Int) error {
	if limit == nil {
		return nil
	}
	spending, err := j.spending(s)
	if err == nil && spending.Total.Cmp(limit) > 0 {
		return fmt.Errorf("%w: the next transaction could bring it to %s of %s wei", ErrSpendingCap, spending.Total, limit)
	}
	return err
}

// Loss is what the failures in one transaction cost, and who caused them.
type Loss struct {
	Carrier   Carrier
	Anonymous *big.Int         // wei spent on anonymous messages that it did not execute
	Culprits  []common.Address // payers whose messages failed after passing simulation
	Backoff   time.Duration    // for a first offence; it doubles with each further one
}

const (
	maxBackoff   = time.Hour
	forgiveAfter = 24 * time.Hour
)

// Settle is [Journal.Save] for the messages of an included transaction, and books its loss in the
// same commit. If another process has settled them first it changes nothing.
func (j *Journal) Settle(ctx context.Context, records []*Record, loss Loss) (saved []*Record, err error) {
	err = j.db.write(ctx, func(s *session) (err error) {
		if saved, err = j.save(s, records); err != nil || len(saved) == 0 {
			return err
		}
		for _, payer := range loss.Culprits {
			if err := j.backOff(s, payer, loss.Backoff); err != nil {
				return err
			}
		}
		if loss.Anonymous == nil || loss.Anonymous.Sign() == 0 {
			return nil
		}
		return s.exec(`UPDATE transactions SET lost_gwei = $4 WHERE chain = $1 AND account = $2 AND nonce = $3`,
			j.chain.id, loss.Carrier.Key, loss.Carrier.Nonce, toGwei(loss.Anonymous))
	})
	return saved, err
}

func (j *Journal) backOff(s *session, payer common.Address, first time.Duration) error {
	var strikes int
	err := s.row(`SELECT strikes FROM backoffs WHERE relay = $1 AND payer = $2 AND until_ms > $3`,
		j.id, payer, time.Now().Add(-forgiveAfter).UnixMilli()).Scan(&strikes)
	if err != nil && !errors.Is(err, ErrNotFound) {
		return err
	}
	wait := first
	for range strikes {
		wait = min(2*wait, max(first, maxBackoff))
	}
	return s.exec(`INSERT INTO backoffs VALUES ($1, $2, $3, $4)
		ON CONFLICT (relay, payer) DO UPDATE SET strikes = excluded.strikes, until_ms = excluded.until_ms`,
		j.id, payer, strikes+1, time.Now().Add(wait).UnixMilli())
}

// Backoffs returns the payers that are backed off now, and until when.
func (j *Journal) Backoffs(ctx context.Context) (map[common.Address]time.Time, error) {
	backoffs := map[common.Address]time.Time{}
	err := j.db.read(ctx, func(s *session) error {
		return s.query(`SELECT payer, until_ms FROM backoffs WHERE relay = $1 AND until_ms > $2`, []any{j.id, time.Now().UnixMilli()}, func(row scanner) error {
			var payer common.Address
			var until int64
			err := row.Scan(&payer, &until)
			backoffs[payer] = time.UnixMilli(until)
			return err
		})
	})
	return backoffs, err
}

func toGwei(wei *big.Int) int64 {
	gwei := new(big.Int).Add(wei, big.NewInt(params.GWei-1))
	return gwei.Div(gwei, big.NewInt(params.GWei)).Int64()
}

func fromGwei(gwei int64) *big.Int {
	return new(big.Int).Mul(big.NewInt(gwei), big.NewInt(params.GWei))
}
