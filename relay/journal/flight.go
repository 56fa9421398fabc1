package journal

import (
	"context"
	"encoding/binary"
	"errors"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
)

// ErrStale says that a message changed between being taken and being sent. Nothing was saved.
var ErrStale = errors.New("a message in the batch has changed meanwhile")

// Cargo is the Ref of a sender.Request that carries messages. They become submitted in the commit
// that saves the transaction, and so before it is broadcast.
type Cargo struct {
	Journal     *Journal
	Records     []*Record
	SpendingCap *big.Int // if set, the transaction is refused if it could take Spending.Total past this
}

func (c *Cargo) load(s *session, carrier Carrier, txHash common.Hash) error {
	if err := c.Journal.checkCap(s, c.SpendingCap); err != nil {
		return err
	}
	// Copies, so that the caller's records still match the database if the commit fails.
	boarded := make([]*Record, len(c.Records))
	for i, r := range c.Records {
		boarded[i] = new(*r)
		boarded[i].Board(carrier, txHash)
	}
	saved, err := c.Journal.save(s, boarded)
	if err == nil && len(saved) < len(boarded) {
		return ErrStale
	}
	return err
}

// Busy returns the keys that have taken or sent messages.
func (j *Journal) Busy(ctx context.Context) (keys []common.Address, err error) {
	err = j.db.read(ctx, func(s *session) error {
		for _, stage := range []Stage{Taken, Sent} {
			buckets, err := j.buckets(s, stage, nil)
			if err != nil {
				return err
			}
			for _, bucket := range buckets {
				if key := common.Address(bucket); !slices.Contains(keys, key) {
					keys = append(keys, key)
				}
			}
		}
		return nil
	})
	return keys, err
}

// TakenBy returns the messages that a key has taken and not sent.
func (j *Journal) TakenBy(ctx context.Context, key common.Address) ([]*Record, error) {
	return j.inBucket(ctx, Taken, key[:])
}

// Carrying returns a key's transactions that have submitted messages, by ascending account nonce.
func (j *Journal) Carrying(ctx context.Context, key common.Address) (transactions []Transaction, err error) {
	err = j.db.read(ctx, func(s *session) error {
		buckets, err := j.buckets(s, Sent, key[:])
		if err != nil {
			return err
		}
		for _, bucket := range buckets {
			t, err := j.chain.transaction(s, parseCarrier(bucket))
			if err != nil {
				return err
			}
			transactions = append(transactions, t)
		}
		return nil
	})
	return transactions, err
}

// Transaction returns what has become of a carrier.
func (j *Journal) Transaction(ctx context.Context, carrier Carrier) (t Transaction, err error) {
	err = j.db.read(ctx, func(s *session) (err error) {
		t, err = j.chain.transaction(s, carrier)
		return err
	})
	return t, err
}

// Aboard returns the submitted messages in a transaction.
func (j *Journal) Aboard(ctx context.Context, carrier Carrier) ([]*Record, error) {
	return j.inBucket(ctx, Sent, carrier.bytes())
}

// Closure is a transaction, anyone's, that executed, cancelled or superseded some of the messages.
type Closure struct {
	TxHash      common.Hash
	BlockNumber uint64
}

// Closures returns those that are not final yet.
func (j *Journal) Closures(ctx context.Context) (closures []Closure, err error) {
	err = j.db.read(ctx, func(s *session) error {
		buckets, err := j.buckets(s, Confirming, nil)
		for _, bucket := range buckets {
			closures = append(closures, Closure{common.Hash(bucket), binary.BigEndian.Uint64(bucket[common.HashLength:])})
		}
		return err
	})
	return closures, err
}

// ClosedBy returns the messages whose status rests on a closure that is not final yet.
func (j *Journal) ClosedBy(ctx context.Context, closure Closure) ([]*Record, error) {
	return j.inBucket(ctx, Confirming, closure.bytes())
}

func (c Closure) bytes() []byte {
	return binary.BigEndian.AppendUint64(c.TxHash.Bytes(), c.BlockNumber)
}
