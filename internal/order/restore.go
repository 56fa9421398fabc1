package order

import (
	"context"
	"fmt"

	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/internal/unixtime"
)

var errRestoring = reasoncode.New("restoring",
	"the journal was restored from a backup, and the relayer is still reading what has been paid since")

// readMissed gives a restored journal what the relay has executed since its backup, for as long as the
// messages of the orders that it has lost can execute.
func (p *Preparer) readMissed(ctx context.Context) error {
	restore, err := p.terms.Journal.Restore(ctx)
	if err != nil || restore.UnreadSince == nil {
		return err
	}
	view, err := p.terms.Client.View(ctx)
	if err != nil {
		return err
	}
	since := *restore.UnreadSince
	if view.Head.Number < since {
		return fmt.Errorf("the node is at block %d, behind the backup's block %d", view.Head.Number, since)
	}
	for executions, err := range p.terms.Client.Executions(ctx, since+1, view.Head.Number) {
		if err == nil {
			err = p.terms.Journal.AddMissed(ctx, executions)
		}
		if err != nil {
			return fmt.Errorf("read what was paid since the backup: %w", err)
		}
	}
	return p.terms.Journal.MarkRead(ctx, unixtime.Now(view.Head.Time), view.Final.Number, view.Final.Time)
}

// catchUp makes sure that a restored journal knows of every payment so far, before it takes a new order.
// The first search can take long, so it is left to [Preparer.Watch].
func (p *Preparer) catchUp(ctx context.Context, o *Order) error {
	if o.Reference == "" || o.Again {
		return nil
	}
	restore, err := p.terms.Journal.Restore(ctx)
	switch {
	case err != nil || restore.UnreadSince == nil:
		return err
	case restore.CatchingUp():
		return errRestoring
	}
	return p.readMissed(ctx)
}
