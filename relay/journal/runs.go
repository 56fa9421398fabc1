package journal

import (
	"context"
	"errors"
	"slices"

	"github.com/ethereum/go-ethereum/common"
)

// RunKey names a payout run.
type RunKey struct {
	Token, Payer common.Address
	ID           string
}

// Run is what the chain cannot show of a payout run. Times are Unix seconds.
type Run struct {
	RunKey
	// Digest is the hash of its rows.
	Digest     common.Hash
	Recipients []common.Address // one for each row
	// ValidBefore is the latest expiry of the messages made here, or 0 if none were.
	ValidBefore uint64
	// Ended is when its last message was paid or cancelled, or 0 while it is unfinished.
	Ended uint64
	// Replaced says that what it still owed has gone into another file.
	Replaced bool
}

const selectRuns = `SELECT token, payer, id, digest, valid_before, ended, replaced, recipients FROM runs WHERE relay = $1 AND token = $2`

func scanRun(row scanner) (*Run, error) {
	var run Run
	var id, recipients []byte
	if err := row.Scan(&run.Token, &run.Payer, &id, &run.Digest, &run.ValidBefore, &run.Ended, &run.Replaced, &recipients); err != nil {
		return nil, err
	}
	run.ID = string(id)
	for recipient := range slices.Chunk(recipients, common.AddressLength) {
		run.Recipients = append(run.Recipients, common.BytesToAddress(recipient))
	}
	return &run, nil
}

func (j *Journal) run(s *session, key RunKey) (*Run, error) {
	return scanRun(s.row(selectRuns+` AND payer = $3 AND id = $4`, j.id, key.Token, key.Payer, []byte(key.ID)))
}

// Run returns a payout run, or [ErrNotFound].
func (j *Journal) Run(ctx context.Context, key RunKey) (run *Run, err error) {
	err = j.db.read(ctx, func(s *session) error {
		run, err = j.run(s, key)
		return err
	})
	return run, err
}

// RecentRuns returns the runs in a token that are unfinished or ended after a time, oldest first.
func (j *Journal) RecentRuns(ctx context.Context, token common.Address, endedAfter uint64) (runs []*Run, err error) {
	err = j.db.read(ctx, func(s *session) error {
		return s.query(selectRuns+` AND (ended = 0 OR ended > $3) ORDER BY ordinal`, []any{j.id, token, endedAfter}, func(row scanner) error {
			run, err := scanRun(row)
			runs = append(runs, run)
			return err
		})
	})
	return runs, err
}

// UpdateRun stores what change makes of a run, with no other writer in between. A run that is new
// has only its key set. If change fails, nothing is stored. A run's digest and recipients are
// stored only the first time.
func (j *Journal) UpdateRun(ctx context.Context, key RunKey, change func(run *Run, isNew bool) error) error {
	return j.db.write(ctx, func(s *session) error {
		run, err := j.run(s, key)
		isNew := errors.Is(err, ErrNotFound)
		if isNew {
			run = &Run{RunKey: key}
		} else if err != nil {
			return err
		}
		if err := change(run, isNew); err != nil {
			return err
		}
		recipients := make([]byte, 0, common.AddressLength*len(run.Recipients))
		for _, recipient := range run.Recipients {
			recipients = append(recipients, recipient[:]...)
		}
		return s.exec(`INSERT INTO runs VALUES ($1, $2, $3, $4, $5, $6, $7, $8, (SELECT COUNT(*) FROM runs), $9)
			ON CONFLICT (relay, token, payer, id) DO UPDATE SET valid_before = $6, ended = $7, replaced = $8`,
			j.id, key.Token, key.Payer, []byte(key.ID), run.Digest, run.ValidBefore, run.Ended, run.Replaced, recipients)
	})
}
