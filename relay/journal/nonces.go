package journal

import (
	"context"
	"math"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
)

// Special values in a [Reservation].
const (
	NoLane int64 = -1            // the Lane of a nonce that was picked by hand outside the journal's lanes
	Never  int64 = math.MaxInt64 // the FreeAt of a nonce that a signed message may still spend
)

// Lane is a run of consecutive nonces that the journal hands out for one issuer.
type Lane struct {
	Number  int64
	Far     bool  // it is for messages scheduled far ahead
	Retired bool  // nothing more is handed out from it
	Next    int64 // the first seq not handed out yet
	Oldest  int64 // the lowest seq that is still reserved, or Next
}

// Reservation is a nonce that has been handed out and is not known to be spent for good.
type Reservation struct {
	Issuer      common.Address
	Nonce       uint256.Int
	Lane, Seq   int64
	Payer       common.Address
	ValidBefore int64 // the latest expiry of a message that uses it
	FreeAt      int64 // the Unix time from which it may be handed out again: 0, a lease's end, or Never
	Checked     int64 // the final block at which the chain was last asked about it
}

// Keep reserves the nonce for as long as a message may spend it.
func (r *Reservation) Keep(m *relay.Message) {
	if r.FreeAt != Never {
		r.ValidBefore = 0
	}
	r.Payer, r.FreeAt, r.ValidBefore = m.From, Never, max(r.ValidBefore, relay.Seconds(m.ValidBefore))
}

// NonceBook stores lanes and reservations for package nonce, which holds the rules.
type NonceBook struct {
	journal *Journal
	s       *session
}

// ReadNonces lends do the nonce book for reading.
func (j *Journal) ReadNonces(ctx context.Context, do func(*NonceBook) error) error {
	return j.db.read(ctx, func(s *session) error { return do(&NonceBook{j, s}) })
}

// EditNonces runs do as the only writer, and commits its changes if it returns nil.
func (j *Journal) EditNonces(ctx context.Context, do func(*NonceBook) error) error {
	return j.db.write(ctx, func(s *session) error { return do(&NonceBook{j, s}) })
}

// Lanes returns an issuer's lanes, oldest first.
func (b *NonceBook) Lanes(issuer common.Address) (lanes []*Lane, err error) {
	err = b.s.query(`SELECT lane, far, retired, next, COALESCE((
			SELECT seq FROM nonces n WHERE n.relay = $1 AND n.issuer = $2 AND n.lane = l.lane AND n.free_at <> 0 ORDER BY seq LIMIT 1), next)
		FROM lanes l WHERE relay = $1 AND issuer = $2 ORDER BY ordinal`, []any{b.journal.id, issuer}, func(row scanner) error {
		l := new(Lane)
		lanes = append(lanes, l)
		return row.Scan(&l.Number, &l.Far, &l.Retired, &l.Next, &l.Oldest)
	})
	return lanes, err
}

// PutLanes adds or updates an issuer's lanes.
func (b *NonceBook) PutLanes(issuer common.Address, lanes ...*Lane) error {
	return b.s.each(`INSERT INTO lanes VALUES ($1, $2, $3, (SELECT COUNT(*) FROM lanes WHERE relay = $1 AND issuer = $2), $4, $5, $6)
		ON CONFLICT (relay, issuer, lane) DO UPDATE SET retired = excluded.retired, next = excluded.next`,
		argsFor(lanes, func(l *Lane) []any { return []any{b.journal.id, issuer[:], l.Number, l.Far, l.Retired, l.Next} }), nil)
}

// never is [Never] as the partial indexes spell it. A query must repeat their condition to use them.
const never = `9223372036854775807`

const selectReservations = `SELECT issuer, nonce, lane, seq, payer, valid_before, free_at, checked FROM nonces WHERE relay = $1 AND issuer = $2 AND `

func scanReservation(row scanner) (*Reservation, error) {
	r := new(Reservation)
	var nonce []byte
	err := row.Scan(&r.Issuer, &nonce, &r.Lane, &r.Seq, &r.Payer, &r.ValidBefore, &r.FreeAt, &r.Checked)
	r.Nonce.SetBytes(nonce)
	return r, err
}

func (j *Journal) nonceKey(issuer common.Address, nonce uint256.Int) []any {
	return []any{j.id, issuer[:], nonce.PaddedBytes(32)}
}

func (j *Journal) reservations(s *session, keys []issuedNonce) ([]*Reservation, error) {
	found := make([]*Reservation, len(keys))
	err := s.each(selectReservations+`nonce = $3`, argsFor(keys, func(k issuedNonce) []any { return j.nonceKey(k.issuer, k.nonce) }),
		func(i int, row scanner) (err error) {
			found[i], err = scanReservation(row)
			return err
		})
	return found, err
}

// Get returns the reservation of a nonce, or nil.
func (b *NonceBook) Get(issuer common.Address, nonce uint256.Int) (*Reservation, error) {
	found, err := b.journal.reservations(b.s, []issuedNonce{{issuer, nonce}})
	return found[0], err
}

func (b *NonceBook) list(issuer common.Address, where string, args ...any) (found []Reservation, err error) {
	err = b.s.query(selectReservations+where, append([]any{b.journal.id, issuer}, args...), func(row scanner) error {
		r, err := scanReservation(row)
		found = append(found, *r)
		return err
	})
	return found, err
}

// Free returns nonces that may be handed out again at a Unix time, the lowest first.
func (b *NonceBook) Free(issuer common.Address, now int64, limit int) ([]Reservation, error) {
	return b.list(issuer, `free_at < `+never+` AND free_at <= $3 ORDER BY free_at, lane, seq LIMIT $4`, now, limit)
}

// Unchecked returns reservations that expire by a chain time and were last checked before a block.
func (b *NonceBook) Unchecked(issuer common.Address, expiredBy, block int64, limit int) ([]Reservation, error) {
	return b.list(issuer, `checked < `+never+` AND valid_before <= $3 AND free_at > 0 AND checked < $4 ORDER BY valid_before LIMIT $5`, expiredBy, block, limit)
}

// Leases counts an issuer's leases that are running at a Unix time, and how many are one payer's.
func (b *NonceBook) Leases(issuer, payer common.Address, now int64) (all, payers int, err error) {
	err = b.s.row(`SELECT COUNT(*), COUNT(CASE WHEN payer = $3 THEN 1 END) FROM nonces
		WHERE relay = $1 AND issuer = $2 AND free_at > $4 AND free_at < `+never, b.journal.id, issuer, payer, now).Scan(&all, &payers)
	return all, payers, err
}

// Put adds or replaces reservations.
func (b *NonceBook) Put(reservations ...Reservation) error {
	return b.s.each(`INSERT INTO nonces VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (relay, issuer, nonce) DO UPDATE
		SET payer = excluded.payer, valid_before = excluded.valid_before, free_at = excluded.free_at, checked = excluded.checked`,
		argsFor(reservations, func(r Reservation) []any {
			return append(b.journal.nonceKey(r.Issuer, r.Nonce), r.Lane, r.Seq, r.Payer[:], r.ValidBefore, r.FreeAt, r.Checked)
		}), nil)
}

// Delete forgets reservations.
func (b *NonceBook) Delete(reservations ...Reservation) error {
	return b.s.each(`DELETE FROM nonces WHERE relay = $1 AND issuer = $2 AND nonce = $3`,
		argsFor(reservations, func(r Reservation) []any { return b.journal.nonceKey(r.Issuer, r.Nonce) }), nil)
}
