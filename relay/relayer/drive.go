package relayer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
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
	options SubmitOptions
	workers []*worker
	tracker *tracker

	ids     []common.Hash // the messages to send, in the caller's order
	reports map[common.Hash]relay.Report

	active   []common.Hash // what is left of this pass
	waiting  []common.Hash
	settled  count
	unsent   count // those that were never stored
	executed bool  // in this pass
	progress Progress

	trackedAt    time.Time
	troubleSince time.Time
}

func (r *Relayer) newDrive(options SubmitOptions) *drive {
	d := &drive{Relayer: r, options: options, workers: r.newWorkers(false), reports: map[common.Hash]relay.Report{}}
	d.tracker = r.newTracker(func(id common.Hash) bool {
		_, ours := d.reports[id]
		return ours
	})
	return d
}

func (d *drive) run(ctx context.Context) error {
	defer func() {
		for _, w := range d.workers {
			w.release()
		}
	}()
	pace, nudge := pacer{longest: d.config.Poll}, true
	d.active = slices.Clone(d.ids)
	for {
		done, busy, err := d.turn(ctx, &nudge)
		if done {
			return nil
		}
		if err = d.endure(err, busy); err == nil && !sleep(ctx, pace.next(busy), nil) {
			err = ctx.Err()
		}
		if err != nil {
			for ids := range slices.Chunk(d.ids, chunk) {
				_, _ = d.read(context.WithoutCancel(ctx), ids) // if this fails, the last reports stand
			}
			return err
		}
	}
}

// turn reports whether all is done, and whether it got anything done.
func (d *drive) turn(ctx context.Context, nudge *bool) (done, busy bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, turnTimeout)
	defer cancel()

	if time.Since(d.trackedAt) >= d.config.Poll {
		// Also first of all, since a reorg may have undone what the journal would otherwise report.
		if err := d.tracker.turn(ctx); err != nil {
			return false, false, err
		}
		d.trackedAt = time.Now()
	}
	if *nudge {
		if err := d.nudge(ctx); err != nil {
			return false, false, err
		}
		*nudge = false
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
	_, _ = d.work(ctx, nil, nil) // lets go of the keys
	d.report("")
	if len(d.waiting) > 0 && (d.executed || d.options.Wait) {
		*nudge, busy = d.executed, d.executed
		d.active, d.waiting, d.executed = d.waiting, nil, false
		return false, busy, nil
	}
	done, err = d.finish(ctx)
	return done, !done, err
}

// nudge has postponed messages tried now, without waiting for their time.
func (d *drive) nudge(ctx context.Context) error {
	for ids := range slices.Chunk(d.active, chunk) {
		ids, _ = split(ids, func(id common.Hash) bool {
			return d.reports[id].Status == relay.Queued && d.reports[id].ReasonCode != ""
		})
		records, err := d.read(ctx, ids)
		if err != nil {
			return err
		}
		records, _ = split(records, func(r *journal.Record) bool { return r != nil && r.Stage() == journal.Postponed })
		for _, record := range records {
			record.Retries = 0
			record.Release()
		}
		if _, err := d.journal.Save(ctx, records...); err != nil {
			return err
		}
	}
	return nil
}

// survey reads the first of the active messages, and drops those that need no more work. It returns
// the ready ones, and the keys that have others in hand.
func (d *drive) survey(ctx context.Context) (ready []common.Hash, carriers map[common.Address]bool, err error) {
	window := d.active[:min(len(d.active), chunk)]
	records, err := d.read(ctx, window)
	if err != nil {
		return nil, nil, err
	}
	var remaining []common.Hash
	carriers = map[common.Address]bool{}
	settled, waiting := d.settled, d.waiting
	for i, record := range records {
		switch over, err := d.isOver(ctx, record); {
		case err != nil:
			return nil, nil, err
		case over && record == nil:
			settled.add(0)
		case over:
			settled.add(len(record.Signed.Payments))
			d.executed = d.executed || record.Status == relay.Executed
		case isWaiting(record):
			waiting = append(waiting, window[i])
		default:
			remaining = append(remaining, window[i])
			if record.Stage() == journal.Ready {
				ready = append(ready, window[i])
			} else if key, held := record.Holder(); held {
				carriers[key] = true
			}
		}
	}
	d.settled, d.waiting = settled, waiting
	d.active = d.active[len(window)-len(remaining):]
	copy(d.active, remaining)
	return ready, carriers, nil
}

// isOver reports whether a message has an outcome with its confirmations. A nil record was pruned.
func (d *drive) isOver(ctx context.Context, record *journal.Record) (bool, error) {
	switch {
	case record == nil:
		return true, nil
	case record.Stage().Open():
		return false, nil
	case record.BlockNumber == 0:
		return true, nil
	case record.Stage() == journal.Confirming && d.tracker.doubts(journal.Closure{TxHash: record.TxHash, BlockNumber: record.BlockNumber}):
		return false, nil
	}
	return d.confirmed(ctx, record.BlockNumber)
}

// isWaiting reports whether a message waits for something other than the relayer. One that is
// postponed with no reason only waits a moment for the chain to make up its mind.
func isWaiting(record *journal.Record) bool {
	return record.Stage() == journal.Scheduled || record.Stage() == journal.Postponed && record.ReasonCode != ""
}

// finish takes a last look at all the messages, and starts another pass if any has been reopened.
func (d *drive) finish(ctx context.Context) (done bool, err error) {
	var reopened []common.Hash
	var settled count
	for ids := range slices.Chunk(d.ids, chunk) {
		ids, _ = split(ids, func(id common.Hash) bool { return d.reports[id].Status != relay.Queued && !d.reports[id].Final })
		records, err := d.read(ctx, ids)
		if err != nil {
			return false, err
		}
		for _, record := range records {
			if record != nil && record.Stage().Open() {
				reopened = append(reopened, record.ID)
				settled.add(len(record.Signed.Payments))
			}
		}
	}
	d.active = reopened
	d.settled = count{d.settled.messages - settled.messages, d.settled.payments - settled.payments}
	return len(reopened) == 0, nil
}

func (d *drive) read(ctx context.Context, ids []common.Hash) ([]*journal.Record, error) {
	records, err := d.journal.Get(ctx, ids...)
	if err != nil {
		return nil, err
	}
	for _, record := range records {
		if record != nil {
			d.reports[record.ID] = record.Report
		}
	}
	return records, nil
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
		busy, err = busy || moved, cmp.Or(err, trouble, w.progress.Stalled)
	}
	return busy, err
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
	progress := Progress{
		Total: d.progress.Total, Settled: d.settled.messages + d.unsent.messages,
		Payments: d.settled.payments + d.unsent.payments, Waiting: len(d.waiting), Note: note,
	}
	if progress != d.progress && d.options.Progress != nil {
		d.options.Progress(progress)
	}
	d.progress = progress
}
