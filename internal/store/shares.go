package store

import (
	"context"
	"math/big"

	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/relay"
)

// Share is a fraction of a transaction's cost, in billionths.
type Share int64

const wholeShare Share = 1e9

// of returns the share of an amount, rounded down.
func (s Share) of(amount *big.Int) *big.Int {
	part := new(big.Int).Mul(amount, big.NewInt(int64(s)))
	return part.Div(part, big.NewInt(int64(wholeShare)))
}

// ofGwei returns the share of an amount of gwei, rounded up.
func (s Share) ofGwei(gwei int64) int64 { return toGwei(s.of(fromGwei(gwei))) }

// A receipt does not say how much gas each message used, so a transaction is divided among its messages by
// weight. These are roughly what each part costs in a batch, with one payment as the unit.
const (
	messageWeight      = 1
	paymentWeight      = 1
	permitWeight       = 6
	smartAccountWeight = 15
)

// Weight is the size of the message, for dividing a transaction among those that it carries.
func (r *Record) Weight() Share {
	weight := Share(messageWeight + paymentWeight*len(r.Signed.Payments))
	if r.Signed.Permit != nil {
		weight += permitWeight
	}
	if r.Signed.Proof != relay.ByKey {
		weight += smartAccountWeight
	}
	return weight
}

// GasShare is a message's part of what a transaction cost.
type GasShare struct {
	Gas uint64
	Wei *big.Int
}

// GasShares returns each message's share of the last transaction that carried it. That is nil unless
// the transaction is in a block, and the journal still has it.
func (j *Journal) GasShares(ctx context.Context, records []*Record) ([]*GasShare, error) {
	type receiptRow struct {
		Carrier
		GasUsed int64  `db:"gas_used"`
		FeeWei  []byte `db:"fee_wei"`
	}
	carriers := lo.UniqMap(records, func(r *Record, _ int) Carrier { return r.Carrier })
	found, err := listEach[receiptRow](j.db.reader(ctx), `
		SELECT account AS key, nonce, gas_used, fee_wei FROM transactions`+byCarrier+`
		AND gas_used > 0 AND block_number > 0 AND NOT void`, mapped(carriers, j.chain.carrierArgs))
	receipts := lo.KeyBy(found, func(row receiptRow) Carrier { return row.Carrier })
	return mapped(records, func(r *Record) *GasShare {
		receipt, included := receipts[r.Carrier]
		if !included || r.share == 0 {
			return nil
		}
		return &GasShare{Gas: r.share.of(big.NewInt(receipt.GasUsed)).Uint64(), Wei: r.share.of(new(big.Int).SetBytes(receipt.FeeWei))}
	}), err
}

func (c *Chain) carrierArgs(carrier Carrier) []any {
	return []any{c.id, carrier.Key[:], int64(carrier.Nonce)}
}
