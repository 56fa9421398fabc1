package relay

import (
	"context"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/transferrelay/transferrelay/internal/chain"
)

// maxTopics stays below the 1,000 alternatives for one topic that go-ethereum allows.
const maxTopics = 500

// walkLogs returns a walk through the relay's logs for the given payers, or for all if there are none.
func (c *Client) walkLogs(meter *chain.Meter, payers []common.Hash, first, last uint64) *chain.LogWalk {
	return &chain.LogWalk{
		First: first, Last: last, Range: &c.logRange, Meter: meter,
		Query: func(ctx context.Context, first, last uint64) ([]types.Log, error) {
			return c.logs(ctx, payers, first, last)
		},
		Deployed: func(ctx context.Context, block uint64) (bool, error) {
			code, err := c.backend.CodeAt(ctx, c.domain.Relay, new(big.Int).SetUint64(block))
			return len(code) > 0, err
		},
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
