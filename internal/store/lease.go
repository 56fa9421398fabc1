package store

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/unixtime"
)

// Lease is a nonce that was prepared for an anonymous caller, and that no posted message has had.
// Posting one turns it into a [Reservation].
type Lease struct {
	Reservation
	Lane int64
	Ends int64 // the Unix time from which it may be leased again
}

func (b *NonceBook) leases(where string, args ...[]any) ([]Lease, error) {
	found, err := listEach[reservationRow](b.s, `SELECT `+reservationColumns+`, lane, ends FROM leases WHERE `+where, args)
	return mapped(found, func(row reservationRow) Lease { return Lease{row.reservation(), row.Lane, row.Ends} }), err
}

// RunningLeases returns an issuer's leases that have not ended at a Unix time.
func (b *NonceBook) RunningLeases(issuer common.Address, now int64) ([]Lease, error) {
	return b.leases(`relay = $1 AND issuer = $2 AND ends > $3`, []any{b.journal.id, issuer[:], now})
}

// CountLeases counts an issuer's leases that are running at a Unix time, and how many are one payer's.
func (b *NonceBook) CountLeases(issuer, payer common.Address, now int64) (all, payers int, err error) {
	counts, err := first[struct{ Total, Payers int }](b.s, `SELECT COUNT(*) AS total, COUNT(CASE WHEN payer = $3 THEN 1 END) AS payers
		FROM leases WHERE relay = $1 AND issuer = $2 AND ends > $4`, b.journal.id, issuer, payer, now)
	if counts == nil {
		return 0, 0, err
	}
	return counts.Total, counts.Payers, nil
}

// EndedLeases returns up to limit of an issuer's leases that have ended by a Unix time, the oldest first.
func (b *NonceBook) EndedLeases(issuer common.Address, now int64, limit int) ([]Lease, error) {
	return b.leases(`relay = $1 AND issuer = $2 AND ends <= $3 ORDER BY ends, nonce LIMIT $4`, []any{b.journal.id, issuer[:], now, int64(limit)})
}

// PutLease adds a lease, or replaces that of the same nonce.
func (b *NonceBook) PutLease(l Lease) error {
	return b.s.exec(`INSERT INTO leases (relay, `+reservationColumns+`, lane, ends) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (nonce, issuer, relay) DO UPDATE SET payer = excluded.payer, valid_before = excluded.valid_before, ends = excluded.ends`,
		append(b.keyArgs(l.NonceKey), l.Payer[:], l.ValidBefore, l.Lane, l.Ends)...)
}

// ForgetLeases deletes the leases, of any issuer, that ended before a Unix time.
func (b *NonceBook) ForgetLeases(before int64) error {
	return b.s.exec(`DELETE FROM leases WHERE relay = $1 AND ends < $2`, b.journal.id, before)
}

// LeaseRule says what right a payer must have to a nonce that someone else issues.
type LeaseRule int

// The rules, from lax to strict. Under each, the nonce is then never handed out again.
const (
	AnyNonce    LeaseRule = iota // none: the chain decides between rivals
	UnusedNonce                  // it is not held by another payer
	LeasedNonce                  // it was handed to this payer, and to nobody since
)

// leaseCheck checks the right of one commit's entries to their nonces, and reserves those.
type leaseCheck struct {
	journal *Journal
	holders map[NonceKey]common.Address
	changed map[NonceKey]Reservation
}

func nonceKeyOf(e *Entry) NonceKey {
	return NonceKey{cmp.Or(e.Submitter, e.Signed.From), e.Signed.Nonce}
}

// loadLeases finds who holds the entries' nonces. Every lease among them becomes its holder's
// reservation, whether or not the entry is then accepted: a message has been signed with that nonce.
func (j *Journal) loadLeases(s *session, entries []Entry) (*leaseCheck, error) {
	book := &NonceBook{j, s}
	// Most journals have none, which spares a query for each entry.
	anyLeases, err := value[bool](s, `SELECT EXISTS (SELECT 1 FROM leases WHERE relay = $1) AS value`, j.id)
	if err != nil {
		return nil, err
	}
	var issued, leasable [][]any
	for i := range entries {
		if entries[i].Submitter != (common.Address{}) {
			issued = append(issued, book.keyArgs(nonceKeyOf(&entries[i])))
		}
		if anyLeases {
			leasable = append(leasable, book.keyArgs(nonceKeyOf(&entries[i])))
		}
	}
	reserved, err := book.reservations(byNonceKey, issued...)
	if err != nil {
		return nil, err
	}
	leased, err := book.leases(byNonceKey, leasable...)
	if err != nil {
		return nil, err
	}
	c := &leaseCheck{j, map[NonceKey]common.Address{}, map[NonceKey]Reservation{}}
	for _, r := range reserved {
		c.holders[r.NonceKey] = r.Payer
	}
	for _, l := range leased {
		c.holders[l.NonceKey], c.changed[l.NonceKey] = l.Payer, l.Reservation
	}
	return c, nil
}

// bind reports whether an entry has the right to its nonce, and if so reserves it for the message's life.
func (c *leaseCheck) bind(e *Entry) bool {
	key := nonceKeyOf(e)
	holder, held := c.holders[key]
	switch {
	case e.Submitter == (common.Address{}):
		if !held {
			return true // the payer's own nonce, which was not leased here
		}
	case held && holder == e.Signed.From:
	case e.Lease == LeasedNonce, e.Lease == UnusedNonce && held:
		return false
	}
	c.holders[key] = e.Signed.From
	c.changed[key] = Reservation{key, e.Signed.From, max(c.changed[key].ValidBefore, unixtime.Seconds(e.Signed.ValidBefore))}
	return true
}

func (c *leaseCheck) store(s *session) error {
	return (&NonceBook{c.journal, s}).Reserve(slices.Collect(maps.Values(c.changed))...)
}

// EndLeases turns the leases of any of these nonces into their holders' reservations.
func (j *Journal) EndLeases(ctx context.Context, keys []NonceKey) error {
	find := func(book *NonceBook) ([]Lease, error) { return book.leases(byNonceKey, argsFor(keys, book.keyArgs)...) }
	var leased []Lease
	// Looking first keeps a flood of bad messages from taking turns to write.
	if err := j.ReadNonces(ctx, func(book *NonceBook) (err error) {
		leased, err = find(book)
		return err
	}); err != nil || len(leased) == 0 {
		return err
	}
	return j.EditNonces(ctx, func(book *NonceBook) error {
		leased, err := find(book)
		for i := 0; i < len(leased) && err == nil; i++ {
			err = book.Reserve(leased[i].Reservation)
		}
		return err
	})
}
