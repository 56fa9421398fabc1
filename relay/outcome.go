package relay

import (
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
)

// Outcome is what one transaction did on a relay, according to its logs.
type Outcome struct {
	Executed []common.Hash // the ids of messages, in order
	// Failed maps the index of each failed frame to the reason. Treat it as a hint, and only for your own
	// transactions: anyone can make a frame fail, and a token can re-enter the relay and log a failure for any
	// index. Only Executed proves what happened to a message.
	Failed map[int]error
}

// Outcome reads a receipt's logs. It makes no request.
func (c *Client) Outcome(receipt *types.Receipt) Outcome {
	outcome := Outcome{Failed: map[int]error{}}
	for _, log := range receipt.Logs {
		if log.Address != c.domain.Relay {
			continue
		}
		outcome.Executed = append(outcome.Executed, executedIDs(log)...)
		if failure, err := relayABI.UnpackFrameFailedEvent(log); err == nil {
			outcome.Failed[int(failure.Index.Int64())] = DecodeRevert(failure.Reason)
		}
	}
	return outcome
}

// executedIDs decodes an Executed or ExecutedMany event. It returns no ids for any other log.
func executedIDs(log *types.Log) (ids []common.Hash) {
	if one, err := relayABI.UnpackExecutedEvent(log); err == nil {
		return []common.Hash{one.Id}
	}
	if many, err := relayABI.UnpackExecutedManyEvent(log); err == nil {
		for _, id := range many.Ids {
			ids = append(ids, id)
		}
	}
	return ids
}
