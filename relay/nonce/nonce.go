// Package nonce chooses messages' nonces: consecutive ones, so that they share storage, and never
// one that a message which can still execute already has. Its memory is the journal, so any number
// of goroutines and processes can choose at once.
package nonce

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
)

// Leases of shared numbers to callers who are not trusted to use them.
const (
	LeaseTime         = 15 * time.Minute
	MaxLeases         = 1024 // running at once, for one issuer
	MaxLeasesPerPayer = 16
)

// maxAttempts bounds how often a choice is repeated because the chain shows it spent.
const maxAttempts = 4

// Chooser hands out the nonces of one relay. It is safe for concurrent use.
type Chooser struct {
	journal *journal.Journal
	variant *relay.Variant
	client  *relay.Client // nil offline
	now     func() time.Time
}

// New returns a chooser that consults the chain.
func New(j *journal.Journal, client *relay.Client) *Chooser {
	return &Chooser{j, client.Variant(), client, time.Now}
}

// Offline returns a chooser that has only the journal. It is as safe, and less dense: it cannot
// learn that a nonce has become free or that a lane has drained.
func Offline(j *journal.Journal, variant *relay.Variant) *Chooser {
	return &Chooser{j, variant, nil, time.Now}
}

// Assign sets the Nonce of each message to one of its payer's own, which anyone may submit. The
// messages' payers and times must be set, and must not change afterwards.
func (c *Chooser) Assign(ctx context.Context, messages ...*relay.Message) error {
	byPayer := map[common.Address][]*relay.Message{}
	for _, m := range messages {
		byPayer[m.From] = append(byPayer[m.From], m)
	}
	for payer, own := range byPayer {
		if err := c.choose(ctx, payer, own, journal.Never); err != nil {
			return fmt.Errorf("choose a nonce for %s: %w", payer, err)
		}
	}
	return nil
}

// Issue sets the message's Nonce to a number of the issuer, who alone can then submit it. Where the
// variant has no such numbers it is [Chooser.Assign].
//
// A sponsored caller's number is reserved until the message expires. An anonymous caller's is only
// leased: unless the signed message is admitted within [LeaseTime], it goes to the next who asks.
// Past [MaxLeases] or [MaxLeasesPerPayer] the payer gets a nonce of their own instead. So asking
// for numbers and not using them neither thins out the issuer's words nor locks anyone out.
func (c *Chooser) Issue(ctx context.Context, issuer common.Address, m *relay.Message, origin journal.Origin) error {
	if !c.variant.Issued() || issuer == m.From {
		return c.Assign(ctx, m)
	}
	freeAt := journal.Never
	if origin != journal.Sponsored {
		freeAt = c.now().Add(LeaseTime).Unix()
	}
	err := c.choose(ctx, issuer, []*relay.Message{m}, freeAt)
	if errors.Is(err, errTooManyLeases) || errors.Is(err, errAllSpent) {
		return c.Assign(ctx, m)
	}
	if err != nil {
		return fmt.Errorf("issue a nonce to %s: %w", m.From, err)
	}
	return nil
}

var (
	errTooManyLeases = errors.New("too many leases")
	errAllSpent      = errors.New("the chain shows every nonce tried as spent")
)

// choose gives the messages nonces from one issuer's lanes.
func (c *Chooser) choose(ctx context.Context, issuer common.Address, messages []*relay.Message, freeAt int64) error {
	if err := c.reclaim(ctx, issuer); err != nil {
		return err
	}
	for range maxAttempts {
		var chosen []journal.Reservation
		err := c.journal.EditNonces(ctx, func(book *journal.NonceBook) (err error) {
			chosen, err = c.reserve(book, issuer, messages, freeAt)
			return err
		})
		if err != nil {
			return err
		}
		for i, m := range messages {
			m.Nonce = chosen[i].Nonce
		}
		if messages, err = c.dropSpent(ctx, issuer, messages, chosen); err != nil || len(messages) == 0 {
			return err
		}
	}
	return errAllSpent
}

// dropSpent returns the messages whose new nonces the chain already refuses, as it does after the
// payer has cancelled a whole word or moved a window, or when the journal is an old backup. The
// rest of such a lane is likely to be closed too, so it is retired, unless other payers share it.
func (c *Chooser) dropSpent(ctx context.Context, issuer common.Address, messages []*relay.Message, chosen []journal.Reservation) ([]*relay.Message, error) {
	if c.client == nil {
		return nil, nil
	}
	spent, err := c.client.Spent(ctx, claims(chosen), nil)
	if err != nil || !slices.Contains(spent, true) {
		return nil, err
	}
	var again []*relay.Message
	err = c.journal.EditNonces(ctx, func(book *journal.NonceBook) error {
		lanes, err := book.Lanes(issuer)
		if err != nil {
			return err
		}
		var dropped []journal.Reservation
		for i, r := range chosen {
			if !spent[i] {
				continue
			}
			again, dropped = append(again, messages[i]), append(dropped, r)
			if lane := findLane(lanes, r.Lane); lane != nil && r.Payer == issuer {
				lane.Retired = true
			}
		}
		return errors.Join(book.Delete(dropped...), book.PutLanes(issuer, lanes...))
	})
	return again, err
}

func claims(reservations []journal.Reservation) []relay.Claim {
	all := make([]relay.Claim, len(reservations))
	for i, r := range reservations {
		all[i] = relay.Claim{Payer: r.Payer, Nonce: r.Nonce}
	}
	return all
}
