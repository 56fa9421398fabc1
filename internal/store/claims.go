package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/samber/lo"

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
		claim := &claims[i]
		if i > 0 && claim.Nonce.Gt(&claims[i-1].Nonce) && joins(&claims[i-1], claim) {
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
	return mapped(merged, func(s span) []any {
		return []any{j.id, s.first.Payer[:], s.first.Nonce.PaddedBytes(32), s.last.Nonce.PaddedBytes(32)}
	})
}

// Claimants returns the messages that have each of the claims, in the order they were added.
func (j *Journal) Claimants(ctx context.Context, claims []relay.Claim) (map[relay.Claim][]*Record, error) {
	return j.claimants(j.db.reader(ctx), j.claimRanges(claims))
}

func (j *Journal) claimants(s *session, ranges [][]any) (map[relay.Claim][]*Record, error) {
	records, err := j.find(s, byClaimRange, ranges)
	return lo.GroupBy(records, func(r *Record) relay.Claim { return r.Signed.Claim() }), err
}

// ErrConflict says that a message waits behind another with its nonce.
var ErrConflict = reasoncode.New("nonce_conflict", "it conflicts with an earlier message")

// ConflictWith is [ErrConflict] with the rival's id.
func ConflictWith(rival common.Hash) error {
	return fmt.Errorf("%w, %s, which has the same nonce or id: at most one of them executes", ErrConflict, rival)
}

// Conflict returns [ErrConflict] if another message with the record's nonce takes precedence: one that is
// submitted, or else the first open one that was added earlier.
func (r *Record) Conflict(claimants []*Record) (conflict error) {
	for _, other := range claimants {
		firstEarlier := conflict == nil && other.State.Open() && other.Seq < r.Seq
		if other.ID != r.ID && (other.State == Submitted || firstEarlier) {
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
