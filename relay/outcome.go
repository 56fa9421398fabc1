package relay

import (
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
)

// Outcome is what a transaction's logs say that it did on one relay.
type Outcome struct {
	Executed []common.Hash // the ids of messages, in order
	// Failed gives the reasons of frames by their index. Anyone can make a frame fail, so it means
	// something only to the transaction's sender. Even then a token can call back with a batch of its
	// own and so log any index: only Executed says what became of a message.
	Failed map[int]error
}

// Outcome reads a receipt's logs. It makes no request.
func (c *Client) Outcome(receipt *types.Receipt) Outcome {
	outcome := Outcome{Failed: map[int]error{}}
	for _, log := range receipt.Logs {
		if log.Address != c.domain.Relay {
			continue
		}
		_, ids := executedIDs(log)
		outcome.Executed = append(outcome.Executed, ids...)
		if failure, err := relayABI.UnpackFrameFailedEvent(log); err == nil {
			outcome.Failed[int(failure.Index.Int64())] = DecodeRevert(failure.Reason)
		}
	}
	return outcome
}

// executedIDs returns no ids for a log that is not about execution.
func executedIDs(log *types.Log) (payer common.Address, ids []common.Hash) {
	if one, err := relayABI.UnpackExecutedEvent(log); err == nil {
		return one.From, []common.Hash{one.Id}
	}
	if many, err := relayABI.UnpackExecutedManyEvent(log); err == nil {
		for _, id := range many.Ids {
			ids = append(ids, id)
		}
		return many.From, ids
	}
	return payer, nil
}
