package cost

import (
	"math/big"
)

// Tariff is what a chain charges for a transaction beside the gas that the EVM counts. On Ethereum that
// is nothing, which is the zero value. It prices calldata as if it could not be compressed.
type Tariff struct {
	extraGas    line // by bytes of calldata: Arbitrum takes gas for L1 data off the limit before the EVM starts
	dataFee     line // in wei, by bytes of calldata: the OP Stack's and Scroll's L1 fee
	operatorFee line // in wei, by gas: the OP Stack's
}

// Quote is the whole cost of a transaction.
type Quote struct {
	Gas       uint64   // the EVM's, and what the chain adds to it
	Surcharge *big.Int // the data fee and the operator fee, in wei
	Total     *big.Int // Gas at the given price, and Surcharge
}

// Quote prices a transaction that has size bytes of calldata, and for which the EVM counts evmGas.
func (t Tariff) Quote(size int, evmGas uint64, gasPrice *big.Int) Quote {
	q := Quote{Gas: evmGas + t.ExtraGas(size)}
	q.Surcharge = t.Surcharge(size, q.Gas)
	q.Total = new(big.Int).SetUint64(q.Gas)
	q.Total.Mul(q.Total, gasPrice).Add(q.Total, q.Surcharge)
	return q
}

// ChargesForData reports whether calldata costs more than the EVM charges for it.
func (t Tariff) ChargesForData() bool { return t.extraGas != line{} || t.dataFee != line{} }

// ExtraGas is the gas that the chain takes for size bytes of calldata, and that the EVM never sees.
func (t Tariff) ExtraGas(size int) uint64 { return t.extraGas.at(uint64(size)).Uint64() }

// Surcharge is the data fee and the operator fee of a transaction, in wei.
func (t Tariff) Surcharge(size int, gas uint64) *big.Int {
	fee := t.dataFee.at(uint64(size))
	return fee.Add(fee, t.operatorFee.at(gas))
}

// line is a price that is linear in a quantity, measured at 0 and at span. The zero value costs nothing.
type line struct {
	atZero, atSpan *big.Int
	span           uint64
}

func (l line) at(quantity uint64) *big.Int {
	price := new(big.Int)
	if l.span == 0 {
		return price
	}
	if l.atSpan.Cmp(l.atZero) > 0 {
		price.Sub(l.atSpan, l.atZero).Mul(price, new(big.Int).SetUint64(quantity)).Div(price, new(big.Int).SetUint64(l.span))
	}
	return price.Add(price, l.atZero)
}
