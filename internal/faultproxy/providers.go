package faultproxy

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/samber/lo"
)

// Providers returns a fresh profile for each client and provider. The limits and the errors are those that
// their makers' source, or their users' reports, give.
func Providers() []Profile {
	missingState := pruneState(128, Error{Code: -32000, Message: "missing trie node"})
	archive := Error{Code: -32602, Message: "Archive requests require a personal token", Status: http.StatusForbidden}
	erigonPruned := Error{Code: -32000, Message: "old data not available due to pruning"}
	return []Profile{
		provider("Alchemy", limitLogRange(10, Error{
			Code: -32600, Message: "You can make eth_getLogs requests with up to a 10 block range", Status: http.StatusBadRequest,
		})),
		provider("Infura",
			limitLogRange(10_000, Error{Code: -32602, Message: "range exceeds limit of 10000"}),
			limitLogCount(10_000, Error{Code: -32005, Message: "query returned more than 10000 results"})),
		provider("QuickNode", limitLogRange(10_000, Error{
			Code: -32614, Message: "eth_getLogs is limited to a 10,000 range", Status: http.StatusRequestEntityTooLarge,
		})),
		provider("Besu", limitLogRange(5000, Error{Code: -32005, Message: "Requested range exceeds maximum range limit"})),
		provider("reth",
			limitLogRange(100_000, Error{Code: -32602, Message: "query exceeds max block range 100000"}),
			limitLogCount(20_000, Error{Code: -32602, Message: "query exceeds max results 20000"})),
		provider("PublicNode", pruneState(100, archive), pruneLogs(100, archive)),
		provider("BNB", limitLogRange(0, Error{Code: -32005, Message: "limit exceeded"}), missingState),
		provider("proxyd", gateway),
		provider("hanging gateway", hangOnWideRange),
		provider("throttled", throttle()),
		provider("hidden mempool", hideMempool),
		LoadBalancer(time.Second),
		provider("go-ethereum", missingState, dropIndex(2_350_000),
			pruneLogs(2_350_000, Error{Code: 4444, Message: "pruned history unavailable"}),
			pruneBlocks(2_350_000, Error{Code: 4444, Message: "pruned history unavailable"})),
		provider("Erigon", dropIndex(100_000), limitCallResult(100_000),
			pruneState(100_000, erigonPruned), pruneLogs(100_000, erigonPruned), pruneBlocks(100_000, erigonPruned)),
		provider("bor", missingState, limitCallResult(100_000)),
		provider("Hedera", refuseOverrides),
		provider("small results", limitCallResult(4032)),
		provider("overrides ignored", ignoreOverrides),
		provider("Nethermind", prefixRevertData),
		provider("data only", ignoreInput),
	}
}

// behaviour is one trait of a provider.
type behaviour func(ctx context.Context, c Call, next Handler) (json.RawMessage, error)

func provider(name string, behaviours ...behaviour) Profile {
	return stack(name, lo.Map(behaviours, func(behave behaviour, _ int) middleware {
		return func(next Handler) Handler {
			return func(ctx context.Context, c Call) (json.RawMessage, error) { return behave(ctx, c, next) }
		}
	})...)
}

// logRange returns the first and last block of an eth_getLogs that names them by number.
func logRange(c Call) (first, last uint64, ok bool) {
	var filter struct{ FromBlock, ToBlock *hexutil.Uint64 }
	if c.Method != "eth_getLogs" || len(c.Params) == 0 || json.Unmarshal(c.Params[0], &filter) != nil ||
		filter.FromBlock == nil || filter.ToBlock == nil {
		return 0, 0, false
	}
	return uint64(*filter.FromBlock), uint64(*filter.ToBlock), true
}

// namedBlock returns the block that a call other than eth_getLogs names by number.
func namedBlock(c Call) (uint64, bool) {
	var number hexutil.Uint64
	at, has := blockParam[c.Method]
	if !has || at >= len(c.Params) || string(c.Params[at]) == "null" || json.Unmarshal(c.Params[at], &number) != nil {
		return 0, false
	}
	return uint64(number), true
}

func headOf(ctx context.Context, next Handler) (uint64, error) {
	var head hexutil.Uint64
	err := next.Ask(ctx, &head, "eth_blockNumber")
	return uint64(head), err
}

func limitLogRange(blocks uint64, refused Error) behaviour {
	return func(ctx context.Context, c Call, next Handler) (json.RawMessage, error) {
		if first, last, ok := logRange(c); ok && last-first >= blocks {
			return nil, &refused
		}
		return next(ctx, c)
	}
}

