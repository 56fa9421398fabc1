package client

import (
	"context"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/clock"
	"github.com/transferrelay/transferrelay/relay"
)

// SubmitCancellation is [Client.Cancel], and then polls until the messages that the cancellation covers have outcomes.
// Its report is of the cancellation: executed if it has cancelled them all, and rejected if not. Without options.Wait,
// it is queued once the client's patience is over.
func (c *Client) SubmitCancellation(
	ctx context.Context, cancellation *relay.SignedCancellation, options relay.SubmitOptions,
) (relay.Report, error) {
	c = c.withPatience(options)
	report := relay.Report{ID: cancellation.ID(), Status: relay.Queued}
	covered, err := c.Cancel(ctx, cancellation)
	if err != nil {
		return report, err
	}
	ids := lo.Map(covered, func(r relay.Report, _ int) common.Hash { return r.ID })
	for start := time.Now(); time.Since(start) < c.Patience; {
		if !clock.Sleep(ctx, c.Poll) {
			return report, ctx.Err()
		}
		found, err := c.Lookup(ctx, ids)
		if err != nil {
			return report, err
		}
		if covered = lo.FromSlicePtr(lo.Compact(found)); len(covered) > 0 && lo.EveryBy(covered, isSettled) {
			return cancellationOutcome(report.ID, covered), nil
		}
	}
	return report, nil
}

// cancellationOutcome reports on a cancellation, given the outcomes of the messages that it covers.
func cancellationOutcome(id common.Hash, covered []relay.Report) relay.Report {
	other, missed := lo.Find(covered, func(r relay.Report) bool { return r.Status != relay.Cancelled })
	switch {
	case !missed:
		return relay.Report{ID: id, Status: relay.Executed, TxHash: covered[0].TxHash, BlockNumber: covered[0].BlockNumber}
	case other.Status == relay.Rejected:
		other.ID = id
		return other
	}
	return relay.Rejection(id, fmt.Errorf("%w: message %s is %s", relay.ErrNothingToCancel, other.ID, other.Status))
}
