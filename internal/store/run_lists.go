package store

import (
	"context"
	"iter"
	"math"
	"strconv"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"
)

// Each query here reads one index from a known place, so its time does not depend on the journal's size.

// listPage is how many runs or messages one query returns.
const listPage = 64

// ListedRun is a run with the details that lists and reports show.
type ListedRun struct {
	Run
	Number int64 `db:"ordinal"`
	// Dated is the time of its last payment, or else of its start.
	Dated   uint64
	Watched bool
	Symbol  string
	// Decimals is nil for a run of release 0.1.0 that has not been looked up on chain since.
	Decimals *uint8
	// Layout is what [Chain.SaveRunFile] was given, or nil.
	Layout []byte
}

func listedRuns(s *session, condition string, args ...any) ([]ListedRun, error) {
	type row struct {
		ListedRun
		Label []byte
	}
	found, err := list[row](s, `SELECT (SELECT address FROM relays WHERE relays.id = runs.relay) AS relay, token, payer,
		id AS label, digest, row_count, valid_before, ended, replaced, again, batched, ordinal, dated, watched, symbol, decimals, layout
		FROM runs WHERE `+condition, args...)
	return mapped(found, func(r row) ListedRun {
		r.ID = string(r.Label)
		return r.ListedRun
	}), err
}

// RunNumbered returns the run of a [PaidMessage].
func (c *Chain) RunNumbered(ctx context.Context, number int64) (ListedRun, error) {
	found, err := listedRuns(c.db.reader(ctx), `ordinal = $1`, number)
	return lo.FirstOrEmpty(found), err
}

// RunsNamed returns the runs whose id equals id or starts with id+suffix, oldest first.
func (c *Chain) RunsNamed(ctx context.Context, id, suffix string) ([]ListedRun, error) {
	return listedRuns(c.db.reader(ctx), `(id = $2 OR id BETWEEN $3 AND $4) AND chain + 0 = $1 ORDER BY ordinal + 0`,
		c.id, []byte(id), []byte(id+suffix), []byte(id+suffix+"\xff"))
}

// WatchedRuns returns the runs whose progress on chain can still change.
func (c *Chain) WatchedRuns(ctx context.Context) ([]ListedRun, error) {
	return listedRuns(c.db.reader(ctx), `watched AND chain + 0 = $1 ORDER BY ordinal + 0`, c.id)
}

// Period is the times from Since up to, and not including, Until. An Until of 0 has no end.
type Period struct{ Since, Until uint64 }

// Contains reports whether a time is in the period.
func (p Period) Contains(unix uint64) bool { return unix >= p.Since && int64(unix) < p.end() }

func (p Period) end() int64 {
	if p.Until == 0 {
		return math.MaxInt64
	}
	return int64(p.Until)
}

// RunsIn yields the runs that are dated in a period, the newest first. A zero token stands for all.
func (c *Chain) RunsIn(ctx context.Context, period Period, token common.Address) iter.Seq2[ListedRun, error] {
	condition, args := `chain = $5`, []any{c.id}
	if token != (common.Address{}) {
		condition, args = `chain + 0 = $5 AND token = $6`, []any{c.id, token}
	}
	return paged(ListedRun{Dated: uint64(period.end())}, func(last ListedRun) ([]ListedRun, error) {
		return listedRuns(c.db.reader(ctx), condition+` AND dated >= $1 AND (dated, ordinal) < ($2, $3)
			ORDER BY dated DESC, ordinal DESC LIMIT $4`,
			append([]any{int64(period.Since), int64(last.Dated), last.Number, listPage}, args...)...)
	})
}

// PaidIndex filters paid messages by one field: the first that is not zero.
type PaidIndex struct {
	TxHash           common.Hash
	Recipient, Token common.Address
}

// PaidIn yields the messages that were paid in a period, the newest first.
func (c *Chain) PaidIn(ctx context.Context, period Period, by PaidIndex) iter.Seq2[PaidMessage, error] {
	source, args := `paid_messages WHERE chain = $6`, []any{c.id}
	switch {
	case by.TxHash != common.Hash{}:
		source = `paid_messages WHERE chain + 0 = $6 AND tx_hash = $7`
		args = append(args, by.TxHash)
	case by.Recipient != common.Address{}:
		source = `paid_recipients WHERE chain = $6 AND recipient = $7`
		args = append(args, by.Recipient)
	case by.Token != common.Address{}:
		source = `paid_messages WHERE chain + 0 = $6 AND token = $7`
		args = append(args, by.Token)
	}
	return paged(PaidMessage{Time: uint64(period.end())}, func(last PaidMessage) ([]PaidMessage, error) {
		s := c.db.reader(ctx)
		keys, err := list[PaidMessage](s, `SELECT run, message FROM `+source+`
			AND paid_at >= $1 AND (paid_at, run, message) < ($2, $3, $4) ORDER BY paid_at DESC, run DESC, message DESC LIMIT $5`,
			append([]any{int64(period.Since), int64(last.Time), last.Run, last.Index, listPage}, args...)...)
		if err != nil {
			return nil, err
		}
		keyArgs := mapped(keys, func(key PaidMessage) []any { return []any{key.Run, key.Index} })
		return paidMessages(s, `run = $1 AND message = $2`, keyArgs...)
	})
}

// paged yields the items of one page after another. Each page starts after the last item of the one before.
func paged[T any](start T, after func(last T) ([]T, error)) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for last := start; ; {
			page, err := after(last)
			if err != nil {
				yield(last, err)
			}
			if err != nil || len(page) == 0 {
				return
			}
			for _, last = range page {
				if !yield(last, nil) {
					return
				}
			}
		}
	}
}

// Chains returns every chain that the journal knows, the one that was last used first.
func (db *DB) Chains(ctx context.Context) ([]*Chain, error) {
	type row struct {
		ID      int64
		ChainID string `db:"chain_id"`
	}
	found, err := list[row](db.reader(ctx), `SELECT id, chain_id FROM chains ORDER BY seen_ms DESC, id DESC`)
	return mapped(found, func(r row) *Chain {
		chainID, _ := strconv.ParseUint(r.ChainID, 10, 64) // as it was stored
		return &Chain{db: db.forChain(chainID), shared: db, id: r.ID, chainID: chainID}
	}), err
}

// ChainID returns the chain's EIP-155 id.
func (c *Chain) ChainID() uint64 { return c.chainID }
