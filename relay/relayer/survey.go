package relayer

import (
	"context"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
)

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
