package nonces

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
)

// ErrEvicts says that a nonce is a window or more ahead of a message of its lane that is still live.
var ErrEvicts = errors.New("executing it would close the nonce of an earlier message that may still be pending")

// Record reserves a nonce that was picked by hand, or returns [ErrEvicts].
func (c *Chooser) Record(ctx context.Context, m *relay.Message) error {
	if err := c.record(ctx, c.reservationFor(m)); err != nil {
		return fmt.Errorf("nonce %s: %w", m.Nonce.Dec(), err)
	}
	return nil
}

func (c *Chooser) record(ctx context.Context, r store.Reservation) error {
	if err := c.forgetFinished(ctx, r.Issuer); err != nil {
		return err
	}
	spent, err := c.spentBehind(ctx, r)
	if err != nil {
		return err
	}
	return c.journal.EditNonces(ctx, func(book *store.NonceBook) error {
		behind, err := c.behind(book, r)
		if err != nil {
			return err
		}
		for _, older := range behind {
			if !spent[older.Nonce] {
				return fmt.Errorf("%w: nonce %s, valid before %s. Submit or cancel that one first",
					ErrEvicts, older.Nonce.Dec(), unixtime.Format(*uint256.NewInt(uint64(older.ValidBefore))))
			}
		}
		return errors.Join(c.placeInLane(book, r), book.Reserve(r))
	})
}

// behind returns the unexpired reservations and running leases that spending a nonce would evict.
func (c *Chooser) behind(book *store.NonceBook, r store.Reservation) ([]store.Reservation, error) {
	number, seq := c.variant.Position(r.Nonce)
	if c.window() == 0 || seq < c.variant.Window() {
		return nil, nil
	}
	first := c.variant.Nonce(r.Issuer, number, 0)
	last := c.variant.Nonce(r.Issuer, number, seq-c.variant.Window())
	return book.Between(r.Issuer, first, last, c.now().Unix(), c.now().Unix(), math.MaxInt32)
}

// spentBehind finds out which of the nonces that [Chooser.behind] returns are spent, and so have nothing
// to lose. It asks about the latest block, so that a payer who counts upwards need not wait for finality.
// Offline it goes by the messages that the journal has seen executed or cancelled.
func (c *Chooser) spentBehind(ctx context.Context, r store.Reservation) (map[uint256.Int]bool, error) {
	behind, err := c.behind(c.journal.Nonces(ctx), r)
	if err != nil {
		return nil, err
	}
	spent := map[uint256.Int]bool{}
	if c.client != nil {
		flags, err := c.client.Spent(ctx, claims(behind), nil)
		for i := range flags {
			spent[behind[i].Nonce] = flags[i]
		}
		return spent, err
	}
	claimants, err := c.journal.Claimants(ctx, claims(behind))
	for claim, records := range claimants {
		spent[claim.Nonce] = slices.ContainsFunc(records, func(record *store.Record) bool { return record.Closure() != nil })
	}
	return spent, err
}

// placeInLane moves one of the journal's sliding lanes past a hand-picked nonce in it, so that what the
// lane hands out next is not evicted by that nonce. A lane that is a whole window behind is retired.
func (c *Chooser) placeInLane(book *store.NonceBook, r store.Reservation) error {
	number, seq := c.variant.Position(r.Nonce)
	if c.window() == 0 || !number.LtUint64(math.MaxInt64) {
		return nil
	}
	lanes, err := book.Lanes(r.Issuer)
	l := findLane(lanes, int64(number.Uint64()))
	if err != nil || l == nil {
		return err
	}
	l.Retired = seq >= uint64(l.Next+c.window())
	if !l.Retired {
		l.Next = max(l.Next, int64(seq)+1)
	}
	return book.PutLanes(r.Issuer, l)
}
