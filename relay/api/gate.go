package api

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"hash/maphash"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"github.com/transferrelay/transferrelay/relay/api/wire"
)

const (
	maxBodyBytes = 32 << 20

	// The bodies being read or worked on at once, which bounds memory. A small one counts as minBytes.
	trustedBytes, anonymousBytes, clientBytes, minBytes = 2 * maxBodyBytes, 128 << 20, 2 << 20, 16 << 10
	// memoryTimeout is how long a caller with the API key waits for its share of those bytes. Others do not wait.
	memoryTimeout = 30 * time.Second

	// A message costs as much of a client's rate as this many reads.
	readsPerMessage = 100
	// burstSeconds is how much unused rate a client can save up.
	burstSeconds = 10
	// Clients are hashed into a fixed number of buckets, so that no number of them uses up memory.
	buckets = 1 << 14
)

// gate authenticates callers, and applies rate and size limits before any work is done.
type gate struct {
	config         Config
	keyHash        [sha256.Size]byte
	trusted, other *semaphore.Weighted
	seed           maphash.Seed
	clients        [buckets]bucket
}

// bucket holds an anonymous client's limits: its request rate, and its bytes of requests in progress.
type bucket struct {
	rate   *rate.Limiter
	memory *semaphore.Weighted
}

func newGate(config Config) *gate {
	g := &gate{
		config: config, keyHash: sha256.Sum256([]byte(config.APIKey)), seed: maphash.MakeSeed(),
		trusted: semaphore.NewWeighted(trustedBytes), other: semaphore.NewWeighted(anonymousBytes),
	}
	burst := max(burstSeconds*config.Rate, config.limits(false).Messages+1)
	for i := range g.clients {
		g.clients[i] = bucket{rate.NewLimiter(rate.Limit(config.Rate*readsPerMessage), burst*readsPerMessage), semaphore.NewWeighted(clientBytes)}
	}
	return g
}

// caller is who is behind a request.
type caller struct {
	trusted bool // it has the API key
	limits  wire.Limits
	network netip.Prefix // zero if trusted
	bucket               // likewise
}

type callerKey struct{}

func callerOf(ctx context.Context) *caller { return ctx.Value(callerKey{}).(*caller) }

// spend charges a cost, counted in reads, to the caller's rate limit.
func (c *caller) spend(reads int) error {
	if c.trusted || c.rate.AllowN(time.Now(), reads) {
		return nil
	}
	return problem("rate_limited", "without the API key, an address gets %d messages or %d reads a second",
		c.limits.MessagesPerSecond, c.limits.MessagesPerSecond*readsPerMessage)
}

// checkLength refuses an array that is too long for the caller.
func (c *caller) checkLength(length int) error {
	if length > c.limits.Messages {
		return problem("too_many_messages", "a request holds at most %d messages", c.limits.Messages)
	}
	return nil
}

func (g *gate) identify(r *http.Request) (*caller, error) {
	header := r.Header.Get("Authorization")
	scheme, key, _ := strings.Cut(header, " ")
	hash := sha256.Sum256([]byte(strings.TrimSpace(key)))
	if g.config.APIKey != "" && strings.EqualFold(scheme, "Bearer") && subtle.ConstantTimeCompare(hash[:], g.keyHash[:]) == 1 {
		return &caller{trusted: true, limits: g.config.limits(true)}, nil
	}
	network := g.network(r)
	c := &caller{limits: g.config.limits(false), network: network, bucket: g.clients[maphash.Comparable(g.seed, network)%buckets]}
	if err := c.spend(1); err != nil {
		return nil, err
	}
	if header != "" {
		return nil, unauthorized("the Authorization header is not Bearer and this relayer's API key")
	}
	return c, nil
}

// network returns the client's address, or for IPv6 its /64, all of which one client may have.
func (g *gate) network(r *http.Request) netip.Prefix {
	text := r.RemoteAddr
	if values := r.Header.Values(g.config.ClientIPHeader); len(values) > 0 {
		last := values[len(values)-1] // the client can forge every entry but the proxy's own, which is last
		text = strings.TrimSpace(last[strings.LastIndex(last, ",")+1:])
	}
	address, err := netip.ParseAddr(text)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(text) // all that cannot be read share a bucket
		address = withPort.Addr()
	}
	address = address.Unmap()
	network, _ := address.Prefix(min(address.BitLen(), 64))
	return network
}

// enter reserves memory for a request's body, and bounds its size and the time it may take.
func (g *gate) enter(w http.ResponseWriter, r *http.Request, c *caller) (leave func(), err error) {
	size := r.ContentLength
	switch {
	case size == 0:
		return func() {}, nil
	case size > c.limits.BodyBytes:
		return nil, problem("body_too_large", "a request's body is at most %d bytes", c.limits.BodyBytes)
	case size < 0:
		size = c.limits.BodyBytes
	}
	timeout, reserve := g.config.ReadTimeout, g.reserveAnonymous
	if c.trusted {
		timeout, reserve = 6*timeout, g.reserveTrusted
	}
	if leave, err = reserve(r.Context(), c, max(size, minBytes)); err != nil {
		return nil, err
	}
	r.Body = http.MaxBytesReader(w, r.Body, c.limits.BodyBytes)
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(timeout)) // a writer with no connection cannot be slow
	return leave, nil
}

func (g *gate) reserveTrusted(ctx context.Context, _ *caller, size int64) (release func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, memoryTimeout)
	defer cancel()
	if g.trusted.Acquire(ctx, size) != nil {
		return nil, busy()
	}
	return func() { g.trusted.Release(size) }, nil
}

// reserveAnonymous limits each client to a share. Otherwise one that declares large bodies and never
// sends them could block all the others.
func (g *gate) reserveAnonymous(_ context.Context, c *caller, size int64) (release func(), err error) {
	if !c.memory.TryAcquire(size) {
		return nil, problem("rate_limited", "without the API key, an address may have %d bytes of requests under way", clientBytes)
	}
	if !g.other.TryAcquire(size) {
		c.memory.Release(size)
		return nil, busy()
	}
	return func() { g.other.Release(size); c.memory.Release(size) }, nil
}

func busy() error {
	return problem("busy", "the relayer has too many requests in hand")
}
