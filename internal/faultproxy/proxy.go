// Package faultproxy is a JSON-RPC proxy on loopback that misbehaves as real providers do.
package faultproxy

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/ethereum/go-ethereum/rpc"
	"github.com/stretchr/testify/require"
)

// Proxy stands in front of a node. It is safe for concurrent use.
type Proxy struct {
	URL string

	upstream *rpc.Client

	mu     sync.Mutex
	faults Faults
	counts map[string]int
}

// New starts a proxy, with no faults, that lasts until the test ends.
func New(t testing.TB, upstreamURL string) *Proxy {
	t.Helper()
	transport := &http.Transport{DisableCompression: true, MaxIdleConnsPerHost: 16} // on loopback, gzip only costs CPU
	upstream, err := rpc.DialOptions(t.Context(), upstreamURL, rpc.WithHTTPClient(&http.Client{Transport: transport}))
	require.NoError(t, err)
	p := &Proxy{upstream: upstream, counts: map[string]int{}}
	server := httptest.NewServer(http.HandlerFunc(p.serve))
	t.Cleanup(func() {
		server.Close()
		upstream.Close()
		transport.CloseIdleConnections()
	})
	p.URL = server.URL
	return p
}

// Set replaces the faults. The zero Faults heals the proxy.
func (p *Proxy) Set(faults Faults) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.faults = faults
}

// Evict makes the node, anvil or a devnet, drop all its pending transactions.
func (p *Proxy) Evict() error { return p.upstream.Call(nil, "anvil_dropAllTransactions") }

// Counts returns the calls received, by method, since the start or the last ResetCounts.
func (p *Proxy) Counts() map[string]int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return maps.Clone(p.counts)
}

// Total returns the sum of Counts, leaving out the methods named.
func (p *Proxy) Total(except ...string) int {
	counts, total := p.Counts(), 0
	for _, method := range except {
		delete(counts, method)
	}
	for _, count := range counts {
		total += count
	}
	return total
}

// ResetCounts starts counting afresh.
func (p *Proxy) ResetCounts() {
	p.mu.Lock()
	defer p.mu.Unlock()
	clear(p.counts)
}

type call struct {
	ID     json.RawMessage   `json:"id"`
	Method string            `json:"method"`
	Params []json.RawMessage `json:"params"`
}

type reply struct {
	Version string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   *rpcError       `json:"error,omitempty"`
}

type rpcError struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
	Data    any    `json:"data,omitempty"`
}

func (e *rpcError) Error() string { return e.Message }

func (p *Proxy) serve(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	var calls []call
	batch := json.Unmarshal(body, &calls) == nil
	if !batch {
		calls = make([]call, 1)
		if err := json.Unmarshal(body, &calls[0]); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
	}
	faults := p.admit(calls)
	switch {
	case faults.Down:
		http.Error(w, "no healthy upstream", http.StatusServiceUnavailable)
		return
	case faults.RateLimited > 0:
		http.Error(w, "slow down", http.StatusTooManyRequests)
		return
	case faults.MaxBatch > 0 && len(calls) > faults.MaxBatch:
		_ = json.NewEncoder(w).Encode(reply{Version: "2.0", Error: &rpcError{Code: -32600, Message: "batch too large"}})
		return
	}

	replies := make([]reply, len(calls))
	for i, c := range calls {
		replies[i] = p.answer(r.Context(), faults, c)
		if faults.DropReply != nil && faults.DropReply(c.Method) {
			panic(http.ErrAbortHandler) // net/http's way to cut the connection
		}
	}
	w.Header().Set("Content-Type", "application/json")
	if batch {
		_ = json.NewEncoder(w).Encode(replies)
	} else {
		_ = json.NewEncoder(w).Encode(replies[0])
	}
}

// admit counts a request's calls and returns the faults that it meets.
func (p *Proxy) admit(calls []call) Faults {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, c := range calls {
		p.counts[c.Method]++
	}
	faults := p.faults
	p.faults.RateLimited = max(faults.RateLimited-1, 0)
	return faults
}

func (p *Proxy) answer(ctx context.Context, faults Faults, c call) reply {
	r := reply{Version: "2.0", ID: c.ID}
	result, err := p.apply(ctx, faults, c)
	if err == nil {
		r.Result, err = json.Marshal(result)
	}
	if err == nil {
		return r
	}
	if own, ok := errors.AsType[*rpcError](err); ok {
		r.Error = own
	} else if answer, ok := errors.AsType[rpc.Error](err); ok {
		r.Error = &rpcError{Code: answer.ErrorCode(), Message: answer.Error()}
		if withData, ok := errors.AsType[rpc.DataError](err); ok {
			r.Error.Data = withData.ErrorData()
		}
	} else {
		panic(http.ErrAbortHandler) // the node itself is out of reach
	}
	if faults.Reword != "" && c.Method == "eth_sendRawTransaction" {
		r.Error = refusal(faults.Reword)
	}
	return r
}

func (p *Proxy) forward(ctx context.Context, c call) (json.RawMessage, error) {
	args := make([]any, len(c.Params))
	for i, param := range c.Params {
		args[i] = param
	}
	var result json.RawMessage
	err := p.upstream.CallContext(ctx, &result, c.Method, args...)
	return result, err
}
