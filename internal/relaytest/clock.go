package relaytest

import (
	"context"
	"slices"
	"sync"
	"testing"
	"time"
)

// Hang is how long, in real time, a test waits for something that must happen before it fails. It is generous, so that
// a slow machine does not reach it.
const Hang = time.Minute

// Clock is a clock.Clock that only the test moves. It counts the loops that run on it, so that the
// test can wait until all of them are asleep, and then make assertions while nothing is changing.
type Clock struct {
	t       testing.TB
	changed chan struct{} // a loop has fallen asleep or returned

	mu       sync.Mutex
	now      time.Time
	loops    int
	sleepers []*sleeper
	timers   []*timer
}

// timer is a call of [Clock.AfterFunc].
type timer struct {
	at time.Time
	f  func()
}

// sleeper is a call of [Clock.Sleep].
type sleeper struct {
	until           time.Time
	due             chan struct{} // closed when the clock reaches until
	wake, cancelled <-chan struct{}
}

func (s *sleeper) awake() bool {
	select {
	case <-s.due:
	case <-s.wake:
	case <-s.cancelled:
	default:
		return false
	}
	return true
}

// NewClock returns a clock that starts at the real time, as chains do.
func NewClock(t testing.TB) *Clock {
	return &Clock{t: t, changed: make(chan struct{}, 1), now: time.Now().Truncate(time.Millisecond)}
}

// Now returns the clock's time.
func (c *Clock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.now
}

// Sleep returns when the test has moved the clock by d, wake is closed or the context ends.
func (c *Clock) Sleep(ctx context.Context, d time.Duration, wake <-chan struct{}) {
	if d <= 0 {
		return
	}
	s := &sleeper{due: make(chan struct{}), wake: wake, cancelled: ctx.Done()}
	c.update(func() { s.until, c.sleepers = c.now.Add(d), append(c.sleepers, s) })
	select {
	case <-s.due:
	case <-s.wake:
	case <-s.cancelled:
	}
	c.update(func() { c.sleepers = slices.DeleteFunc(c.sleepers, func(other *sleeper) bool { return other == s }) })
}

// AfterFunc calls f once the test has moved the clock by d. A loop that waits for f does not count as asleep.
func (c *Clock) AfterFunc(d time.Duration, f func()) (stop func() bool) {
	t := &timer{c.Now().Add(d), f}
	c.update(func() {
		c.timers = append(c.timers, t)
		c.fireTimers()
	})
	return func() (stopped bool) {
		c.update(func() {
			stopped = slices.Contains(c.timers, t)
			c.timers = slices.DeleteFunc(c.timers, func(other *timer) bool { return other == t })
		})
		return stopped
	}
}

func (c *Clock) fireTimers() {
	c.timers = slices.DeleteFunc(c.timers, func(t *timer) bool {
		due := !t.at.After(c.now)
		if due {
			go t.f()
		}
		return due
	})
}

// Go runs a loop in a new goroutine, and counts it for [Clock.Settle]. The loop must not call Sleep from two goroutines
// at once. The returned channel is closed when the loop returns.
func (c *Clock) Go(loop func()) <-chan struct{} {
	done := make(chan struct{})
	c.update(func() { c.loops++ })
	go func() {
		defer c.update(func() { c.loops--; close(done) })
		loop()
	}()
	return done
}

// Settle waits until every loop is asleep or has returned.
func (c *Clock) Settle() {
	c.t.Helper()
	for timeout := time.After(Hang); !c.settled(); {
		select {
		case <-c.changed:
		case <-timeout:
			c.t.Fatal("a loop neither sleeps nor returns")
		}
	}
}

func (c *Clock) settled() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.sleepers) == c.loops && !slices.ContainsFunc(c.sleepers, (*sleeper).awake)
}

// Advance moves the clock forward, and wakes the loops whose sleep is then over.
func (c *Clock) Advance(d time.Duration) {
	c.update(func() {
		c.now = c.now.Add(d)
		c.fireTimers()
		for _, s := range c.sleepers {
			if !s.until.After(c.now) && !s.awake() {
				close(s.due)
			}
		}
	})
}

// Tick moves the clock to the next wake-up, or by a second if that is sooner.
func (c *Clock) Tick() {
	d := time.Second
	c.mu.Lock()
	for _, s := range c.sleepers {
		d = min(d, max(s.until.Sub(c.now), 0))
	}
	c.mu.Unlock()
	c.Advance(d)
}

func (c *Clock) update(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
	select {
	case c.changed <- struct{}{}:
	default:
	}
}
