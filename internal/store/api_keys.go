package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"time"
)

// Scope is what an API key may do.
type Scope string

// The scopes. Each allows all that those before it do.
const (
	ScopeRead    Scope = "read"    // list its customer's messages, changes and usage
	ScopeSponsor Scope = "sponsor" // post and prepare messages, at its customer's cost
	ScopeAdmin   Scope = "admin"   // see the whole service's state, and pause it
)

// Scopes lists them in that order.
var Scopes = []Scope{ScopeRead, ScopeSponsor, ScopeAdmin}

// Allows reports whether s includes another scope. The empty scope includes only itself.
func (s Scope) Allows(needed Scope) bool {
	return slices.Index(Scopes, s) >= slices.Index(Scopes, needed)
}

// APIKey is a named key of a service. Only the hash of its secret is stored.
type APIKey struct {
	Name      string
	Customer  Customer
	Scope     Scope
	CreatedMs int64 `db:"created_ms"`
	Revoked   bool
	Suspended bool // the journal was restored, and nobody has said since that the key is still good
}

// secretPrefix lets people and secret scanners tell what a leaked key is for.
const secretPrefix = "trk_"

var keyName = regexp.MustCompile(`^[a-z0-9][a-z0-9._-]{0,63}$`)

// HashSecret returns what is stored of a key. A secret has 256 random bits, so a fast hash is enough.
func HashSecret(secret string) [sha256.Size]byte { return sha256.Sum256([]byte(secret)) }

// CreateAPIKey stores a key and returns its secret. With a budget in wei, it also creates the key's customer.
// With a nil budget, the customer must exist. A key's name is never reused, even after it is revoked.
func (db *DB) CreateAPIKey(ctx context.Context, key APIKey, budget *big.Int) (secret string, err error) {
	switch {
	case !keyName.MatchString(key.Name):
		return "", fmt.Errorf("the name %.80q is not 1 to 64 lower-case letters, digits, dots, dashes and underscores", key.Name)
	case key.Name == operatorName:
		return "", fmt.Errorf("the name %q stands for the service's own key", key.Name)
	case !slices.Contains(Scopes, key.Scope):
		return "", fmt.Errorf("the scope %.40q is not read, sponsor or admin", key.Scope)
	}
	var random [32]byte
	_, _ = rand.Read(random[:]) // it never fails
	secret = secretPrefix + hex.EncodeToString(random[:])
	hash := HashSecret(secret)

	return secret, db.write(ctx, func(s *session) error {
		created, err := value[bool](s, `INSERT INTO api_keys (name, customer, hash, scope, created_ms) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT DO NOTHING RETURNING TRUE AS value`,
			key.Name, string(key.Customer), hash[:], string(key.Scope), time.Now().UnixMilli())
		switch {
		case err != nil:
			return err
		case !created:
			return fmt.Errorf("there is or was a key named %q. "+
				"For another key with the same references, give a new name and the same customer", key.Name)
		case budget != nil:
			return s.exec(`INSERT INTO customers (name, budget_gwei) VALUES ($1, $2)`, string(key.Customer), wholeGwei(budget))
		}
		known, err := value[bool](s, `SELECT TRUE AS value FROM customers WHERE name = $1`, storable(string(key.Customer)))
		if err == nil && !known && key.Customer != Operator {
			return fmt.Errorf("no customer is named %q", key.Customer)
		}
		return err
	})
}

// RevokeAPIKey disables a key permanently. Its customer's messages and references stay.
func (db *DB) RevokeAPIKey(ctx context.Context, name string) error {
	return db.write(ctx, func(s *session) error {
		found, err := value[bool](s, `UPDATE api_keys SET revoked = TRUE WHERE name = $1 RETURNING TRUE AS value`, storable(name))
		if err == nil && !found {
			return fmt.Errorf("no key is named %.80q", name)
		}
		return err
	})
}

// ResumeAPIKeys lifts the suspension of the named keys. If one is unknown or revoked, it changes none.
func (db *DB) ResumeAPIKeys(ctx context.Context, names ...string) error {
	return db.write(ctx, func(s *session) error {
		for _, name := range names {
			found, err := value[bool](s, `UPDATE api_keys SET suspended = FALSE WHERE name = $1 AND NOT revoked
				RETURNING TRUE AS value`, storable(name))
			if err != nil {
				return err
			}
			if !found {
				return fmt.Errorf("no key is named %.80q, or it is revoked", name)
			}
		}
		return nil
	})
}

const selectAPIKeys = `SELECT name, customer, scope, created_ms, revoked, suspended AND NOT revoked AS suspended FROM api_keys`

// APIKeys returns every key, the oldest first.
func (db *DB) APIKeys(ctx context.Context) ([]APIKey, error) {
	return list[APIKey](db.reader(ctx), selectAPIKeys+` ORDER BY created_ms, name`)
}

// APIKey returns the key whose secret has a hash, or nil if there is none or it is revoked.
func (j *Journal) APIKey(ctx context.Context, hash [sha256.Size]byte) (*APIKey, error) {
	return first[APIKey](j.db.reader(ctx), selectAPIKeys+` WHERE hash = $1 AND NOT revoked`, hash[:])
}
