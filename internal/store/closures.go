package store

import (
	"context"

	"github.com/samber/lo"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
)

// Source says how the journal learned of a closure. A nonce can have one stored closure from each source.
type Source bool

// The sources of a closure.
const (
	Seen     Source = false // on chain
	Reported Source = true  // by a relayer, and not checked on chain
)

// KeptClosures returns what [Journal.KeepClosures] was last given from a source for each of the claims.
func (j *Journal) KeptClosures(ctx context.Context, source Source, claims []relay.Claim) (map[relay.Claim]*relay.Closure, error) {
	args := mapped(j.claimRanges(claims), func(args []any) []any { return append(args, bool(source)) })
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
		WHERE relay = $1 AND reported = $5 AND `+byClaimRange, args)
	kept := map[relay.Claim]*relay.Closure{}
	for _, row := range found {
		kept[relay.Claim{Payer: row.Payer, Nonce: uint256.Int(row.Nonce)}] = &relay.Closure{
			Cause: row.Cause, Message: row.Message.message(),
			TxHash: row.TxHash, BlockNumber: row.BlockNumber, BlockHash: row.BlockHash, Final: row.Final,
		}
	}
	return kept, err
}

// KeepClosures stores what closed some nonces, in a table that is never pruned. A final closure is never replaced.
func (j *Journal) KeepClosures(ctx context.Context, source Source, closures map[relay.Claim]*relay.Closure) error {
	return j.db.execEach(ctx, keepClosure, j.closureArgs(source, closures))
}

const keepClosure = `INSERT INTO closures (relay, reported, payer, nonce, cause, tx_hash, block_number, block_hash, final, message)
	VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT (relay, reported, payer, nonce) DO UPDATE
	SET cause = $5, tx_hash = $6, block_number = $7, block_hash = $8, final = $9, message = $10 WHERE NOT closures.final`

func (j *Journal) closureArgs(source Source, closures map[relay.Claim]*relay.Closure) [][]any {
	return lo.MapToSlice(closures, func(claim relay.Claim, c *relay.Closure) []any {
		return []any{
			j.id, bool(source), claim.Payer[:], claim.Nonce.PaddedBytes(32),
			int64(c.Cause), c.TxHash[:], int64(c.BlockNumber), c.BlockHash[:], c.Final, encodeUnsigned(c.Message),
		}
	})
}
