package store

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
)

// RunKey names a payout run on one chain.
type RunKey struct {
	Relay, Token, Payer common.Address
	ID                  string
}

// Run holds the facts about a payout run that cannot be read from the chain. Times are Unix seconds.
type Run struct {
	RunKey
	// Digest is the hash of its rows, and Rows their number.
	Digest common.Hash
	Rows   int `db:"row_count"`
	// ValidBefore is the latest expiry of the messages made here, or 0 if none were.
	ValidBefore uint64 `db:"valid_before"`
	// Ended is when its last message was paid or cancelled, or 0 while it is unfinished.
	Ended uint64
	// Replaced says that what it still owed has gone into another file, with its nonces left open.
	// Only release 0.1.0 did that.
	Replaced bool
	// Again says that the payer means it to be paid, although another run has the same rows.
	Again bool
	// Batched says that a Safe batch was written for it here.
	Batched bool
}

// Expiry returns the time until which the messages made here can execute, or 0 if there are none. A Safe batch never expires.
func (r *Run) Expiry() uint64 {
	if r.Batched {
		return math.MaxInt64
	}
	return r.ValidBefore
}

// Runs returns the chain's payout runs in a token, by any payer on any relay, the newest first.
func (c *Chain) Runs(ctx context.Context, token common.Address) ([]Run, error) {
	return c.runs(c.db.reader(ctx), token)
}

func (c *Chain) runs(s *session, token common.Address) ([]Run, error) {
	type row struct {
		Run
		Label []byte
	}
	found, err := list[row](s, `SELECT address AS relay, token, payer, runs.id AS label, digest, row_count, valid_before,
		ended, replaced, again, batched
		FROM runs JOIN relays ON relays.id = runs.relay WHERE relays.chain = $1 AND token = $2 ORDER BY ordinal DESC`, c.id, token)
	return mapped(found, func(r row) Run {
		r.ID = string(r.Label)
		return r.Run
	}), err
}

// TokenRecords tells the caller of [Journal.UpdateRun] what else the journal holds for the run's token.
type TokenRecords struct {
	Runs   []Run // as [Chain.Runs] gives them
	Signed bool  // a single payment was signed under the run's id
}

// UpdateRun reads a run on this relay, calls change on it, and stores the result, all in one transaction. A run
// that is new has only its key set. If change fails, nothing is stored. A run's digest and rows are stored
// only the first time.
func (j *Journal) UpdateRun(
	ctx context.Context, token, payer common.Address, id string, change func(*Run, TokenRecords) error,
) error {
	return j.chain.shared.write(ctx, func(s *session) error {
		stored, err := j.chain.runs(s, token)
		if err != nil {
			return err
		}
		signedID, single, err := j.chain.signedUnder(s, token, id)
		if err != nil {
			return err
		}
		run := Run{RunKey: RunKey{Relay: j.address, Token: token, Payer: payer, ID: id}}
		if i := slices.IndexFunc(stored, func(other Run) bool { return other.RunKey == run.RunKey }); i >= 0 {
			run = stored[i]
		}
		if err := change(&run, TokenRecords{Runs: stored, Signed: single != nil && signedID == id}); err != nil {
			return err
		}
		return s.exec(`INSERT INTO runs
			(relay, token, payer, id, digest, row_count, valid_before, ended, replaced, again, batched, chain, dated, ordinal)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, (SELECT COALESCE(MAX(ordinal) + 1, 0) FROM runs))
			ON CONFLICT (relay, token, payer, id) DO UPDATE
			SET valid_before = $7, ended = $8, replaced = $9, again = $10, batched = $11, watched = TRUE`,
			j.id, token, payer, []byte(id), run.Digest, run.Rows, run.ValidBefore, run.Ended, run.Replaced, run.Again, run.Batched,
			j.chain.id, time.Now().Unix())
	})
}

func (j *Journal) replacedRunArgs(m *relay.Message) []any {
	return []any{j.id, m.From, unixtime.Seconds(m.ValidAfter), unixtime.Seconds(m.ValidBefore)}
}

// MarkReplaced records that the payout run which a message is part of has been replaced.
func (j *Journal) MarkReplaced(ctx context.Context, m *relay.Message) error {
	return j.db.exec(ctx, `INSERT INTO replaced_runs (relay, payer, seal, valid_before) VALUES ($1, $2, $3, $4)
		ON CONFLICT DO NOTHING`, j.replacedRunArgs(m)...)
}

// IsReplaced reports whether [Journal.MarkReplaced] was given a message of the same run.
func (j *Journal) IsReplaced(ctx context.Context, m *relay.Message) (bool, error) {
	return value[bool](j.db.reader(ctx), `SELECT TRUE AS value FROM replaced_runs
		WHERE relay = $1 AND payer = $2 AND seal = $3 AND valid_before = $4`, j.replacedRunArgs(m)...)
}
