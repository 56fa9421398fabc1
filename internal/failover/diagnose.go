package failover

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/transferrelay/transferrelay/internal/clock"
)

// Providers use the same statuses and codes for an outage, a rate limit, a replica that lags and a request
// that is too large, each in its own words. So when a request fails, we find out which it is by experiment:
//
//	the smallest request fails too               an outage or a rate limit: back off, or try another URL
//	the same request works when it is repeated   a rate limit or a lagging replica, which has passed
//	the node's head is before the block named    it lags: back off, or try another URL
//	otherwise                                    it refuses this request, and the caller is told

const (
	// repeats is how often a failed request is repeated, over a third of a second, before it counts as refused. A kind
	// of failure that is known to be transient gets twice as many, over two seconds.
	repeats = 6
	// logsTimeout is short because some gateways let a wide range hang, and a narrower one works.
	logsTimeout = 10 * time.Second
	// refusalMemory is how long a kind of failure that proved to be a refusal counts as one without a new test.
	refusalMemory   = time.Minute
	maxFailureKinds = 256
)

// ask returns the node's reply to a call, and whether that is a refusal which another node may not share.
func (n *node) ask(ctx context.Context, c *call) (reply []byte, refused bool, err error) {
	r := n.try(ctx, c)
	switch {
	case r.isGarbled(c):
		return nil, false, &temporaryError{error: cmp.Or(r.err, fmt.Errorf("%s answered %s with null", n.name, c.Method))}
	case r.isAnswer(c):
		return r.body, false, nil
	case r.status == http.StatusRequestEntityTooLarge || r.hasCode(codeNoSuchMethod):
		return r.refusal(c), true, nil
	case !r.mayRefuse(c) || ctx.Err() != nil:
		return nil, false, r.unavailable()
	case n.failures.isRefusal(c.Method, r.kind()):
		return r.refusal(c), true, nil
	}
	return n.diagnose(ctx, c, r)
}

func (n *node) try(ctx context.Context, c *call) *response {
	if c.Method == methodLogs {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, logsTimeout)
		defer cancel()
	}
	return n.post(ctx, c.body)
}

// diagnose finds out why a call failed.
func (n *node) diagnose(ctx context.Context, c *call, failure *response) (reply []byte, refused bool, err error) {
	kind := failure.kind()
	if _, err := n.quantity(ctx, methodHead); err != nil {
		n.failures.noteTransient(kind)
		return nil, false, err
	}
	if failure.timedOut {
		return failure.refusal(c), true, nil // to repeat it would take too long
	}
	count := repeats
	same := 0 // how many repeats have failed in the same way
	if failure.throttled() || n.failures.isTransient(kind) || c.pinned && n.replicas.load().hasLaggingReplica {
		count *= 2
	}
	for i := range count {
		if !pauseBefore(ctx, i) {
			return nil, false, ctx.Err()
		}
		switch again := n.try(ctx, c); {
		case again.isAnswer(c):
			n.failures.noteTransient(kind)
			n.replicas.update(func(p *progress) { p.hasLaggingReplica = p.hasLaggingReplica || c.pinned })
			return again.body, false, nil
		case again.timedOut:
			return nil, false, again.unavailable()
		case again.kind() == kind:
			same++
		}
	}
	head, err := n.quantity(ctx, methodHead)
	switch {
	case err != nil:
		return nil, false, err
	case head < c.block():
		behind := fmt.Errorf("%s is at block %d, and has not reached block %d", n.name, head, c.block())
		return nil, false, &temporaryError{error: behind, up: true}
	case same == 0: // the first failure was transient, and the retry will diagnose the new one
		return nil, false, &temporaryError{error: failure.err, up: true}
	}
	n.failures.noteRefusal(c.Method, kind)
	return failure.refusal(c), true, nil
}

// pauseBefore waits before a repeat, longer before each, and reports whether the context is still live.
func pauseBefore(ctx context.Context, repeat int) bool {
	return clock.Sleep(ctx, min(5*time.Millisecond<<repeat, 250*time.Millisecond))
}

// failureHistory remembers which kinds of failure have been transient on a node, and which have been refusals. One kind
// can be both.
type failureHistory struct {
	mu        sync.Mutex
	transient map[string]bool
	refusals  map[[2]string]time.Time // by method and kind
}

func (l *failureHistory) isTransient(kind string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.transient[kind]
}

func (l *failureHistory) isRefusal(method, kind string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return time.Since(l.refusals[[2]string{method, kind}]) < refusalMemory
}

func (l *failureHistory) noteTransient(kind string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.transient == nil || len(l.transient) >= maxFailureKinds {
		l.transient = map[string]bool{}
	}
	l.transient[kind] = true
}

func (l *failureHistory) noteRefusal(method, kind string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.refusals == nil || len(l.refusals) >= maxFailureKinds {
		l.refusals = map[[2]string]time.Time{}
	}
	l.refusals[[2]string{method, kind}] = time.Now()
}
