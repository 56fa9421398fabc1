package policy

import (
	"fmt"
	"hash/maphash"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
)

const (
	// ReadsPerMessage is how many reads cost as much of a client's rate as one message.
	ReadsPerMessage = 100
	// burstSeconds is how much unused rate a client can save up.
	burstSeconds = 10
	// Clients are hashed into a fixed number of buckets, so that no number of them uses up memory.
	buckets = 1 << 14

	// maxQueuedPerPayer is how many anonymous messages one payer may have queued.
	maxQueuedPerPayer = 256
)

// anonymousQueue is the queue depth at which anonymous messages are refused. It is half of the queue,
// so that they can never leave sponsored messages without room.
func anonymousQueue(maxQueued int) int { return (maxQueued + 1) / 2 }

// Caller is the sender of a request, with the limits that apply to it.
type Caller struct {
	Origin   store.Origin   // Sponsored if it has an API key
	Customer store.Customer // whose key that is
	Scope    store.Scope    // empty if it has none
	Network  netip.Prefix   // where an anonymous caller is
	Limits   wire.Limits

	bucket
	uploads *uploads // nil if it has a key
}

// bucket holds a client's limiters. A caller with an API key has only the memory limit.
type bucket struct {
	rate, wrongKeys *rate.Limiter
	memory          *semaphore.Weighted // its bytes of requests in progress
}

// Callers tells callers apart, and keeps count of what each uses.
type Callers struct {
	journal     *store.Journal
	operatorKey []byte // its hash, or nil

	keyed, anonymous Caller
	seed             maphash.Seed
	buckets          [buckets]bucket
	customerMemory   sync.Map // a *semaphore.Weighted for each store.Customer
	proven           sync.Map // a set of provenKey
}

// NewCallers returns the callers of a service with this rate for each anonymous client, and this size of queue.
// Its API keys are the journal's, and the operator's own unless that is empty.
func NewCallers(j *store.Journal, operatorKey string, messagesPerSecond, maxQueued int) *Callers {
	c := &Callers{journal: j, seed: maphash.MakeSeed()}
	if hash := store.HashSecret(operatorKey); operatorKey != "" {
		c.operatorKey = hash[:]
	}
	c.keyed = Caller{Origin: store.Sponsored, Limits: wire.Limits{
		BodyBytes: MaxBodyBytes, Messages: 10_000, Payments: relay.MaxPayments, Queue: maxQueued,
	}}
	c.anonymous = Caller{Origin: store.Anonymous, uploads: newUploads(), Limits: wire.Limits{
		BodyBytes: 256 << 10, Messages: 100, Payments: relay.MaxPayments,
		Queue: anonymousQueue(maxQueued), QueuePerPayer: maxQueuedPerPayer, MessagesPerSecond: messagesPerSecond,
	}}
	burst := max(burstSeconds*messagesPerSecond, c.anonymous.Limits.Messages+1)
	for i := range c.buckets {
		c.buckets[i] = bucket{
			rate:      rate.NewLimiter(rate.Limit(messagesPerSecond*ReadsPerMessage), burst*ReadsPerMessage),
			wrongKeys: rate.NewLimiter(rate.Every(wrongKeyPause), wrongKeyBurst),
			memory:    semaphore.NewWeighted(clientBytes),
		}
	}
	return c
}

// Anonymous returns the caller at an address. All of an IPv6 /64 count as one, since one client may have it.
func (c *Callers) Anonymous(address netip.Addr) Caller {
	address = address.Unmap()
	caller := c.anonymous
	caller.Network, _ = address.Prefix(min(address.BitLen(), 64))
	caller.bucket = c.buckets[maphash.Comparable(c.seed, caller.Network)%buckets]
	return caller
}

// Sponsored reports whether the caller has an API key.
func (c Caller) Sponsored() bool { return c.Origin == store.Sponsored }

// ValidBefore returns when an order's message expires by default, and whether that is also the latest
// that the caller may ask for. An anonymous caller's message must not outlive the lease of its nonce.
func (c Caller) ValidBefore(validAfter int64, now time.Time) (seconds int64, isLimit bool) {
	if !c.Sponsored() {
		return now.Add(LeaseTime).Unix(), true
	}
	return time.Unix(max(now.Unix(), validAfter), 0).Add(relay.DefaultLifetime).Unix(), false
}

// Spend charges a cost, counted in reads, to the caller's rate limit.
func (c Caller) Spend(reads int) error {
	if c.Sponsored() || c.rate.AllowN(time.Now(), reads) {
		return nil
	}
	return reasoncode.New("rate_limited", fmt.Sprintf("without the API key, an address gets %d messages or %d reads a second",
		c.Limits.MessagesPerSecond, c.Limits.MessagesPerSecond*ReadsPerMessage))
}

// CheckLength refuses an array that is too long for the caller.
func (c Caller) CheckLength(length int) error {
	if length > c.Limits.Messages {
		return reasoncode.New("too_many_messages", fmt.Sprintf("a request holds at most %d messages", c.Limits.Messages))
	}
	return nil
}
