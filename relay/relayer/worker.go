package relayer

import (
	"context"
	"errors"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay/internal/clock"
	"github.com/transferrelay/transferrelay/relay/internal/evidence"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/sender"
)

// worker does the work of one key, while it holds it. It keeps nothing that the journal does not.
type worker struct {
	*Relayer
	key     common.Address
	sender  *sender.Sender
	service bool // back-offs and budgets apply
	hold    *journal.Hold

	progress sender.Progress // of the last step
	stepAt   time.Time       // when the next is due
	pace     clock.Pacer
	carrying int                          // transactions whose messages are not settled
	inFlight map[uint64][]*journal.Record // by account nonce: a cache of the journal
	tiling   tiling
	stall    *journal.Stall // what the journal has of this key, if that is known

	others   []*evidence.Finder // of the other standard relays
	othersAt time.Time
}

func (r *Relayer) newWorkers(service bool) []*worker {
	workers := make([]*worker, len(r.config.Keys))
	for i, key := range r.config.Keys {
		workers[i] = &worker{
			Relayer: r, key: key.Address(), service: service, pace: clock.Pacer{Longest: r.config.Poll},
			sender: sender.New(r.backend, key, r.client.Domain().ChainID, r.journal.Chain(), r.config.Sender),
		}
	}
	return workers
}

// acquire makes sure that the worker holds its key, or returns an error such as journal.ErrHeld.
func (w *worker) acquire(ctx context.Context) (err error) {
	if w.hold != nil {
		if err = w.hold.Check(ctx); err != nil {
			w.release()
		}
		return err
	}
	w.hold, err = w.journal.Chain().Hold(ctx, w.key)
	w.stepAt, w.inFlight, w.stall = time.Time{}, map[uint64][]*journal.Record{}, nil
	return err
}

func (w *worker) release() {
	if w.hold != nil {
		w.hold.Release()
		w.hold = nil
	}
}

// follow advances the key's transactions and settles their messages. It reports whether any moved.
func (w *worker) follow(ctx context.Context) (moved bool, err error) {
	if err := w.acquire(ctx); err != nil {
		return false, err
	}
	if err := w.putBack(ctx, w.key); err != nil {
		return false, err
	}
	w.progress.Events = nil
	var stepErr error
	if !time.Now().Before(w.stepAt) {
		w.progress, stepErr = w.sender.Step(ctx)
		pause := w.pace.Next(false)
		if w.progress.InFlight == 0 && stepErr == nil {
			pause = w.config.Poll // what only waits to become final is in no hurry
		}
		w.stepAt = time.Now().Add(pause)
		for range w.progress.Bumps {
			w.emit(ctx, Event{Kind: Bumped, Key: w.key})
		}
	}
	moved, err = w.settleAll(ctx)
	return moved, errors.Join(stepErr, err)
}

// putBack returns to the queue what a key has taken and not sent. The caller holds the key.
func (r *Relayer) putBack(ctx context.Context, key common.Address) error {
	records, err := r.journal.TakenBy(ctx, key)
	if err != nil {
		return err
	}
	for _, record := range records {
		record.Release()
	}
	_, err = r.journal.Save(ctx, records...)
	return err
}
