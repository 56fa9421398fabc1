package relayer

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/clock"
	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/relay"
)

const (
	// turnTimeout ends a turn that a node or a database has left hanging.
	turnTimeout = 2 * time.Minute
	// slowTurn is how long the loop waits for an actor before it goes on with the others.
	slowTurn = time.Second
)

var errNoKey = errors.New("the relayer has no key to send with")

// job is what a loop works on: all that the journal holds, or the messages of one call of Submit.
type job interface {
	// next says what the coming turn is for. It is given the results of the last one, and returns
	// a nil task, with or without an error, to end the loop.
	next(ctx context.Context, last []result) (*task, error)
	// owns reports whether the loop may take a message over from a key that nobody holds.
	owns(seq int64) bool
}

// task is what the keys are to do in one turn.
type task struct {
	// Set by Run.
	all      bool // hold every key, and send any batch that is due
	standby  bool // hold no key, and leave the sending to other instances
	draining bool // only finish what is in flight

	// Set by Submit.
	only         []int64                 // the messages to send now
	carriers     map[common.Address]bool // the keys whose transactions carry its messages
	behindOthers bool                    // some wait behind other transactions, so every key follows those it has
}

// actor is a part of the work that takes turns: each key is one, and the watcher is another.
type actor struct {
	turn    func(context.Context, *task) result
	running <-chan result // nil unless it has a turn whose result has not been collected
}

// result is how an actor's turn went.
type result struct {
	key      common.Address // zero for the watcher
	moved    bool           // some message moved on, so there may be more to do at once
	carrying bool           // the key has transactions whose messages are not settled
	due      time.Time      // when it needs its next turn; zero if any time will do
	trouble  error
}

// loop sends messages and follows them, for both Run and Submit. It works in turns: in each, its job names a task and
// every actor does its part of that.
type loop struct {
	*Relayer
	job      job
	budgets  *policy.Budgets // nil for a user's own messages
	workers  []*worker
	actors   []*actor
	planning planning
}

func (r *Relayer) newLoop(j job, budgets *policy.Budgets) *loop {
	l := &loop{Relayer: r, job: j, budgets: budgets, planning: planning{seqs: map[int64]bool{}, lanes: map[string]bool{}}}
	watch := &watcher{loop: l, reviewedTo: map[relay.Status]int64{}}
	l.actors = []*actor{{turn: watch.turn}}
	for _, key := range r.config.Keys {
		w := l.newWorker(key)
		l.workers = append(l.workers, w)
		l.actors = append(l.actors, &actor{turn: w.turn})
	}
	return l
}

// run takes turns until the job or the context ends. The end of stop only cuts a pause short.
func (l *loop) run(ctx, stop context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer l.finish(cancel)
	defer context.AfterFunc(l.open, cancel)()
	defer context.AfterFunc(stop, l.news.fire)()

	pace := clock.Pacer{Longest: l.config.Poll}
	var results []result
	for ctx.Err() == nil {
		news := l.news.wait()
		t, err := l.job.next(ctx, results)
		if t == nil {
			return err
		}
		results = l.turn(ctx, t)
		if len(results) < len(l.actors) {
			continue // the turn has waited for a slow actor, so no pause is needed
		}
		moved, _ := summarize(results)
		due := l.now().Add(l.config.Poll)
		for _, r := range results {
			if !r.due.IsZero() && r.due.Before(due) {
				due = r.due
			}
		}
		if pause := min(pace.Next(moved), due.Sub(l.now())); pause > 0 {
			// News may come thousands of times a second, so it is ignored for the start of the pause.
			least := min(pause, l.config.Poll/40)
			l.config.Clock.Sleep(ctx, least, nil)
			l.config.Clock.Sleep(ctx, pause-least, news)
		}
	}
	return ctx.Err()
}

// turn runs every actor's turn concurrently. A slow one, as when a signer hangs, is left running and its result is
// collected in a later turn, so that it does not hold up the others.
func (l *loop) turn(ctx context.Context, t *task) []result {
	patience, stopWaiting := context.WithCancel(ctx)
	defer stopWaiting()
	defer l.config.Clock.AfterFunc(slowTurn, stopWaiting)()

	late, started := lo.FilterReject(l.actors, func(a *actor, _ int) bool { return a.running != nil })
	for _, a := range started {
		a.running = lo.Async(func() result {
			ctx, cancel := context.WithTimeout(ctx, turnTimeout)
			defer cancel()
			return a.turn(ctx, t)
		})
	}
	results := collect(patience, started)
	if moved, _ := summarize(results); moved {
		stopWaiting()
	}
	return append(results, collect(patience, late)...)
}

// collect returns the results of those of the actors that finish before the context ends.
func collect(ctx context.Context, actors []*actor) (results []result) {
	for _, a := range actors {
		select {
		case r := <-a.running:
			results = append(results, r)
			a.running = nil
		case <-ctx.Done():
			if len(a.running) > 0 {
				results = append(results, <-a.running)
				a.running = nil
			}
		}
	}
	return results
}

// finish stops the turns that are still running, and gives up the keys.
func (l *loop) finish(cancel context.CancelFunc) {
	cancel()
	for _, a := range l.actors {
		if a.running != nil {
			<-a.running
		}
	}
	for _, w := range l.workers {
		w.release()
	}
}

// summarize reports whether a turn got anything done, and its first trouble.
func summarize(results []result) (moved bool, trouble error) {
	for _, r := range results {
		moved = moved || r.moved
		trouble = cmp.Or(trouble, r.trouble)
	}
	return moved, trouble
}

// signal wakes every goroutine that waits on it.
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
