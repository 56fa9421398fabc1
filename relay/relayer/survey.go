package relayer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/show"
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
	var awaited string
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
			waiting, d.awaited = append(waiting, window[i]), fmt.Sprintf("message %s is queued: %s", record.ID, record.Reason)
		default:
			if len(remaining) == 0 {
				awaited = d.describeWait(record)
			}
			remaining = append(remaining, window[i])
			if record.Stage() == journal.Ready {
				ready = append(ready, window[i])
			} else if key, held := record.Holder(); held {
				carriers[key] = true
			} else if carrier, sent := record.Carrier(); sent && record.Stage() == journal.Confirming {
				carriers[carrier.Key] = true // if the chain has become shorter, the key sends it again
			}
		}
	}
	if settled != d.settled {
		d.movedAt = time.Now()
	}
	d.settled, d.waiting, d.awaited = settled, waiting, cmp.Or(awaited, d.awaited)
	d.active = d.active[len(window)-len(remaining):]
	copy(d.active, remaining)
	return ready, carriers, nil
}

// describeWait says what a message that we are working on waits for, or "" if it has just been tried.
func (d *drive) describeWait(record *journal.Record) string {
	switch {
	case record.Status == relay.Submitted:
		return fmt.Sprintf("for transaction %s to be in a block, with %s", record.TxHash, show.Count(int(d.config.Confirmations), "confirmation"))
	case record.Stage() == journal.Confirming:
		return fmt.Sprintf("for the node to reach block %d", record.BlockNumber+d.config.Confirmations-1)
	case record.Stage() == journal.Postponed && record.ReasonCode == "":
		return "for the chain to show what became of earlier transactions"
	case record.ReasonCode != "":
		return fmt.Sprintf("message %s is queued: %s", record.ID, record.Reason)
	}
	return cmp.Or(d.awaited, "for earlier transactions of the key to be in a block")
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
// postponed with no reason, or behind a rival in flight, only waits for the next block.
func isWaiting(record *journal.Record) bool {
	return record.Stage() == journal.Scheduled || record.Stage() == journal.Postponed && record.ReasonCode != "" && record.ReasonCode != relay.ReasonCode(journal.ErrConflict)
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
	d.note(records)
	return records, nil
}

func (d *drive) note(records []*journal.Record) {
	for _, record := range records {
		if record != nil {
			d.reports[record.ID] = record.Report
		}
	}
}
