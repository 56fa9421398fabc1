package relayer

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/clock"
	"github.com/transferrelay/transferrelay/internal/store"
)

// Run sends all that the journal holds, with every key that no other process is using, until the
// context ends. It then waits up to DrainTimeout for its transactions, and returns nil. It rides
// out failures of the node and the database, and reports them to the Logger and the Observer.
func (r *Relayer) Run(ctx context.Context) error {
	if len(r.config.Keys) == 0 {
		return errNoKey
	}
	// Work goes on under its own context, so that a stop does not cut a turn short.
	work, abort := clock.WithGrace(ctx, r.config.Clock, r.config.DrainTimeout)
	defer abort()
	s := &service{Relayer: r, running: ctx, reported: map[common.Address]reportedTrouble{}}
	_ = r.newLoop(s, r.budgets).run(work, ctx) // its only errors are the end of the drain, and Close
	return nil
}

// service is the job of [Relayer.Run].
type service struct {
	*Relayer
	running  context.Context
	reported map[common.Address]reportedTrouble
}

type reportedTrouble struct {
	text string
	at   time.Time
}

func (*service) owns(int64) bool { return true }

func (s *service) next(ctx context.Context, last []result) (*task, error) {
	for _, r := range last {
		s.report(ctx, r)
	}
	if s.running.Err() == nil {
		behind := s.behind.Load()
		return &task{all: !behind, standby: behind}, nil
	}
	stillWorking := len(last) <= len(s.config.Keys) // a complete turn has a result for each key and for the watcher
	if stillWorking || slices.ContainsFunc(last, func(r result) bool { return r.carrying }) {
		return &task{draining: true}, nil
	}
	return nil, nil
}

// report emits a turn's trouble. One that lasts is repeated once a minute.
func (s *service) report(ctx context.Context, r result) {
	switch last := s.reported[r.key]; {
	case r.trouble == nil:
		delete(s.reported, r.key)
	case errors.Is(r.trouble, store.ErrHeld):
	case r.trouble.Error() != last.text || s.now().Sub(last.at) >= time.Minute:
		s.reported[r.key] = reportedTrouble{text: r.trouble.Error(), at: s.now()}
		s.emit(ctx, Event{Kind: Troubled, Key: r.key, Err: r.trouble})
	}
}

// Ready returns nil if the journal and the node answer, the node keeps up, and some key can send.
func (r *Relayer) Ready(ctx context.Context) error {
	if err := r.reachable(ctx); err != nil {
		return err
	}
	if r.behind.Load() {
		return errNodeBehind
	}
	if stalled, err := r.CheckSending(ctx); stalled != nil || err != nil {
		return cmp.Or(stalled, err)
	}
	usage, err := r.budgets.ToSend(ctx, r.now(), []store.Budget{store.Overall})
	if err != nil {
		return err
	}
	return usage.Stalled()
}

func (r *Relayer) reachable(ctx context.Context) error {
	if err := r.journal.Ping(ctx); err != nil {
		return err
	}
	_, err := r.node.Head(ctx, r.config.Poll)
	return err
}

// SetPaused stops or restarts the sending of new transactions, by every process that shares the journal.
// Those in flight are still followed, and messages are still admitted.
func (r *Relayer) SetPaused(ctx context.Context, paused bool) error {
	defer r.news.fire()
	defer r.stalls.Store(nil)
	return r.journal.SetPaused(ctx, paused)
}
