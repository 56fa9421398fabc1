package failover

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common/hexutil"
	json "github.com/go-json-experiment/json/v1"
)

// The methods that the transport treats in a way of their own.
const (
	methodBlock    = "eth_getBlockByNumber"
	methodHead     = "eth_blockNumber"
	methodCall     = "eth_call"
	methodEstimate = "eth_estimateGas"
	methodLogs     = "eth_getLogs"
	methodChainID  = "eth_chainId"
	methodNonce    = "eth_getTransactionCount"
	methodReceipt  = "eth_getTransactionReceipt"
	methodSend     = "eth_sendRawTransaction"
)

// call is a JSON-RPC request. For a batch request, only body is set.
type call struct {
	ID     json.RawMessage   `json:"id"`
	Method string            `json:"method"`
	Params []json.RawMessage `json:"params"`

	body   []byte
	pinned bool // we have replaced its block tag with a number, which a replica may not have reached
}

// request returns the body of a call that has no parameters.
func request(method string) []byte {
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":1,"method":%q,"params":[]}`, method)
}

func newCall(body []byte) *call {
	c := &call{body: body}
	_ = json.Unmarshal(body, c)
	if c.Method == methodCall || c.Method == methodEstimate {
		// go-ethereum's client sends calldata as "input", which older nodes ignore. All read "data".
		if !bytes.Contains(body, []byte(`"data":`)) {
			c.body = bytes.Replace(body, []byte(`"input":`), []byte(`"data":`), 1)
		}
	}
	return c
}

// answer returns the reply that gives the call a result.
func (c *call) answer(result []byte) []byte {
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"result":%s}`, c.ID, result)
}

// readsState reports whether the call's second parameter is the block whose state it reads.
func (c *call) readsState() bool {
	return slices.Contains([]string{methodCall, methodEstimate, "eth_getBalance", "eth_getCode", methodNonce}, c.Method)
}

// block returns the number of the newest block that the call names, or 0 if it names none by number.
func (c *call) block() uint64 {
	var param json.RawMessage
	switch {
	case c.readsState():
		param = c.param(1)
	case c.Method == methodBlock || c.Method == "eth_getBlockReceipts":
		param = c.param(0)
	case c.Method == methodLogs:
		var filter struct {
			ToBlock json.RawMessage `json:"toBlock"`
		}
		_ = json.Unmarshal(c.param(0), &filter)
		param = filter.ToBlock
	}
	var number hexutil.Uint64
	_ = json.Unmarshal(param, &number)
	return uint64(number)
}

func (c *call) param(i int) json.RawMessage {
	if i < len(c.Params) {
		return c.Params[i]
	}
	return nil
}
