// Package nonces hands out nonces from the lanes in a journal. Package nonce is its public part.
//
// A lane's counter only goes up, which is all that most nonces need. A reservation also holds a nonce
// until its message is finished, if a sliding window could evict it, it is issued to another payer, or it was
// picked by hand. An anonymous caller's reservation is a lease: if no message with that nonce is posted
// within [policy.LeaseTime], it may be leased again.
package nonces

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/samber/lo"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
)

// maxAttempts bounds how often a choice is repeated because the chain shows it spent.
const maxAttempts = 4

// Chooser hands out the nonces of one relay. It is safe for concurrent use.
type Chooser struct {
	journal *store.Journal
	variant *relay.Variant
	client  *relay.Client // nil offline
	now     func() time.Time
}

// New returns a chooser that consults the chain.
func New(j *store.Journal, client *relay.Client) *Chooser {
	return &Chooser{journal: j, variant: client.Variant(), client: client, now: time.Now}
}

// Offline returns a chooser that has only the journal.
func Offline(j *store.Journal, variant *relay.Variant) *Chooser {
	return &Chooser{journal: j, variant: variant, now: time.Now}
}

// Assign sets the Nonce of each message to one of its payer's own.
func (c *Chooser) Assign(ctx context.Context, messages ...*relay.Message) error {
	for payer, own := range lo.GroupBy(messages, func(m *relay.Message) common.Address { return m.From }) {
		if err := c.choose(ctx, payer, own, false); err != nil {
			return fmt.Errorf("choose a nonce for %s: %w", payer, err)
		}
	}
	return nil
}

// Issue sets the message's Nonce to a number of the issuer, who alone can then submit it. Where the
// variant has no such numbers, it is one of the payer's own.
//
// A sponsored caller's nonce is new, and is never handed out again. An anonymous caller's is only
// leased: unless a message with it is posted within [policy.LeaseTime], it may be leased again. Past
// policy.MaxLeases or policy.MaxLeasesPerPayer the payer gets a nonce of their own instead. So asking for
// numbers and not using them neither leaves gaps in the issuer's bitmap nor blocks other callers.
func (c *Chooser) Issue(ctx context.Context, issuer common.Address, m *relay.Message, origin store.Origin) error {
	if !c.variant.Issued() {
		issuer = m.From
	}
	one := []*relay.Message{m}
	leased := origin != store.Sponsored
	err := c.choose(ctx, issuer, one, leased)
	if issuer != m.From && (errors.Is(err, errTooManyLeases) || errors.Is(err, errAllSpent)) {
		err = c.choose(ctx, m.From, one, leased)
	}
	if err != nil {
		return fmt.Errorf("issue a nonce to %s: %w", m.From, err)
	}
	return nil
}

// Refused notes well-signed messages that were posted and not admitted, so that their nonces are not
// leased again. The journal does the same by itself for the messages that it is given.
func (c *Chooser) Refused(ctx context.Context, messages ...*relay.Message) error {
	keys := lo.Map(messages, func(m *relay.Message, _ int) store.NonceKey { return c.reservationFor(m).NonceKey })
	if err := c.journal.KeepLeased(ctx, keys); err != nil {
		return fmt.Errorf("keep the nonces of refused messages: %w", err)
	}
	return nil
}

var (
	errTooManyLeases = errors.New("too many leases")
	errAllSpent      = errors.New("the chain shows every nonce tried as spent")
)

// choose gives the messages nonces from one issuer's lanes.
func (c *Chooser) choose(ctx context.Context, issuer common.Address, messages []*relay.Message, leased bool) error {
	if err := c.forgetFinished(ctx, issuer); err != nil {
		return err
	}
	for attempt := range maxAttempts {
		p := &picker{Chooser: c, issuer: issuer, leased: leased, reuse: leased && attempt == 0}
		var chosen []choice
		err := c.journal.EditNonces(ctx, func(book *store.NonceBook) (err error) {
			chosen, err = p.pickAll(book, messages)
			return err
		})
		if err != nil {
			return err
		}
		for i, m := range messages {
			m.Nonce = chosen[i].Nonce
		}
		messages, err = c.dropSpent(ctx, issuer, messages, chosen)
		if err != nil || len(messages) == 0 {
			return err
		}
	}
	return errAllSpent
}

// dropSpent returns the messages whose nonces the chain already refuses, as it does after the payer
// has cancelled a whole word or moved a window. If such a nonce was new, the rest of its lane is likely
// to be closed too, so the lane is retired, unless other payers share it.
func (c *Chooser) dropSpent(
	ctx context.Context, issuer common.Address, messages []*relay.Message, chosen []choice,
) ([]*relay.Message, error) {
	if c.client == nil {
		return nil, nil
	}
	spent, err := c.client.Spent(ctx, lo.Map(messages, func(m *relay.Message, _ int) relay.Claim { return m.Claim() }), nil)
	if err != nil || !slices.Contains(spent, true) {
		return nil, err
	}
	var again []*relay.Message
	err = c.journal.EditNonces(ctx, func(book *store.NonceBook) error {
		lanes, err := book.Lanes(issuer)
		if err != nil {
			return err
		}
		var dropped []store.Reservation
		for i, choice := range chosen {
			if !spent[i] {
				continue
			}
			again = append(again, messages[i])
			dropped = append(dropped, choice.Reservation)
			if l := findLane(lanes, choice.Lane); l != nil && !choice.reused && choice.Payer == issuer {
				l.Retired = true
			}
		}
		return errors.Join(book.Forget(dropped...), book.PutLanes(issuer, lanes...))
	})
	return again, err
}

func (c *Chooser) reservationFor(m *relay.Message) store.Reservation {
	key := store.NonceKey{Issuer: c.variant.Issuer(m.From, m.Nonce), Nonce: m.Nonce}
	return store.Reservation{NonceKey: key, Payer: m.From, ValidBefore: unixtime.Seconds(m.ValidBefore)}
}

func claims(reservations []store.Reservation) []relay.Claim {
	return lo.Map(reservations, func(r store.Reservation, _ int) relay.Claim { return relay.Claim{Payer: r.Payer, Nonce: r.Nonce} })
}
