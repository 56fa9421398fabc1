package relayer

import (
	"context"
	"sync"
	"time"

	"github.com/transferrelay/transferrelay/internal/clock"
)

// Clock is where a Relayer gets the time. Tests give it one that they move themselves.
type Clock interface {
	Now() time.Time
	// Sleep returns after a duration, or sooner if wake is closed or the context ends. Wake may be nil.
	Sleep(ctx context.Context, d time.Duration, wake <-chan struct{})
}

type systemClock struct{}

func (systemClock) Now() time.Time { return time.Now() }

func (systemClock) Sleep(ctx context.Context, d time.Duration, wake <-chan struct{}) {
	clock.SleepOrWake(ctx, d, wake)
}

// signal wakes all who wait for it.
type signal struct {
	mu   sync.Mutex
	next chan struct{}
}

func (s *signal) wait() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.next == nil {
		s.next = make(chan struct{})
	}
	return s.next
}

func (s *signal) fire() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.next != nil {
		close(s.next)
		s.next = nil
	}
}
