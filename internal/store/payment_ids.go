package store

import (
	"context"
	"errors"
	"slices"
	"unicode"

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
	return c.signedUnder(c.db.reader(ctx), token, id)
}

func (c *Chain) signedUnder(s *session, token common.Address, id string) (*Signing, error) {
	row, err := first[struct {
		Times []byte
		Body  body
	}](s, `SELECT times, body FROM payment_ids WHERE id = $1 AND token = $2 AND chain = $3`, []byte(id), token, c.id)
	if row == nil {
		return nil, err
	}
	return &Signing{row.Body.message(), string(row.Times)}, nil
}

// ErrRunHasID says that an id cannot name a single payment, since it names a payout run.
var ErrRunHasID = errors.New("a payout run has this id")

// SignUnder stores a message as the latest under a payment id, unless that is a run's. If there is an earlier
// message, under that id or else under one that differs only in letter case, mayFollow must accept it and its
// id first. No other writer comes in between.
func (c *Chain) SignUnder(ctx context.Context, id string, m Signing, mayFollow func(earlierID string, earlier *Signing) error) error {
	return c.db.write(ctx, func(s *session) error {
		runs, err := c.runs(s, m.Token)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(runs, func(run Run) bool { return run.ID == id }) {
			return ErrRunHasID
		}
		earlierID, err := c.storedSpelling(s, m.Token, id)
		if err != nil {
			return err
		}
		earlier, err := c.signedUnder(s, m.Token, earlierID)
		if earlier != nil {
			err = mayFollow(earlierID, earlier)
		}
		if err != nil {
			return err
		}
		return s.exec(`INSERT INTO payment_ids (chain, token, id, times, body) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (id, token, chain) DO UPDATE SET times = excluded.times, body = excluded.body`,
			c.id, m.Token, []byte(id), []byte(m.Times), encodeUnsigned(m.Message))
	})
}

// storedSpelling returns a stored payment id that differs from id only in letter case, if id itself is
// not stored. Otherwise it returns id. Ids are bytes to the database, so it follows the stored prefixes
// through the index a letter at a time, and its work does not grow with the number of ids.
func (c *Chain) storedSpelling(s *session, token common.Address, id string) (string, error) {
	// least returns the first stored id with a prefix. No UTF-8 text has the byte 0xff.
	least := func(prefix string) (string, error) {
		found, err := value[[]byte](s, `SELECT id AS value FROM payment_ids WHERE id >= $1 AND id < $2 AND token = $3 AND chain = $4 ORDER BY id LIMIT 1`,
			[]byte(prefix), []byte(prefix+"\xff"), token, c.id)
		return string(found), err
	}
	if found, err := least(id); err != nil || found == id {
		return id, err
	}
	prefixes, letters := []string{""}, []rune(id)
	for i, letter := range letters {
		var longer []string
		for _, prefix := range prefixes {
			for _, form := range letterCases(letter) {
				candidate := prefix + string(form)
				switch found, err := least(candidate); {
				case err != nil:
					return "", err
				case found == candidate && i == len(letters)-1:
					return found, nil
				case found != "":
					longer = append(longer, candidate)
				}
			}
		}
		prefixes = longer
	}
	return id, nil
}

// letterCases returns a character in each of its cases.
func letterCases(r rune) (cases []rune) {
	for ; !slices.Contains(cases, r); r = unicode.SimpleFold(r) {
		cases = append(cases, r)
	}
	return cases
}

// AddReportedPayments keeps closures by messages that someone has reported, and that are no evidence.
func (j *Journal) AddReportedPayments(ctx context.Context, closures []relay.Closure) error {
	rows := argsFor(closures, func(c relay.Closure) []any {
		return []any{j.id, c.Message.From[:], c.Message.Nonce.PaddedBytes(32), c.TxHash[:], int64(c.BlockNumber), encodeUnsigned(c.Message)}
	})
	return j.db.write(ctx, func(s *session) error {
		return s.execEach(`INSERT INTO reported_payments (relay, payer, nonce, tx_hash, block_number, body) VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT (nonce, payer, relay) DO UPDATE SET tx_hash = $4, block_number = $5, body = $6`, rows)
	})
}

// ReportedPayment returns what [Journal.AddReportedPayments] was last given for a claim, or nil.
func (j *Journal) ReportedPayment(ctx context.Context, claim relay.Claim) (*relay.Closure, error) {
	row, err := first[struct {
		TxHash      common.Hash `db:"tx_hash"`
		BlockNumber uint64      `db:"block_number"`
		Body        body
	}](j.db.reader(ctx), `SELECT tx_hash, block_number, body FROM reported_payments WHERE relay = $1 AND payer = $2 AND nonce = $3`,
		j.id, claim.Payer, claim.Nonce.PaddedBytes(32))
	if row == nil {
		return nil, err
	}
	return &relay.Closure{Cause: relay.ByMessage, Message: row.Body.message(), TxHash: row.TxHash, BlockNumber: row.BlockNumber}, nil
}

// KnownRelays returns the addresses of the chain's relays whose variant the journal has learned.
func (c *Chain) KnownRelays(ctx context.Context) ([]common.Address, error) {
	return values[common.Address](c.db.reader(ctx), `SELECT address AS value FROM relays WHERE chain = $1 AND variant <> '' ORDER BY id`, []any{c.id})
}
