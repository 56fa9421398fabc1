package store

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/amount"
)

// SignedAuthorization is a payer's EIP-3009 payment that is not known to have bought anything. It is stored as
// JSON, so the names of its members must not change.
type SignedAuthorization struct {
	Name        string         `json:"name"` // of the token's EIP-712 domain, as is Version
	Version     string         `json:"version"`
	To          common.Address `json:"to"`
	Price       amount.Amount  `json:"price"`
	ValidBefore int64          `json:"validBefore"`
	Nonce       common.Hash    `json:"nonce"`
	Signature   string         `json:"signature"`
	Ticket      string         `json:"ticket"`  // from the 402 that it answered, if that had one
	ReuseMs     int64          `json:"reuseMs"` // when another request may take it
}

// SignedAuthorizations returns what [DB.SetSignedAuthorizations] was last given.
func (db *DB) SignedAuthorizations(ctx context.Context, chainID uint64, h Holding) (found []*SignedAuthorization, err error) {
	text, err := value[string](db.reader(ctx), `SELECT COALESCE((SELECT unanswered FROM signed_authorizations
		WHERE chain_id = $1 AND payer = $2 AND token = $3), '[]') AS value`, int64(chainID), h.Payer[:], h.Token[:])
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal([]byte(text), &found); err != nil {
		return nil, fmt.Errorf("journal: read the authorizations of %s: %w", h.Payer, err)
	}
	return found, nil
}

// SetSignedAuthorizations replaces a holding's authorizations. The caller must have its turn: see [DB.AwaitTurn].
func (db *DB) SetSignedAuthorizations(ctx context.Context, chainID uint64, h Holding, all []*SignedAuthorization) error {
	text, _ := json.Marshal(all) // nothing in one can fail to encode
	return db.exec(ctx, `INSERT INTO signed_authorizations (chain_id, payer, token, unanswered) VALUES ($1, $2, $3, $4)
		ON CONFLICT (chain_id, payer, token) DO UPDATE SET unanswered = $4`, int64(chainID), h.Payer[:], h.Token[:], string(text))
}
