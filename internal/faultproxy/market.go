package faultproxy

import (
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"sync"
	"sync/atomic"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"
)

// Market makes gas really cost more, which [Faults.BaseFee] only pretends. The node suggests the price as its tip, and
// a transaction that offers less is accepted and dropped. The chain charges that tip, so balances and receipts show it.
type Market struct {
	wei      atomic.Int64
	dataFees sync.Map // by block number, in wei for a byte
	dataFee  atomic.Int64
}

// SetGwei sets the price of gas above the chain's own base fee, which is under a gwei.
func (m *Market) SetGwei(gwei int64) { m.wei.Store(gwei * params.GWei) }

// SetDataFee makes the chain a rollup that quotes this much for each byte of a transaction. [Market.Charge] has it charged.
func (m *Market) SetDataFee(wei int64) { m.dataFee.Store(wei) }

// Charge records the present data fee as that of a block. Call it just before the block is mined.
func (m *Market) Charge(block uint64) { m.dataFees.Store(block, m.dataFee.Load()) }

// DataFee is what a transaction in a block has paid on top of its gas. Only receipts show it.
func (m *Market) DataFee(block uint64, tx *types.Transaction) *big.Int {
	stored, _ := m.dataFees.Load(block)
	wei, _ := stored.(int64)
	return rollupFees{weiPerByte: wei}.dataFee(tx.Size())
}

// Profile returns the middleware that shows the price.
func (m *Market) Profile() Profile {
	return Profile{Name: "market", Wrap: func(next Handler) Handler {
		if wei := m.dataFee.Load(); wei > 0 {
			next = editsReceipts(func(receipt object, tx *types.Transaction) {
				block, _ := hexutil.DecodeUint64(fmt.Sprint(receipt["blockNumber"]))
				receipt["l1Fee"] = (*hexutil.Big)(m.DataFee(block, tx))
			})(rollupFees{oracle: gasPriceOracle, weiPerByte: wei}.wrap(next))
		}
		price := m.wei.Load()
		return suggestsTip(price)(func(ctx context.Context, c Call) (json.RawMessage, error) {
			if c.Method == "eth_sendRawTransaction" {
				if tx, _, err := transactionOf(c); err == nil && tx.GasTipCapIntCmp(big.NewInt(price)) < 0 {
					return json.Marshal(tx.Hash())
				}
			}
			return next(ctx, c)
		})
	}}
}
