package store

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
)

// Signing is a message that was signed under a payment id.
type Signing struct {
	*relay.Message
	// Times is how its start and expiry were asked for, which may be relative to the time of signing.
	Times string
}

// SignedUnder returns the latest message that was signed under a payment id in a token, by any payer
// and for any relay of the chain. It returns nil if there is none.
func (c *Chain) SignedUnder(ctx context.Context, token common.Address, id string) (*Signing, error) {
	storedID, signing, err := c.signedUnder(c.db.reader(ctx), token, id)
	if storedID != id {
		return nil, err
	}
	return signing, err
}

// signedUnder looks an id up as it is spelled, or failing that in any letter case.
func (c *Chain) signedUnder(s *session, token common.Address, id string) (storedID string, _ *Signing, _ error) {
	row, err := first[struct {
		ID, Times []byte
		Body      body
	}](s, `SELECT id, times, body FROM payment_ids WHERE folded = $1 AND token = $2 AND chain = $3 ORDER BY id <> $4, id LIMIT 1`,
		foldCase(id), token, c.id, []byte(id))
	if row == nil {
		return "", nil, err
	}
	return string(row.ID), &Signing{row.Body.message(), string(row.Times)}, nil
}

// ErrRunHasID says that an id cannot name a single payment, since it names a payout run.
var ErrRunHasID = errors.New("a payout run has this id")

// SignUnder stores a message as the latest under a payment id, unless a payout run has that id. If there is an
// earlier message under the id, or under one that differs only in letter case, it calls mayFollow first and stops
// on its error. All of that is one transaction.
func (c *Chain) SignUnder(
	ctx context.Context, id string, m Signing, mayFollow func(earlierID string, earlier *Signing) error,
) error {
	// This takes the same lock as UpdateRun, so that an id cannot go to both a run and a payment.
	return c.shared.write(ctx, func(s *session) error {
		runs, err := c.runs(s, m.Token)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(runs, func(run Run) bool { return run.ID == id }) {
			return ErrRunHasID
		}
		earlierID, earlier, err := c.signedUnder(s, m.Token, id)
		if earlier != nil {
			err = mayFollow(earlierID, earlier)
		}
		if err != nil {
			return err
		}
		return s.exec(`INSERT INTO payment_ids (chain, token, id, folded, times, body) VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT (folded, token, chain, id) DO UPDATE SET times = excluded.times, body = excluded.body`,
			c.id, m.Token, []byte(id), foldCase(id), []byte(m.Times), encodeUnsigned(m.Message))
	})
}

// foldCase gives the same for ids that differ only in letter case.
func foldCase(id string) []byte { return []byte(strings.ToLower(strings.ToUpper(id))) }

// KnownRelays returns the addresses of the chain's relays whose variant the journal has learned.
func (c *Chain) KnownRelays(ctx context.Context) ([]common.Address, error) {
	return values[common.Address](c.db.reader(ctx),
		`SELECT address AS value FROM relays WHERE chain = $1 AND variant <> '' ORDER BY id`, []any{c.id})
}
