package relayer

import (
	"cmp"

	"github.com/ethereum/go-ethereum/params"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/relay/batch"
)

const (
	// maxPicked bounds the payments that a key plans at once, and so its memory.
	maxPicked = 8192
	// A gap of at most 1/smallestGap of a block is not worth a transaction to fill.
	smallestGap = 50
)

// blockFiller sizes a backlog's transactions so that they fill blocks. A block takes a transaction only if its whole
// gas limit fits, so equally large ones would leave a quarter of it empty. So the large ones are followed by a smaller
// one, sized to the gas that they leave.
type blockFiller struct {
	used uint64 // of the block that is being filled

	// The gas and calldata per payment in the last transaction.
	gas, bytes uint64
}

// planSize is what to plan next.
type planSize struct {
	transactions int
	maxGas       uint64 // for each
	payments     int    // enough to fill them
}

// next sizes the coming plan, given how many more transactions the key may have in flight.
func (t *blockFiller) next(blockGas uint64, room int) planSize {
	if t.used+blockGas/smallestGap >= blockGas {
		t.used = 0
	}
	left := max(blockGas-t.used, 1)
	maxGas := min(left, params.MaxTxGas)
	transactions := min(int(left/maxGas), room)
	// A stream's transaction reaches the limit on size before that on gas.
	payments := uint64(transactions) * min(maxGas/cmp.Or(t.gas, cost.TypicalPaymentGas), chain.MaxTxBytes/max(t.bytes, 1))
	return planSize{transactions: transactions, maxGas: maxGas, payments: int(min(payments+payments/8+1, maxPicked))}
}

// place notes a transaction that has been sent.
func (t *blockFiller) place(tx batch.Transaction, blockGas uint64) {
	if t.used+tx.Gas > blockGas {
		t.used = 0
	}
	t.used += tx.GasUsed

	var payments uint64
	for _, m := range tx.Messages {
		payments += uint64(len(m.Payments))
	}
	t.gas, t.bytes = tx.GasUsed/payments, uint64(len(tx.Call.Data))/payments
}
