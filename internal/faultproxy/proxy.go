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
	"slices"
	"sync"
	"testing"

	"github.com/ethereum/go-ethereum/rpc"
	"github.com/stretchr/testify/require"
)

// Proxy stands in front of a node. It is safe for concurrent use.
type Proxy struct {
	URL string

	upstream *rpc.Client

	mu       sync.Mutex
	faults   Faults
	profiles []Profile
	counts   map[string]int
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
	counts := p.Counts()
	total := 0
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

type reply struct {
	Version string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   *Error          `json:"error,omitempty"`
}

func (p *Proxy) serve(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	var calls []Call
	batch := json.Unmarshal(body, &calls) == nil
	if !batch {
		calls = make([]Call, 1)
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
		_ = json.NewEncoder(w).Encode(reply{Version: "2.0", Error: &Error{Code: -32600, Message: "batch too large"}})
		return
	}

	handle, status := p.handler(faults), http.StatusOK
	replies := make([]reply, len(calls))
	for i, c := range calls {
		replies[i] = answer(r.Context(), handle, c)
		if refused := replies[i].Error; refused != nil {
			status = max(status, refused.Status)
		}
		if faults.DropReply != nil && faults.DropReply(c.Method) {
			panic(http.ErrAbortHandler) // net/http's way to cut the connection
		}
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	if batch {
		_ = json.NewEncoder(w).Encode(replies)
	} else {
		_ = json.NewEncoder(w).Encode(replies[0])
	}
}

// admit counts a request's calls and returns the faults that it meets.
func (p *Proxy) admit(calls []Call) Faults {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, c := range calls {
		p.counts[c.Method]++
	}
	faults := p.faults
	p.faults.RateLimited = max(faults.RateLimited-1, 0)
	return faults
}

// handler returns the profiles in front of the faults, in front of the node.
func (p *Proxy) handler(faults Faults) Handler {
	handle := Handler(func(ctx context.Context, c Call) (json.RawMessage, error) {
		result, err := p.apply(ctx, faults, c)
		if err == nil {
			return json.Marshal(result)
		}
		refused := asError(err)
		if faults.Reword != "" && c.Method == "eth_sendRawTransaction" {
			refused = refusal(faults.Reword)
		}
		return nil, refused
	})
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, profile := range slices.Backward(p.profiles) {
		handle = profile.Wrap(handle)
	}
	return handle
}

func answer(ctx context.Context, handle Handler, c Call) reply {
	result, err := handle(ctx, c)
	if err != nil {
		return reply{Version: "2.0", ID: c.ID, Error: asError(err)}
	}
	return reply{Version: "2.0", ID: c.ID, Result: result}
}

// asError returns the JSON-RPC error in err. If there is none, the node itself is out of reach, and
// the caller's connection is cut.
func asError(err error) *Error {
	if own, ok := errors.AsType[*Error](err); ok {
		return own
	}
	answer, ok := errors.AsType[rpc.Error](err)
	if !ok {
		panic(http.ErrAbortHandler)
	}
	refused := &Error{Code: answer.ErrorCode(), Message: answer.Error()}
	if withData, ok := errors.AsType[rpc.DataError](err); ok {
		refused.Data = withData.ErrorData()
	}
	return refused
}

func (p *Proxy) forward(ctx context.Context, c Call) (json.RawMessage, error) {
	args := make([]any, len(c.Params))
	for i, param := range c.Params {
		args[i] = param
	}
	var result json.RawMessage
	err := p.upstream.CallContext(ctx, &result, c.Method, args...)
	return result, err
}
