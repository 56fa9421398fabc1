package relayer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay/journal"
)

// rescue finishes the work of keys that nobody holds and that this relayer does not have. At worst
// a message is then in two transactions, and the relay executes it in only one.
func (t *tracker) rescue(ctx context.Context) error {
	keys, err := t.journal.Busy(ctx)
	if err != nil {
		return err
	}
	since := t.orphaned
	t.orphaned = map[journal.Carrier]time.Time{}
	for _, key := range keys {
		if slices.Contains(t.Keys(), key) {
			continue
		}
		if err := t.rescueKey(ctx, key, since); err != nil && !errors.Is(err, journal.ErrHeld) {
			return fmt.Errorf("take over from key %s: %w", key, err)
		}
	}
	return nil
}

func (t *tracker) rescueKey(ctx context.Context, key common.Address, since map[journal.Carrier]time.Time) error {
	hold, err := t.journal.Chain().Hold(ctx, key)
	if err != nil {
		return err
	}
	defer hold.Release()

	if err := t.putBack(ctx, key); err != nil {
		return err
	}
	transactions, err := t.journal.Carrying(ctx, key)
	if err != nil {
		return err
	}
	for _, tx := range transactions {
		t.orphaned[tx.Carrier] = cmp.Or(since[tx.Carrier], time.Now())
		if err := t.rescueMessages(ctx, tx.Carrier); err != nil {
			return err
		}
	}
	return nil
}

func (t *tracker) rescueMessages(ctx context.Context, carrier journal.Carrier) error {
	records, err := t.journal.Aboard(ctx, carrier)
	records, _ = split(records, func(record *journal.Record) bool { return t.ours(record.ID) })
	if err != nil || len(records) == 0 {
		return err
	}
	// A transaction that the node has gets a fair time to be included, though nobody will bump it.
	_, pending, err := t.backend.TransactionByHash(ctx, records[0].TxHash)
	if err != nil && !errors.Is(err, ethereum.NotFound) {
		return fmt.Errorf("look up transaction %s: %w", records[0].TxHash, err)
	}
	if pending && time.Since(t.orphaned[carrier]) < t.config.Sender.BumpAfter {
		return nil
	}
	open, err := t.consult(ctx, records)
	if err != nil {
		return err
	}
	for _, record := range open {
		record.Requeue()
	}
	_, err = t.journal.Save(ctx, records...)
	t.news.fire()
	return err
}
