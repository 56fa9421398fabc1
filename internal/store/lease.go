package store

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/unixtime"
)

// CountLeases counts an issuer's leases that are running at a Unix time, and how many are one payer's.
func (b *NonceBook) CountLeases(issuer, payer common.Address, now int64) (all, payers int, err error) {
	counts, err := first[struct{ Total, Payers int }](b.s, `SELECT COUNT(*) AS total, COUNT(CASE WHEN payer = $3 THEN 1 END) AS payers
		FROM reservations WHERE relay = $1 AND issuer = $2 AND lease_ends > $4`, b.journal.id, issuer, payer, now)
	if counts == nil {
		return 0, 0, err
	}
	return counts.Total, counts.Payers, nil
}

// EndedLeases returns up to limit of an issuer's leases that have ended by a Unix time, the oldest first.
func (b *NonceBook) EndedLeases(issuer common.Address, now int64, limit int) ([]Reservation, error) {
	return b.reservations(`relay = $1 AND issuer = $2 AND lease_ends <= $3 ORDER BY lease_ends, nonce LIMIT $4`,
		[]any{b.journal.id, issuer[:], now, limit})
}

// ForgetLeases deletes the leases, of any issuer, that ended before a Unix time.
func (b *NonceBook) ForgetLeases(before int64) error {
	return b.s.exec(`DELETE FROM reservations WHERE relay + 0 = $1 AND lease_ends < $2`, b.journal.id, before)
}

// LeaseRule says what right a payer must have to a nonce that someone else issues.
type LeaseRule int

// The rules, from lax to strict. Under each, the nonce is then never handed out again.
const (
	AnyNonce    LeaseRule = iota // none: the chain decides between rivals
	UnusedNonce                  // it is not held by another payer
	LeasedNonce                  // it was handed to this payer, and to nobody since
)

// leaseCheck checks that the entries of one commit may use their nonces, and reserves those nonces.
type leaseCheck struct {
	journal *Journal
	holders map[NonceKey]common.Address
	changed map[NonceKey]Reservation
}

func nonceKeyOf(e *Entry) NonceKey {
	return NonceKey{cmp.Or(e.Submitter, e.Signed.From), e.Signed.Nonce}
}

// loadLeases finds who holds the entries' nonces. Each lease among them becomes a permanent reservation, even if its
// entry is then refused, because a message has been signed with that nonce.
func (j *Journal) loadLeases(s *session, entries []Entry) (*leaseCheck, error) {
	book := &NonceBook{j, s}
	// Most journals have no leases, which saves a query for each entry.
	anyLeases, err := value[bool](s,
		`SELECT EXISTS (SELECT 1 FROM reservations WHERE relay = $1 AND lease_ends IS NOT NULL) AS value`, j.id)
	if err != nil {
		return nil, err
	}
	var keys [][]any
	for i := range entries {
		if anyLeases || entries[i].Submitter != (common.Address{}) {
			keys = append(keys, book.keyArgs(nonceKeyOf(&entries[i])))
		}
	}
	reserved, err := book.reservations(byNonceKey, keys...)
	c := &leaseCheck{journal: j, holders: map[NonceKey]common.Address{}, changed: map[NonceKey]Reservation{}}
	for _, r := range reserved {
		c.holders[r.NonceKey] = r.Payer
		if r.LeaseEnds != 0 {
			c.changed[r.NonceKey] = Reservation{NonceKey: r.NonceKey, Payer: r.Payer, ValidBefore: r.ValidBefore}
		}
	}
	return c, err
}

// bind reports whether an entry has the right to its nonce, and if so reserves it for the message's life.
func (c *leaseCheck) bind(e *Entry) bool {
	key := nonceKeyOf(e)
	holder, held := c.holders[key]
	switch {
	case e.Submitter == (common.Address{}):
		if _, leased := c.changed[key]; !leased {
			return true // the payer's own nonce, which was not leased here
		}
	case held && holder == e.Signed.From:
	case e.Lease == LeasedNonce, e.Lease == UnusedNonce && held:
		return false
	}
	c.holders[key] = e.Signed.From
	validBefore := max(c.changed[key].ValidBefore, unixtime.Seconds(e.Signed.ValidBefore))
	c.changed[key] = Reservation{NonceKey: key, Payer: e.Signed.From, ValidBefore: validBefore}
	return true
}

func (c *leaseCheck) store(s *session) error {
	return (&NonceBook{c.journal, s}).Reserve(slices.Collect(maps.Values(c.changed))...)
}

// KeepLeased turns any leases of these nonces into permanent reservations.
func (j *Journal) KeepLeased(ctx context.Context, keys []NonceKey) error {
	// Reading first keeps a flood of bad messages from taking the write lock.
	const leased = byNonceKey + ` AND COALESCE(lease_ends, 0) <> 0`
	book := j.Nonces(ctx)
	if found, err := book.reservations(leased, mapped(keys, book.keyArgs)...); err != nil || len(found) == 0 {
		return err
	}
	return j.db.execEach(ctx, `UPDATE reservations SET lease_ends = NULL WHERE `+leased, mapped(keys, book.keyArgs))
}
