package faultproxy

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"sync"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/params"
)

// Chains returns a fresh imitation of each kind of chain.
func Chains() []Profile {
	return []Profile{
		Arbitrum(6), stack("arbitrum-dear", Arbitrum(600).Wrap),
		linea(), scroll(), opStack(), base(), polygon(), celo(), moonbeam(), monad(),
	}
}

type middleware = func(next Handler) Handler

// stack makes a profile of several behaviours. A call meets the first one first.
func stack(name string, behaviours ...middleware) Profile {
	return Profile{Name: name, Wrap: func(next Handler) Handler {
		for _, wrap := range slices.Backward(behaviours) {
			next = wrap(next)
		}
		return next
	}}
}

// linea limits calldata, and requires a tip that pays for it. Only linea_estimateGas tells how high that is.
func linea() Profile {
	const fixedWei, weiPerByte = 30_000_000, 20 * params.GWei
	leastTip := func(size int, gas uint64) *big.Int { return big.NewInt(fixedWei + weiPerByte*int64(size)/int64(gas)) }
	return stack("linea",
		onMethod("linea_estimateGas", func(ctx context.Context, next Handler, c Call) (any, error) {
			var gas hexutil.Uint64
			if err := next.Ask(ctx, &gas, "eth_estimateGas", c.Params[0]); err != nil {
				return nil, err
			}
			tip := leastTip(len(messageOf(c).calldata()), uint64(gas))
			return object{"gasLimit": gas, "baseFeePerGas": "0x7", "priorityFeePerGas": (*hexutil.Big)(tip)}, nil
		}),
		suggestsTip(fixedWei),
		refuses("Calldata of transaction is greater than the allowed max of 60000",
			func(tx *types.Transaction) bool { return len(tx.Data()) > 60_000 }),
		refuses("Gas price too low",
			func(tx *types.Transaction) bool { return tx.GasTipCapIntCmp(leastTip(len(tx.Data()), tx.Gas())) < 0 }),
	)
}

func scroll() Profile {
	fees := rollupFees{oracle: common.HexToAddress("0x5300000000000000000000000000000000000002"), weiPerByte: 50 * params.GWei}
	return stack("scroll", maxSize(122_880), fees.wrap)
}

// opStack charges an L1 fee and an operator fee, and starts each block with a deposit.
func opStack() Profile {
	fees := rollupFees{oracle: gasPriceOracle, weiPerByte: 50 * params.GWei, operatorScalar: 20_000, operatorConstant: 1000 * params.GWei}
	deposit := crypto.Keccak256Hash([]byte("deposit"))
	return stack("op-stack", fees.wrap,
		onMethod("eth_getTransactionByHash", func(ctx context.Context, next Handler, c Call) (any, error) {
			if bytes.Contains(c.Params[0], []byte(deposit.Hex())) {
				return object{"type": "0x7e", "hash": deposit, "input": "0x098999be", "blockNumber": "0x1"}, nil
			}
			return next(ctx, c)
		}),
		edits("eth_getBlockByNumber", func(_ context.Context, _ Handler, block object) error {
			transactions, _ := block["transactions"].([]any)
			block["transactions"] = append([]any{deposit}, transactions...)
			return nil
		}),
	)
}

// base first shows each receipt as a preconfirmation, which has no block hash.
func base() Profile {
	var shown sync.Map
	return stack("base", edits("eth_getTransactionReceipt", func(_ context.Context, _ Handler, receipt object) error {
		if _, again := shown.LoadOrStore(receipt["transactionHash"], true); !again {
			receipt["blockHash"] = common.Hash{}
		}
		return nil
	}), opStack().Wrap)
}

// polygon wants a higher tip than it suggests.
func polygon() Profile {
	return stack("polygon", suggestsTip(params.GWei),
		refuses("transaction gas price below minimum",
			func(tx *types.Transaction) bool { return tx.GasTipCapIntCmp(big.NewInt(25*params.GWei)) < 0 }),
		refuses("tx fee exceeds the configured cap (1.00 ether)",
			func(tx *types.Transaction) bool { return tx.Cost().Cmp(big.NewInt(params.Ether)) > 0 }),
	)
}

