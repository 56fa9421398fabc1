package relayer

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/internal/clock"
	"github.com/transferrelay/transferrelay/relay/journal"
)

const (
	// expiryMargin is how near its expiry a message closes a batch at once.
	expiryMargin = time.Minute
	// turnTimeout ends a turn that a node or a database has left hanging.
	turnTimeout = 2 * time.Minute
)

var errNoKey = errors.New("the relayer has no key to send with")

// Run sends all that the journal holds, with every key that no other process is using, until the
// context ends. It then waits up to DrainTimeout for its transactions, and returns nil. It rides
// out failures of the node and the database, and reports them to the Logger and the Observer.
func (r *Relayer) Run(ctx context.Context) error {
	if len(r.config.Keys) == 0 {
		return errNoKey
	}
	// Work goes on under its own context, so that a stop does not cut a turn short.
	work, abort := clock.WithGrace(ctx, r.config.DrainTimeout)
	defer abort()

	var loops sync.WaitGroup
	for _, w := range r.newWorkers(true) {
		loops.Go(func() { w.run(work, ctx) })
	}
	t, trouble := r.newTracker(func(common.Hash) bool { return true }), complaints{Relayer: r}
	for ok := true; ok; ok = clock.Sleep(ctx, r.config.Poll) {
		turn, cancel := context.WithTimeout(ctx, turnTimeout)
		trouble.note(ctx, errors.Join(t.turn(turn), t.review(turn)))
		cancel()
	}
	loops.Wait()
	return nil
}

// Ready returns nil if the journal and the node answer, and some key can send.
func (r *Relayer) Ready(ctx context.Context) error {
	if err := r.reachable(ctx); err != nil {
		return err
	}
	stall, err := r.stall(ctx)
	if stall.ReasonCode != "" {
		return relay.NewReason(stall.ReasonCode, stall.Reason)
	}
	return err
}

func (r *Relayer) reachable(ctx context.Context) error {
	if err := r.journal.Ping(ctx); err != nil {
		return err
	}
	_, err := r.latest(ctx, r.config.Poll)
	return err
}

// run works until running has ended and its transactions are settled, or until work ends.
func (w *worker) run(work, running context.Context) {
	defer w.release()
	trouble := complaints{Relayer: w.Relayer, key: w.key}
	for work.Err() == nil {
		news, draining, until := w.news.wait(), running.Err() != nil, running
		if draining {
			if until = work; w.hold == nil {
				return
			}
		}
		busy, due, err := w.turn(work, draining)
		if draining && w.carrying == 0 {
			return
		}
		if !errors.Is(err, journal.ErrHeld) {
			trouble.note(work, cmp.Or(err, w.progress.Stalled))
			w.noteStall(work, cmp.Or(err, w.progress.Stalled))
		}
		switch {
		case err != nil:
			clock.Sleep(until, w.config.Poll)
			// Cut off from its node, an instance leaves the key to one that is not.
			for running.Err() == nil && !errors.Is(err, journal.ErrHeld) && w.reachable(running) != nil {
				w.release()
				clock.Sleep(running, w.config.Poll)
			}
		case !busy:
			// News may come thousands of times a second, so it is ignored for the start of the pause.
			pause, deaf := min(due, time.Until(w.stepAt)), w.config.Poll/40
			clock.Sleep(until, min(pause, deaf))
			clock.SleepOrWake(until, pause-deaf, news)
		}
	}
}

// turn reports whether it got anything done, and how soon a batch is due.
func (w *worker) turn(ctx context.Context, draining bool) (busy bool, due time.Duration, err error) {
	ctx, cancel := context.WithTimeout(ctx, turnTimeout)
	defer cancel()

	due = w.config.Poll
	if busy, err = w.follow(ctx); err != nil || draining || w.progress.Room == 0 {
		return busy, due, err
	}
	backlog, err := w.journal.Peek(ctx, w.key, w.config.BatchSize)
	if err != nil || backlog.Payments == 0 {
		return busy, due, err
	}
	wait := time.Until(backlog.Oldest.Add(w.config.MaxWait))
	if wait > 0 && backlog.Payments < w.config.BatchSize && time.Until(time.Unix(backlog.Urgency, 0)) > expiryMargin {
		return busy, wait, nil
	}
	sent, err := w.dispatch(ctx, nil)
	return busy || sent, due, err
}

// complaints reports a lasting trouble once a minute rather than at every turn.
type complaints struct {
	*Relayer
	key  common.Address
	last string
	at   time.Time
}

func (c *complaints) note(ctx context.Context, err error) {
	switch {
	case ctx.Err() != nil:
	case err == nil:
		c.last = ""
	case err.Error() != c.last || time.Since(c.at) >= time.Minute:
		c.last, c.at = err.Error(), time.Now()
		c.emit(ctx, Event{Kind: Troubled, Key: c.key, Err: err})
	}
}
