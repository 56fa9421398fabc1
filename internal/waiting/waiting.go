// Package waiting lets slow operations report what they are waiting for, to a callback that their context carries.
package waiting

import (
	"context"
	"fmt"
	"sync"
	"time"
)

const (
	// Delay is how long a wait must last before it is reported.
	Delay = 3 * time.Second
	// repeatAfter is the least time between two reports with the same text.
	repeatAfter = time.Minute
)

type listener struct {
	mu   sync.Mutex
	tell func(what string)
	told map[string]time.Time
}

type listenerKey struct{}

// Notify returns a context under which each wait that lasts longer than [Delay] is reported to
// tell, which is called from other goroutines, one call at a time.
func Notify(ctx context.Context, tell func(what string)) context.Context {
	return context.WithValue(ctx, listenerKey{}, &listener{tell: tell, told: map[string]time.Time{}})
}

// For starts a wait, with a description such as "for the node to answer". The caller ends it by calling done.
func For(ctx context.Context, format string, args ...any) (done func()) {
	l, ok := ctx.Value(listenerKey{}).(*listener)
	if !ok {
		return func() {}
	}
	timer := time.AfterFunc(Delay, func() { l.note(fmt.Sprintf(format, args...)) })
	return func() { timer.Stop() }
}

// Progress starts a wait whose description changes as the work goes on. The work calls step with
// each new description, and at most one is reported every [Delay].
func Progress(ctx context.Context) (step func(format string, args ...any)) {
	l, ok := ctx.Value(listenerKey{}).(*listener)
	toldAt := time.Now()
	return func(format string, args ...any) {
		if ok && time.Since(toldAt) >= Delay {
			toldAt = time.Now()
			l.note(fmt.Sprintf(format, args...))
		}
	}
}

func (l *listener) note(what string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.told[what]) >= repeatAfter {
		l.told[what] = time.Now()
		l.tell(what)
	}
}
