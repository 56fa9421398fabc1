package order

import (
	"context"
	"fmt"
	"time"

	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/internal/unixtime"
)

// A restored journal has lost the references of the orders that were prepared after its backup. The chain
// shows their payments and not their references, so a new order that looks like one of those is stopped.

// missedPeriod is how long after a restore such an order is stopped. A payer's real repeat purchase
// looks the same, so this must end.
const missedPeriod = 3 * 24 * time.Hour

var (
	errRestoring = reasoncode.New("restoring", "the journal was restored from a backup, and the relayer is still reading what has been paid since")
	errMaybePaid = reasoncode.New("maybe_paid", "the order may have been paid already")
)

// readMissed stores what the relay has executed since the backup, if the journal is a restored one
// that has not done so yet.
func (p *Preparer) readMissed(ctx context.Context) error {
	since, err := p.terms.Journal.UnreadSince(ctx)
	if err != nil || since == nil {
		return err
	}
	view, err := p.terms.Client.View(ctx)
	if err != nil {
		return err
	}
	if view.Head.Number < *since {
		return fmt.Errorf("the node is at block %d, behind the backup's block %d", view.Head.Number, *since)
	}
	for executions, err := range p.terms.Client.Executions(ctx, *since+1, view.Head.Number) {
		if err == nil {
			err = p.terms.Journal.AddMissed(ctx, executions, unixtime.Now(view.Head.Time))
		}
		if err != nil {
			return fmt.Errorf("read what was paid since the backup: %w", err)
		}
	}
	return p.terms.Journal.MarkRead(ctx)
}

// checkMissed refuses an order that a payment since the backup may have paid.
func (p *Preparer) checkMissed(ctx context.Context, o *Order, now time.Time) error {
	if o.Reference == "" || o.Again {
		return nil
	}
	if since, err := p.terms.Journal.UnreadSince(ctx); err != nil {
		return err
	} else if since != nil {
		return errRestoring
	}
	missed, err := p.terms.Journal.MissedLike(ctx, &o.Message, now.Add(-missedPeriod))
	if missed == nil {
		return err
	}
	return fmt.Errorf(`%w: message %s made the same payments in transaction %s, and its reference was lost when the journal was restored. `+
		`If that was another order, send this one with "again": true`, errMaybePaid, missed.Message.ID(), missed.TxHash)
}
