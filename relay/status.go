package relay

import (
	"context"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
)

// Status reports on messages from the chain's evidence alone, so each is [Open], [Executed],
// [Cancelled], [Expired], [Superseded] or [Unknown]. The search of logs goes back to the block
// since, at which all of their nonces must still have been open; 0 is always right.
func (c *Client) Status(ctx context.Context, messages []*Message, since uint64) ([]Report, error) {
	final, head, err := c.finalAndHead(ctx)
	if err != nil {
		return nil, err
	}
	reports := make([]Report, len(messages))
	claims := make([]Claim, len(messages))
	known := make(map[common.Hash]*Message, len(messages))
	for i, message := range messages {
		if err := c.CheckDomain(message.Domain); err != nil {
			return nil, err
		}
		reports[i].ID, claims[i] = message.ID(), message.Claim()
		known[reports[i].ID] = message
	}
	closures, err := c.closures(ctx, claims, known, since, head.Number.Uint64())
	if err != nil {
		return nil, err
	}
	for i, closure := range closures {
		if closure == nil {
			reports[i].describeOpen(messages[i], head, final)
		} else {
			reports[i].describeClosed(closure, final)
		}
	}
	return reports, nil
}

// FindExecuted searches all of the relay's logs for messages of which only the ids are known, and
// returns reports on those that were executed.
func (c *Client) FindExecuted(ctx context.Context, ids []common.Hash) (map[common.Hash]Report, error) {
	final, head, err := c.finalAndHead(ctx)
	if err != nil {
		return nil, err
	}
	wanted, found := map[common.Hash]bool{}, map[common.Hash]Report{}
	for _, id := range ids {
		wanted[id] = true
	}
	for logs, err := range c.logsBackwards(ctx, nil, 0, head.Number.Uint64()) {
		if err != nil {
			return nil, fmt.Errorf("searching the relay's logs: %w", err)
		}
		for i, log := range logs {
			_, executed := executedIDs(&logs[i])
			for _, id := range executed {
				if wanted[id] {
					found[id] = Report{
						ID: id, Status: Executed, TxHash: log.TxHash, BlockNumber: log.BlockNumber,
						Final: log.BlockNumber <= final.Number.Uint64(),
					}
				}
			}
		}
		if len(found) == len(wanted) {
			break
		}
	}
	return found, nil
}

func (r *Report) describeOpen(message *Message, head, final *types.Header) {
	r.Status = Open
	if err := message.CheckTime(head.Time); err != nil {
		r.Reason, r.ReasonCode = err.Error(), ReasonCode(err)
	}
	if !message.ValidBefore.GtUint64(head.Time) {
		r.Status, r.Final = Expired, !message.ValidBefore.GtUint64(final.Time)
	}
}

func (r *Report) describeClosed(closure *Closure, final *types.Header) {
	switch {
	case closure.Cause == Untraced:
		r.Status, r.ReasonCode, r.Reason = Unknown, "nonce_spent", "the nonce is spent, and the node cannot show by what"
		return
	case closure.Cause == ByCancellation:
		r.Status, r.ReasonCode, r.Reason = Cancelled, "cancelled", "the payer cancelled the nonce"
	case closure.Cause == ByWindow:
		r.Status, r.ReasonCode, r.Reason = Superseded, "window_moved", "the lane's window has moved past the nonce"
	case closure.Message.ID() != r.ID:
		r.Status, r.ReasonCode = Superseded, "nonce_spent"
		r.Reason = fmt.Sprintf("the nonce was already spent by message %s", closure.Message.ID())
	default:
		r.Status = Executed
	}
	r.TxHash, r.BlockNumber = closure.TxHash, closure.BlockNumber
	r.Final = closure.BlockNumber <= final.Number.Uint64()
}
