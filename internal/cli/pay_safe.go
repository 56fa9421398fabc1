package cli

import (
	"context"

	"github.com/transferrelay/transferrelay/internal/payout"
	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/internal/safe"
	"github.com/transferrelay/transferrelay/internal/show"
)

func (p *payJob) writeSafeBatches(ctx context.Context, previews payout.Previews) error {
	// Check the path first, since SafeBatches records in the journal that the batch was written.
	if err := safe.CheckPaths(p.safeBatch, 1); err != nil {
		return inFlag("safe-batch", err)
	}
	batches, err := p.payout.SafeBatches(ctx, previews)
	if p.nothingToSign() {
		return p.finish()
	}
	if err != nil {
		return err
	}
	if err := p.saveBatches(batches...); err != nil {
		return err
	}
	if len(batches) > 1 {
		p.notef("The run is too large for one transaction. Execute each file on its own, in any order.")
	}
	p.notef("Nothing is paid until Safe %s on %s has executed it: import it in the Transaction Builder.\n"+
		"Run this command again afterwards for the receipt.", p.payer, show.Chain(p.openClient.Domain().ChainID))
	return p.writeReceiptSoFar()
}

// saveBatches writes the files that --safe-batch names, and lists them.
func (p *payJob) saveBatches(batches ...*safe.Batch) error {
	paths, err := safe.Save(p.safeBatch, batches)
	if err != nil {
		return inFlag("safe-batch", err)
	}
	for i, path := range paths {
		result := map[string]any{"file": path, "run": p.payout.ID(), "calls": len(batches[i].Calls)}
		if err := p.result(result, "Safe batch: %s", printable.Text(path)); err != nil {
			return err
		}
	}
	return nil
}
