package store

import (
	"context"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/relay"
)

// An x402 payment buys one response. While a handler runs for it, it is reserved. Once it is in a block, one
// caller redeems it. Both are kept for the whole chain, since an authorization belongs to no relay.

// Why a payment cannot be reserved or redeemed.
var (
	ErrReserved = reasoncode.New("reserved", "another request is using the payment now")
	ErrRedeemed = reasoncode.New("redeemed", "the payment has been settled for another request")
)

// PaymentReservation sets a payment, and its funds, aside for one run of a handler.
type PaymentReservation struct {
	ID     common.Hash
	Holder string
	Holding
	Nonce  common.Hash
	Amount *big.Int // zero once the payment is in the queue, which counts it from then on
}

// PaymentReservations are those that are in force, by id.
type PaymentReservations map[common.Hash]PaymentReservation

// Excludes reports whether a reservation conflicts with one in force: of the same payment by another holder, or of
// another payment with the same nonce.
func (rs PaymentReservations) Excludes(wanted PaymentReservation) bool {
	for _, r := range rs {
		if r.Nonce == wanted.Nonce && r.Holding == wanted.Holding && (r.ID != wanted.ID || r.Holder != wanted.Holder) {
			return true
		}
	}
	return false
}

// Besides returns how much of a holding is reserved for payments other than one.
func (rs PaymentReservations) Besides(id common.Hash, h Holding) *big.Int {
	sum := new(big.Int)
	for _, r := range rs {
		if r.Holding == h && r.ID != id {
			sum.Add(sum, r.Amount)
		}
	}
	return sum
}

// PaymentReservations returns the reservations that have not run out.
func (j *Journal) PaymentReservations(ctx context.Context, now time.Time) (PaymentReservations, error) {
	return j.paymentReservations(j.db.reader(ctx), now)
}

func (j *Journal) paymentReservations(s *session, now time.Time) (PaymentReservations, error) {
	rows, err := list[struct {
		ID     common.Hash
		Holder string
		Holding
		Nonce  common.Hash
		Amount []byte
	}](s, `SELECT id, holder, payer, token, nonce,
		CASE WHEN NOT EXISTS (SELECT 1 FROM messages m WHERE substr(m.id, 1, 8) = substr(r.id, 1, 8)) THEN amount END AS amount
		FROM payment_reservations r WHERE chain = $1 AND until_ms > $2 AND holder <> ''`, j.chain.id, now.UnixMilli())
	found := PaymentReservations{}
	for _, row := range rows {
		found[row.ID] = PaymentReservation{
			ID:      row.ID,
			Holder:  row.Holder,
			Holding: row.Holding,
			Nonce:   row.Nonce,
			Amount:  new(big.Int).SetBytes(row.Amount),
		}
	}
	return found, err
}

// ReservationRequest asks for a reservation. If Funds is set, it is refused with [ErrOverdrawn] unless it fits in
// them beside the payer's open messages and other reservations.
type ReservationRequest struct {
	PaymentReservation
	Presenter common.Hash // see [Presentation]
	Funds     *big.Int
}

// Presentation records who last reserved a payment that is not redeemed yet. It outlives the reservation.
type Presentation struct {
	ID        common.Hash
	Presenter common.Hash // the hash of what a caller must present again to get the payment's success
	SinceMs   int64       `db:"since_ms"` // when the payment was first reserved, and was unspent
}

// presentationLife is how long a presentation is kept after its reservation's end. If the journal holds the payment
// itself, the presentation is kept for as long as that.
const presentationLife = 2 * time.Hour

const deleteOldPresentations = `DELETE FROM payment_reservations WHERE chain = $1 AND until_ms <= $2
	AND NOT EXISTS (SELECT 1 FROM messages m WHERE substr(m.id, 1, 8) = substr(payment_reservations.id, 1, 8))`

// Presentations returns the presentations of those of the payments that have one.
func (j *Journal) Presentations(ctx context.Context, ids ...common.Hash) (map[common.Hash]Presentation, error) {
	rows, err := listIn[Presentation](j.db.reader(ctx), `SELECT id, presenter, since_ms FROM payment_reservations WHERE chain = $1 AND id IN`,
		[]any{j.chain.id}, mapped(ids, func(id common.Hash) any { return id[:] }))
	return lo.KeyBy(rows, func(p Presentation) common.Hash { return p.ID }), err
}

