package service_test

import (
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/relay"
)

const (
	// baselineAhead is three full blocks of transactions, and within what go-ethereum's pool holds.
	baselineAhead = 4000
	baselineBatch = 100
	// baselineGas is enough for a transfer, and wastes no room in a block.
	baselineGas = 100_000
)

// sendEach is the baseline: a transaction for each message, and all that a sender can do to be quick.
// It counts account nonces itself, sends in JSON-RPC batches, keeps the pool stocked, and reads
// receipts a block at a time. It verifies, simulates and stores nothing.
func (w *workload) sendEach(messages []*relay.Signed) {
	ctx, chainID := w.Context(), new(big.Int).SetUint64(w.world.Chain.ChainID())
	node, err := rpc.Dial(w.world.Chain.URL())
	require.NoError(w, err)
	defer node.Close()
	first, err := w.world.Chain.Client().PendingNonceAt(ctx, w.world.Submitter.Address())
	require.NoError(w, err)

	block, sent, settled := w.head().Number.Uint64(), 0, 0
	collect := func() {
		var receipts []struct{ Status hexutil.Uint64 }
		require.NoError(w, node.Call(&receipts, "eth_getBlockReceipts", hexutil.Uint64(block+1)))
		if receipts == nil {
			time.Sleep(poll)
			return
		}
		for _, receipt := range receipts {
			require.EqualValues(w, types.ReceiptStatusSuccessful, receipt.Status)
		}
		block, settled = block+1, settled+len(receipts)
	}
	for part := range slices.Chunk(messages, baselineBatch) {
		for sent+len(part)-settled > baselineAhead {
			collect()
		}
		calls := make([]rpc.BatchElem, len(part))
		for i, m := range part {
			call, err := w.world.Client.Execute(m)
			require.NoError(w, err)
			tx, err := w.world.Submitter.SignTx(ctx, types.NewTx(&types.DynamicFeeTx{
				Nonce: first + uint64(sent+i), To: call.To, Data: call.Data, Gas: baselineGas,
				GasFeeCap: big.NewInt(500 * params.GWei), GasTipCap: big.NewInt(params.GWei),
			}), chainID)
			require.NoError(w, err)
			raw, err := tx.MarshalBinary()
			require.NoError(w, err)
			calls[i] = rpc.BatchElem{Method: "eth_sendRawTransaction", Args: []any{hexutil.Bytes(raw)}, Result: new(string)}
		}
		require.NoError(w, node.BatchCall(calls))
		for _, call := range calls {
			require.NoError(w, call.Error)
		}
		sent += len(part)
	}
	for settled < sent {
		collect()
	}
}
