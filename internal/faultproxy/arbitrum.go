package faultproxy

import (
	"bytes"
	"compress/flate"
	"context"
	"encoding/json"
	"math/big"
	"slices"
	"sync"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"

	"github.com/transferrelay/transferrelay/relay/devnet"
)

// Arbitrum imitates that chain, which takes gas for each compressed byte off a transaction's limit before the EVM
// starts. It limits a transaction's size, suggests no tip, has no mempool, and has headers with further fields.
//
// To leave the EVM less gas, it signs each transaction again with a lower limit, and shows the result under
// the original's hash. It can do so for the devnet's accounts. Other senders keep their whole limit.
func Arbitrum(gasPerByte uint64) Profile {
	a := &arbitrum{gasPerByte: gasPerByte}
	return stack("arbitrum",
		maxSize(95_000), suggestsTip(0), pendingIsLatest,
		onMethod("eth_sendRawTransaction", a.send),
		onMethod("eth_estimateGas", a.estimate),
		edits("eth_getTransactionReceipt", a.addL1Gas),
		edits("eth_getTransactionByHash", a.restore),
		edits("eth_getBlockByNumber", func(_ context.Context, _ Handler, block object) error {
			// The extra data changes too, so that a hash which a client computes is not the block's.
			block["extraData"] = common.Hash{1}
			block["l1BlockNumber"] = "0x1"
			block["sendCount"] = "0x0"
			block["sendRoot"] = common.Hash{1}
			return nil
		}),
		a.translateHashes,
	)
}

type arbitrum struct {
	gasPerByte uint64

	sent  sync.Map // the original transaction, by its hash in hex
	inner sync.Map // the hash that the node knows, by the one that clients know; both in hex
	outer sync.Map // the reverse
}

func (a *arbitrum) l1Gas(calldata []byte) uint64 {
	const otherFields = 140
	var compressed bytes.Buffer
	w, _ := flate.NewWriter(&compressed, flate.BestSpeed) // neither the level nor a buffer can fail
	_, _ = w.Write(calldata)
	_ = w.Close()
	return a.gasPerByte * uint64(otherFields+compressed.Len())
}

func (a *arbitrum) estimate(ctx context.Context, next Handler, c Call) (any, error) {
	raw, err := next(ctx, c)
	var gas hexutil.Uint64
	if err != nil || json.Unmarshal(raw, &gas) != nil {
		return raw, err
	}
	return gas + hexutil.Uint64(a.l1Gas(messageOf(c).calldata())), nil
}

func (a *arbitrum) send(ctx context.Context, next Handler, c Call) (any, error) {
	tx, from, err := transactionOf(c)
	if err != nil {
		return nil, err
	}
	l1Gas := a.l1Gas(tx.Data())
	if tx.Gas() < params.TxGas+l1Gas {
		return nil, refusal("intrinsic gas too low")
	}
	accounts := devnet.Accounts()
	i := slices.IndexFunc(accounts, func(account devnet.Account) bool { return account.Address == from })
	if i < 0 {
		return next(ctx, c)
	}
	// Arbitrum ignores tips, and go-ethereum wants one.
	reduced, err := types.SignNewTx(accounts[i].Key, types.LatestSignerForChainID(tx.ChainId()), &types.DynamicFeeTx{
		ChainID: tx.ChainId(), Nonce: tx.Nonce(), To: tx.To(), Value: tx.Value(), Data: tx.Data(), Gas: tx.Gas() - l1Gas,
		GasFeeCap: tx.GasFeeCap(), GasTipCap: new(big.Int).Add(tx.GasTipCap(), big.NewInt(int64(1-tx.GasTipCap().Sign()))),
	})
	if err != nil {
		return nil, err
	}
	raw, err := reduced.MarshalBinary()
	if err != nil {
		return nil, err
	}
	a.sent.Store(tx.Hash().Hex(), tx)
	a.inner.Store(tx.Hash().Hex(), reduced.Hash().Hex())
	a.outer.Store(reduced.Hash().Hex(), tx.Hash().Hex())
	var hash common.Hash
	err = next.Ask(ctx, &hash, c.Method, hexutil.Bytes(raw))
	return hash, err
}

func (a *arbitrum) addL1Gas(_ context.Context, _ Handler, receipt object) error {
	sent, ok := a.sent.Load(receipt["transactionHash"])
	if !ok {
		return nil
	}
	text, _ := receipt["gasUsed"].(string)
	used, err := hexutil.DecodeUint64(text)
	l1Gas := a.l1Gas(sent.(*types.Transaction).Data())
	receipt["gasUsed"], receipt["gasUsedForL1"] = hexutil.Uint64(used+l1Gas), hexutil.Uint64(l1Gas)
	return err
}

// restore shows a transaction with the fields that its sender signed.
func (a *arbitrum) restore(_ context.Context, _ Handler, shown object) error {
	sent, ok := a.sent.Load(shown["hash"])
	if !ok {
		return nil
	}
	fields, err := json.Marshal(sent)
	if err != nil {
		return err
	}
	return json.Unmarshal(fields, &shown)
}

func (a *arbitrum) translateHashes(next Handler) Handler {
	return func(ctx context.Context, c Call) (json.RawMessage, error) {
		c.Params = slices.Clone(c.Params)
		for i, param := range c.Params {
			c.Params[i] = replaceHashes(param, &a.inner)
		}
		result, err := next(ctx, c)
		return replaceHashes(result, &a.outer), err
	}
}

func replaceHashes(text json.RawMessage, by *sync.Map) json.RawMessage {
	text = bytes.Clone(text)
	for part := range bytes.SplitSeq(text, []byte(`"`)) {
		if len(part) != len("0x")+2*common.HashLength {
			continue
		}
		if other, ok := by.Load(string(part)); ok {
			copy(part, other.(string))
		}
	}
	return text
}

// pendingIsLatest treats the "pending" tag as "latest", like a sequencer that shows nothing until it is in a block.
func pendingIsLatest(next Handler) Handler {
	return func(ctx context.Context, c Call) (json.RawMessage, error) {
		c.Params = slices.Clone(c.Params)
		for i, param := range c.Params {
			if string(param) == `"pending"` {
				c.Params[i] = json.RawMessage(`"latest"`)
			}
		}
		return next(ctx, c)
	}
}
