package store

import (
	"context"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
)

// Lane is a run of consecutive nonces that the journal hands out for one issuer.
type Lane struct {
	Number  int64
	Far     bool  // it is for messages scheduled far ahead
	Retired bool  // nothing more is handed out from it
	Next    int64 // the first seq not handed out yet
}

// NonceKey names a nonce in its issuer's record. A payer is the issuer of its own nonces.
type NonceKey struct {
	Issuer common.Address
	Nonce  uint256.Int
}

// Reservation is a nonce that a payer holds for a message that may still execute.
type Reservation struct {
	NonceKey
	Payer       common.Address
	ValidBefore int64 // the latest expiry of a message that uses it

	// A lease is a reservation for an anonymous caller, until a message with its nonce is posted.
	LeaseEnds int64 // the Unix time from which the nonce may be leased again, or 0 if this is no lease
	Lane      int64 // the lane that the nonce came from, if that is known
}

// NonceBook stores lanes and reservations for package nonces, which holds the rules.
type NonceBook struct {
	journal *Journal
	s       *session
}

// Nonces returns the nonce book for reading.
func (j *Journal) Nonces(ctx context.Context) *NonceBook { return &NonceBook{j, j.db.reader(ctx)} }

// EditNonces runs do as the only writer, and commits its changes if it returns nil.
func (j *Journal) EditNonces(ctx context.Context, do func(*NonceBook) error) error {
	return j.db.write(ctx, func(s *session) error { return do(&NonceBook{j, s}) })
}

// Lanes returns an issuer's lanes that are not retired, oldest first.
func (b *NonceBook) Lanes(issuer common.Address) ([]*Lane, error) {
	return list[*Lane](b.s, `SELECT lane AS number, far, next FROM lanes
		WHERE relay = $1 AND issuer = $2 AND NOT retired ORDER BY ordinal`, b.journal.id, issuer)
}

// HasLane reports whether an issuer has a lane, even a retired one.
func (b *NonceBook) HasLane(issuer common.Address, number int64) (bool, error) {
	return value[bool](b.s, `SELECT TRUE AS value FROM lanes WHERE relay = $1 AND issuer = $2 AND lane = $3`,
		b.journal.id, issuer, number)
}

// PutLanes adds or updates an issuer's lanes.
func (b *NonceBook) PutLanes(issuer common.Address, lanes ...*Lane) error {
	return b.s.execEach(`INSERT INTO lanes (relay, issuer, lane, ordinal, far, retired, next)
		VALUES ($1, $2, $3, (SELECT COUNT(*) FROM lanes WHERE relay = $1 AND issuer = $2), $4, $5, $6)
		ON CONFLICT (relay, issuer, lane) DO UPDATE SET retired = excluded.retired, next = excluded.next`,
		mapped(lanes, func(l *Lane) []any { return []any{b.journal.id, issuer[:], l.Number, l.Far, l.Retired, l.Next} }))
}

// byNonceKey is the condition whose arguments [NonceBook.keyArgs] gives.
const byNonceKey = `relay = $1 AND issuer = $2 AND nonce = $3`

func (b *NonceBook) keyArgs(key NonceKey) []any {
	return []any{b.journal.id, key.Issuer[:], key.Nonce.PaddedBytes(32)}
}

func (b *NonceBook) reservations(where string, args ...[]any) ([]Reservation, error) {
	type row struct {
		Issuer, Payer     common.Address
		Nonce             word
		Until, Ends, Lane int64
	}
	found, err := listEach[row](b.s, `SELECT issuer, nonce, payer, valid_before AS until,
		COALESCE(lease_ends, 0) AS ends, lane FROM reservations WHERE `+where, args)
	return mapped(found, func(r row) Reservation {
		key := NonceKey{Issuer: r.Issuer, Nonce: uint256.Int(r.Nonce)}
		return Reservation{NonceKey: key, Payer: r.Payer, ValidBefore: r.Until, LeaseEnds: r.Ends, Lane: r.Lane}
	}), err
}

// IsReserved reports whether a nonce has a reservation.
func (b *NonceBook) IsReserved(key NonceKey) (bool, error) {
	return value[bool](b.s, `SELECT TRUE AS value FROM reservations WHERE `+byNonceKey, b.keyArgs(key)...)
}

// Between returns up to limit of an issuer's reservations, the lowest first, whose nonces are from first to
// last: the leases that are running now, and the others whose messages expire no earlier than validAt.
func (b *NonceBook) Between(issuer common.Address, first, last uint256.Int, now, validAt int64, limit int) ([]Reservation, error) {
	return b.reservations(`relay = $1 AND issuer = $2 AND nonce BETWEEN $3 AND $4
		AND COALESCE(lease_ends > $5, valid_before >= $6) ORDER BY nonce LIMIT $7`,
		[]any{b.journal.id, issuer[:], first.PaddedBytes(32), last.PaddedBytes(32), now, validAt, limit})
}

// Expired returns up to limit reservations, of any issuer, whose messages have expired by a chain time. It leaves out leases.
func (b *NonceBook) Expired(by int64, limit int) ([]Reservation, error) {
	return b.reservations(`relay = $1 AND valid_before <= $2 AND lease_ends IS NULL ORDER BY valid_before LIMIT $3`,
		[]any{b.journal.id, by, limit})
}

// Unchecked returns up to limit reservations of a payer's own nonces that were last checked before a
// block, those that have waited longest first. It leaves out leases.
func (b *NonceBook) Unchecked(payer common.Address, block int64, limit int) ([]Reservation, error) {
	return b.reservations(`relay = $1 AND issuer = $2 AND payer = $2 AND checked_block < $3 AND COALESCE(lease_ends, 0) = 0
		ORDER BY checked_block, nonce LIMIT $4`, []any{b.journal.id, payer[:], block, limit})
}

// MarkChecked notes that nonces were unspent at a final block.
func (b *NonceBook) MarkChecked(block int64, reservations ...Reservation) error {
	return b.s.execEach(`UPDATE reservations SET checked_block = $4 WHERE `+byNonceKey,
		mapped(reservations, func(r Reservation) []any { return append(b.keyArgs(r.NonceKey), block) }))
}

// Reserve adds reservations, which replace any leases of their nonces. A permanent reservation never turns
// back into a lease, and keeps the later expiry.
func (b *NonceBook) Reserve(reservations ...Reservation) error {
	return b.s.execEach(`INSERT INTO reservations AS held (relay, issuer, nonce, payer, valid_before, lease_ends, lane)
		VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (issuer, relay, nonce) DO UPDATE
		SET payer = $4, lease_ends = CASE WHEN held.lease_ends IS NOT NULL THEN $6 END, lane = $7,
		valid_before = CASE WHEN held.lease_ends IS NULL AND held.valid_before > $5 THEN held.valid_before ELSE $5 END`,
		mapped(reservations, func(r Reservation) []any {
			return append(b.keyArgs(r.NonceKey), r.Payer[:], r.ValidBefore, orNull(r.LeaseEnds), r.Lane)
		}))
}

// Forget deletes reservations.
func (b *NonceBook) Forget(reservations ...Reservation) error {
	return b.s.execEach(`DELETE FROM reservations WHERE `+byNonceKey,
		mapped(reservations, func(r Reservation) []any { return b.keyArgs(r.NonceKey) }))
}