// ReservePayments makes or renews reservations in one commit, and returns for each why it was refused, or nil.
func (j *Journal) ReservePayments(ctx context.Context, requests []ReservationRequest, now, until time.Time) ([]error, error) {
	if len(requests) == 0 {
		return nil, nil
	}
	refusals := make([]error, len(requests))
	return refusals, j.db.write(ctx, func(s *session) error {
		if err := s.exec(deleteOldPresentations, j.chain.id, now.Add(-presentationLife).UnixMilli()); err != nil {
			return err
		}
		held, err := j.paymentReservations(s, now)
		if err != nil {
			return err
		}
		redeemed, err := j.redemptions(s, mapped(requests, func(r ReservationRequest) common.Hash { return r.ID }))
		if err != nil {
			return err
		}
		owed := owedAmounts{}
		if err := j.loadOwed(s, owed, mapped(requests, func(r ReservationRequest) Holding { return r.Holding })); err != nil {
			return err
		}
		var rows [][]any
		for i, r := range requests {
			claimed := held.Besides(r.ID, r.Holding)
			claimed.Add(claimed, owed[r.Holding].Balance).Add(claimed, r.Amount)
			switch {
			case lo.HasKey(redeemed, r.ID):
				refusals[i] = ErrRedeemed
			case held.Excludes(r.PaymentReservation):
				refusals[i] = ErrReserved
			case r.Funds != nil && claimed.Cmp(r.Funds) > 0:
				refusals[i] = ErrOverdrawn
			default:
				held[r.ID] = r.PaymentReservation
				rows = append(rows, []any{j.chain.id, r.ID[:], r.Holder, r.Presenter[:], r.Payer[:], r.Token[:], r.Nonce[:], r.Amount.Bytes(), now.UnixMilli(), until.UnixMilli()})
			}
		}
		return s.execEach(`INSERT INTO payment_reservations (chain, id, holder, presenter, payer, token, nonce, amount, since_ms, until_ms)
			VALUES `+parameters(1, 10)+` ON CONFLICT (chain, id) DO UPDATE SET holder = $3, presenter = $4, until_ms = $10`, rows)
	})
}

// ReleasePayment ends a holder's reservation, if there is one.
func (j *Journal) ReleasePayment(ctx context.Context, id common.Hash, holder string) error {
	return j.db.exec(ctx, `UPDATE payment_reservations SET holder = '' WHERE chain = $1 AND id = $2 AND holder = $3`, j.chain.id, id[:], holder)
}

// Redemption records that a caller was told of a payment's success. It is never pruned.
type Redemption struct {
	ID     common.Hash
	TxHash common.Hash `db:"tx_hash"`
	AtMs   int64       `db:"redeemed_ms"`
}

// Redemptions returns the redemptions of those of the payments that have one.
func (j *Journal) Redemptions(ctx context.Context, ids ...common.Hash) (map[common.Hash]Redemption, error) {
	return j.redemptions(j.db.reader(ctx), ids)
}

func (j *Journal) redemptions(s *session, ids []common.Hash) (map[common.Hash]Redemption, error) {
	rows, err := listIn[Redemption](s, `SELECT id, tx_hash, redeemed_ms FROM redemptions WHERE chain = $1 AND id IN`,
		[]any{j.chain.id}, mapped(ids, func(id common.Hash) any { return id[:] }))
	return lo.KeyBy(rows, func(r Redemption) common.Hash { return r.ID }), err
}

// RedemptionRequest asks to redeem a payment.
type RedemptionRequest struct {
	ID, TxHash common.Hash
	Reserved   bool         // it has a reservation, which ends with it
	Gone       func() error // why the caller can no longer be told, if that is so
}

// Redeem redeems payments in one commit, and returns for each why it was refused, or nil. It asks whether a caller
// has gone at the last moment, once it has the database to itself.
func (j *Journal) Redeem(ctx context.Context, requests []RedemptionRequest, now time.Time) ([]error, error) {
	refusals := make([]error, len(requests))
	return refusals, j.db.write(ctx, func(s *session) error {
		redeemed, err := j.redemptions(s, mapped(requests, func(r RedemptionRequest) common.Hash { return r.ID }))
		if err != nil {
			return err
		}
		var rows, released [][]any
		for i, r := range requests {
			refusals[i] = r.Gone()
			if lo.HasKey(redeemed, r.ID) {
				refusals[i] = ErrRedeemed
			}
			if refusals[i] != nil {
				continue
			}
			redeemed[r.ID] = Redemption{}
			rows = append(rows, []any{j.chain.id, r.ID[:], r.TxHash[:], now.UnixMilli()})
			if r.Reserved {
				released = append(released, []any{j.chain.id, r.ID[:]})
			}
		}
		if err := s.insert(`INSERT INTO redemptions (chain, id, tx_hash, redeemed_ms) VALUES %s`, rows); err != nil {
			return err
		}
		return s.execEach(`DELETE FROM payment_reservations WHERE chain = $1 AND id = $2`, released)
	})
}

// Halted returns those of the messages that are no longer on their way into a block: they have an outcome, or wait
// for a reason. It reads one row for each span, so it is cheap enough to poll.
func (j *Journal) Halted(ctx context.Context, seqs []int64) (map[int64]relay.Report, error) {
	spans, err := listEach[struct {
		seqRange
		reportRow
	}](j.db.reader(ctx), `SELECT first_seq, last_seq, status, reason, reason_code, tx_hash, block_number FROM progress WHERE relay = $1 AND `+
		overlapping+` AND (COALESCE(status, '') NOT IN ('queued', 'submitted') OR COALESCE(state, '') = 'postponed' AND reason_code <> '')`, j.seqRanges(seqs))
	halted := map[int64]relay.Report{}
	for _, span := range spans {
		for _, seq := range span.appendTo(nil) {
			halted[seq] = span.report(common.Hash{}, false)
		}
	}
	return halted, err
}
