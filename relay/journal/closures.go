package journal

import (
	"context"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
)

// claimRanges returns the arguments of a query for each run of consecutive claims: relay, payer,
// first nonce and last nonce.
func (j *Journal) claimRanges(claims []relay.Claim) [][]any {
	runs := runsOf(claims, func(a, b relay.Claim) bool {
		return a.Payer == b.Payer && b.Nonce.Gt(&a.Nonce) && b.Nonce == *new(uint256.Int).AddUint64(&a.Nonce, 1)
	})
	return argsFor(runs, func(run []relay.Claim) []any {
		return []any{j.id, run[0].Payer[:], run[0].Nonce.PaddedBytes(32), run[len(run)-1].Nonce.PaddedBytes(32)}
	})
}

// Claimants returns the messages that have each of the claims, in the order they were added.
func (j *Journal) Claimants(ctx context.Context, claims []relay.Claim) (claimants map[relay.Claim][]*Record, err error) {
	err = j.db.read(ctx, func(s *session) (err error) {
		claimants, err = j.claimants(s, claims)
		return err
	})
	return claimants, err
}

func (j *Journal) claimants(s *session, claims []relay.Claim) (map[relay.Claim][]*Record, error) {
	// COALESCE keeps the planner from preferring the index of payers to that of nonces.
	records, err := s.allRecords(`relay = $1 AND COALESCE(payer, NULL) = $2 AND nonce BETWEEN $3 AND $4`, j.claimRanges(claims))
	claimants := map[relay.Claim][]*Record{}
	for _, r := range slices.CompactFunc(bySeq(records), func(a, b *Record) bool { return a.Seq == b.Seq }) {
		claimants[r.Signed.Claim()] = append(claimants[r.Signed.Claim()], r)
	}
	return claimants, err
}

// Closure returns what the record shows of its nonce: nil, unless it was executed or cancelled.
func (r *Record) Closure() *relay.Closure {
	closure := &relay.Closure{Cause: relay.ByCancellation, TxHash: r.TxHash, BlockNumber: r.BlockNumber, BlockHash: r.BlockHash, Final: r.Final}
	if r.Status == relay.Executed {
		closure.Cause, closure.Message = relay.ByMessage, &r.Signed.Message
	} else if r.Status != relay.Cancelled {
		return nil
	}
	return closure
}

// KeptClosures returns what [Journal.KeepClosures] was last given for each of the claims.
func (j *Journal) KeptClosures(ctx context.Context, claims []relay.Claim) (map[relay.Claim]*relay.Closure, error) {
	kept := map[relay.Claim]*relay.Closure{}
	return kept, j.db.read(ctx, func(s *session) error {
		return s.each(`SELECT payer, nonce, cause, tx_hash, block_number, block_hash, final, message FROM closures
			WHERE relay = $1 AND payer = $2 AND nonce BETWEEN $3 AND $4`, j.claimRanges(claims), func(_ int, row scanner) error {
			var claim relay.Claim
			var c relay.Closure
			var nonce, body []byte
			err := row.Scan(&claim.Payer, &nonce, (*uint8)(&c.Cause), &c.TxHash, &c.BlockNumber, &c.BlockHash, &c.Final, &body)
			if claim.Nonce.SetBytes(nonce); err == nil && body != nil {
				var unsigned relay.Signed
				c.Message, err = &unsigned.Message, unsigned.UnmarshalBinary(body)
			}
			kept[claim] = &c
			return err
		})
	})
}

// KeepClosures stores what closed nonces, where pruning does not reach. A final one is never replaced.
func (j *Journal) KeepClosures(ctx context.Context, closures map[relay.Claim]*relay.Closure) error {
	if len(closures) == 0 {
		return nil
	}
	return j.db.write(ctx, func(s *session) error { return j.keepClosures(s, closures) })
}

func (j *Journal) keepClosures(s *session, closures map[relay.Claim]*relay.Closure) (err error) {
	var rows [][]any
	for claim, c := range closures {
		var body []byte
		if c.Message != nil {
			if body, err = (&relay.Signed{Message: *c.Message}).MarshalBinary(); err != nil {
				return err
			}
		}
		rows = append(rows, []any{j.id, claim.Payer[:], claim.Nonce.PaddedBytes(32), int64(c.Cause), c.TxHash[:], int64(c.BlockNumber), c.BlockHash[:], c.Final, body})
	}
	return s.each(`INSERT INTO closures VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (relay, payer, nonce) DO UPDATE
		SET cause = $4, tx_hash = $5, block_number = $6, block_hash = $7, final = $8, message = $9 WHERE NOT closures.final`, rows, nil)
}

// Attempts returns the hashes under which a carrier may be in a block.
func (j *Journal) Attempts(ctx context.Context, carrier Carrier) (hashes []common.Hash, err error) {
	err = j.db.read(ctx, func(s *session) error {
		const where = ` WHERE chain = $1 AND account = $2 AND nonce = $3`
		return s.query(`SELECT hash FROM attempts`+where+` UNION SELECT tx_hash FROM transactions`+where+` AND block_number > 0`,
			[]any{j.chain.id, carrier.Key, carrier.Nonce}, func(row scanner) error {
				hashes = append(hashes, common.Hash{})
				return row.Scan(&hashes[len(hashes)-1])
			})
	})
	return hashes, err
}
