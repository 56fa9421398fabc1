package relay

import (
	"context"
	"fmt"
	"iter"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/transferrelay/transferrelay/internal/chain"
)

// Executions yields the messages that the relay has executed from block first to block last, a range of
// blocks at a time, the newest range first. It leaves out those whose log or transaction the node no
// longer has, and does not say which are final.
func (c *Client) Executions(ctx context.Context, first, last uint64) iter.Seq2[[]Closure, error] {
	return func(yield func([]Closure, error) bool) {
		for logs, err := range c.walkLogs(chain.Unmetered(ctx), nil, first, last).Logs(ctx) {
			if err != nil {
				yield(nil, fmt.Errorf("reading the relay's logs: %w", err))
				return
			}
			executions, err := c.executionsIn(ctx, logs)
			if !yield(executions, err) || err != nil {
				return
			}
		}
	}
}

func (c *Client) executionsIn(ctx context.Context, logs []types.Log) (executions []Closure, err error) {
	var messages map[common.Hash]*Message
	for i := range logs {
		if i == 0 || logs[i].TxHash != logs[i-1].TxHash {
			if messages, err = c.messagesOf(ctx, &logs[i]); err != nil {
				return nil, err
			}
		}
		for _, id := range executedIDs(&logs[i]) {
			if message := messages[id]; message != nil {
				executions = append(executions, closedIn(&logs[i], ByMessage, message))
			}
		}
	}
	return executions, nil
}
