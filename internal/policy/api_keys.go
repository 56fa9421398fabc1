package policy

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"net/netip"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/internal/store"
)

// MinAPIKeyLength is the fewest characters in a key that the operator chooses.
const MinAPIKeyLength = 16

// An address may try wrongKeyBurst wrong keys, and then one in each wrongKeyPause.
const wrongKeyBurst, wrongKeyPause = 10, 6 * time.Second

var (
	errWrongKey  = reasoncode.New("unauthorized", "the Authorization header is not Bearer and one of this relayer's API keys")
	errSuspended = reasoncode.New("restoring",
		"the journal was restored from a backup, so this API key is suspended until the operator runs 'transferrelay apikey resume'")
	errWrongKeys = reasoncode.New("rate_limited", "this address has tried too many wrong API keys")
)

// provenKey is a key that has been accepted before. The operator's own key could be guessed, so it counts as proven
// only for the network that it came from. A named key is random, and is stored with the zero network.
type provenKey struct {
	hash    [sha256.Size]byte
	network netip.Prefix
}

// WithKey returns the caller at an address who presents an API key.
//
// Once an address has tried too many wrong keys, its guesses are refused without being checked. Keys that have worked
// before are still accepted, so a stranger behind the same proxy cannot lock their owners out.
func (c *Callers) WithKey(ctx context.Context, address netip.Addr, secret string) (Caller, error) {
	client := c.Anonymous(address)
	hash := store.HashSecret(secret)
	_, provenHere := c.proven.Load(provenKey{hash: hash, network: client.Network})
	_, proven := c.proven.Load(provenKey{hash: hash})
	if !provenHere && !proven && client.wrongKeys.Tokens() < 1 {
		return Caller{}, errWrongKeys
	}
	if c.operatorKey != nil && subtle.ConstantTimeCompare(hash[:], c.operatorKey) == 1 {
		c.proven.Store(provenKey{hash: hash, network: client.Network}, nil)
		return c.customer(store.Operator, store.ScopeAdmin), nil
	}
	key, err := c.journal.APIKey(ctx, hash)
	if err != nil {
		return Caller{}, err
	}
	if key == nil {
		c.proven.Delete(provenKey{hash: hash}) // in case it has been revoked
		client.wrongKeys.Allow()               // counts the wrong key
		return Caller{}, errWrongKey
	}
	if key.Suspended {
		return Caller{}, errSuspended
	}
	c.proven.Store(provenKey{hash: hash}, nil)
	return c.customer(key.Customer, key.Scope), nil
}

// customer returns the caller for a customer's key. Each customer has their own memory limit, so that one's slow
// requests hold up no other's.
func (c *Callers) customer(customer store.Customer, scope store.Scope) Caller {
	memory, _ := c.customerMemory.LoadOrStore(customer, semaphore.NewWeighted(sponsoredBytes))
	caller := c.keyed
	caller.Customer, caller.Scope = customer, scope
	caller.memory = memory.(*semaphore.Weighted)
	return caller
}

// checkCustomerRoom keeps a customer from having more messages in the queue than there is room left in it,
// so that no one of them can fill it. Requests that arrive together can overshoot.
func (s *Service) checkCustomerRoom(ctx context.Context, customer store.Customer, requests []Request) error {
	if customer == store.Operator {
		return nil
	}
	depth, _, err := s.Journal.Depth(ctx)
	if err != nil || 2*(depth+len(requests)) <= s.MaxQueued { // there is room even if the whole queue is this customer's
		return err
	}
	own, err := s.Journal.OpenOf(ctx, customer)
	for i := range requests {
		switch {
		case requests[i].Refusal != nil:
		case own >= s.MaxQueued-depth:
			requests[i].Refusal = fmt.Errorf("%w for this customer", store.ErrQueueFull)
		default:
			own++
			depth++
		}
	}
	return err
}
