package relaytest

import (
	"context"
	"fmt"
	"math/big"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/params"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// FinalityDepth is how far a Rig's final block trails its head.
const FinalityDepth = 4

// NodeKind names a node implementation.
type NodeKind string

// The nodes that a Rig can run.
const (
	Geth  NodeKind = "geth"
	Anvil NodeKind = "anvil"
)

// Rig is a [World] on go-ethereum or anvil, with a fault proxy in front of the node. It mines blocks only when told to.
// On anvil World.Chain is nil, so the World's methods that send transactions cannot be used.
type Rig struct {
	*World
	Node  *ethclient.Client // reaches the node directly, as does World.Client
	Proxy *faultproxy.Proxy
}

// NewRig starts a rig that lasts until the test ends.
func NewRig(t testing.TB, kind NodeKind, config Config) *Rig {
	t.Helper()
	config.Chain.Manual, config.Chain.Listen, config.Chain.FinalityDepth = true, true, FinalityDepth
	w := New(t, config)
	if kind == Geth {
		return &Rig{w, w.Chain.Client(), faultproxy.New(t, w.Chain.URL())}
	}
	// Anvil calls a block final after two epochs.
	url := testenv.Anvil(t, "--no-mining", "--slots-in-an-epoch", fmt.Sprint(FinalityDepth/2), "--gas-limit", fmt.Sprint(devnet.BlockGasLimit))
	node, err := ethclient.Dial(url)
	require.NoError(t, err)
	t.Cleanup(node.Close)
	r := &Rig{new(*w), node, faultproxy.New(t, url)}
	r.moveToAnvil()
	return r
}

// moveToAnvil copies the world's relay, token and payers to anvil, and closes the go-ethereum chain.
func (r *Rig) moveToAnvil() {
	ctx, relayAddress := r.t.Context(), r.Client.Domain().Relay
	for _, contract := range []common.Address{relayAddress, r.Token} {
		code, err := r.Chain.Client().CodeAt(ctx, contract, nil)
		require.NoError(r.t, err)
		r.rpc("anvil_setCode", contract, hexutil.Bytes(code))
	}
	for _, payer := range r.Payers {
		r.rpc("anvil_setBalance", payer.Address(), hexutil.Uint64(9*params.Ether))
		r.rpc("anvil_setStorageAt", r.Token, mappingSlot(payer.Address(), word(0)), word(Balance))
		r.rpc("anvil_setStorageAt", r.Token, mappingSlot(relayAddress, mappingSlot(payer.Address(), word(1))), common.MaxHash)
	}
	r.Mine(1)
	client, err := relay.NewClient(ctx, r.Node, relayAddress)
	require.NoError(r.t, err)
	require.NoError(r.t, r.Chain.Close())
	r.Client, r.Chain = client, nil
}

func (r *Rig) rpc(method string, args ...any) {
	r.t.Helper()
	require.NoError(r.t, r.Node.Client().Call(nil, method, args...))
}

// Mine makes blocks.
func (r *Rig) Mine(blocks int) {
	r.t.Helper()
	for range blocks {
		r.rpc("evm_mine")
	}
}

// AutoMine makes a block at each interval in which a transaction is pending, until stop is called
// or the test ends.
func (r *Rig) AutoMine(interval time.Duration) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var mining sync.WaitGroup
	mining.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(interval) {
			if r.Pending() > 0 {
				_ = r.Node.Client().Call(nil, "evm_mine") // a missed block shows as a test that stalls
			}
		}
	})
	stop = func() { cancel(); mining.Wait() }
	r.t.Cleanup(stop)
	return stop
}

// Pending returns how many transactions the node could put in a block.
func (r *Rig) Pending() int {
	var status struct{ Pending hexutil.Uint }
	_ = r.Node.Client().Call(&status, "txpool_status") // a node that has stopped has none
	return int(status.Pending)
}

// Reorg replaces the newest blocks with empty ones, and drops their transactions.
func (r *Rig) Reorg(depth uint64) {
	r.t.Helper()
	if r.Chain == nil {
		r.rpc("anvil_reorg", depth, []any{})
	} else {
		require.NoError(r.t, r.Chain.Reorg(depth))
	}
	require.NoError(r.t, r.Proxy.Evict())
}

// AdjustTime moves the chain's clock forward, and makes a block.
func (r *Rig) AdjustTime(by time.Duration) {
	r.t.Helper()
	r.rpc("evm_increaseTime", hexutil.Uint64(by.Seconds()))
	if r.Chain == nil {
		r.Mine(1)
	}
}

// Broadcast sends a call with some ether, and does not mine it. Its tip puts it first in its block.
func (r *Rig) Broadcast(from *relay.Key, call relay.Call, wei *big.Int) common.Hash {
	r.t.Helper()
	ctx := r.t.Context()
	nonce, err := r.Node.PendingNonceAt(ctx, from.Address())
	require.NoError(r.t, err)
	tip, err := r.Node.SuggestGasTipCap(ctx)
	require.NoError(r.t, err)
	tx, err := from.SignTx(ctx, types.NewTx(&types.DynamicFeeTx{
		Nonce: nonce, To: call.To, Data: call.Data, Value: wei, Gas: 1_000_000,
		GasFeeCap: big.NewInt(200 * params.GWei), GasTipCap: tip.Add(tip, big.NewInt(params.GWei)),
	}), new(big.Int).SetUint64(r.Client.Domain().ChainID))
	require.NoError(r.t, err)
	require.NoError(r.t, r.Node.SendTransaction(ctx, tx))
	return tx.Hash()
}

// Transact broadcasts a call that must succeed, and makes a block.
func (r *Rig) Transact(from *relay.Key, call relay.Call) common.Hash {
	r.t.Helper()
	hash := r.Broadcast(from, call, nil)
	r.Mine(1)
	receipt, err := r.Node.TransactionReceipt(r.t.Context(), hash)
	require.NoError(r.t, err)
	require.Equal(r.t, types.ReceiptStatusSuccessful, receipt.Status)
	return hash
}

// Allow returns the call by which a payer sets the relay's allowance.
func (r *Rig) Allow(amount int64) relay.Call {
	return relay.Call{To: &r.Token, Data: bindings.NewFaucetToken().PackApprove(r.Client.Domain().Relay, big.NewInt(amount))}
}

// Transactions returns how many transactions of an account are in blocks.
func (r *Rig) Transactions(account common.Address) int {
	r.t.Helper()
	nonce, err := r.Node.NonceAt(r.t.Context(), account, nil)
	require.NoError(r.t, err)
	return int(nonce)
}
