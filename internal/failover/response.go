package failover

import (
	"fmt"
	"net/http"

	json "github.com/go-json-experiment/json/v1"

	"github.com/transferrelay/transferrelay/internal/chain"
)

// The JSON-RPC error codes that mean the same on every node, from EIP-1474 and the execution API.
const (
	codeReverted       = 3
	codeInvalidInput   = -32000
	codeRejected       = -32003
	codeLimitExceeded  = -32005
	codeInvalidRequest = -32600
	codeNoSuchMethod   = -32601
)

// response is what came of one request to one URL.
type response struct {
	err        error     // nil if it has a result
	body       []byte    // with the URL's secrets taken out of an error
	status     int       // 0 if nothing came
	rpcErr     *rpcError // the JSON-RPC error in the body, if any
	null       bool      // the result is null
	timedOut   bool
	retryAfter int // seconds
}

type rpcError struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
	Data    any    `json:"data,omitempty"`
}

func (r *response) hasCode(code int) bool { return r.rpcErr != nil && r.rpcErr.Code == code }

// throttled reports whether the response says in HTTP's terms that it is a rate limit.
func (r *response) throttled() bool {
	return r.status == http.StatusTooManyRequests || r.hasCode(http.StatusTooManyRequests)
}

// isGarbled reports whether a success is none that a working node gives: it is not JSON, as a gateway's
// maintenance page is not, or it is null where there is always a value.
func (r *response) isGarbled(c *call) bool {
	if r.status != http.StatusOK || r.rpcErr != nil {
		return false
	}
	return r.err != nil || r.null && (c.readsState() || c.asksForHead() || c.Method == methodLogs)
}

// isAnswer reports whether the response is what any node would say to the call: a result, a revert,
// or the rejection of a transaction.
func (r *response) isAnswer(c *call) bool {
	if r.rpcErr == nil {
		return r.err == nil
	}
	if _, reverted := chain.RevertData(r.rpcErr.Data, r.rpcErr.Message); reverted || r.hasCode(codeReverted) {
		return true
	}
	isTransaction := c.Method == methodSend || c.Method == methodEstimate && !c.pinned
	return isTransaction && r.status == http.StatusOK && (r.hasCode(codeInvalidInput) || r.hasCode(codeRejected))
}

// mayRefuse reports whether the failure can be due to the call itself. Gateways refuse a read that is too
// large with the statuses of an outage or a rate limit, or let it hang.
func (r *response) mayRefuse(c *call) bool {
	switch {
	case c.Method == "" || r.retryAfter > 0 || r.status == http.StatusUnauthorized:
		return false
	case r.timedOut || r.throttled():
		return c.Method == methodLogs
	case r.status > http.StatusInternalServerError || r.status == http.StatusInternalServerError && r.rpcErr == nil:
		return c.Method == methodLogs || c.Method == methodCall && r.rpcErr != nil
	}
	return r.rpcErr != nil || r.status == http.StatusBadRequest || r.status == http.StatusForbidden
}

// unavailable returns the error for a failure that is not due to the call: temporary for an outage or
// a rate limit, and permanent where the URL is wrong or its key is refused.
func (r *response) unavailable() error {
	switch {
	case r.status == http.StatusUnauthorized || r.status == http.StatusForbidden || r.hasCode(codeNoSuchMethod):
		return r.err
	case r.throttled() || r.rpcErr != nil && r.status < http.StatusInternalServerError:
		return &temporaryError{error: r.err, up: true, retryAfter: r.retryAfter}
	case r.status == 0 || r.status == http.StatusRequestTimeout || r.status >= http.StatusInternalServerError:
		return &temporaryError{error: r.err, retryAfter: r.retryAfter}
	}
	return r.err
}

// refusal returns the failure as a JSON-RPC reply, which is how callers tell it from an outage.
func (r *response) refusal(c *call) []byte {
	if r.rpcErr != nil {
		return r.body
	}
	reply, _ := json.Marshal(map[string]any{ // these values always encode
		"jsonrpc": "2.0", "id": c.ID, "error": rpcError{Code: codeInvalidRequest, Message: r.err.Error()},
	})
	return reply
}

// fromService returns the reply of a server that is not a node. Its JSON-RPC errors go to the caller undiagnosed.
func (r *response) fromService() ([]byte, error) {
	ordinary := r.status <= http.StatusInternalServerError && r.status != http.StatusUnauthorized && r.status != http.StatusForbidden
	if r.err == nil || r.rpcErr != nil && ordinary && !r.throttled() && !r.hasCode(codeLimitExceeded) {
		return r.body, nil
	}
	return nil, r.unavailable()
}

// kind is equal for failures that differ only in the numbers that they quote.
func (r *response) kind() string {
	if r.rpcErr == nil {
		return fmt.Sprint(r.status)
	}
	return fmt.Sprintf("%d %d %.200s", r.status, r.rpcErr.Code, chain.Wording(r.rpcErr.Message))
}
