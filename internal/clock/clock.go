// Package clock holds the ways of waiting that respect a context.
package clock

import (
	"context"
	"time"
)

// Sleep waits for a duration, and returns false if the context has ended.
func Sleep(ctx context.Context, d time.Duration) bool { return SleepOrWake(ctx, d, nil) }

// SleepOrWake is [Sleep] that a channel can cut short.
func SleepOrWake(ctx context.Context, d time.Duration, wake <-chan struct{}) bool {
	select {
	case <-time.After(d):
	case <-wake:
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// WithGrace returns a context that ends a grace period after its parent does.
func WithGrace(parent context.Context, grace time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(parent))
	stop := context.AfterFunc(parent, func() { time.AfterFunc(grace, cancel) })
	return ctx, func() { stop(); cancel() }
}

// firstPause is short so that a chain which mines at once is not waited for.
const firstPause = 10 * time.Millisecond

// Pacer spaces the turns of a loop: closely after something has happened, then ever wider.
type Pacer struct {
	Longest time.Duration
	pause   time.Duration
}

// Next returns the pause after a turn, which was busy if it got anything done.
func (p *Pacer) Next(busy bool) time.Duration {
	if busy {
		p.pause = 0
	} else {
		p.pause = min(max(2*p.pause, firstPause), p.Longest)
	}
	return p.pause
}
