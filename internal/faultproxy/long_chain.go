package faultproxy

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"sync"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
)

// skippedBlockTime is the seconds between the blocks that a [LongChain] makes up.
const skippedBlockTime = 2

// LongChain makes a short local chain look long, by putting empty blocks between its real ones. They have
// the state of the real block before them. Its profile goes last, next to the node.
type LongChain struct {
	mu   sync.Mutex
	gaps []gap // in order
}

// gap is some empty blocks that follow a real one.
type gap struct{ after, blocks uint64 }

// Skip puts empty blocks between a real block and the next. No later block may have been shown yet.
func (l *LongChain) Skip(after, blocks uint64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.gaps = append(l.gaps, gap{after: after, blocks: blocks})
}

// Shown returns the number under which a real block is shown.
func (l *LongChain) Shown(actual uint64) uint64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	shown := actual
	for _, g := range l.gaps {
		if g.after < actual {
			shown += g.blocks
		}
	}
	return shown
}

// actual returns the real block that is shown under a number, or the one before it if that block is made up.
func (l *LongChain) actual(shown uint64) (number uint64, madeUp bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, g := range l.gaps {
		if shown <= g.after {
			break
		}
		if shown <= g.after+g.blocks {
			return g.after, true
		}
		shown -= g.blocks
	}
	return shown, false
}

// Profile returns the middleware that shows the long chain.
func (l *LongChain) Profile() Profile { return provider("long chain", l.handle) }

var blockNumbers = regexp.MustCompile(`"(?:number|blockNumber|oldestBlock)":"(0x[0-9a-f]+)"`)

func (l *LongChain) handle(ctx context.Context, c Call, next Handler) (result json.RawMessage, err error) {
	c.Params = slices.Clone(c.Params)
	if c.Method == "eth_blockNumber" {
		head, err := headOf(ctx, next)
		return quantity(l.Shown(head)), err
	}
	if shown, ok := namedBlock(c); ok {
		number, madeUp := l.actual(shown)
		switch {
		case madeUp && c.Method == "eth_getBlockByNumber":
			return l.emptyBlock(ctx, next, shown, number)
		case madeUp && c.Method == "eth_getBlockReceipts":
			return json.RawMessage("[]"), nil
		}
		c.Params[blockParam[c.Method]] = quantity(number)
	}
	if first, last, ok := logRange(c); ok {
		first, madeUp := l.actual(first)
		last, _ = l.actual(last)
		if madeUp {
			first++
		}
		if first > last {
			return json.RawMessage("[]"), nil
		}
		c.Params[0], err = withFields(c.Params[0], map[string]any{"fromBlock": quantity(first), "toBlock": quantity(last)})
		if err != nil {
			return nil, err
		}
	}
	if result, err = next(ctx, c); err != nil || c.Method == "eth_call" {
		return result, err
	}
	return blockNumbers.ReplaceAllFunc(result, func(member []byte) []byte {
		at := blockNumbers.FindSubmatchIndex(member)
		return fmt.Appendf(nil, `%s%#x"`, member[:at[2]], l.Shown(hexutil.MustDecodeUint64(string(member[at[2]:at[3]]))))
	}), nil
}

// emptyBlock makes up a block in the gap after a real one. Its time is counted back from the real block
// that ends the gap.
func (l *LongChain) emptyBlock(ctx context.Context, next Handler, shown, after uint64) (json.RawMessage, error) {
	var following json.RawMessage
	if err := next.Ask(ctx, &following, "eth_getBlockByNumber", hexutil.Uint64(after+1), false); err != nil || string(following) == "null" {
		return following, err
	}
	var header struct{ Timestamp hexutil.Uint64 }
	if err := json.Unmarshal(following, &header); err != nil {
		return nil, err
	}
	return withFields(following, map[string]any{
		"number": quantity(shown), "hash": crypto.Keccak256Hash(quantity(shown)), "transactions": []any{},
		"timestamp": header.Timestamp - hexutil.Uint64((l.Shown(after+1)-shown)*skippedBlockTime),
	})
}

func quantity(number uint64) json.RawMessage { return fmt.Appendf(nil, `"%#x"`, number) }

// withFields returns a JSON object with some members replaced.
func withFields(object json.RawMessage, replaced map[string]any) (json.RawMessage, error) {
	var fields map[string]any
	if err := json.Unmarshal(object, &fields); err != nil {
		return nil, err
	}
	maps.Copy(fields, replaced)
	return json.Marshal(fields)
}
