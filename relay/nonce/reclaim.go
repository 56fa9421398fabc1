package nonce

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/transferrelay/transferrelay/relay/journal"
)

// reclaimStep is how many reservations one choice looks into, which keeps it to a few requests.
const reclaimStep = 1400

// reclaim ends the reservations that a final block has decided. A nonce that is spent is forgotten,
// which lets its lane's window move on. One that is unspent and whose messages have expired is free.
func (c *Chooser) reclaim(ctx context.Context, issuer common.Address) error {
	if c.client == nil {
		return nil
	}
	final, err := c.client.FinalBlock(ctx)
	if err != nil {
		return err
	}
	finalTime := int64(final.Time)
	expiredBy := finalTime
	if c.window() > 0 {
		expiredBy = journal.Never
	}
	var due []journal.Reservation
	if err := c.journal.ReadNonces(ctx, func(book *journal.NonceBook) (err error) {
		due, err = book.Unchecked(issuer, expiredBy, final.Number.Int64(), reclaimStep)
		return err
	}); err != nil || len(due) == 0 {
		return err
	}
	spent, err := c.spentForGood(ctx, due, final)
	if err != nil {
		return err
	}
	return c.journal.EditNonces(ctx, func(book *journal.NonceBook) error {
		var keep, forget []journal.Reservation
		for i, r := range due {
			if current, err := book.Get(issuer, r.Nonce); err != nil {
				return err
			} else if current == nil || *current != r {
				continue // it has been handed out or renewed since the chain was asked
			}
			r.Checked = final.Number.Int64()
			switch {
			case spent[i] && r.Lane == journal.NoLane && r.Payer == issuer:
				r.ValidBefore, r.Checked = journal.Never, journal.Never // a lane may yet run into it
			case spent[i]:
				forget = append(forget, r)
				continue
			case r.ValidBefore <= finalTime:
				r.ValidBefore, r.FreeAt = journal.Never, 0
			}
			keep = append(keep, r)
		}
		return errors.Join(book.Put(keep...), book.Delete(forget...))
	})
}

// spentForGood asks about the final block. Some nodes no longer have its state. The latest then
// serves for expired messages, which nothing after the final block can have executed.
func (c *Chooser) spentForGood(ctx context.Context, due []journal.Reservation, final *types.Header) ([]bool, error) {
	if spent, err := c.client.Spent(ctx, claims(due), final.Number); err == nil {
		return spent, nil
	}
	spent, err := c.client.Spent(ctx, claims(due), nil)
	if err != nil {
		return nil, fmt.Errorf("look for nonces to reuse: %w", err)
	}
	for i := range spent {
		spent[i] = spent[i] && due[i].ValidBefore <= int64(final.Time)
	}
	return spent, nil
}
