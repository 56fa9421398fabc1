package faultproxy

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/rpc"
)

// Faults says how the proxy misbehaves. They combine.
type Faults struct {
	Down        bool // answer 503
	RateLimited int  // answer this many requests with 429
	// DropReply runs after the node has handled a call, and cuts the connection if it returns true.
	// It is also the place to kill a process between its broadcast and its next step.
	DropReply func(method string) bool

	MaxBatch    int    // refuse larger JSON-RPC batches
	MaxLogRange uint64 // refuse eth_getLogs over more blocks
	StateDepth  uint64 // prune: refuse eth_getTransactionCount at blocks deeper than this

	// ForgetBefore makes the logs, receipts and transactions of earlier blocks vanish without an
	// error, as on a node that prunes them.
	ForgetBefore uint64
	// Lag keeps the node this many blocks behind. Its head, finalized block, state, logs and receipts
	// all agree. Transactions still reach the chain, and pending account nonces are current.
	Lag uint64

	HideLogs     bool // answer every eth_getLogs with no logs, and know no block's receipts
	HideReceipts bool // lag: know no receipts
	NoFinality   bool // refuse the "finalized" tag
	NoBaseFee    bool // show blocks without a base fee, and refuse typed transactions

	Swallow            bool                          // accept transactions and never pass them on
	RefuseFutureNonces bool                          // take only an account's next transaction, as sequencers do
	Refuse             func(*types.Transaction) bool // refuse these transactions, giving no useful reason
	Reword             string                        // use this text for every refusal of a transaction
	// BaseFee is a fee spike: blocks show this base fee, and transactions that bid less are swallowed.
	BaseFee *big.Int
	// L1Fee acts as an OP Stack chain: the gas price oracle quotes this fee, and a transaction is
	// refused unless the balance covers it too.
	L1Fee *big.Int
}

// Method returns a DropReply function that matches one method.
func Method(name string) func(string) bool {
	return func(method string) bool { return method == name }
}

var gasPriceOracle = common.HexToAddress("0x420000000000000000000000000000000000000F")

func refusal(message string) *Error { return &Error{Code: -32000, Message: message} }

// apply returns the result of a call under the faults.
func (p *Proxy) apply(ctx context.Context, f Faults, c Call) (any, error) {
	if len(c.Params) == 0 {
		return p.ask(ctx, f, c)
	}
	switch first := c.Params[0]; {
	case c.Method == "eth_sendRawTransaction":
		return p.send(ctx, f, c)
	case c.Method == "eth_getTransactionReceipt" && f.HideReceipts:
		return null, nil
	case c.Method == "eth_getLogs" && f.HideLogs:
		return json.RawMessage("[]"), nil
	case c.Method == "eth_getBlockReceipts" && (f.HideLogs || f.HideReceipts):
		return null, nil
	case c.Method == "eth_getBlockByNumber":
		if f.NoFinality && bytes.Equal(first, []byte(`"finalized"`)) {
			return nil, &Error{Code: -32602, Message: "invalid block tag"}
		}
		return p.block(ctx, f, c)
	case c.Method == "eth_getLogs" && f.MaxLogRange > 0:
		if err := p.checkLogRange(ctx, first, f.MaxLogRange); err != nil {
			return nil, err
		}
	case c.Method == "eth_getTransactionCount" && f.StateDepth > 0:
		if err := p.checkDepth(ctx, c.Params[len(c.Params)-1], f.StateDepth); err != nil {
			return nil, err
		}
	case c.Method == "eth_call" && f.L1Fee != nil:
		if message := messageOf(c); message.calls(gasPriceOracle, "getL1Fee(bytes)") {
			return common.BigToHash(f.L1Fee), nil
		}
	}
	return p.ask(ctx, f, c)
}

func (p *Proxy) send(ctx context.Context, f Faults, c Call) (any, error) {
	tx, from, err := transactionOf(c)
	if err != nil { // the node refuses it in its own words
		return p.ask(ctx, f, c)
	}
	node := ethclient.NewClient(p.upstream)
	switch {
	case f.Swallow || f.BaseFee != nil && tx.GasFeeCapIntCmp(f.BaseFee) < 0:
		return tx.Hash(), nil
	case f.NoBaseFee && tx.Type() != types.LegacyTxType:
		return nil, refusal("transaction type not supported")
	case f.Refuse != nil && f.Refuse(tx):
		return nil, refusal("rejected")
	}
	if f.RefuseFutureNonces {
		next, err := node.NonceAt(ctx, from, nil)
		if err != nil {
			return nil, err
		}
		if tx.Nonce() > next {
			return nil, refusal("nonce too high")
		}
	}
	if f.L1Fee != nil {
		balance, err := node.BalanceAt(ctx, from, nil)
		if err != nil {
			return nil, err
		}
		if balance.Cmp(new(big.Int).Add(tx.Cost(), f.L1Fee)) < 0 {
			return nil, refusal("insufficient funds for gas * price + value")
		}
	}
	return p.ask(ctx, f, c)
}

func (p *Proxy) block(ctx context.Context, f Faults, c Call) (any, error) {
	result, err := p.ask(ctx, f, c)
	if err != nil || !f.NoBaseFee && f.BaseFee == nil {
		return result, err
	}
	var fields map[string]any
	if err := json.Unmarshal(result, &fields); err != nil || fields == nil {
		return result, err
	}
	if f.NoBaseFee {
		delete(fields, "baseFeePerGas")
	} else {
		fields["baseFeePerGas"] = (*hexutil.Big)(f.BaseFee)
	}
	return fields, nil
}

func (p *Proxy) checkLogRange(ctx context.Context, filter json.RawMessage, limit uint64) error {
	query := struct{ FromBlock, ToBlock rpc.BlockNumber }{rpc.LatestBlockNumber, rpc.LatestBlockNumber}
	if err := json.Unmarshal(filter, &query); err != nil {
		return refusal(err.Error())
	}
	head, err := headOf(ctx, p.forward)
	if err != nil {
		return err
	}
	resolve := func(number rpc.BlockNumber) uint64 {
		switch {
		case number == rpc.EarliestBlockNumber:
			return 0
		case number < 0:
			return head
		default:
			return uint64(number)
		}
	}
	if from, to := resolve(query.FromBlock), resolve(query.ToBlock); to >= from && to-from >= limit {
		return &Error{Code: -32005, Message: fmt.Sprintf("your plan allows ranges of %d blocks", limit)}
	}
	return nil
}

func (p *Proxy) checkDepth(ctx context.Context, block json.RawMessage, limit uint64) error {
	var number rpc.BlockNumber
	if err := json.Unmarshal(block, &number); err != nil {
		return refusal(err.Error())
	}
	head, err := headOf(ctx, p.forward)
	if err == nil && number >= 0 && uint64(number)+limit < head {
		return refusal("missing trie node")
	}
	return err
}
