package order

import (
	"context"
	"fmt"
	"math/big"

	"github.com/transferrelay/transferrelay/internal/reasoncode"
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
	if err == nil && restore.CatchingUp() {
		err = p.checkLostTransactions(ctx, view.Head.Number)
	}
	if err != nil {
		return err
	}
	return p.evidence.ReadMissed(ctx, *restore.UnreadSince, view)
}

// checkLostTransactions returns an error until a block has all the transactions that the sender keys had pending at the
// restore. They may pay lost orders, and no log shows that yet.
func (p *Preparer) checkLostTransactions(ctx context.Context, block uint64) error {
	keys, err := p.terms.Journal.Chain().Senders(ctx)
	if err != nil {
		return err
	}
	var waiting error
	for _, key := range keys {
		pending, err := p.node.PendingNonceAt(ctx, key)
		if err != nil {
			return fmt.Errorf("read the pending account nonce of %s: %w", key, err)
		}
		mined, err := p.node.NonceAt(ctx, key, new(big.Int).SetUint64(block))
		if err != nil {
			return fmt.Errorf("read the account nonce of %s: %w", key, err)
		}
		// The lowest reading leaves out what we have sent since, and what the node has dropped.
		if before, read := p.lostBelow[key]; !read || pending < before {
			p.lostBelow[key] = pending
		}
		if mined < p.lostBelow[key] {
			waiting = fmt.Errorf("transaction %d of %s was sent before the restore, and new orders wait for its block", mined, key)
		}
	}
	return waiting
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
