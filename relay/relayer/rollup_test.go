package relayer_test

import (
	"math/big"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/params"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

func TestARollupsFeesAreSpending(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	chains := faultproxy.Chains()
	f.Proxy.Use(chains[slices.IndexFunc(chains, func(p faultproxy.Profile) bool { return p.Name == "op-stack" })])
	r, m := f.relayer(), f.pay(0, 0, 1)
	f.admit(r, store.Sponsored, m)
	f.serve(r)
	f.untilPending(1)
	tx, _, err := f.Node.TransactionByHash(t.Context(), f.stored(r, m).TxHash)
	require.NoError(t, err)
	// The profile charges 50 gwei a byte, 0.002 gwei a gas, and 1,000 gwei.
	surcharge := func(gas uint64) uint64 { return (50*tx.Size()+1000)*params.GWei + gas*2_000_000 }
	assert.InEpsilon(t, 2*surcharge(tx.Gas()), new(big.Int).Sub(f.balances(r)[store.Overall].Held, tx.Cost()).Uint64(), 0.05, "while it is in flight")

	f.Mine(1)
	f.untilIncluded(1)
	receipt, err := f.Node.TransactionReceipt(t.Context(), tx.Hash())
	require.NoError(t, err)
	paid := chain.GasFee(receipt).Uint64() + surcharge(receipt.GasUsed)
	assert.Equal(t, paid, f.seen(relayer.Included)[0].Fee.Uint64())
	assert.Equal(t, (paid+params.GWei-1)/params.GWei*params.GWei, f.balances(r)[store.Overall].Spent.Uint64())
}

func TestTheSpendingCapCountsTheDataFee(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	f.Proxy.Set(faultproxy.Faults{L1Fee: big.NewInt(params.Ether)})
	r := f.relayer(func(c *relayer.Config) { c.SpendingCap = big.NewInt(params.Ether) })
	assert.Equal(t, []string{"rejected spending_cap"}, answers(f.admit(r, store.Sponsored, f.pay(0, 0, 1))))
	f.admit(f.relayer(), store.Sponsored, f.pay(0, 0, 1))
	f.serve(r)
	f.until("it is held up", func() bool { return len(f.seen(relayer.Troubled)) > 0 })
	require.ErrorIs(t, f.seen(relayer.Troubled)[0].Err, store.ErrSpendingCap)
	assert.Zero(t, f.Pending())
}
