package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/relay"
)

// byClaimRange is the condition whose arguments [Journal.claimRanges] gives, after the relay's.
const byClaimRange = `payer = $2 AND nonce BETWEEN $3 AND $4`

// claimRanges returns the arguments of a query for each run of consecutive claims: relay, payer,
// first nonce and last nonce.
func (j *Journal) claimRanges(claims []relay.Claim) [][]any {
	type span struct{ first, last *relay.Claim }
	// joins reports whether no nonce of the same payer lies after a and before b.
	joins := func(a, b *relay.Claim) bool {
		var next uint256.Int
		return a.Payer == b.Payer && (!b.Nonce.Gt(&a.Nonce) || next.AddUint64(&a.Nonce, 1).Eq(&b.Nonce))
	}
	// A payout's claims come in long runs, so sorting runs is much quicker than sorting claims.
	var spans, merged []span
	for i := range claims {
		if claim := &claims[i]; i > 0 && claim.Nonce.Gt(&claims[i-1].Nonce) && joins(&claims[i-1], claim) {
			spans[len(spans)-1].last = claim
		} else {
			spans = append(spans, span{claim, claim})
		}
	}
	slices.SortFunc(spans, func(a, b span) int {
		return cmp.Or(a.first.Payer.Cmp(b.first.Payer), a.first.Nonce.Cmp(&b.first.Nonce))
	})
	for _, s := range spans {
		if n := len(merged) - 1; n < 0 || !joins(merged[n].last, s.first) {
			merged = append(merged, s)
		} else if s.last.Nonce.Gt(&merged[n].last.Nonce) {
			merged[n].last = s.last
		}
	}
	return argsFor(merged, func(s span) []any {
		return []any{j.id, s.first.Payer[:], s.first.Nonce.PaddedBytes(32), s.last.Nonce.PaddedBytes(32)}
	})
}

// Claimants returns the messages that have each of the claims, in the order they were added.
func (j *Journal) Claimants(ctx context.Context, claims []relay.Claim) (map[relay.Claim][]*Record, error) {
	return j.claimants(j.db.reader(ctx), j.claimRanges(claims))
}

func (j *Journal) claimants(s *session, ranges [][]any) (map[relay.Claim][]*Record, error) {
	records, err := j.find(s, byClaimRange, ranges)
	found := map[relay.Claim][]*Record{}
	for _, r := range records {
		found[r.Signed.Claim()] = append(found[r.Signed.Claim()], r)
	}
	return found, err
}

// ErrConflict says that a message waits behind another with its nonce.
var ErrConflict = reasoncode.New("nonce_conflict", "it conflicts with an earlier message")

// ConflictWith is [ErrConflict] with the rival's id.
func ConflictWith(rival common.Hash) error {
	return fmt.Errorf("%w, %s, which has the same nonce or id: at most one of them executes", ErrConflict, rival)
}

// Conflict returns [ErrConflict] if one of the claimants of a record's nonce goes before it.
func (r *Record) Conflict(claimants []*Record) (conflict error) {
	for _, other := range claimants {
		if other.ID != r.ID && (other.State == Submitted || conflict == nil && other.State.Open() && other.Seq < r.Seq) {
			conflict = ConflictWith(other.ID)
		}
	}
	return conflict
}

// Executable returns a payer's messages that someone could still execute, with nonces from first to last.
func (j *Journal) Executable(ctx context.Context, payer common.Address, first, last uint256.Int) ([]*Record, error) {
	records, err := j.find(j.db.reader(ctx), byClaimRange, [][]any{{j.id, payer[:], first.PaddedBytes(32), last.PaddedBytes(32)}})
	return slices.DeleteFunc(records, func(r *Record) bool { return !r.State.Open() && r.State != Stopped }), err
}

// KeptClosures returns what [Journal.KeepClosures] was last given for each of the claims.
func (j *Journal) KeptClosures(ctx context.Context, claims []relay.Claim) (map[relay.Claim]*relay.Closure, error) {
	found, err := listEach[struct {
		Payer       common.Address
		Nonce       word
		Cause       relay.Cause
		TxHash      common.Hash `db:"tx_hash"`
		BlockNumber uint64      `db:"block_number"`
		BlockHash   common.Hash `db:"block_hash"`
		Final       bool
		Message     body
	}](j.db.reader(ctx), `SELECT payer, nonce, cause, tx_hash, block_number, block_hash, final, message FROM closures
		WHERE relay = $1 AND `+byClaimRange, j.claimRanges(claims))
	kept := map[relay.Claim]*relay.Closure{}
	for _, row := range found {
		kept[relay.Claim{Payer: row.Payer, Nonce: uint256.Int(row.Nonce)}] = &relay.Closure{
			Cause: row.Cause, Message: row.Message.message(), TxHash: row.TxHash, BlockNumber: row.BlockNumber, BlockHash: row.BlockHash, Final: row.Final,
		}
	}
	return kept, err
}

// KeepClosures stores what closed nonces, where pruning does not reach. A final one is never replaced.
func (j *Journal) KeepClosures(ctx context.Context, closures map[relay.Claim]*relay.Closure) error {
	if len(closures) == 0 {
		return nil
	}
	return j.db.write(ctx, func(s *session) error { return j.keepClosures(s, closures) })
}

func (j *Journal) keepClosures(s *session, closures map[relay.Claim]*relay.Closure) error {
	var rows [][]any
	for claim, c := range closures {
		rows = append(rows, []any{
			j.id, claim.Payer[:], claim.Nonce.PaddedBytes(32), int64(c.Cause), c.TxHash[:], int64(c.BlockNumber), c.BlockHash[:], c.Final, encodeUnsigned(c.Message),
		})
	}
	return s.execEach(`INSERT INTO closures (relay, payer, nonce, cause, tx_hash, block_number, block_hash, final, message)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (relay, payer, nonce) DO UPDATE
		SET cause = $4, tx_hash = $5, block_number = $6, block_hash = $7, final = $8, message = $9 WHERE NOT closures.final`, rows)
}
