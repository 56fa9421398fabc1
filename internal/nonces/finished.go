package nonces

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/samber/lo"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/store"
)

// finishStep is how many reservations one call of forgetFinished checks, which keeps it to a few requests.
const finishStep = 1400

// forgetFinished deletes the reservations that a final block has decided: any that have expired, and
// those of the issuer's own nonces that are spent. That lets sliding windows move on. The nonces are
// not handed out again.
func (c *Chooser) forgetFinished(ctx context.Context, issuer common.Address) error {
	if c.client == nil {
		return nil
	}
	final, err := c.client.FinalBlock(ctx)
	if err != nil {
		return err
	}
	expired, err := c.journal.Nonces(ctx).Expired(int64(final.Time), 1)
	if err != nil {
		return err
	}
	unchecked, err := c.journal.Nonces(ctx).Unchecked(issuer, int64(final.Number), finishStep)
	if err != nil || len(expired)+len(unchecked) == 0 {
		return err
	}

	var spent, open []store.Reservation
	// Some nodes no longer have the final block's state. The reservations then last until they expire.
	if isSpent, err := c.client.Spent(ctx, claims(unchecked), new(big.Int).SetUint64(final.Number)); err == nil {
		spent, open = lo.FilterReject(unchecked, func(_ store.Reservation, i int) bool { return isSpent[i] })
	}
	return c.journal.EditNonces(ctx, func(book *store.NonceBook) error {
		// Read them again under the write lock, since a replacement message may have extended an expiry.
		expired, err := book.Expired(int64(final.Time), finishStep)
		if err != nil {
			return err
		}
		return errors.Join(c.forget(book, append(expired, spent...)), book.MarkChecked(int64(final.Number), open...))
	})
}

// forget deletes reservations. It retires any lane whose counter has yet to reach one of their nonces, since
// nothing else would stop it from handing that nonce out.
func (c *Chooser) forget(book *store.NonceBook, finished []store.Reservation) error {
	for issuer, own := range lo.GroupBy(finished, func(r store.Reservation) common.Address { return r.Issuer }) {
		lanes, err := book.Lanes(issuer)
		if err != nil {
			return err
		}
		var retired []*store.Lane
		for _, l := range lanes {
			isAhead := func(r store.Reservation) bool {
				seq, ok := c.seqIn(l, r.NonceKey)
				return ok && seq >= l.Next
			}
			if slices.ContainsFunc(own, isAhead) {
				l.Retired = true
				retired = append(retired, l)
			}
		}
		if err := book.PutLanes(issuer, retired...); err != nil {
			return err
		}
	}
	return book.Forget(finished...)
}
