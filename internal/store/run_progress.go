package store

import (
	"context"
	"fmt"
	"iter"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/rlp"
	"github.com/holiman/uint256"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/relay"
)

// RunRow is a row of a run's file. It is stored in RLP, so the order of its fields must not change.
type RunRow struct {
	Payment    relay.Payment
	Line       uint64
	Name, Note string
	// Cells is the row as a sheet.Table holds it.
	Cells string
}

// PaidMessage is what the chain has shown of one message of a run. One that was cancelled has no payments and no ID.
type PaidMessage struct {
	Run   int64 // a [ListedRun.Number]
	Index int   `db:"message"`
	// Time is that of the block, or 0 if the node had pruned it.
	Time        uint64      `db:"paid_at"`
	ID          common.Hash `db:"message_id"` // zero for a Safe batch
	TxHash      common.Hash `db:"tx_hash"`
	BlockNumber uint64      `db:"block_number"`
	Final       bool
	// Fee is what the whole transaction cost in wei, or zero if that is not known.
	Fee      uint256.Int     `db:"-"`
	Payments []relay.Payment `db:"-"`
}

// encoded scans a value that is stored in RLP.
type encoded[T any] struct{ value T }

// Scan implements [sql.Scanner].
func (e *encoded[T]) Scan(src any) error {
	bytes, ok := src.([]byte)
	if !ok {
		return fmt.Errorf("a list is stored as %T", src)
	}
	return rlp.DecodeBytes(bytes, &e.value)
}

// SaveRunFile stores a run's file, in place of any earlier one: its layout, and the rows of each message.
func (c *Chain) SaveRunFile(ctx context.Context, run int64, layout []byte, messages iter.Seq2[int, []RunRow]) error {
	return c.db.write(ctx, func(s *session) error {
		for i, rows := range messages {
			body, err := rlp.EncodeToBytes(rows)
			if err != nil {
				return fmt.Errorf("encode a run's rows: %w", err)
			}
			if err := s.exec(`INSERT INTO run_rows (run, message, body) VALUES ($1, $2, $3)
				ON CONFLICT (run, message) DO UPDATE SET body = $3`, run, i, body); err != nil {
				return err
			}
		}
		return s.exec(`UPDATE runs SET layout = $2 WHERE ordinal = $1`, run, layout)
	})
}

// RunRows returns the stored rows of a run's messages from first to last.
func (c *Chain) RunRows(ctx context.Context, run int64, first, last int) ([]RunRow, error) {
	found, err := values[encoded[[]RunRow]](c.db.reader(ctx),
		`SELECT body AS value FROM run_rows WHERE run = $1 AND message BETWEEN $2 AND $3 ORDER BY message`, []any{run, first, last})
	return lo.FlatMap(found, func(rows encoded[[]RunRow], _ int) []RunRow { return rows.value }), err
}

// RunProgress is what a look at the chain has changed about a run.
type RunProgress struct {
	Token relay.Token
	// Paid holds the messages that are new or have changed, and nil for one that a reorg has undone.
	Paid map[int]*PaidMessage
	// Watched says that the run's progress on chain can still change.
	Watched bool
}

// SaveProgress stores a run's progress.
func (c *Chain) SaveProgress(ctx context.Context, run int64, progress RunProgress) error {
	return c.db.write(ctx, func(s *session) error {
		for index, paid := range progress.Paid {
			if err := c.replacePaid(s, run, index, progress.Token.Address, paid); err != nil {
				return err
			}
		}
		return s.exec(`UPDATE runs SET watched = $2, symbol = $3, decimals = $4,
			dated = COALESCE((SELECT NULLIF(MAX(paid_at + 0), 0) FROM paid_messages WHERE run = $1 AND payment_count > 0), dated)
			WHERE ordinal = $1`,
			run, progress.Watched, storable(progress.Token.Symbol), int64(progress.Token.Decimals))
	})
}

func (c *Chain) replacePaid(s *session, run int64, index int, token common.Address, paid *PaidMessage) error {
	old, err := paidMessages(s, `run = $1 AND message = $2`, []any{run, index})
	if err != nil {
		return err
	}
	recipients := func(m *PaidMessage) [][]any {
		distinct := lo.UniqBy(m.Payments, func(p relay.Payment) common.Address { return p.To })
		return mapped(distinct, func(p relay.Payment) []any { return []any{p.To[:], c.id, int64(m.Time), run, index} })
	}
	sameBlock := len(old) > 0 && paid != nil && old[0].TxHash == paid.TxHash && old[0].Time == paid.Time
	if len(old) > 0 && !sameBlock {
		if err := s.execEach(`DELETE FROM paid_recipients
			WHERE recipient = $1 AND chain = $2 AND paid_at = $3 AND run = $4 AND message = $5`, recipients(&old[0])); err != nil {
			return err
		}
	}
	if err := s.exec(`DELETE FROM paid_messages WHERE run = $1 AND message = $2`, run, index); err != nil || paid == nil {
		return err
	}
	payments, err := rlp.EncodeToBytes(paid.Payments)
	if err != nil {
		return fmt.Errorf("encode a run's payments: %w", err)
	}
	err = s.exec(`INSERT INTO paid_messages
		(run, message, chain, token, paid_at, message_id, tx_hash, block_number, final, fee, payment_count, payments)
		VALUES `+parameters(1, 12), run, index, c.id, token, int64(paid.Time), paid.ID, paid.TxHash, int64(paid.BlockNumber),
		paid.Final, paid.Fee.PaddedBytes(32), len(paid.Payments), payments)
	if err != nil || sameBlock {
		return err
	}
	return s.insert(`INSERT INTO paid_recipients (recipient, chain, paid_at, run, message) VALUES %s`, recipients(paid))
}

// PaidMessages returns what a run has paid, in the order of its messages.
func (c *Chain) PaidMessages(ctx context.Context, run int64) ([]PaidMessage, error) {
	return paidMessages(c.db.reader(ctx), `run = $1 ORDER BY message`, []any{run})
}

func paidMessages(s *session, condition string, args ...[]any) ([]PaidMessage, error) {
	type row struct {
		PaidMessage
		Wei  word
		List encoded[[]relay.Payment]
	}
	found, err := listEach[row](s, `SELECT run, message, paid_at, message_id, tx_hash, block_number, final,
		fee AS wei, payments AS list FROM paid_messages WHERE `+condition, args)
	return mapped(found, func(r row) PaidMessage {
		r.Fee, r.Payments = uint256.Int(r.Wei), r.List.value
		return r.PaidMessage
	}), err
}

// PaymentsIn returns how many payments of runs a transaction made.
func (c *Chain) PaymentsIn(ctx context.Context, tx common.Hash) (int, error) {
	return value[int](c.db.reader(ctx), `SELECT CAST(COALESCE(SUM(payment_count), 0) AS BIGINT) AS value FROM paid_messages
		WHERE tx_hash = $1 AND chain + 0 = $2`, tx, c.id)
}
