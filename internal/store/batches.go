package store

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/samber/lo"
)

// ErrStale says that a message changed between being read and being sent. Nothing was saved.
var ErrStale = errors.New("a message in the batch has changed meanwhile")

// Terms say what a transaction may cost.
type Terms struct {
	Surcharge *big.Int // the most that it pays on top of its gas, if anything
	MaxPrice  int64    // see [txmgr.Tx]
	Limits    Limits
	Leave     Limits // how much of each budget it must leave for others; an attempt that gives it up may use that too
}

// Send saves a key's new transaction, and makes its messages submitted in the same commit. It is
// refused with an [*OverBudgetError] if it could pass a budget, and with [ErrPaused].
func (j *Journal) Send(
	ctx context.Context, key common.Address, tx *types.Transaction, records []*Record, terms Terms, now time.Time,
) error {
	// These are copies, so that the caller's records still match the database if the commit fails.
	carrier := Carrier{key, tx.Nonce()}
	weight := lo.SumBy(records, (*Record).Weight)
	sent := mapped(records, func(r *Record) *Record {
		r = new(*r)
		r.Submit(carrier, tx.Hash())
		r.share = wholeShare * r.Weight() / weight
		r.sentAt = now.UnixMilli()
		return r
	})
	err := j.db.write(ctx, func(s *session) error {
		if paused, err := j.paused(s); paused || err != nil {
			return cmp.Or(err, ErrPaused)
		}
		if err := j.chain.create(s, key, tx, terms, j.id, now); err != nil {
			return err
		}
		if err := j.charge(s, carrier, records, terms, now); err != nil {
			return err
		}
		saved, err := j.save(s, sent)
		if err == nil && len(saved) < len(sent) {
			return ErrStale
		}
		return err
	})
	if err != nil {
		return err
	}
	for i := range sent {
		*records[i] = *sent[i]
	}
	return nil
}

// Carrying returns a key's transactions that have submitted messages, ordered by account nonce. For the zero
// address, it returns those of every key.
func (j *Journal) Carrying(ctx context.Context, key common.Address) (transactions []Transaction, err error) {
	s := j.db.reader(ctx)
	last := Carrier{Key: key}
	// Each step skips to the next transaction in the index, however many messages this one has.
	for {
		next, err := first[Transaction](s, selectTransaction+` WHERE chain = $4 AND (account, nonce) = (
			SELECT account, account_nonce FROM progress
			WHERE relay = $1 AND state = 'submitted' AND (account, account_nonce) >= ($2, $3)
			ORDER BY account, account_nonce LIMIT 1)`, j.id, last.Key, last.Nonce, j.chain.id)
		if next == nil || key != (common.Address{}) && next.Key != key {
			return transactions, err
		}
		transactions = append(transactions, *next)
		last = Carrier{next.Key, next.Nonce + 1}
	}
}

// Carried returns the submitted messages in a transaction.
func (j *Journal) Carried(ctx context.Context, carrier Carrier) ([]*Record, error) {
	records, err := j.recordsWhere(j.db.reader(ctx), withBodies, math.MaxInt,
		`state = 'submitted' AND account = $2 AND account_nonce = $3`, []any{j.id, carrier.Key, carrier.Nonce})
	return bySeq(records), err
}

// Loss is what the failures in one transaction cost, and who caused them.
type Loss struct {
	Carrier   Carrier
	Anonymous *big.Int         // wei spent on anonymous messages that it did not execute
	Culprits  []common.Address // payers whose messages failed after passing simulation
	// BackOff is given the end of a culprit's previous back-off and how many it has had in a row. It returns both anew.
	BackOff func(lastEnd time.Time, strikes int) (time.Time, int)
}

// Settle is [Journal.Save] for the messages of an included transaction, and records its loss in the
// same commit. If another process has settled them first it records nothing.
func (j *Journal) Settle(ctx context.Context, records []*Record, loss Loss) (saved []*Record, err error) {
	err = j.db.write(ctx, func(s *session) (err error) {
		if saved, err = j.save(s, records); err != nil || len(saved) == 0 {
			return err
		}
		return j.recordLoss(s, loss)
	})
	return saved, err
}

// Block is a block in which some messages' nonces were closed.
type Block struct {
	Number uint64
	Hash   []byte // as one of those messages has it
}

// Unconfirmed returns the blocks of the confirming messages, the oldest first, at one index look-up each.
func (j *Journal) Unconfirmed(ctx context.Context) ([]Block, error) {
	const confirming = ` FROM progress WHERE relay = $1 AND state = 'confirming'`
	return list[Block](j.db.reader(ctx), `WITH RECURSIVE blocks (number) AS (
			SELECT MIN(block_number)`+confirming+`
			UNION ALL SELECT (SELECT MIN(block_number)`+confirming+` AND block_number > blocks.number)
			FROM blocks WHERE number IS NOT NULL)
		SELECT number, (SELECT block_hash`+confirming+` AND block_number = blocks.number LIMIT 1) AS hash
		FROM blocks WHERE number IS NOT NULL`, j.id)
}

// ConfirmingIn returns the states of the confirming messages of a block, as [Journal.StatesOf] does.
func (j *Journal) ConfirmingIn(ctx context.Context, block uint64) ([]*Record, error) {
	return j.recordsWhere(j.db.reader(ctx), idsOnly, math.MaxInt, `state = 'confirming' AND block_number = $2`, []any{j.id, block})
}
