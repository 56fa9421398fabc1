// Package clock tells the time, and waits in ways that respect a context.
package clock

import (
	"context"
	"time"
)

// Clock is where a relayer gets the time. Tests give it one that they move themselves.
type Clock interface {
	Now() time.Time
	// Sleep returns after a duration, or sooner if wake is closed or the context ends. Wake may be nil.
	Sleep(ctx context.Context, d time.Duration, wake <-chan struct{})
	// AfterFunc calls f after a duration, unless stop is called first.
	AfterFunc(d time.Duration, f func()) (stop func() bool)
}

// System is the real clock.
var System Clock = system{}

type system struct{}

func (system) Now() time.Time { return time.Now() }

func (system) AfterFunc(d time.Duration, f func()) func() bool { return time.AfterFunc(d, f).Stop }

func (system) Sleep(ctx context.Context, d time.Duration, wake <-chan struct{}) {
	select {
	case <-time.After(d):
	case <-wake:
	case <-ctx.Done():
	}
}

// Sleep waits for a duration of real time, and returns false if the context has ended.
func Sleep(ctx context.Context, d time.Duration) bool {
	System.Sleep(ctx, d, nil)
	return ctx.Err() == nil
}

// WithGrace returns a context that ends a grace period after its parent does.
func WithGrace(parent context.Context, c Clock, grace time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(parent))
	stop := context.AfterFunc(parent, func() { c.AfterFunc(grace, cancel) })
	return ctx, func() { stop(); cancel() }
}

// firstPause is short so that a chain which mines at once is not waited for.
const firstPause = 10 * time.Millisecond

// Pacer chooses the pause between iterations of a polling loop: none after a busy one, then exponential back-off.
type Pacer struct {
	Longest time.Duration
	pause   time.Duration
}

// Next returns the pause after an iteration, which was busy if it got anything done.
func (p *Pacer) Next(busy bool) time.Duration {
	if busy {
		p.pause = 0
	} else {
		p.pause = min(max(2*p.pause, firstPause), p.Longest)
	}
	return p.pause
}
