package relay

import (
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/holiman/uint256"
)

// Outcome is what one transaction did on a relay, according to its logs.
type Outcome struct {
	Executed  []common.Hash // the ids of messages, in order
	Cancelled []Claim       // the nonces that their payers cancelled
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
		outcome.Cancelled = slices.Concat(outcome.Cancelled, cancelledByMask(log), cancelledByMove(log))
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

// cancelledByMask decodes a Cancelled event. It returns no nonces for any other log.
func cancelledByMask(log *types.Log) (claims []Claim) {
	if event, err := relayABI.UnpackCancelledEvent(log); err == nil {
		closed := Cancellation{Word: *uint256.MustFromBig(event.Word), Mask: *uint256.MustFromBig(event.Mask)}
		for _, nonce := range closed.Nonces() {
			claims = append(claims, Claim{event.From, nonce})
		}
	}
	return claims
}

// cancelledByMove decodes a WindowMoved event. It returns no nonces for any other log.
func cancelledByMove(log *types.Log) (claims []Claim) {
	if event, err := relayABI.UnpackWindowMovedEvent(log); err == nil {
		start := uint256.MustFromBig(event.Start)
		for i := range uint16(event.End.Uint64() - start.Uint64()) { // a move is shorter than 10,000
			if event.ClosedBefore.Bit(int(i)) == 0 {
				claims = append(claims, Claim{event.From, *new(uint256.Int).AddUint64(start, uint64(i))})
			}
		}
	}
	return claims
}
