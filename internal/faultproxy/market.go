package faultproxy

import (
	"context"
	"encoding/json"
	"math/big"
	"sync/atomic"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"
)

// Market makes gas really cost more, which [Faults.BaseFee] only pretends. The node suggests the price as its tip,
// and a transaction that offers less gets no further. The chain charges that tip, so balances and receipts show it.
type Market struct{ wei atomic.Int64 }

// SetGwei sets the price of gas above the chain's own base fee, which is under a gwei.
func (m *Market) SetGwei(gwei int64) { m.wei.Store(gwei * params.GWei) }

// Profile returns the middleware that shows the price.
func (m *Market) Profile() Profile {
	return Profile{Name: "market", Wrap: func(next Handler) Handler {
		price := m.wei.Load()
		return suggestsTip(price)(func(ctx context.Context, c Call) (json.RawMessage, error) {
			var raw hexutil.Bytes
			var tx types.Transaction
			if c.Method == "eth_sendRawTransaction" && json.Unmarshal(c.Params[0], &raw) == nil && tx.UnmarshalBinary(raw) == nil &&
				tx.GasTipCapIntCmp(big.NewInt(price)) < 0 {
				return json.Marshal(tx.Hash())
			}
			return next(ctx, c)
		})
	}}
}