func limitLogCount(most int, refused Error) behaviour {
	return func(ctx context.Context, c Call, next Handler) (json.RawMessage, error) {
		result, err := next(ctx, c)
		var logs []json.RawMessage
		if c.Method == "eth_getLogs" && json.Unmarshal(result, &logs) == nil && len(logs) > most {
			return nil, &refused
		}
		return result, err
	}
}

// prune refuses the calls that are about a block more than depth behind the head.
func prune(depth uint64, refused Error, blockOf func(Call) (uint64, bool)) behaviour {
	return func(ctx context.Context, c Call, next Handler) (json.RawMessage, error) {
		if block, ok := blockOf(c); ok {
			if head, err := headOf(ctx, next); err != nil {
				return nil, err
			} else if block+depth < head {
				return nil, &refused
			}
		}
		return next(ctx, c)
	}
}

func pruneState(depth uint64, refused Error) behaviour {
	return prune(depth, refused, func(c Call) (uint64, bool) {
		block, ok := namedBlock(c)
		return block, ok && blockParam[c.Method] > 0
	})
}

func pruneBlocks(depth uint64, refused Error) behaviour {
	return prune(depth, refused, func(c Call) (uint64, bool) {
		block, ok := namedBlock(c)
		return block, ok && blockParam[c.Method] == 0
	})
}

func pruneLogs(depth uint64, refused Error) behaviour {
	return prune(depth, refused, func(c Call) (uint64, bool) {
		if c.Method == "eth_getBlockReceipts" {
			return namedBlock(c)
		}
		first, _, ok := logRange(c)
		return first, ok
	})
}

// dropIndex finds no transaction or receipt by its hash once it is more than depth blocks old.
func dropIndex(depth uint64) behaviour {
	return func(ctx context.Context, c Call, next Handler) (json.RawMessage, error) {
		result, err := next(ctx, c)
		if err != nil || c.Method != "eth_getTransactionByHash" && c.Method != "eth_getTransactionReceipt" {
			return result, err
		}
		head, err := headOf(ctx, next)
		if (view{first: head - min(head, depth), head: math.MaxUint64}).lacks(result) {
			return null, err
		}
		return result, err
	}
}

// gateway refuses a log range of more than 1,000 blocks, with an HTTP status that can also mean an outage or a rate
// limit. The status depends on the range's width.
func gateway(ctx context.Context, c Call, next Handler) (json.RawMessage, error) {
	first, last, ok := logRange(c)
	switch width := last - first; {
	case !ok || width < 1000:
		return next(ctx, c)
	case width < 2000:
		return nil, &Error{Code: -32001, Message: "request is not allowed", Status: http.StatusForbidden}
	case width < 10_000:
		return nil, &Error{Code: -32016, Message: "over rate limit", Status: http.StatusTooManyRequests}
	case width < 100_000:
		return nil, &Error{Code: -32020, Message: "backend response too large", Status: http.StatusInternalServerError}
	case width < 10_000_000:
		return nil, &Error{Code: -32011, Message: "no backend is currently healthy to serve traffic", Status: http.StatusServiceUnavailable}
	}
	return nil, &Error{Code: -32015, Message: "gateway timeout", Status: http.StatusGatewayTimeout}
}

