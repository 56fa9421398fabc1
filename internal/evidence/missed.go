package evidence

import (
	"context"
	"fmt"

	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
)

// ReadMissed gives a restored journal what the relay has executed after a block, up to the view's head.
func (f *Finder) ReadMissed(ctx context.Context, since uint64, view relay.View) error {
	if view.Head.Number < since {
		return fmt.Errorf("the node is at block %d, behind the backup's block %d", view.Head.Number, since)
	}
	for executions, err := range f.client.Executions(ctx, since+1, view.Head.Number) {
		if err == nil {
			err = f.journal.AddMissed(ctx, executions)
		}
		if err != nil {
			return fmt.Errorf("read what was paid since the backup: %w", err)
		}
	}
	return f.journal.MarkRead(ctx, unixtime.Now(view.Head.Time), view.Final.Number, view.Final.Time)
}
