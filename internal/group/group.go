// Package group lets concurrent callers share one slow operation, such as a commit or a request.
package group

import (
	"context"
	"slices"
	"sync"
)

// maxItems is the number of items at which a group is full.
const maxItems = 4096

// Runner combines concurrent calls of [Runner.Do] into groups, and runs one group at a time. Calls that arrive while a
// group runs form the next one. A call to an idle Runner starts at once, unless Linger is set. The zero value is ready
// to use.
type Runner[In, Out any] struct {
	// Linger, if set, is called before each group starts. It can wait, to let more calls join the group.
	Linger func()

	mu      sync.Mutex
	waiting []*call[In, Out]
	running bool
}

type call[In, Out any] struct {
	items   []In
	results []Out
	done    chan error
}

// Do passes the items to run, possibly together with other callers' items, and returns their results. Every caller must
// pass the same run, which must return one result for each item. Once the items are queued, cancelling ctx stops
// neither run nor the wait for it, so run needs its own timeout.
func (r *Runner[In, Out]) Do(ctx context.Context, items []In, run func(context.Context, []In) ([]Out, error)) ([]Out, error) {
	if len(items) == 0 || ctx.Err() != nil {
		return nil, ctx.Err()
	}
	c := &call[In, Out]{items: items, done: make(chan error, 1)}
	r.mu.Lock()
	r.waiting = append(r.waiting, c)
	if !r.running {
		r.running = true
		go r.drain(context.WithoutCancel(ctx), run)
	}
	r.mu.Unlock()

	err := <-c.done
	return c.results, err
}

func (r *Runner[In, Out]) drain(ctx context.Context, run func(context.Context, []In) ([]Out, error)) {
	for calls, items := r.next(); len(calls) > 0; calls, items = r.next() {
		results, err := run(ctx, items)
		for _, c := range calls {
			if err == nil {
				c.results = slices.Clip(results[:len(c.items)])
				results = results[len(c.items):]
			}
			c.done <- err
		}
	}
}

func (r *Runner[In, Out]) next() (calls []*call[In, Out], items []In) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.Linger != nil && len(r.waiting) > 0 {
		r.mu.Unlock()
		r.Linger()
		r.mu.Lock()
	}
	n := 0
	for ; n < len(r.waiting) && len(items) < maxItems; n++ {
		items = append(items, r.waiting[n].items...)
	}
	calls = r.waiting[:n]
	r.waiting = slices.Clone(r.waiting[n:])
	r.running = n > 0
	return calls, items
}
