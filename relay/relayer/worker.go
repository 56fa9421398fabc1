package relayer

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/clock"
	"github.com/transferrelay/transferrelay/internal/evidence"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/txmgr"
)

// A batch is sent at once when one of its messages is within expiryMargin of expiring.
const expiryMargin = time.Minute

// worker does the work of one key, while it holds it. It keeps nothing that the journal does not.
type worker struct {
	*loop
	key    common.Address
	sender *txmgr.Sender
	hold   *store.Hold

	progress txmgr.Progress // of the sender's last step
	stepAt   time.Time      // when the next is due
	pace     clock.Pacer
	failure  error     // of the last turn
	retryAt  time.Time // when to try again after that

	carrying int                        // transactions whose messages are not settled
	inFlight map[uint64][]*store.Record // by account nonce: a cache of the journal
	stall    *store.Stall               // what the journal has of this key, if that is known

	filler        blockFiller
	revertBackoff revertBackoff

	nextUnprovenAt time.Time // when unproven messages next get a share of the key's time

	others   []*evidence.Finder // of the other standard relays
	othersAt time.Time
}

func (l *loop) newWorker(key txmgr.Signer) *worker {
	return &worker{
		loop: l, key: key.Address(), pace: clock.Pacer{Longest: l.config.Poll},
		sender: txmgr.New(l.backend, key, l.client.Domain().ChainID, l.journal.Chain(), l.config.Sender),
	}
}

func (w *worker) turn(ctx context.Context, t *task) result {
	r := result{key: w.key}
	wanted := t.all || len(t.only) > 0 || t.carriers[w.key] ||
		t.behindOthers && w.carrying > 0 || t.draining && w.hold != nil
	if !wanted {
		w.release()
		return r
	}
	if w.failure != nil && w.now().Before(w.retryAt) {
		return result{key: w.key, carrying: w.carrying > 0, due: w.retryAt, trouble: w.failure}
	}
	r.moved, r.due, r.trouble = w.work(ctx, t)
	if t.all && r.trouble == nil && !r.moved && errors.Is(w.failure, txmgr.ErrInsufficientFunds) {
		r.trouble = w.sender.CheckFunds(ctx) // an unfunded key stays stalled even when its queue is empty
	}
	w.failure = r.trouble
	w.retryAt = w.now().Add(w.config.Poll)
	if errors.Is(r.trouble, store.ErrHeld) {
		w.retryAt = w.now().Add(w.config.Poll / 4)
	}
	r.carrying = w.carrying > 0
	r.trouble = cmp.Or(r.trouble, w.progress.Stalled)
	w.noteStall(ctx, r.trouble)
	return r
}

// work follows the key's transactions, and then sends new ones.
func (w *worker) work(ctx context.Context, t *task) (moved bool, due time.Time, err error) {
	if w.failure != nil && t.all && !errors.Is(w.failure, store.ErrHeld) {
		// Cut off from its node, an instance leaves the key to one that is not.
		if err := w.reachable(ctx); err != nil {
			w.release()
			return false, due, err
		}
	}
	if err := w.acquire(ctx); err != nil {
		return false, due, err
	}
	moved, err = w.follow(ctx)
	if err != nil || w.progress.Room == 0 || !t.all && len(t.only) == 0 {
		return moved, w.stepAt, err
	}
	if t.all {
		due, err = w.batchDue(ctx)
		if err != nil || due.After(w.now()) {
			return moved, lo.Earliest(due, w.stepAt), err
		}
	}
	sent, err := w.dispatch(ctx, t.only)
	return moved || sent, w.stepAt, err
}

// batchDue returns when the next batch closes: when it is full, has waited long enough, or is about to expire.
func (w *worker) batchDue(ctx context.Context) (time.Time, error) {
	backlog, err := w.journal.Peek(ctx, w.key, w.config.BatchSize)
	switch {
	case err != nil || backlog.Payments == 0:
		return w.now().Add(w.config.Poll), err
	case backlog.Payments >= w.config.BatchSize:
		return w.now(), nil
	}
	return lo.Earliest(time.UnixMilli(backlog.Oldest).Add(w.config.MaxWait), time.UnixMilli(backlog.SendBy).Add(-expiryMargin)), nil
}

// acquire makes sure that the worker holds its key, or returns an error such as store.ErrHeld.
func (w *worker) acquire(ctx context.Context) (err error) {
	if w.hold != nil {
		if err = w.hold.Check(ctx); err != nil {
			w.release()
		}
		return err
	}
	w.hold, err = w.takeKey(ctx, w.key)
	// Another process may have used the key meanwhile, so forget what we knew of it.
	w.stepAt = time.Time{}
	w.inFlight = map[uint64][]*store.Record{}
	w.stall = nil
	return err
}

func (w *worker) release() {
	w.hold.Release()
	w.hold = nil
	w.carrying = 0
	w.progress = txmgr.Progress{}
}

// follow advances the key's transactions and settles their messages. It reports whether any moved.
func (w *worker) follow(ctx context.Context) (moved bool, err error) {
	w.progress.Events = nil
	var stepErr error
	if !w.now().Before(w.stepAt) {
		w.progress, stepErr = w.sender.Step(ctx)
		pause := w.pace.Next(false)
		if w.progress.InFlight == 0 && stepErr == nil {
			pause = w.config.Poll // what only waits to become final is in no hurry
		}
		w.stepAt = w.now().Add(pause)
		for range w.progress.Bumps {
			w.emit(ctx, Event{Kind: Bumped, Key: w.key})
		}
	}
	moved, err = w.settleAll(ctx)
	return moved, errors.Join(stepErr, err)
}
