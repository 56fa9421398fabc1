package relaytest

import (
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/relay"
)

// Strangers returns payments of 1 unit to recipients who hold no tokens. Each name gives different recipients.
func Strangers(name any, count int) []relay.Payment {
	payments := make([]relay.Payment, count)
	for i := range payments {
		payments[i] = Pay(Address("stranger ", name, " ", i), 1)
	}
	return payments
}

// FrontRun broadcasts a cheap call with a tip above any relayer's fee ceiling, and does not mine it.
func (r *Rig) FrontRun(from *relay.Key, call relay.Call) {
	r.t.Helper()
	ctx, price := r.t.Context(), big.NewInt(600*params.GWei)
	nonce, err := r.Node.PendingNonceAt(ctx, from.Address())
	require.NoError(r.t, err)
	tx, err := from.SignTx(ctx, types.NewTx(&types.DynamicFeeTx{Nonce: nonce, To: call.To, Data: call.Data, Gas: 100_000, GasFeeCap: price, GasTipCap: price}),
		new(big.Int).SetUint64(r.Client.Domain().ChainID))
	require.NoError(r.t, err)
	require.NoError(r.t, r.Node.SendTransaction(ctx, tx))
}

// expense is what one mined transaction cost, and what it executed.
type expense struct {
	Wei      *big.Int
	Empty    bool          // it has no calldata: it was sent only to use up an account nonce
	Executed []common.Hash // the ids of messages
}

// expenses returns all of an account's transactions.
func (r *Rig) expenses(account common.Address, market *faultproxy.Market) (all []expense) {
	r.t.Helper()
	ctx := r.t.Context()
	head, err := r.Node.BlockNumber(ctx)
	require.NoError(r.t, err)
	for number := range head {
		block, err := r.Node.BlockByNumber(ctx, new(big.Int).SetUint64(number+1))
		require.NoError(r.t, err)
		for i, tx := range block.Transactions() {
			from, err := r.Node.TransactionSender(ctx, tx, block.Hash(), uint(i))
			require.NoError(r.t, err)
			if from != account {
				continue
			}
			receipt, err := r.Node.TransactionReceipt(ctx, tx.Hash())
			require.NoError(r.t, err)
			wei := new(big.Int).Mul(receipt.EffectiveGasPrice, new(big.Int).SetUint64(receipt.GasUsed))
			all = append(all, expense{wei.Add(wei, market.DataFee(number+1, tx)), len(tx.Data()) == 0, r.Client.Outcome(receipt).Executed})
		}
	}
	return all
}

// Costs is what a relayer's transactions cost, in wei, by the budget that bounds them.
type Costs struct {
	All uint64
	// Anonymous counts the transactions that executed no sponsored message. An empty transaction is left out if a
	// later one executed a sponsored message.
	Anonymous uint64
	// Lost is the part of Anonymous that paid for transactions which executed no message at all.
	Lost uint64
	// Empty is the part of Lost that paid for empty transactions. The chain does not show whose messages those replaced.
	Empty uint64
}

// Costs adds up an account's transactions from the chain, for a test in which no sponsored message fails.
func (r *Rig) Costs(account common.Address, market *faultproxy.Market, sponsored func(id common.Hash) bool) (c Costs) {
	sponsoredFollows := false
	for _, e := range slices.Backward(r.expenses(account, market)) {
		wei, isSponsored := e.Wei.Uint64(), slices.ContainsFunc(e.Executed, sponsored)
		sponsoredFollows = sponsoredFollows || isSponsored
		c.All += wei
		if isSponsored || e.Empty && sponsoredFollows {
			continue
		}
		c.Anonymous += wei
		if len(e.Executed) == 0 {
			c.Lost += wei
		}
		if e.Empty {
			c.Empty += wei
		}
	}
	return c
}
