package journal

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/transferrelay/transferrelay/relay/sender"
)

var _ sender.Store = (*Chain)(nil)

// Load implements [sender.Store].
func (c *Chain) Load(ctx context.Context, account common.Address) (state sender.State, err error) {
	err = c.db.read(ctx, func(s *session) error {
		// One statement, so that Next and Open describe the same moment.
		return s.query(`
			SELECT COALESCE(last.nonce + 1, 0), a.nonce, a.hash, t.tx_hash, t.block_hash, t.block_number
			FROM (SELECT MAX(nonce) AS nonce FROM transactions WHERE chain = $1 AND account = $2) last
			LEFT JOIN attempts a ON a.chain = $1 AND a.account = $2
			LEFT JOIN transactions t ON t.chain = $1 AND t.account = $2 AND t.nonce = a.nonce
			ORDER BY a.nonce, a.attempt`, []any{c.id, account}, func(row scanner) error {
			var nonce, block *uint64
			var attempt, txHash, blockHash []byte
			if err := row.Scan(&state.Next, &nonce, &attempt, &txHash, &blockHash, &block); err != nil || nonce == nil {
				return err
			}
			if len(state.Open) == 0 || state.Open[len(state.Open)-1].Nonce != *nonce {
				state.Open = append(state.Open, sender.Tx{Nonce: *nonce, Inclusion: sender.Inclusion{
					TxHash: common.BytesToHash(txHash), BlockHash: common.BytesToHash(blockHash), BlockNumber: *block,
				}})
			}
			tx := &state.Open[len(state.Open)-1]
			tx.Attempts = append(tx.Attempts, common.BytesToHash(attempt))
			return nil
		})
	})
	return state, err
}

// Create implements [sender.Store]. If ref is a [*Cargo], its messages become submitted with it.
func (c *Chain) Create(ctx context.Context, account common.Address, tx *types.Transaction, ref any) error {
	cargo, _ := ref.(*Cargo)
	return c.db.write(ctx, func(s *session) error {
		var relayID, inserted int64
		if cargo != nil {
			relayID = cargo.Journal.id
		}
		err := s.row(`INSERT INTO transactions (chain, account, nonce, relay, tx_hash, block_hash, cost_gwei, created)
			VALUES ($1, $2, $3, $4, $5, $5, $6, $7) ON CONFLICT DO NOTHING RETURNING nonce`,
			c.id, account, tx.Nonce(), relayID, common.Hash{}, toGwei(tx.Cost()), time.Now().Unix()).Scan(&inserted)
		if errors.Is(err, ErrNotFound) {
			return sender.ErrNonceTaken
		}
		if err != nil {
			return err
		}
		if err := c.addAttempt(s, account, tx); err != nil || cargo == nil {
			return err
		}
		return cargo.load(s, Carrier{account, tx.Nonce()}, tx.Hash())
	})
}

// AddAttempt implements [sender.Store].
func (c *Chain) AddAttempt(ctx context.Context, account common.Address, tx *types.Transaction) error {
	return c.db.write(ctx, func(s *session) error {
		if t, err := c.transaction(s, Carrier{account, tx.Nonce()}); err != nil || t.Settled {
			return err
		}
		if err := s.exec(`UPDATE transactions SET cost_gwei = $4 WHERE chain = $1 AND account = $2 AND nonce = $3
			AND block_number = 0 AND cost_gwei < $4`, c.id, account, tx.Nonce(), toGwei(tx.Cost())); err != nil {
			return err
		}
		return c.addAttempt(s, account, tx)
	})
}

func (c *Chain) addAttempt(s *session, account common.Address, tx *types.Transaction) error {
	raw, err := tx.MarshalBinary()
	if err != nil {
		return err
	}
	return s.exec(`INSERT INTO attempts
		VALUES ($1, $2, $3, (SELECT COUNT(*) FROM attempts WHERE chain = $1 AND account = $2 AND nonce = $3), $4, $5)
		ON CONFLICT DO NOTHING`, c.id, account, tx.Nonce(), tx.Hash(), raw)
}

// Attempt implements [sender.Store].
func (c *Chain) Attempt(ctx context.Context, hash common.Hash) (*types.Transaction, error) {
	var raw []byte
	if err := c.db.read(ctx, func(s *session) error {
		return s.row(`SELECT raw FROM attempts WHERE chain = $1 AND hash = $2`, c.id, hash).Scan(&raw)
	}); err != nil {
		return nil, fmt.Errorf("transaction %s: %w", hash, err)
	}
	tx := new(types.Transaction)
	return tx, tx.UnmarshalBinary(raw)
}

// Record implements [sender.Store]. It leaves the messages alone: a relayer settles them from what
// is recorded here, so any command may step a key without knowing what its transactions carry.
func (c *Chain) Record(ctx context.Context, event sender.Event) error {
	if err := c.noteBirth(ctx); err != nil {
		return err
	}
	return c.db.write(ctx, func(s *session) error {
		t, err := c.transaction(s, Carrier{event.Account, event.Nonce})
		if err != nil || t.Settled || !event.Applies(t.Inclusion) {
			return err
		}
		switch event.Kind {
		case sender.Included:
			t.Inclusion, t.Void = event.Inclusion, event.Void
			t.costGwei = toGwei(sender.Fee(event.Receipt))
		case sender.Reorged:
			t.Inclusion, t.Void = sender.Inclusion{}, false
		case sender.Final:
			t.Settled = true
		case sender.Replaced:
			t.Settled, t.Void, t.costGwei = true, true, 0
		}
		const where = ` WHERE chain = $1 AND account = $2 AND nonce = $3`
		if err := s.exec(`UPDATE transactions SET settled = $4, void = $5, tx_hash = $6, block_hash = $7, block_number = $8, cost_gwei = $9`+where,
			c.id, event.Account, event.Nonce, t.Settled, t.Void, t.TxHash, t.BlockHash, t.BlockNumber, t.costGwei); err != nil || !t.Settled {
			return err
		}
		return s.exec(`DELETE FROM attempts`+where, c.id, event.Account, event.Nonce)
	})
}

// Transaction is what has become of one account nonce.
type Transaction struct {
	Carrier
	sender.Inclusion      // zero while it is in flight
	Void             bool // the account nonce went to something else
	Settled          bool // for good
	costGwei         int64
}

func (c *Chain) transaction(s *session, carrier Carrier) (Transaction, error) {
	t := Transaction{Carrier: carrier}
	err := s.row(`SELECT settled, void, tx_hash, block_hash, block_number, cost_gwei FROM transactions
		WHERE chain = $1 AND account = $2 AND nonce = $3`, c.id, carrier.Key, carrier.Nonce).
		Scan(&t.Settled, &t.Void, &t.TxHash, &t.BlockHash, &t.BlockNumber, &t.costGwei)
	if err != nil {
		return t, fmt.Errorf("account nonce %d of %s: %w", carrier.Nonce, carrier.Key, err)
	}
	return t, nil
}
