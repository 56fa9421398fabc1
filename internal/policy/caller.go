package policy

import (
	"context"
	"fmt"
	"hash/maphash"
	"net/netip"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
)

const (
	// MaxBodyBytes is the size of the largest request that any caller may make.
	MaxBodyBytes = 32 << 20
	// The bodies being read or worked on at once, which bounds memory. A small one counts as minBytes.
	sponsoredBytes, anonymousBytes, clientBytes, minBytes = 2 * MaxBodyBytes, 128 << 20, 2 << 20, 16 << 10
	// memoryTimeout is how long a caller with the API key waits for its share of those bytes. Others do not wait.
	memoryTimeout = 30 * time.Second

	// ReadsPerMessage is how many reads cost as much of a client's rate as one message.
	ReadsPerMessage = 100
	// burstSeconds is how much unused rate a client can save up.
	burstSeconds = 10
	// Clients are hashed into a fixed number of buckets, so that no number of them uses up memory.
	buckets = 1 << 14

	// maxQueuedPerPayer is how many anonymous messages one payer may have queued.
	maxQueuedPerPayer = 256
)

var errBusy = reasoncode.New("busy", "the relayer has too many requests in hand")

// anonymousQueue is the queue depth at which anonymous messages are refused. It is half of the queue,
// so that they can never leave sponsored messages without room.
func anonymousQueue(maxQueued int) int { return (maxQueued + 1) / 2 }

// Caller is who asks for service. Whatever sets one caller's terms apart from another's belongs here.
type Caller struct {
	Origin  store.Origin // Sponsored if it has the API key
	Network netip.Prefix // where an anonymous caller is
	Limits  wire.Limits

	sharedMemory *semaphore.Weighted // for the requests of all callers of its Origin
	bucket                           // zero if sponsored
}

// bucket holds an anonymous client's limits: its request rate, and its bytes of requests in progress.
type bucket struct {
	rate   *rate.Limiter
	memory *semaphore.Weighted
}

// Callers keeps count of what each caller uses.
type Callers struct {
	WithKey   Caller // all who have the API key count as one
	anonymous Caller
	seed      maphash.Seed
	buckets   [buckets]bucket
}

// NewCallers returns the limits of a service with this rate for each anonymous client, and this size of queue.
func NewCallers(messagesPerSecond, maxQueued int) *Callers {
	c := &Callers{seed: maphash.MakeSeed()}
	c.WithKey = Caller{Origin: store.Sponsored, sharedMemory: semaphore.NewWeighted(sponsoredBytes), Limits: wire.Limits{
		BodyBytes: MaxBodyBytes, Messages: 10_000, Payments: relay.MaxPayments, Queue: maxQueued,
	}}
	c.anonymous = Caller{Origin: store.Anonymous, sharedMemory: semaphore.NewWeighted(anonymousBytes), Limits: wire.Limits{
		BodyBytes: 256 << 10, Messages: 100, Payments: relay.MaxPayments,
		Queue: anonymousQueue(maxQueued), QueuePerPayer: maxQueuedPerPayer, MessagesPerSecond: messagesPerSecond,
	}}
	burst := max(burstSeconds*messagesPerSecond, c.anonymous.Limits.Messages+1)
	for i := range c.buckets {
		c.buckets[i] = bucket{rate.NewLimiter(rate.Limit(messagesPerSecond*ReadsPerMessage), burst*ReadsPerMessage), semaphore.NewWeighted(clientBytes)}
	}
	return c
}

// Anonymous returns the caller at an address. All of an IPv6 /64 count as one, since one client may have it.
func (c *Callers) Anonymous(address netip.Addr) Caller {
	caller, address := c.anonymous, address.Unmap()
	caller.Network, _ = address.Prefix(min(address.BitLen(), 64))
	caller.bucket = c.buckets[maphash.Comparable(c.seed, caller.Network)%buckets]
	return caller
}

// Sponsored reports whether the caller has the API key.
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

// Reserve sets memory aside for a request's body, whose size is negative if it is not known.
func (c Caller) Reserve(ctx context.Context, size int64) (release func(), err error) {
	if size > c.Limits.BodyBytes {
		return nil, reasoncode.New("body_too_large", fmt.Sprintf("a request's body is at most %d bytes", c.Limits.BodyBytes))
	}
	if size < 0 {
		size = c.Limits.BodyBytes
	}
	size = max(size, minBytes)
	if c.Sponsored() {
		ctx, cancel := context.WithTimeout(ctx, memoryTimeout)
		defer cancel()
		if c.sharedMemory.Acquire(ctx, size) != nil {
			return nil, errBusy
		}
		return func() { c.sharedMemory.Release(size) }, nil
	}
	// Without a limit of its own, a client that declares large bodies and never sends them could block all the others.
	if !c.memory.TryAcquire(size) {
		return nil, reasoncode.New("rate_limited", fmt.Sprintf("without the API key, an address may have %d bytes of requests under way", clientBytes))
	}
	if !c.sharedMemory.TryAcquire(size) {
		c.memory.Release(size)
		return nil, errBusy
	}
	return func() { c.sharedMemory.Release(size); c.memory.Release(size) }, nil
}
