package relay

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/chain"
)

// Status reports on messages using only the chain, so each is [Open], [Executed], [Cancelled], [Expired],
// [Superseded] or [Unknown]. It searches the logs from block since, at which all their nonces must have been open,
// so 0 is always safe.
func (c *Client) Status(ctx context.Context, messages []*Message, since uint64) ([]Report, error) {
	claims := make([]Claim, len(messages))
	for i, message := range messages {
		if err := c.CheckDomain(message.Domain); err != nil {
			return nil, err
		}
		claims[i] = message.Claim()
	}
	view, err := c.View(ctx)
	if err != nil {
		return nil, err
	}
	closures, err := c.closures(ctx, claims, Search{View: view, Since: since, Known: messages})
	if err != nil {
		return nil, err
	}
	return c.Judge(ctx, messages, closures, view)
}

// Judge is the last step of [Client.Status], for a caller that already has the closures. It derives each message's
// status from the closure of its nonce, where nil means that the nonce is open at view.Head.
func (c *Client) Judge(ctx context.Context, messages []*Message, closures []*Closure, view View) ([]Report, error) {
	reports := make([]Report, len(messages))
	blocks := map[uint64]*chain.Block{}
	for i, message := range messages {
		id, closure := message.ID(), closures[i]
		if closure == nil {
			reports[i] = openReport(id, message, view)
			continue
		}
		reports[i] = closedReport(id, closure)
		if reports[i].Status == Executed || reports[i].Status == Unknown || message.ValidBefore.GtUint64(view.Head.Time) {
			continue
		}
		// A message that expired before its nonce was closed stays expired.
		block, read := blocks[closure.BlockNumber]
		if !read && closure.BlockNumber <= view.Head.Number {
			var err error
			if block, err = chain.At(ctx, c.backend, closure.BlockNumber); err != nil {
				return nil, err
			}
			blocks[closure.BlockNumber] = block
		}
		if block == nil {
			reports[i].Final = false // the node has no such block, and another may show that it expired first
		} else if !message.ValidBefore.GtUint64(block.Time) {
			reports[i] = openReport(id, message, view)
		}
	}
	return reports, nil
}

func openReport(id common.Hash, message *Message, view View) Report {
	report := Report{ID: id, Status: Open}
	err := message.CheckTime(view.Head.Time)
	if err != nil {
		report.Reason, report.ReasonCode = err.Error(), ReasonCode(err)
	}
	if errors.Is(err, ErrExpired) {
		report.Status = Expired
		report.Final = !message.ValidBefore.GtUint64(view.Final.Time)
	}
	return report
}

func closedReport(id common.Hash, closure *Closure) Report {
	r := Report{ID: id, Status: Executed, TxHash: closure.TxHash, BlockNumber: closure.BlockNumber, Final: closure.Final}
	switch {
	case closure.Cause == Untraced:
		r.Status, r.ReasonCode = Unknown, ReasonCode(ErrNonceSpent)
		r.Reason = "its nonce is spent, and this node cannot tell by what. " + doNotPayAgain
	case closure.Cause == ByCancellation:
		r.Status, r.ReasonCode, r.Reason = Cancelled, "cancelled", "the payer cancelled the nonce"
	case closure.Cause == ByWindow:
		r.Status, r.ReasonCode, r.Reason = Superseded, "window_moved", "the lane's window has moved past the nonce"
	case closure.Message.ID() != id:
		r.Status, r.ReasonCode = Superseded, ReasonCode(ErrNonceSpent)
		r.Reason = fmt.Sprintf("the nonce was already spent by message %s", closure.Message.ID())
	}
	return r
}

const doNotPayAgain = "It may have been paid, so do not pay it again: the journal that sent it can tell, " +
	"and so can a node that keeps old logs or old state (" + chain.SeeDoctor + ")"

// StatusByID searches the relay's logs for messages of which only the ids are known. Each is [Executed],
// or else [Unknown], since nodes drop old logs without saying so. The search goes back to the relay's
// deployment, or until 250 queries in a row have found nothing.
func (c *Client) StatusByID(ctx context.Context, ids []common.Hash) ([]Report, error) {
	view, err := c.View(ctx)
	if err != nil {
		return nil, err
	}
	meter := chain.NewMeter(ctx)
	found := map[common.Hash]Report{}
	missing := lo.Keyify(ids)
	walk := c.walkLogs(meter, nil, meter.Oldest(view.Head.Number), view.Head.Number)
	for logs, err := range walk.Logs(ctx) {
		if err != nil && !errors.Is(err, chain.ErrBudget) {
			return nil, fmt.Errorf("searching the relay's logs: %w", err)
		}
		for i, log := range logs {
			for _, id := range executedIDs(&logs[i]) {
				if lo.HasKey(missing, id) {
					final := log.BlockNumber <= view.Final.Number
					found[id] = Report{ID: id, Status: Executed, TxHash: log.TxHash, BlockNumber: log.BlockNumber, Final: final}
					delete(missing, id)
					meter.Renew()
				}
			}
		}
		if len(missing) == 0 {
			break
		}
	}
	for id := range missing {
		found[id] = Report{ID: id, Status: Unknown, ReasonCode: "not_found", Reason: whyNotFound(walk)}
	}
	return lo.Map(ids, func(id common.Hash, _ int) Report { return found[id] }), nil
}

func whyNotFound(walk *chain.LogWalk) string {
	const cannotTell = "so we cannot tell what became of it. Do not pay it again on this answer: " +
		"a look-up with the whole message, such as its file, would show whether its nonce is spent"
	if walk.Done() {
		return "it is not in this node's logs, " + cannotTell
	}
	stop := fmt.Sprintf("the search stopped at its budget of %d queries", walk.Meter.Queries)
	if walk.Refused() {
		stop = "the node refuses the logs"
	}
	return fmt.Sprintf("it is not found yet, and %s with blocks up to %d unread, %s (%s)",
		stop, walk.Next(), cannotTell, chain.SeeDoctor)
}
