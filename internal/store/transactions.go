package store

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/transferrelay/transferrelay/internal/txmgr"
)

var _ txmgr.Store = (*Chain)(nil)

// Transaction is what has become of one account nonce. It has no block while it is in flight.
type Transaction struct {
	Carrier
	TxHash      common.Hash `db:"tx_hash"`
	BlockHash   common.Hash `db:"block_hash"`
	BlockNumber uint64      `db:"block_number"`
	Void        bool        // the account nonce went to something else
	Settled     bool        // it is final, or was replaced, and will not change again
	CostGwei    int64       `db:"cost_gwei"`
}

// Inclusion says which attempt is in which block.
func (t *Transaction) Inclusion() txmgr.Inclusion {
	return txmgr.Inclusion{TxHash: t.TxHash, BlockHash: t.BlockHash, BlockNumber: t.BlockNumber}
}

const (
	selectTransaction = `SELECT account AS key, nonce, tx_hash, block_hash, block_number, void, settled, cost_gwei FROM transactions`
	byCarrier         = ` WHERE chain = $1 AND account = $2 AND nonce = $3`
)

// Transaction returns what has become of a carrier, or nil if it has been pruned.
func (c *Chain) Transaction(ctx context.Context, carrier Carrier) (*Transaction, error) {
	return c.transaction(c.db.reader(ctx), carrier)
}

func (c *Chain) transaction(s *session, carrier Carrier) (*Transaction, error) {
	return first[Transaction](s, selectTransaction+byCarrier, c.id, carrier.Key, carrier.Nonce)
}

// AddSenders records the keys that a service may send from.
func (c *Chain) AddSenders(ctx context.Context, keys []common.Address) error {
	return c.db.execEach(ctx, `INSERT INTO senders (chain, account) VALUES ($1, $2) ON CONFLICT DO NOTHING`,
		mapped(keys, func(key common.Address) []any { return []any{c.id, key} }))
}

// Senders returns the keys that [Chain.AddSenders] has recorded, and any others that have transactions in the journal.
func (c *Chain) Senders(ctx context.Context) ([]common.Address, error) {
	return values[common.Address](c.db.reader(ctx), `SELECT account AS value FROM senders WHERE chain = $1
		UNION SELECT account FROM transactions WHERE chain = $1`, []any{c.id})
}

// Attempts returns the hashes under which a carrier may be in a block.
func (c *Chain) Attempts(ctx context.Context, carrier Carrier) ([]common.Hash, error) {
	return values[common.Hash](c.db.reader(ctx), `SELECT hash AS value FROM attempts`+byCarrier+`
		UNION SELECT tx_hash FROM transactions`+byCarrier+` AND block_number > 0`, []any{c.id, carrier.Key, carrier.Nonce})
}

// Load implements [txmgr.Store].
func (c *Chain) Load(ctx context.Context, account common.Address) (state txmgr.State, err error) {
	// One statement, so that Next and Open describe the same moment.
	found, err := list[struct {
		Next, Nonce uint64
		Attempt     []byte
		TxHash      []byte `db:"tx_hash"`
		BlockHash   []byte `db:"block_hash"`
		BlockNumber uint64 `db:"block_number"`
		MaxPrice    uint64 `db:"max_price"`
	}](c.db.reader(ctx), `
		SELECT COALESCE(last.nonce + 1, 0) AS next, COALESCE(a.nonce, 0) AS nonce, a.hash AS attempt,
			t.tx_hash, t.block_hash, COALESCE(t.block_number, 0) AS block_number, COALESCE(t.max_price, 0) AS max_price
		FROM (SELECT MAX(nonce) AS nonce FROM transactions WHERE chain = $1 AND account = $2) last
		LEFT JOIN attempts a ON a.chain = $1 AND a.account = $2
		LEFT JOIN transactions t ON t.chain = $1 AND t.account = $2 AND t.nonce = a.nonce
		ORDER BY a.nonce, a.attempt`, c.id, account)
	for _, row := range found {
		state.Next = row.Next
		if row.Attempt == nil {
			break
		}
		if len(state.Open) == 0 || state.Open[len(state.Open)-1].Nonce != row.Nonce {
			state.Open = append(state.Open, txmgr.Tx{Nonce: row.Nonce, MaxPrice: row.MaxPrice, Inclusion: txmgr.Inclusion{
				TxHash: common.BytesToHash(row.TxHash), BlockHash: common.BytesToHash(row.BlockHash), BlockNumber: row.BlockNumber,
			}})
		}
		tx := &state.Open[len(state.Open)-1]
		tx.Attempts = append(tx.Attempts, common.BytesToHash(row.Attempt))
	}
	return state, err
}

// Create implements [txmgr.Store], for a transaction that carries no messages. See [Journal.Send].
func (c *Chain) Create(ctx context.Context, account common.Address, tx *types.Transaction) error {
	return c.db.write(ctx, func(s *session) error { return c.create(s, account, tx, Terms{}, 0, time.Now()) })
}

