package relayer

import (
	"context"
	"sync"
	"time"
)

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

// firstPause is short so that a chain which mines at once is not waited for.
const firstPause = 10 * time.Millisecond

// pacer spaces the turns of a loop: closely after something has happened, then ever wider.
type pacer struct{ pause, longest time.Duration }

func (p *pacer) next(busy bool) time.Duration {
	if busy {
		p.pause = 0
	} else {
		p.pause = min(max(2*p.pause, firstPause), p.longest)
	}
	return p.pause
}

// sleep returns false if the context ends first.
func sleep(ctx context.Context, d time.Duration, wake <-chan struct{}) bool {
	select {
	case <-time.After(d):
	case <-wake:
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}
