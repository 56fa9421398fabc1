package relayer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/waiting"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/internal/clock"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/sender"
)

const (
	keyPatience  = 20 * time.Second
	nodePatience = 2 * time.Minute
)

// drive is one call of Submit. It learns everything from the journal, so it does not matter whether
// its own workers or another process's send the messages.
//
// It goes in passes. A pass ends when each message has an outcome or is waiting. Another follows if
// this one executed something, which may have funded those that wait, or if a reorg undid something.
type drive struct {
	*Relayer
	options relay.SubmitOptions
	workers []*worker
	tracker *tracker

	ids     []common.Hash // the messages to send, in the caller's order
	reports map[common.Hash]relay.Report

	active   []common.Hash // what is left of this pass
	waiting  []common.Hash
	settled  count
	unsent   count // those that were never stored
	executed bool  // something, in this pass
	nudged   bool
	progress relay.Progress

	awaited string    // what the first unfinished message waits for
	movedAt time.Time // when a message last got its outcome

	trackedAt    time.Time
	troubleSince time.Time
}

func (r *Relayer) newDrive(options relay.SubmitOptions) *drive {
	d := &drive{Relayer: r, options: options, movedAt: time.Now(), workers: r.newWorkers(false), reports: map[common.Hash]relay.Report{}}
	d.tracker = r.newTracker(func(id common.Hash) bool {
		_, ours := d.reports[id]
		return ours
	})
	return d
}

func (d *drive) run(ctx context.Context) error {
	defer d.releaseKeys()
	pace := clock.Pacer{Longest: d.config.Poll}
	for {
		done, busy, err := d.turn(ctx)
		if done {
			return nil
		}
		if err = d.endure(err, busy); err == nil && !clock.Sleep(ctx, pace.Next(busy)) {
			err = ctx.Err()
		}
		if err != nil {
			for ids := range slices.Chunk(d.ids, chunk) {
				records, _ := d.Get(context.WithoutCancel(ctx), ids...) // if this fails, the last reports stand
				d.note(records)
			}
			return err
		}
	}
}

// turn reports whether all is done, and whether it got anything done.
func (d *drive) turn(ctx context.Context) (done, busy bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, turnTimeout)
	defer cancel()

	if time.Since(d.trackedAt) >= d.config.Poll {
		// Also first of all, since a reorg may have undone what the journal would otherwise report.
		if err := d.tracker.turn(ctx); err != nil {
			return false, false, err
		}
		d.trackedAt = time.Now()
	}
	if !d.nudged {
		if err := d.nudge(ctx); err != nil {
			return false, false, err
		}
		d.nudged = true
	}
	before := len(d.active)
	ready, carriers, err := d.survey(ctx)
	if err != nil {
		return false, false, err
	}
	busy = len(d.active) < before
	if len(d.active) > 0 {
		worked, err := d.work(ctx, ready, carriers)
		return false, busy || worked, err
	}
	d.releaseKeys()
	d.report("")
	if len(d.waiting) > 0 && (d.executed || d.options.Wait) {
		d.nudged, busy = !d.executed, d.executed
		d.active, d.waiting, d.executed = d.waiting, nil, false
		return false, busy, nil
	}
	done, err = d.finish(ctx)
	return done, !done, err
}

// work gives each key a turn, and holds it only while there is something for it to do.
func (d *drive) work(ctx context.Context, ready []common.Hash, carriers map[common.Address]bool) (busy bool, err error) {
	for _, w := range d.workers {
		if len(ready) == 0 && !carriers[w.key] {
			w.release()
			continue
		}
		moved, trouble := w.follow(ctx)
		if trouble == nil && len(ready) > 0 && w.progress.Room > 0 {
			var sent bool
			sent, trouble = w.dispatch(ctx, ready)
			moved = moved || sent
		}
		w.noteStall(ctx, cmp.Or(trouble, w.progress.Stalled))
		busy, err = busy || moved, cmp.Or(err, trouble, w.progress.Stalled)
	}
	return busy, err
}

func (d *drive) releaseKeys() {
	for _, w := range d.workers {
		w.release()
	}
}

// endure tells the caller of trouble, and returns it once it has lasted too long.
func (d *drive) endure(trouble error, busy bool) error {
	if trouble == nil || busy || d.troubleSince.IsZero() {
		d.troubleSince = time.Now()
	}
	if trouble == nil || errors.Is(trouble, context.Canceled) {
		d.report("")
		return nil
	}
	d.report(trouble.Error())
	patience := nodePatience
	if errors.Is(trouble, sender.ErrInsufficientFunds) || errors.Is(trouble, sender.ErrFeeCeiling) {
		patience = keyPatience
	}
	if errors.Is(trouble, journal.ErrHeld) {
		d.troubleSince = time.Now()
	}
	if d.options.Wait || time.Since(d.troubleSince) < cmp.Or(d.options.Patience, patience) {
		return nil
	}
	return fmt.Errorf("%w (nothing is lost: submitting the messages again resumes)", trouble)
}

func (d *drive) report(note string) {
	if note == "" && time.Since(d.movedAt) >= waiting.Delay {
		note = d.awaited
	}
	progress := relay.Progress{
		Total: len(d.ids) + d.unsent.messages, Settled: d.settled.messages + d.unsent.messages,
		Payments: d.settled.payments + d.unsent.payments, Waiting: len(d.waiting), Note: note,
	}
	if progress != d.progress && d.options.Progress != nil {
		d.options.Progress(progress)
	}
	d.progress = progress
}