// hangOnWideRange never answers for a range of more than a million blocks.
func hangOnWideRange(ctx context.Context, c Call, next Handler) (json.RawMessage, error) {
	if first, last, ok := logRange(c); ok && last-first >= 1_000_000 {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	return next(ctx, c)
}

// throttle refuses the first call, and every twentieth after it, and then all others for a moment. It does so
// inside HTTP 200, with each of the codes in turn.
func throttle() behaviour {
	const every, pause = 20, 50 * time.Millisecond
	refusals := []Error{
		{Code: -32005, Message: "limit exceeded"},
		{Code: -32007, Message: "25/second request limit reached"},
		{Code: -32016, Message: "over rate limit"},
		{Code: -32000, Message: "429 Too Many Requests"}, // from a node that passes on its upstream's error
	}
	var mu sync.Mutex
	var calls int
	var until time.Time
	throttled := func() *Error {
		mu.Lock()
		defer mu.Unlock()
		if time.Now().After(until) {
			calls++
			if calls%every != 1 {
				return nil
			}
			until = time.Now().Add(pause)
		}
		return &refusals[calls/every%len(refusals)]
	}
	return func(ctx context.Context, c Call, next Handler) (json.RawMessage, error) {
		if refused := throttled(); refused != nil {
			return nil, refused
		}
		return next(ctx, c)
	}
}

// FewLogs is a node that refuses a query which matches more than some logs, as Infura and reth do with thousands.
func FewLogs(most int) Profile {
	return provider("few logs", limitLogCount(most, Error{Code: -32005, Message: "query returned too many results"}))
}

// Replica is a node that is some blocks behind.
func Replica(lag uint64) Profile {
	return provider("replica", func(ctx context.Context, c Call, next Handler) (json.RawMessage, error) {
		return view{next: next, lag: lag}.ask(ctx, c)
	})
}

// LoadBalancer sends every second call to a replica that is two blocks behind, until the chain has had
// no new block for catchUp. Transactions and pending account nonces are shared.
func LoadBalancer(catchUp time.Duration) Profile {
	var calls atomic.Uint64
	var mu sync.Mutex
	var newest uint64
	var newestAt time.Time
	behind := func(head uint64) bool {
		mu.Lock()
		defer mu.Unlock()
		if head != newest && newest != 0 {
			newestAt = time.Now()
		}
		newest = head
		return time.Since(newestAt) < catchUp
	}
	return provider("load balancer", func(ctx context.Context, c Call, next Handler) (json.RawMessage, error) {
		head, err := headOf(ctx, next)
		if err != nil {
			return nil, err
		}
		if !behind(head) || calls.Add(1)%2 == 0 {
			return next(ctx, c)
		}
		if _, last, ok := logRange(c); ok && last+2 > head {
			return nil, refusal("Unknown block")
		}
		return view{next: next, lag: 2}.ask(ctx, c)
	})
}

func limitCallResult(most int) behaviour {
	return func(ctx context.Context, c Call, next Handler) (json.RawMessage, error) {
		result, err := next(ctx, c)
		if c.Method != "eth_call" {
			return result, err
		}
		digits := len(result) - len(`"0x"`)
		if err != nil {
			data, _ := asError(err).Data.(string)
			digits = len(data) - len("0x")
		}
		if digits/2 > most {
			return nil, refusal(fmt.Sprintf("call returned result of length %d exceeding limit %d", digits/2, most))
		}
		return result, err
	}
}

func refuseOverrides(ctx context.Context, c Call, next Handler) (json.RawMessage, error) {
	if c.Method == "eth_call" && len(c.Params) > 2 {
		return nil, &Error{Code: -32602, Message: "too many arguments, want at most 2", Status: http.StatusBadRequest}
	}
	return next(ctx, c)
}

func ignoreOverrides(ctx context.Context, c Call, next Handler) (json.RawMessage, error) {
	if c.Method == "eth_call" {
		c.Params = c.Params[:min(len(c.Params), 2)]
	}
	return next(ctx, c)
}

func prefixRevertData(ctx context.Context, c Call, next Handler) (json.RawMessage, error) {
	result, err := next(ctx, c)
	if err != nil {
		if data, reverted := asError(err).Data.(string); reverted {
			return nil, &Error{Code: -32015, Message: "VM execution error.", Data: "Reverted " + data}
		}
	}
	return result, err
}

func ignoreInput(ctx context.Context, c Call, next Handler) (json.RawMessage, error) {
	var fields map[string]json.RawMessage
	if c.Method != "eth_call" && c.Method != "eth_estimateGas" || len(c.Params) == 0 || json.Unmarshal(c.Params[0], &fields) != nil {
		return next(ctx, c)
	}
	delete(fields, "input")
	message, err := json.Marshal(fields)
	if err != nil {
		return nil, err
	}
	c.Params = slices.Concat([]json.RawMessage{message}, c.Params[1:])
	return next(ctx, c)
}

// hideMempool shows no pending transaction, as a node that only forwards them to a sequencer does.
func hideMempool(ctx context.Context, c Call, next Handler) (json.RawMessage, error) {
	if c.Method == "eth_getTransactionCount" && string(c.Params[1]) == `"pending"` {
		c.Params = []json.RawMessage{c.Params[0], json.RawMessage(`"latest"`)}
	}
	result, err := next(ctx, c)
	var tx struct{ BlockNumber *hexutil.Big }
	if c.Method == "eth_getTransactionByHash" && json.Unmarshal(result, &tx) == nil && tx.BlockNumber == nil {
		return null, err
	}
	return result, err
}
