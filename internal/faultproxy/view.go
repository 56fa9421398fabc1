package faultproxy

import (
	"context"
	"encoding/json"
	"math"
	"slices"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/rpc"
)

// blockParam is the position of the block among a method's parameters.
var blockParam = map[string]int{
	"eth_getBlockByNumber": 0, "eth_getBlockReceipts": 0,
	"eth_call": 1, "eth_estimateGas": 1, "eth_createAccessList": 1, "eth_simulateV1": 1, "eth_feeHistory": 1,
	"eth_getBalance": 1, "eth_getCode": 1, "eth_getTransactionCount": 1,
	"eth_getStorageAt": 2, "eth_getProof": 2,
}

var null = json.RawMessage("null")

// view is the part of the chain that a pruned or lagging node knows.
type view struct {
	next        Handler
	lag         uint64
	first, head uint64 // it has the logs, receipts and transactions of these blocks and those between
}

// ask passes a call to the node, and answers from the blocks that ForgetBefore and Lag leave.
func (p *Proxy) ask(ctx context.Context, f Faults, c Call) (json.RawMessage, error) {
	if f.ForgetBefore == 0 && f.Lag == 0 {
		return p.forward(ctx, c)
	}
	return view{next: p.forward, lag: f.Lag, first: f.ForgetBefore}.ask(ctx, c)
}

func (v view) ask(ctx context.Context, c Call) (json.RawMessage, error) {
	v.head = math.MaxUint64
	if v.lag > 0 {
		head, err := headOf(ctx, v.next)
		if err != nil {
			return nil, err
		}
		v.head = v.behind(head)
		if c.Method == "eth_blockNumber" {
			return json.Marshal(hexutil.Uint64(v.head))
		}
		if c.Params, err = v.rewind(ctx, c); err != nil {
			return nil, err
		}
	}
	result, err := v.next(ctx, c)
	if err != nil {
		return nil, err
	}
	return v.trim(c.Method, result)
}

func (v view) behind(number uint64) uint64 { return number - min(number, v.lag) }

// rewind returns a call's parameters with block tags replaced by the lagging node's numbers.
func (v view) rewind(ctx context.Context, c Call) ([]json.RawMessage, error) {
	params := slices.Clone(c.Params)
	var err error
	if c.Method == "eth_getLogs" && len(params) == 1 {
		params[0], err = v.rewindFilter(ctx, params[0])
		return params, err
	}
	at, ok := blockParam[c.Method]
	if !ok || at > len(params) {
		return params, nil
	}
	if at == len(params) {
		params = append(params, nil)
	}
	if c.Method == "eth_getTransactionCount" && string(params[at]) == `"pending"` {
		return params, nil
	}
	if params[at], err = v.resolve(ctx, params[at]); err != nil {
		return nil, err
	}
	// Asking for the state of a block that the node has not seen is an error. The block itself is null, which trim
	// handles.
	var number hexutil.Uint64
	if at > 0 && json.Unmarshal(params[at], &number) == nil && uint64(number) > v.head {
		return nil, refusal("header not found")
	}
	return params, nil
}

func (v view) rewindFilter(ctx context.Context, raw json.RawMessage) (json.RawMessage, error) {
	var filter map[string]json.RawMessage
	if err := json.Unmarshal(raw, &filter); err != nil || filter == nil {
		return nil, refusal("invalid filter")
	}
	if _, byHash := filter["blockHash"]; byHash {
		return raw, nil
	}
	for _, end := range []string{"fromBlock", "toBlock"} {
		var err error
		if filter[end], err = v.resolve(ctx, filter[end]); err != nil {
			return nil, err
		}
	}
	return json.Marshal(filter)
}

// resolve turns a block tag into a number. Numbers and hashes stay as they are.
func (v view) resolve(ctx context.Context, block json.RawMessage) (json.RawMessage, error) {
	switch string(block) {
	case "", "null", `"latest"`, `"pending"`:
		return json.Marshal(hexutil.Uint64(v.head))
	case `"safe"`, `"finalized"`:
		var header *struct{ Number hexutil.Uint64 }
		if err := v.next.Ask(ctx, &header, "eth_getBlockByNumber", block, false); err != nil {
			return nil, err
		}
		if header == nil {
			return json.Marshal(rpc.BlockNumber(0))
		}
		return json.Marshal(hexutil.Uint64(v.behind(uint64(header.Number))))
	}
	return block, nil
}

// trim removes from a result what the node does not know.
func (v view) trim(method string, result json.RawMessage) (json.RawMessage, error) {
	switch method {
	case "eth_getTransactionReceipt", "eth_getTransactionByHash", "eth_getTransactionByBlockHashAndIndex":
		if v.lacks(result) {
			return null, nil
		}
	case "eth_getLogs", "eth_getBlockReceipts":
		var items []json.RawMessage
		if err := json.Unmarshal(result, &items); err != nil {
			return nil, err
		}
		return json.Marshal(slices.DeleteFunc(items, v.lacks))
	case "eth_getBlockByNumber", "eth_getBlockByHash":
		return v.trimBlock(result)
	}
	return result, nil
}

// lacks reports whether a log, receipt or transaction is in a block outside the view.
func (v view) lacks(item json.RawMessage) bool {
	var in struct{ BlockNumber *hexutil.Uint64 }
	if json.Unmarshal(item, &in) != nil || in.BlockNumber == nil {
		return false
	}
	return uint64(*in.BlockNumber) < v.first || uint64(*in.BlockNumber) > v.head
}

func (v view) trimBlock(result json.RawMessage) (json.RawMessage, error) {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(result, &fields); err != nil || fields == nil {
		return result, err
	}
	var number hexutil.Uint64
	if err := json.Unmarshal(fields["number"], &number); err != nil {
		return nil, err
	}
	if uint64(number) > v.head {
		return null, nil
	}
	if uint64(number) < v.first {
		fields["transactions"] = json.RawMessage("[]")
	}
	return json.Marshal(fields)
}
