package relay

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/transferrelay/transferrelay/internal/waiting"
	"github.com/transferrelay/transferrelay/relay/internal/chain"
)

// maxTopics stays below the 1,000 alternatives for one topic that go-ethereum allows.
const maxTopics = 500

var errLogsRefused = errors.New("the node refuses to serve logs")

// logsBackwards yields the relay's logs about the payers (or about all, given none) a range of blocks
// at a time, the newest range first. It asks for everything at once, and for less while the node
// refuses: providers differ in their limits and in how they word them.
func (c *Client) logsBackwards(ctx context.Context, payers []common.Hash, since, head uint64) iter.Seq2[[]types.Log, error] {
	return func(yield func([]types.Log, error) bool) {
		defer waiting.For(ctx, "for a search of the relay's logs in blocks %d to %d", since, head)()
		for end, span, served := head+1, head+1-since, 0; end > since; {
			span = min(span, end-since)
			logs, err := c.logs(ctx, payers, end-span, end-1)
			if chain.RefusedQuery(err) {
				if span /= 2; span > 0 {
					continue
				}
				err = fmt.Errorf("%w: %w", errLogsRefused, err)
			}
			if !yield(logs, err) || err != nil {
				return
			}
			end -= span
			// The refusal may have been for one busy stretch, or a passing fault.
			if served++; served%8 == 0 {
				span *= 2
			}
		}
	}
}

func (c *Client) logs(ctx context.Context, payers []common.Hash, first, last uint64) ([]types.Log, error) {
	query := ethereum.FilterQuery{
		Addresses: []common.Address{c.domain.Relay},
		FromBlock: new(big.Int).SetUint64(first),
		ToBlock:   new(big.Int).SetUint64(last),
	}
	if len(payers) == 0 {
		return c.backend.FilterLogs(ctx, query)
	}
	var all []types.Log
	for chunk := range slices.Chunk(payers, maxTopics) {
		query.Topics = [][]common.Hash{nil, chunk}
		logs, err := c.backend.FilterLogs(ctx, query)
		if err != nil {
			return nil, err
		}
		all = append(all, logs...)
	}
	return all, nil
}
