package gasbench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/params"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/rollup"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// Pricing turns gas and data into money.
type Pricing struct {
	GasPrice  *big.Int      // in wei
	CoinPrice *big.Rat      // the price of the chain's native coin, in any currency; nil to show costs in gwei
	Rollup    rollup.Rollup // nil if data has no fee
}

// completeFrom asks a node, if there is one, for the prices that were not given.
func (p Pricing) completeFrom(ctx context.Context, node *ethclient.Client) (_ Pricing, err error) {
	if node == nil {
		if p.GasPrice == nil {
			return p, errors.New("costs need a gas price, or a node to ask for one")
		}
		return p, nil
	}
	if p.GasPrice == nil {
		if p.GasPrice, err = node.SuggestGasPrice(ctx); err != nil {
			return p, fmt.Errorf("reading the gas price: %w", err)
		}
	}
	if p.Rollup == nil {
		p.Rollup, err = rollup.Read(ctx, node)
	}
	return p, err
}

// MarshalJSON writes the prices as exact decimal strings.
func (p Pricing) MarshalJSON() ([]byte, error) {
	fields := map[string]string{"gasPriceWei": p.GasPrice.String()}
	if p.CoinPrice != nil {
		fields["coinPrice"] = exactDecimal(p.CoinPrice)
	}
	if p.Rollup != nil {
		fields["rollup"] = p.Rollup.Name()
		fields["rollupParameters"] = p.Rollup.Parameters()
	}
	return json.Marshal(fields)
}

// inMoney converts wei to the currency of CoinPrice, or to gwei if CoinPrice is nil.
func (p Pricing) inMoney(wei *big.Int) *big.Rat {
	if p.CoinPrice == nil {
		return new(big.Rat).SetFrac(wei, big.NewInt(params.GWei))
	}
	coins := new(big.Rat).SetFrac(wei, big.NewInt(params.Ether))
	return coins.Mul(coins, p.CoinPrice)
}

// exactDecimal formats a decimal fraction with all its digits.
func exactDecimal(number *big.Rat) string {
	digits, _ := number.FloatPrec()
	return number.FloatString(digits)
}

// Cost is what one transfer of a workload costs. The fees are in wei, rounded up, and all are exact decimal strings.
type Cost struct {
	Fork      devnet.Fork `json:"fork"`
	Workload  string      `json:"workload"`
	Contender string      `json:"contender"`
	GasFee    string      `json:"gasFeeWei"`
	DataFee   string      `json:"dataFeeWei"`      // a rollup's L1 data fee, plus any operator fee
	Money     string      `json:"money,omitempty"` // both fees, at the coin's price

	gas         uint64
	data, total *big.Int
}

// Reversal is a pair of contenders that swap places in the ranking once the data fee is counted.
type Reversal struct {
	Fork     devnet.Fork `json:"fork"`
	Workload string      `json:"workload"`
	Cheaper  string      `json:"cheaper"` // it uses more gas, but costs less in total
	Dearer   string      `json:"dearer"`
}

// Priced returns a copy of the report with Costs and Reversals filled in. It prices the Race section, or the Workloads
// section if there was no race, and the Shapes section.
func (r *Report) Priced(p Pricing) *Report {
	r = new(*r)
	r.Pricing, r.Costs, r.Reversals = &p, nil, nil
	for _, run := range slices.Concat(r.workloadRuns, r.shapeRuns) {
		r.Costs = append(r.Costs, p.cost(run))
	}
	for _, sameWorkload := range lo.PartitionBy(r.Costs, func(c Cost) [2]string { return [2]string{string(c.Fork), c.Workload} }) {
		for _, a := range sameWorkload {
			for _, b := range sameWorkload {
				if a.gas > b.gas && a.total.Cmp(b.total) < 0 {
					r.Reversals = append(r.Reversals, Reversal{a.Fork, a.Workload, a.Contender, b.Contender})
				}
			}
		}
	}
	return r
}

func (p Pricing) cost(r run) Cost {
	gasFee, dataFee := new(big.Int).SetUint64(r.PerTransfer), new(big.Int)
	gasFee.Mul(gasFee, p.GasPrice)
	if p.Rollup != nil {
		for i, tx := range r.transactions {
			dataFee.Add(dataFee, p.Rollup.Fee(must(tx.MarshalBinary()), r.receipts[i].GasUsed, p.GasPrice))
		}
		dataFee.Add(dataFee, big.NewInt(int64(r.Transfers-1))).Div(dataFee, big.NewInt(int64(r.Transfers)))
	}
	c := Cost{
		Fork: r.Fork, Workload: r.Workload, Contender: r.Contender, GasFee: gasFee.String(), DataFee: dataFee.String(),
		gas: r.PerTransfer, data: dataFee, total: new(big.Int).Add(gasFee, dataFee),
	}
	if p.CoinPrice != nil {
		c.Money = exactDecimal(p.inMoney(c.total))
	}
	return c
}
