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

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/waiting"
)

// maxTopics stays below the 1,000 alternatives for one topic that go-ethereum allows.
const maxTopics = 500

var errLogsRefused = errors.New("the node refuses to serve logs")

// logsBackwards yields the relay's logs for the given payers (all payers if there are none), one block range at a
// time, newest first. It starts with the whole range and halves it whenever the node refuses, because providers
// differ in their limits and in how they report them.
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
			// Widen the range again: the refusal may have been due to a few busy blocks, or a transient error.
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
