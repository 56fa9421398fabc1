package nonce

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
)

// ErrEvicts says that a nonce is a window or more ahead of a message of its lane that is still live.
var ErrEvicts = errors.New("executing it would close the nonce of an earlier message that may still be pending")

// Record notes a message whose nonce was picked by hand, so that the nonce is not handed out again.
// Using a nonce twice on purpose is allowed: it is how a payer replaces a message.
func (c *Chooser) Record(ctx context.Context, m *relay.Message) error {
	issuer := c.variant.Issuer(m.From, m.Nonce)
	if err := c.reclaim(ctx, issuer); err != nil {
		return fmt.Errorf("record nonce %s: %w", m.Nonce.Dec(), err)
	}
	err := c.journal.EditNonces(ctx, func(book *journal.NonceBook) error {
		r, err := book.Get(issuer, m.Nonce)
		if err != nil {
			return err
		}
		if r == nil {
			r = &journal.Reservation{Issuer: issuer, Nonce: m.Nonce, Lane: journal.NoLane}
			if err := c.placeInLane(book, issuer, r); err != nil {
				return err
			}
		}
		r.Keep(m)
		return book.Put(*r)
	})
	if err != nil {
		return fmt.Errorf("record nonce %s: %w", m.Nonce.Dec(), err)
	}
	return nil
}

// placeInLane makes a hand-picked nonce in one of the journal's sliding lanes part of that lane,
// so that it neither evicts what is handed out nor is evicted by it.
func (c *Chooser) placeInLane(book *journal.NonceBook, issuer common.Address, r *journal.Reservation) error {
	if c.window() == 0 {
		return nil
	}
	lanes, err := book.Lanes(issuer)
	if err != nil {
		return err
	}
	number, seq := c.variant.Position(r.Nonce)
	i := slices.IndexFunc(lanes, func(l *journal.Lane) bool { return number.CmpBig(big.NewInt(l.Number)) == 0 })
	if i < 0 {
		return nil
	}
	lane := lanes[i]
	if c.variant.Evicts(r.Nonce, c.nonce(issuer, lane.Number, lane.Oldest)) {
		if lane.Oldest < lane.Next {
			return ErrEvicts
		}
		lane.Retired = true
	} else {
		r.Lane, r.Seq = lane.Number, int64(seq)
		lane.Next = max(lane.Next, r.Seq+1)
	}
	return book.PutLanes(issuer, lane)
}