// celo shows every transaction as one of a type that go-ethereum does not know.
func celo() Profile {
	retype := func(_ context.Context, _ Handler, o object) error {
		o["type"], o["feeCurrency"] = "0x7b", common.Address{0xce}
		return nil
	}
	return stack("celo", edits("eth_getTransactionByHash", retype), edits("eth_getTransactionReceipt", retype))
}

// moonbeam has a base fee, and suggests no tip.
func moonbeam() Profile {
	return stack("moonbeam", onMethod("eth_maxPriorityFeePerGas", func(context.Context, Handler, Call) (any, error) {
		return nil, &Error{Code: -32601, Message: "Method not found"}
	}))
}

// monad shows the whole gas limit as used. The balance behind the proxy still pays only for the EVM's gas.
func monad() Profile {
	return stack("monad", editsReceipts(func(receipt object, tx *types.Transaction) { receipt["gasUsed"] = hexutil.Uint64(tx.Gas()) }))
}

// rollupFees are charged on top of gas. They show in quotes, in receipts and in what a balance must cover,
// but the chain behind the proxy does not take them.
type rollupFees struct {
	oracle                           common.Address
	weiPerByte                       int64
	operatorScalar, operatorConstant int64 // as since the OP Stack's Jovian upgrade
}

func (f rollupFees) dataFee(size uint64) *big.Int { return big.NewInt(f.weiPerByte * int64(size)) }

func (f rollupFees) operatorFee(gas uint64) *big.Int {
	return big.NewInt(int64(gas)*f.operatorScalar*100 + f.operatorConstant)
}

func (f rollupFees) wrap(next Handler) Handler {
	const signatureBytes = 68
	return stack("",
		onMethod("eth_call", func(ctx context.Context, next Handler, c Call) (any, error) {
			m := messageOf(c)
			word := func(i int) uint64 { return new(big.Int).SetBytes(m.calldata()[4+32*i:][:32]).Uint64() }
			switch {
			case m.calls(f.oracle, "getL1Fee(bytes)"):
				return common.BigToHash(f.dataFee(word(1) + signatureBytes)), nil
			case m.calls(f.oracle, "getOperatorFee(uint256)") && f.operatorScalar > 0:
				return common.BigToHash(f.operatorFee(word(0))), nil
			case m.To == f.oracle:
				return nil, &Error{Code: 3, Message: "execution reverted"}
			}
			return next(ctx, c)
		}),
		onSend(func(ctx context.Context, next Handler, tx *types.Transaction, from common.Address) error {
			var balance hexutil.Big
			if err := next.Ask(ctx, &balance, "eth_getBalance", from, "latest"); err != nil {
				return err
			}
			need := tx.Cost()
			need.Add(need, f.dataFee(tx.Size())).Add(need, f.operatorFee(tx.Gas()))
			if need.Cmp(balance.ToInt()) > 0 {
				return refusal("insufficient funds for gas * price + value")
			}
			return nil
		}),
		editsReceipts(func(receipt object, tx *types.Transaction) {
			receipt["l1Fee"] = (*hexutil.Big)(f.dataFee(tx.Size()))
			if f.operatorScalar > 0 {
				receipt["operatorFeeScalar"] = hexutil.Uint64(f.operatorScalar)
				receipt["operatorFeeConstant"] = hexutil.Uint64(f.operatorConstant)
				receipt["daFootprintGasScalar"] = "0x190"
			}
		}),
	).Wrap(next)
}

