package journal

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
)

// SignedUnder returns the latest message that was signed under a payment id in a token, by any payer
// and for any relay of the chain. It returns nil if there is none.
func (c *Chain) SignedUnder(ctx context.Context, token common.Address, id string) (m *relay.Message, err error) {
	err = c.db.read(ctx, func(s *session) error {
		m, err = c.signedUnder(s, token, id)
		return err
	})
	return m, err
}

func (c *Chain) signedUnder(s *session, token common.Address, id string) (*relay.Message, error) {
	var body []byte
	err := s.row(`SELECT body FROM payment_ids WHERE id = $1 AND token = $2 AND chain = $3`, []byte(id), token, c.id).Scan(&body)
	if errors.Is(err, ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var stored relay.Signed
	if err := stored.UnmarshalBinary(body); err != nil {
		return nil, fmt.Errorf("payment id %q: %w", id, err)
	}
	return &stored.Message, nil
}

// SignUnder stores a message as the latest under a payment id. If there is an earlier one, mayFollow
// must accept it first, and no other writer comes in between.
func (c *Chain) SignUnder(ctx context.Context, id string, m *relay.Message, mayFollow func(earlier *relay.Message) error) error {
	body, err := (&relay.Signed{Message: *m}).MarshalBinary()
	if err != nil {
		return fmt.Errorf("payment id %q: %w", id, err)
	}
	return c.db.write(ctx, func(s *session) error {
		earlier, err := c.signedUnder(s, m.Token, id)
		if earlier != nil {
			err = mayFollow(earlier)
		}
		if err != nil {
			return err
		}
		return s.exec(`INSERT INTO payment_ids (chain, token, id, body) VALUES ($1, $2, $3, $4)
			ON CONFLICT (id, token, chain) DO UPDATE SET body = excluded.body`, c.id, m.Token, []byte(id), body)
	})
}

// AddReportedPayments keeps closures by messages that someone has reported, and that are no evidence.
func (j *Journal) AddReportedPayments(ctx context.Context, closures []relay.Closure) error {
	rows := make([][]any, len(closures))
	for i, c := range closures {
		body, err := (&relay.Signed{Message: *c.Message}).MarshalBinary()
		if err != nil {
			return fmt.Errorf("message %s: %w", c.Message.ID(), err)
		}
		rows[i] = []any{j.id, c.Message.From[:], c.Message.Nonce.PaddedBytes(32), c.TxHash[:], int64(c.BlockNumber), body}
	}
	return j.db.write(ctx, func(s *session) error {
		return s.each(`INSERT INTO reported_payments (relay, payer, nonce, tx_hash, block_number, body) VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT (nonce, payer, relay) DO UPDATE SET tx_hash = $4, block_number = $5, body = $6`, rows, nil)
	})
}

// ReportedPayment returns what [Journal.AddReportedPayments] was last given for a claim, or nil.
func (j *Journal) ReportedPayment(ctx context.Context, claim relay.Claim) (closure *relay.Closure, err error) {
	err = j.db.read(ctx, func(s *session) error {
		return s.query(`SELECT tx_hash, block_number, body FROM reported_payments WHERE relay = $1 AND payer = $2 AND nonce = $3`,
			[]any{j.id, claim.Payer, claim.Nonce.PaddedBytes(32)}, func(row scanner) error {
				var body []byte
				var stored relay.Signed
				closure = &relay.Closure{Cause: relay.ByMessage, Message: &stored.Message}
				if err := row.Scan(&closure.TxHash, &closure.BlockNumber, &body); err != nil {
					return err
				}
				return stored.UnmarshalBinary(body)
			})
	})
	return closure, err
}

// KnownRelays returns the addresses of the chain's relays whose variant the journal has learned.
func (c *Chain) KnownRelays(ctx context.Context) (addresses []common.Address, err error) {
	err = c.db.read(ctx, func(s *session) error {
		return s.query(`SELECT address FROM relays WHERE chain = $1 AND variant <> '' ORDER BY id`, []any{c.id}, func(row scanner) error {
			var address common.Address
			err := row.Scan(&address)
			addresses = append(addresses, address)
			return err
		})
	})
	return addresses, err
}