func (c *Chain) create(s *session, account common.Address, tx *types.Transaction, terms Terms, relayID int64, now time.Time) error {
	surcharge := cmp.Or(terms.Surcharge, new(big.Int))
	cost := toGwei(new(big.Int).Add(tx.Cost(), surcharge))
	inserted, err := value[bool](s, `INSERT INTO transactions
		(chain, account, nonce, relay, tx_hash, block_hash, cost_gwei, surcharge_gwei, created, max_price)
		VALUES ($1, $2, $3, $4, $5, $5, $6, $7, $8, $9) ON CONFLICT DO NOTHING RETURNING TRUE AS value`,
		c.id, account, tx.Nonce(), relayID, common.Hash{}, cost, toGwei(surcharge), now.Unix(), terms.MaxPrice)
	if err != nil {
		return err
	}
	if !inserted {
		return txmgr.ErrNonceTaken
	}
	return c.addAttempt(s, account, tx)
}

// AddAttempt implements [txmgr.Store].
func (c *Chain) AddAttempt(ctx context.Context, account common.Address, tx *types.Transaction) error {
	return c.db.write(ctx, func(s *session) error {
		if t, err := c.transaction(s, Carrier{account, tx.Nonce()}); t == nil || t.Settled {
			return err
		}
		if err := c.raiseCost(s, account, tx, time.Now()); err != nil {
			return err
		}
		return c.addAttempt(s, account, tx)
	})
}

// raiseCost raises the cost of a transaction in flight to that of a new attempt, and sets that aside in its budgets.
func (c *Chain) raiseCost(s *session, account common.Address, tx *types.Transaction, now time.Time) error {
	if err := s.exec(`UPDATE transactions SET cost_gwei = $4 + surcharge_gwei`+byCarrier+`
		AND block_number = 0 AND cost_gwei < $4 + surcharge_gwei`,
		c.id, account, tx.Nonce(), toGwei(tx.Cost())); err != nil {
		return err
	}
	givenUp := len(tx.Data()) == 0
	return c.setAside(s, Carrier{account, tx.Nonce()}, givenUp, now)
}

func (c *Chain) addAttempt(s *session, account common.Address, tx *types.Transaction) error {
	raw, err := tx.MarshalBinary()
	if err != nil {
		return fmt.Errorf("encode transaction %s: %w", tx.Hash(), err)
	}
	return s.exec(`INSERT INTO attempts (chain, account, nonce, attempt, hash, raw)
		VALUES ($1, $2, $3, (SELECT COALESCE(MAX(attempt) + 1, 0) FROM attempts`+byCarrier+`), $4, $5)
		ON CONFLICT (hash, chain) DO UPDATE SET attempt = excluded.attempt`, c.id, account, tx.Nonce(), tx.Hash(), raw)
}

// Attempt implements [txmgr.Store].
func (c *Chain) Attempt(ctx context.Context, hash common.Hash) (*types.Transaction, error) {
	raw, err := value[[]byte](c.db.reader(ctx), `SELECT raw AS value FROM attempts WHERE chain = $1 AND hash = $2`, c.id, hash)
	if err != nil {
		return nil, err
	}
	if raw == nil {
		return nil, fmt.Errorf("transaction %s is not in the journal", hash)
	}
	tx := new(types.Transaction)
	return tx, tx.UnmarshalBinary(raw)
}

// Record implements [txmgr.Store]. It leaves the messages alone: a relayer settles them from what
// is recorded here, so any command may step a key without knowing what its transactions carry.
func (c *Chain) Record(ctx context.Context, event txmgr.Event) error {
	if err := c.noteFirstBlock(ctx); err != nil {
		return err
	}
	return c.db.write(ctx, func(s *session) error {
		t, err := c.transaction(s, Carrier{event.Account, event.Nonce})
		if t == nil || t.Settled || !event.Applies(t.Inclusion()) {
			return err
		}
		inclusion := t.Inclusion()
		switch event.Kind {
		case txmgr.Included:
			inclusion = event.Inclusion
			t.Void = event.Void
			t.CostGwei = toGwei(event.Fee)
			if err := s.exec(`UPDATE transactions SET gas_used = $4, fee_wei = $5`+byCarrier,
				c.id, t.Key, t.Nonce, event.Receipt.GasUsed, event.Fee.Bytes()); err != nil {
				return err
			}
		case txmgr.Reorged:
			inclusion, t.Void = txmgr.Inclusion{}, false
		case txmgr.Final:
			t.Settled = true
		case txmgr.Replaced:
			t.Settled, t.Void, t.CostGwei = true, true, 0
		}
		if err := c.updateCharges(s, t, event.Kind); err != nil {
			return err
		}
		err = s.exec(`UPDATE transactions
			SET settled = $4, void = $5, tx_hash = $6, block_hash = $7, block_number = $8, cost_gwei = $9`+byCarrier,
			c.id, t.Key, t.Nonce, t.Settled, t.Void, inclusion.TxHash, inclusion.BlockHash, inclusion.BlockNumber, t.CostGwei)
		if err != nil || !t.Settled {
			return err
		}
		return s.exec(`DELETE FROM attempts`+byCarrier, c.id, t.Key, t.Nonce)
	})
}