// suggestsTip makes the node suggest a tip, and the gas price that goes with it.
func suggestsTip(wei int64) middleware {
	return stack("",
		onMethod("eth_maxPriorityFeePerGas", func(context.Context, Handler, Call) (any, error) { return hexutil.Uint64(wei), nil }),
		onMethod("eth_gasPrice", func(ctx context.Context, next Handler, _ Call) (any, error) {
			var head struct{ BaseFeePerGas hexutil.Uint64 }
			err := next.Ask(ctx, &head, "eth_getBlockByNumber", "latest", false)
			return head.BaseFeePerGas + hexutil.Uint64(wei), err
		}),
	).Wrap
}

func maxSize(size uint64) middleware {
	return refuses("oversized data", func(tx *types.Transaction) bool { return tx.Size() > size })
}

func refuses(why string, these func(*types.Transaction) bool) middleware {
	return onSend(func(_ context.Context, _ Handler, tx *types.Transaction, _ common.Address) error {
		if these(tx) {
			return refusal(why)
		}
		return nil
	})
}

// onSend checks each transaction before the node gets it.
func onSend(check func(ctx context.Context, next Handler, tx *types.Transaction, from common.Address) error) middleware {
	return onMethod("eth_sendRawTransaction", func(ctx context.Context, next Handler, c Call) (any, error) {
		tx, from, err := transactionOf(c)
		if err == nil {
			err = check(ctx, next, tx, from)
		}
		if err != nil {
			return nil, err
		}
		return next(ctx, c)
	})
}

func transactionOf(c Call) (tx *types.Transaction, from common.Address, err error) {
	var raw hexutil.Bytes
	tx = new(types.Transaction)
	if json.Unmarshal(c.Params[0], &raw) != nil || tx.UnmarshalBinary(raw) != nil {
		return nil, from, refusal("invalid transaction")
	}
	if from, err = types.Sender(types.LatestSignerForChainID(tx.ChainId()), tx); err != nil {
		return nil, from, refusal("invalid sender")
	}
	return tx, from, nil
}

// onMethod answers one method in place of the node.
func onMethod(method string, answer func(ctx context.Context, next Handler, c Call) (any, error)) middleware {
	return func(next Handler) Handler {
		return func(ctx context.Context, c Call) (json.RawMessage, error) {
			if c.Method != method {
				return next(ctx, c)
			}
			result, err := answer(ctx, next, c)
			if raw, ok := result.(json.RawMessage); ok || err != nil {
				return raw, err
			}
			return json.Marshal(result)
		}
	}
}

type object = map[string]any

// edits changes the object that a method returns, unless it is null.
func edits(method string, edit func(ctx context.Context, next Handler, result object) error) middleware {
	return onMethod(method, func(ctx context.Context, next Handler, c Call) (any, error) {
		raw, err := next(ctx, c)
		var result object
		if err != nil || json.Unmarshal(raw, &result) != nil || result == nil {
			return raw, err
		}
		return result, edit(ctx, next, result)
	})
}

// editsReceipts changes each receipt, given its transaction.
func editsReceipts(edit func(receipt object, tx *types.Transaction)) middleware {
	return edits("eth_getTransactionReceipt", func(ctx context.Context, next Handler, receipt object) error {
		var tx *types.Transaction
		if err := next.Ask(ctx, &tx, "eth_getTransactionByHash", receipt["transactionHash"]); err != nil {
			return fmt.Errorf("read a receipt's transaction: %w", err)
		}
		if tx != nil {
			edit(receipt, tx)
		}
		return nil
	})
}

// message is the first parameter of eth_call and eth_estimateGas.
type message struct {
	To          common.Address
	Input, Data hexutil.Bytes
}

func messageOf(c Call) (m message) {
	if len(c.Params) > 0 {
		_ = json.Unmarshal(c.Params[0], &m) // the node refuses what is malformed
	}
	return m
}

func (m message) calldata() []byte {
	if m.Input != nil {
		return m.Input
	}
	return m.Data
}

func (m message) calls(contract common.Address, function string) bool {
	return m.To == contract && bytes.HasPrefix(m.calldata(), crypto.Keccak256([]byte(function))[:4])
}
