package gasbench

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/ethclient/gethclient"
	"github.com/ethereum/go-ethereum/params"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// submitter sends every transaction that a payer does not.
var submitter = account{address: devnet.Accounts()[0].Address, key: devnet.Accounts()[0].Key}

// contender is one way of making payments that is measured: a relay variant, or a peer such as Permit2.
type contender struct {
	name        string
	contracts   []contract
	spender     common.Address // the address that payers approve, or zero if no approval is needed
	holdsNonces bool           // the spender's storage is a record of nonces
	needsRPC    bool           // it needs JSON-RPC, and a block for each transaction
	// skips, if set, reports whether a workload is one that it cannot pay.
	skips func(workload) bool
	// start sets the contender up on a new chain, and returns the function that pays workloads there.
	start func(context.Context, *tracedChain) (payFunc, error)
}

// payFunc makes a workload's payments. When it returns, the tracer holds only the transactions to be measured.
type payFunc func(context.Context, workload) error

func (c contender) String() string { return c.name }

// tracedChain is a local chain with a gas tracer, set up for one contender.
type tracedChain struct {
	*devnet.Chain
	tracer *tracer
	token  token
}

// maxAttempts bounds the runs on a real token that keeps reading more state.
const maxAttempts = 8

// withChain calls measure with a new chain on which the contender can pay the orders.
//
// A chain's state cannot be added to while it runs. So if a real token has read something that was not copied yet,
// the result is dropped, and measure runs again on a chain that has it.
func withChain[T any](fork devnet.Fork, t token, c contender, orders []order, measure func(*tracedChain) (T, error)) (T, error) {
	var none T
	for range maxAttempts {
		initial, err := newGenesis(t, c, orders)
		if err != nil {
			return none, err
		}
		tc := &tracedChain{tracer: newTracer(initial.owners, t.remote), token: t}
		tc.Chain, err = devnet.New(devnet.Config{
			Fork: fork, ChainID: t.chainID, Alloc: initial.alloc, Tracer: tc.tracer.hooks(), Listen: c.needsRPC, Manual: !c.needsRPC,
		})
		if err != nil {
			return none, err
		}
		result, err := measure(tc)
		err = errors.Join(err, tc.Close())
		switch {
		case t.remote == nil:
			return result, err
		case t.remote.failure() != nil:
			return none, t.remote.failure()
		case !t.remote.grownSince(initial.remoteSize):
			return result, err
		}
	}
	return none, t.unusable(fmt.Errorf("it still reads new state after %d runs", maxAttempts))
}

// transaction is a call, with how to send it.
type transaction struct {
	from       account
	call       relay.Call
	gas        uint64
	accessList bool // ask the node for one (EIP-2930)
}

// fromSubmitter returns a transaction from the submitter, with the highest gas limit allowed.
func fromSubmitter(to common.Address, data []byte) transaction {
	return transaction{from: submitter, call: relay.Call{To: &to, Data: data}, gas: params.MaxTxGas}
}

// mine sends transactions, and makes blocks until all are in one.
func (tc *tracedChain) mine(ctx context.Context, transactions ...transaction) error {
	goal := tc.tracer.mined() + len(transactions)
	nonces := map[common.Address]uint64{}
	for _, tx := range transactions {
		nonce, known := nonces[tx.from.address]
		if !known {
			var err error
			if nonce, err = tc.Client().NonceAt(ctx, tx.from.address, nil); err != nil {
				return err
			}
		}
		if err := tc.send(ctx, tx, nonce); err != nil {
			return fmt.Errorf("sending a transaction: %w", err)
		}
		nonces[tx.from.address] = nonce + 1
	}
	for blocks := 0; tc.tracer.mined() < goal; blocks++ {
		if blocks == len(transactions) {
			return fmt.Errorf("%d transactions were not mined", goal-tc.tracer.mined())
		}
		if _, err := tc.Commit(); err != nil {
			return err
		}
	}
	return nil
}

// minePlan mines a plan's transactions. It fails if the plan has refused a message.
func (tc *tracedChain) minePlan(ctx context.Context, plan *batch.Result, accessList bool) error {
	for id, reason := range plan.Refused {
		return fmt.Errorf("message %s: %w", id, reason)
	}
	return tc.mine(ctx, repeat(len(plan.Transactions), func(i int) transaction {
		return transaction{submitter, plan.Transactions[i].Call, plan.Transactions[i].Gas, accessList}
	})...)
}

func (tc *tracedChain) send(ctx context.Context, tx transaction, nonce uint64) error {
	unsigned := &types.DynamicFeeTx{
		Nonce: nonce, To: tx.call.To, Data: tx.call.Data, Gas: tx.gas,
		GasFeeCap: big.NewInt(20 * params.GWei), GasTipCap: big.NewInt(params.GWei),
	}
	if tx.accessList {
		unsigned.Gas = params.MaxTxGas
		list, _, _, err := gethclient.New(tc.Client().Client()).CreateAccessList(ctx,
			ethereum.CallMsg{From: tx.from.address, To: tx.call.To, Data: tx.call.Data, Gas: unsigned.Gas})
		if err != nil {
			return err
		}
		unsigned.AccessList = *list
	}
	signed, err := types.SignNewTx(tx.from.key, types.LatestSignerForChainID(new(big.Int).SetUint64(tc.ChainID())), unsigned)
	if err != nil {
		return err
	}
	return tc.Client().SendTransaction(ctx, signed)
}

// verifyPaid takes the trace of what was just mined, and returns it if its Transfer logs match the orders exactly.
// Without that check, failed payments would look cheap.
func (tc *tracedChain) verifyPaid(orders []order) (*trace, error) {
	type flow struct{ token, from, to common.Address }
	unpaid := map[flow]*big.Int{}
	add := func(f flow, amount *big.Int) {
		if unpaid[f] == nil {
			unpaid[f] = new(big.Int)
		}
		unpaid[f].Add(unpaid[f], amount)
	}
	for _, o := range orders {
		for _, payment := range o.payments {
			add(flow{tc.token.copyAddress(o.token), o.payer.address, payment.To}, payment.Amount.ToBig())
		}
	}
	t := tc.tracer.take()
	for _, receipt := range t.receipts {
		if receipt.Status != types.ReceiptStatusSuccessful {
			return nil, fmt.Errorf("transaction %s reverted", receipt.TxHash)
		}
		for _, log := range receipt.Logs {
			if transfer, err := tokenABI.UnpackTransferEvent(log); err == nil {
				add(flow{log.Address, transfer.From, transfer.To}, transfer.Value.Neg(transfer.Value))
			}
		}
	}
	for f, amount := range unpaid {
		if amount.Sign() != 0 {
			return nil, fmt.Errorf("the payments from %s to %s are off by %s", f.from, f.to, amount)
		}
	}
	return t, nil
}
