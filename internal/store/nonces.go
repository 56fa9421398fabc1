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
}

// NonceBook stores lanes, reservations and leases for package nonce, which holds the rules.
type NonceBook struct {
	journal *Journal
	s       *session
}

// ReadNonces lends do the nonce book for reading.
func (j *Journal) ReadNonces(ctx context.Context, do func(*NonceBook) error) error {
	return do(&NonceBook{j, j.db.reader(ctx)})
}

// EditNonces runs do as the only writer, and commits its changes if it returns nil.
func (j *Journal) EditNonces(ctx context.Context, do func(*NonceBook) error) error {
	return j.db.write(ctx, func(s *session) error { return do(&NonceBook{j, s}) })
}

// Lanes returns an issuer's lanes that are not retired, oldest first.
func (b *NonceBook) Lanes(issuer common.Address) ([]*Lane, error) {
	return list[*Lane](b.s, `SELECT lane AS number, far, next FROM lanes WHERE relay = $1 AND issuer = $2 AND NOT retired ORDER BY ordinal`, b.journal.id, issuer)
}

// HasLane reports whether an issuer has a lane, even a retired one.
func (b *NonceBook) HasLane(issuer common.Address, number int64) (bool, error) {
	return value[bool](b.s, `SELECT TRUE AS value FROM lanes WHERE relay = $1 AND issuer = $2 AND lane = $3`, b.journal.id, issuer, number)
}

// PutLanes adds or updates an issuer's lanes.
func (b *NonceBook) PutLanes(issuer common.Address, lanes ...*Lane) error {
	return b.s.execEach(`INSERT INTO lanes (relay, issuer, lane, ordinal, far, retired, next)
		VALUES ($1, $2, $3, (SELECT COUNT(*) FROM lanes WHERE relay = $1 AND issuer = $2), $4, $5, $6)
		ON CONFLICT (relay, issuer, lane) DO UPDATE SET retired = excluded.retired, next = excluded.next`,
		argsFor(lanes, func(l *Lane) []any { return []any{b.journal.id, issuer[:], l.Number, l.Far, l.Retired, l.Next} }))
}

// byNonceKey is the condition whose arguments [NonceBook.keyArgs] gives.
const byNonceKey = `relay = $1 AND issuer = $2 AND nonce = $3`

func (b *NonceBook) keyArgs(key NonceKey) []any {
	return []any{b.journal.id, key.Issuer[:], key.Nonce.PaddedBytes(32)}
}

const reservationColumns = `issuer, nonce, payer, valid_before`

// reservationRow is a row of the reservations or of the leases.
type reservationRow struct {
	Issuer, Payer common.Address
	Nonce         word
	ValidBefore   int64 `db:"valid_before"`
	Lane, Ends    int64 // of a lease
}

func (row reservationRow) reservation() Reservation {
	return Reservation{NonceKey{row.Issuer, uint256.Int(row.Nonce)}, row.Payer, row.ValidBefore}
}

func (b *NonceBook) reservations(where string, args ...[]any) ([]Reservation, error) {
	found, err := listEach[reservationRow](b.s, `SELECT `+reservationColumns+` FROM reservations WHERE `+where, args)
	return mapped(found, reservationRow.reservation), err
}

// IsReserved reports whether a nonce has a reservation.
func (b *NonceBook) IsReserved(key NonceKey) (bool, error) {
	found, err := b.reservations(byNonceKey, b.keyArgs(key))
	return len(found) > 0, err
}

// Between returns up to limit of an issuer's reservations, the lowest first, whose nonces are from first
// to last and whose messages expire no earlier than a time.
func (b *NonceBook) Between(issuer common.Address, first, last uint256.Int, validAt int64, limit int) ([]Reservation, error) {
	// The addition keeps the planner from choosing the index of expiries.
	return b.reservations(`relay = $1 AND issuer = $2 AND nonce BETWEEN $3 AND $4 AND valid_before + 0 >= $5 ORDER BY nonce LIMIT $6`,
		[]any{b.journal.id, issuer[:], first.PaddedBytes(32), last.PaddedBytes(32), validAt, int64(limit)})
}

// Expired returns up to limit reservations, of any issuer, whose messages have expired by a chain time.
func (b *NonceBook) Expired(by int64, limit int) ([]Reservation, error) {
	return b.reservations(`relay = $1 AND valid_before <= $2 ORDER BY valid_before LIMIT $3`, []any{b.journal.id, by, int64(limit)})
}

// Unchecked returns up to limit reservations of a payer's own nonces that were last checked before a
// block, those that have waited longest first.
func (b *NonceBook) Unchecked(payer common.Address, block int64, limit int) ([]Reservation, error) {
	return b.reservations(`relay = $1 AND issuer = $2 AND payer = $2 AND checked_block < $3 ORDER BY checked_block, nonce LIMIT $4`,
		[]any{b.journal.id, payer[:], block, int64(limit)})
}

// MarkChecked notes that nonces were unspent at a final block.
func (b *NonceBook) MarkChecked(block int64, reservations ...Reservation) error {
	return b.s.execEach(`UPDATE reservations SET checked_block = $4 WHERE `+byNonceKey,
		argsFor(reservations, func(r Reservation) []any { return append(b.keyArgs(r.NonceKey), block) }))
}

// Reserve adds reservations, and ends any leases of their nonces. A nonce that is reserved already keeps
// the later expiry.
func (b *NonceBook) Reserve(reservations ...Reservation) error {
	if err := b.s.execEach(`DELETE FROM leases WHERE `+byNonceKey, b.keysOf(reservations)); err != nil {
		return err
	}
	return b.s.execEach(`INSERT INTO reservations (relay, `+reservationColumns+`, checked_block) VALUES ($1, $2, $3, $4, $5, 0)
		ON CONFLICT (issuer, relay, nonce) DO UPDATE SET payer = excluded.payer, valid_before =
		CASE WHEN excluded.valid_before > reservations.valid_before THEN excluded.valid_before ELSE reservations.valid_before END`,
		argsFor(reservations, func(r Reservation) []any { return append(b.keyArgs(r.NonceKey), r.Payer[:], r.ValidBefore) }))
}

// Forget deletes the reservations and leases of nonces.
func (b *NonceBook) Forget(reservations ...Reservation) error {
	keys := b.keysOf(reservations)
	if err := b.s.execEach(`DELETE FROM leases WHERE `+byNonceKey, keys); err != nil {
		return err
	}
	return b.s.execEach(`DELETE FROM reservations WHERE `+byNonceKey, keys)
}

func (b *NonceBook) keysOf(reservations []Reservation) [][]any {
	return argsFor(reservations, func(r Reservation) []any { return b.keyArgs(r.NonceKey) })
}
