package txmgr_test

import (
	"math/big"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm"
	"github.com/ethereum/go-ethereum/core/vm/program"
	"github.com/ethereum/go-ethereum/params"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/txmgr"
	"github.com/transferrelay/transferrelay/relay"
)

// transact sends a call from the rig's key, and mines a block whenever the Sender reads one.
func (r *rig) transact(fault faults, call relay.Call) (*types.Receipt, error) {
	fault.DropReply = func(method string) bool {
		return method == "eth_getBlockByNumber" && r.direct.Client().Call(nil, "evm_mine") != nil
	}
	r.proxy.Set(fault)
	return txmgr.Transact(r.Context(), dial(r.T, r.proxy.URL), r.signer, call, txmgr.Config{Confirmations: 3, BumpAfter: time.Minute})
}

func TestTransactDeploysAndWaitsForConfirmations(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		receipt, err := r.transact(faults{}, relay.Call{Data: program.New().ReturnViaCodeCopy(counterCode).Bytes()})
		require.NoError(r, err)
		code, err := r.direct.CodeAt(r.Context(), receipt.ContractAddress, nil)
		require.NoError(r, err)
		require.Equal(r, counterCode, code)
		head, err := r.direct.BlockNumber(r.Context())
		require.NoError(r, err)
		require.GreaterOrEqual(r, head, receipt.BlockNumber.Uint64()+2)
	})
}

func TestTransactReportsFailures(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		_, err := r.transact(faults{}, relay.Call{Data: []byte{byte(vm.PUSH0), byte(vm.PUSH0), byte(vm.REVERT)}})
		require.ErrorContains(r, err, "estimate gas: execution reverted")
		require.Zero(r, r.proxy.Counts()[broadcast])

		// This jumps to nowhere if gas has a price, which it does not in an estimate.
		onlyOnChain := program.New().Op(vm.GASPRICE, vm.PUSH0, vm.JUMPI).Bytes()
		receipt, err := r.transact(faults{}, relay.Call{Data: onlyOnChain})
		require.ErrorIs(r, err, txmgr.ErrReverted)
		require.Equal(r, types.ReceiptStatusFailed, receipt.Status)

		_, err = r.transact(faults{L1Fee: big.NewInt(params.Ether)}, relay.Call{To: &counter})
		require.ErrorIs(r, err, txmgr.ErrInsufficientFunds)
	})
}

func TestTransactGivesUpOnANodeThatKeepsRefusing(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.proxy.Set(faults{Refuse: func(*types.Transaction) bool { return true }})
		config := txmgr.Config{BumpAfter: 20 * time.Millisecond}
		_, err := txmgr.Transact(r.Context(), dial(r.T, r.proxy.URL), r.signer, relay.Call{To: &counter}, config)
		require.ErrorIs(r, err, txmgr.ErrRefused)
		require.ErrorContains(r, err, "Nothing was sent")
	})
}

func TestEstimateIncludesTheL1DataFee(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		estimate := func(fault faultproxy.Faults) txmgr.Quote {
			r.proxy.Set(fault)
			quote, err := txmgr.Estimate(r.Context(), dial(r.T, r.proxy.URL), r.signer, relay.Call{To: &counter}, txmgr.Config{})
			require.NoError(r, err)
			return quote
		}
		plain, rollup := estimate(faults{}), estimate(faults{L1Fee: gwei(7)})
		require.Equal(r, big.NewInt(params.Ether), plain.Balance)
		require.Negative(r, plain.Likely.Cmp(plain.Max))
		require.Equal(r, gwei(7), new(big.Int).Sub(rollup.Max, plain.Max))
	})
}

func TestADeclinedTipIsNeverOffered(t *testing.T) {
	onBothNodes(t, func(r *rig) {
		r.proxy.Set(faults{Refuse: func(tx *types.Transaction) bool { return tx.GasTipCapIntCmp(gwei(2)) < 0 }})
		config := txmgr.Config{Tip: gwei(1), BumpAfter: 5 * time.Second, AllowHigherTip: func(error) bool { return false }}
		_, err := txmgr.Transact(r.Context(), dial(r.T, r.proxy.URL), r.signer, relay.Call{To: &counter}, config)
		require.ErrorIs(r, err, txmgr.ErrDeclined)
	})
}
