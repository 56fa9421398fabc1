package policy

import (
	"context"
	"fmt"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/samber/lo"
	"golang.org/x/sync/semaphore"

	"github.com/transferrelay/transferrelay/internal/reasoncode"
)

const (
	// MaxBodyBytes is the size of the largest request that any caller may make.
	MaxBodyBytes = 32 << 20

	// Limits on the bytes of request bodies that are being read or worked on at once. They bound memory.
	sponsoredBytes = 2 * MaxBodyBytes // for each customer
	anonymousBytes = 128 << 20        // for all anonymous clients together
	clientBytes    = 2 << 20          // for each anonymous client
	minBytes       = 16 << 10         // a smaller body counts as this much

	// How long a request waits for its share of those bytes.
	sponsoredWait, anonymousWait = 30 * time.Second, 2 * time.Second
)

var errBusy = reasoncode.New("busy", "the relayer has too many requests in hand")

// Body is the memory that is set aside for one request's body.
type Body struct {
	caller Caller
	size   int64
	cutOff func()
}

// Reserve sets memory aside for a request's body, whose size is negative if it is not known. Until an anonymous
// body has been [Body.Received], cutOff may be called to make room for others, and must make its reading fail.
func (c Caller) Reserve(ctx context.Context, size int64, cutOff func()) (*Body, error) {
	if size > c.Limits.BodyBytes {
		return nil, reasoncode.New("body_too_large", fmt.Sprintf("a request's body is at most %d bytes", c.Limits.BodyBytes))
	}
	if size < 0 {
		size = c.Limits.BodyBytes
	}
	body := &Body{caller: c, size: max(size, minBytes), cutOff: cutOff}
	if c.Sponsored() {
		return body, acquire(ctx, c.memory, body.size, sponsoredWait)
	}
	if !c.memory.TryAcquire(body.size) {
		return nil, reasoncode.New("rate_limited",
			fmt.Sprintf("without an API key, an address may have %d bytes of requests under way", clientBytes))
	}
	if err := c.uploads.admit(ctx, body); err != nil {
		c.memory.Release(body.size)
		return nil, err
	}
	return body, nil
}

// Received notes that all of the body has arrived.
func (b *Body) Received() {
	if u := b.caller.uploads; u != nil {
		u.mu.Lock()
		defer u.mu.Unlock()
		u.remove(b)
	}
}

// Release gives the memory back.
func (b *Body) Release() {
	b.Received()
	if b.caller.uploads != nil {
		b.caller.uploads.memory.Release(b.size)
	}
	b.caller.memory.Release(b.size)
}

// uploads is the memory that anonymous clients share. When it runs out, the client with the most bytes still arriving
// has its oldest request cut off, so slow uploads cannot keep a fast one out.
type uploads struct {
	memory *semaphore.Weighted

	mu       sync.Mutex
	arriving map[netip.Prefix][]*Body // the oldest first
}

func newUploads() *uploads {
	return &uploads{memory: semaphore.NewWeighted(anonymousBytes), arriving: map[netip.Prefix][]*Body{}}
}

func (u *uploads) admit(ctx context.Context, body *Body) error {
	if !u.memory.TryAcquire(body.size) {
		u.makeRoom(body.size)
		if err := acquire(ctx, u.memory, body.size, anonymousWait); err != nil {
			return err
		}
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	u.arriving[body.caller.Network] = append(u.arriving[body.caller.Network], body)
	return nil
}

func (u *uploads) makeRoom(size int64) {
	u.mu.Lock()
	defer u.mu.Unlock()
	bytes := func(bodies []*Body) int64 { return lo.SumBy(bodies, func(b *Body) int64 { return b.size }) }
	for size > 0 && len(u.arriving) > 0 {
		victim := lo.MaxBy(lo.Values(u.arriving), func(a, b []*Body) bool { return bytes(a) > bytes(b) })[0]
		victim.cutOff()
		u.remove(victim)
		size -= victim.size
	}
}

func (u *uploads) remove(body *Body) {
	client := body.caller.Network
	u.arriving[client] = slices.DeleteFunc(u.arriving[client], func(b *Body) bool { return b == body })
	if len(u.arriving[client]) == 0 {
		delete(u.arriving, client)
	}
}

func acquire(ctx context.Context, memory *semaphore.Weighted, size int64, patience time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if memory.Acquire(ctx, size) != nil {
		return errBusy
	}
	return nil
}
