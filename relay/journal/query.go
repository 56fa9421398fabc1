package journal

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
)

// Get returns the records of messages, with nil for each that the journal does not hold.
func (j *Journal) Get(ctx context.Context, ids ...common.Hash) (records []*Record, err error) {
	err = j.db.read(ctx, func(s *session) (err error) {
		records, err = s.recordEach(`relay = $1 AND id = $2`, argsFor(ids, func(id common.Hash) []any { return []any{j.id, id[:]} }))
		return err
	})
	return records, err
}

// Executable returns a payer's messages that someone could still execute, and whose nonces match.
func (j *Journal) Executable(ctx context.Context, payer common.Address, match func(nonce uint256.Int) bool) (records []*Record, err error) {
	err = j.db.read(ctx, func(s *session) error {
		var found [][]any
		if err := s.query(`SELECT seq, nonce FROM messages WHERE relay = $1 AND payer = $2 AND stage NOT IN ($3, $4) ORDER BY seq`,
			[]any{j.id, payer, int64(Confirming), int64(Finished)}, func(row scanner) error {
				var seq int64
				var nonce []byte
				err := row.Scan(&seq, &nonce)
				if match(*new(uint256.Int).SetBytes(nonce)) {
					found = append(found, []any{j.id, seq})
				}
				return err
			}); err != nil {
			return err
		}
		records, err = s.recordEach(`relay = $1 AND seq = $2`, found)
		return err
	})
	return slices.DeleteFunc(records, func(r *Record) bool { return r == nil }), err
}

// Filter selects messages. A zero field matches all.
type Filter struct {
	Reference               string
	Payer, Recipient, Token common.Address
	Status                  relay.Status
}

// conditions turns the filter into SQL over messages m. Only the most selective condition is left
// open to an index, since SQLite has no statistics to choose by.
func (f Filter) conditions(statusColumn string, indexed bool, args []any) (string, []any) {
	var where string
	var none common.Address
	for _, c := range []struct {
		set    bool
		column string
		value  any
	}{
		{f.Reference != "", "m.reference", storable(f.Reference)},
		{f.Payer != none, "m.payer", f.Payer},
		{f.Status != "", statusColumn, storable(string(f.Status))},
		{f.Token != none, "m.token", f.Token},
	} {
		if !c.set {
			continue
		}
		if !indexed {
			c.column = fmt.Sprintf("COALESCE(%s, NULL)", c.column)
		}
		args, indexed = append(args, c.value), false
		where += fmt.Sprintf(" AND %s = $%d", c.column, len(args))
	}
	if f.Recipient != none {
		args = append(args, f.Recipient)
		where += fmt.Sprintf(" AND EXISTS (SELECT 1 FROM recipients WHERE relay = $1 AND recipient = $%d AND message = m.seq)", len(args))
	}
	return where, args
}

// List returns up to limit matching messages in the order they were added, starting after the one
// whose Seq is given.
func (j *Journal) List(ctx context.Context, filter Filter, after int64, limit int) (records []*Record, err error) {
	from, order := `messages m WHERE m.relay = $1 AND m.seq > $2`, `m.seq`
	args := []any{j.id, after, limit}
	byRecipient := filter.Recipient != (common.Address{}) && filter.Reference == ""
	if byRecipient {
		from = `recipients r CROSS JOIN messages m WHERE r.relay = $1 AND r.recipient = $4 AND r.message > $2 AND m.relay = $1 AND m.seq = r.message`
		order, args, filter.Recipient = `r.message`, append(args, filter.Recipient), common.Address{}
	}
	where, args := filter.conditions("m.status", !byRecipient, args)
	err = j.db.read(ctx, func(s *session) error {
		return s.query(`SELECT `+recordColumns+` FROM `+from+where+` ORDER BY `+order+` LIMIT $3`, args, func(row scanner) error {
			r, err := scanRecord(row)
			records = append(records, r)
			return err
		})
	})
	return records, err
}

// Depth returns how many messages are queued or submitted, and when the oldest queued one was
// admitted (the zero time if there is none), in constant time.
func (j *Journal) Depth(ctx context.Context) (open int, oldest time.Time, err error) {
	err = j.db.read(ctx, func(s *session) error {
		var admitted *int64
		err := s.row(`SELECT open_messages, (SELECT admitted_ms FROM messages WHERE relay = $1 AND status = $2 ORDER BY seq LIMIT 1)
			FROM relays WHERE id = $1`, j.id, string(relay.Queued)).Scan(&open, &admitted)
		if admitted != nil {
			oldest = time.UnixMilli(*admitted)
		}
		return err
	})
	return open, oldest, err
}

// OpenAnonymous counts each payer's anonymous messages that are queued or submitted.
func (j *Journal) OpenAnonymous(ctx context.Context, payers []common.Address) (counts []int, err error) {
	counts = make([]int, len(payers))
	err = j.db.read(ctx, func(s *session) error {
		return s.each(`SELECT COUNT(*) FROM messages WHERE relay = $1 AND payer = $2 AND origin = 'anonymous' AND stage <= 5`,
			argsFor(payers, func(payer common.Address) []any { return []any{j.id, payer[:]} }),
			func(i int, row scanner) error { return row.Scan(&counts[i]) })
	})
	return counts, err
}

// Owed returns the sum of a payer's queued and submitted messages in one token, in constant time.
func (j *Journal) Owed(ctx context.Context, payer, token common.Address) (*big.Int, error) {
	t := j.newTally()
	err := j.db.read(ctx, func(s *session) error { return t.loadOwed(s, []Holding{{payer, token}}) })
	return t.owed[Holding{payer, token}], err
}
