package cost

import (
	"math/big"

	"github.com/ethereum/go-ethereum/params"

	"github.com/transferrelay/transferrelay/internal/chain"
)

// SmallTxGas is about the gas limit of a lone transfer. A key that cannot pay for so much can send nothing.
const SmallTxGas = 150_000

// OrdinaryBytes is about how much calldata a message of two payments takes with its transaction. Each further
// payment takes paymentBytes.
const OrdinaryBytes, paymentBytes = 320, 32

// Price is what sending costs at one moment.
type Price struct {
	Gas    *big.Int // what a unit of gas is likely to cost in the next block, in wei
	Bid    *big.Int // the fee cap that a new transaction would have
	Fork   chain.Fork
	Tariff Tariff
}

// Likely is what a transaction is likely to cost, in wei.
func (p Price) Likely(size int, gas uint64) *big.Int { return p.Tariff.Quote(size, gas, p.Gas).Total }

// Worst is the most that a transaction with this gas limit can cost before it is bumped.
func (p Price) Worst(size int, gas uint64) *big.Int {
	quote := p.Tariff.Quote(size, gas, p.Bid)
	return quote.Total.Sub(quote.Total, quote.Surcharge).Add(quote.Total, WorstSurcharge(quote.Surcharge))
}

// WorstSurcharge allows for a data fee to double, as a fee cap does for the base fee. A transaction cannot limit that fee.
func WorstSurcharge(quoted *big.Int) *big.Int { return new(big.Int).Lsh(quoted, 1) }

// MessageBytes is about the calldata of a message that is sent alone.
func MessageBytes(payments, signatureBytes int) int {
	return OrdinaryBytes + paymentBytes*max(payments-2, 0) + signatureBytes
}

// LoneLimit is about the gas limit of a transaction with one message that uses this much gas. A direct
// message is sent without a batch, and so needs a smaller margin.
func (p Price) LoneLimit(gas uint64, direct bool) uint64 {
	margin := uint64(NewSlotGas)
	if direct {
		margin = SlotGas(p.Fork)
	}
	return params.TxGas + BatchGas + gas + gas/8 + margin
}
