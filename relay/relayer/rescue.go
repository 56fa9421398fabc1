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
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// withOrphanedKey takes the lease of a key that this relayer cannot sign with, and runs do. It does nothing if another
// process holds the key.
func (w *watcher) withOrphanedKey(ctx context.Context, key common.Address, do func() error) error {
	hold, err := w.takeKey(ctx, key)
	if errors.Is(err, store.ErrHeld) {
		return nil
	}
	if err == nil {
		defer hold.Release()
		err = do()
	}
	if err != nil {
		return fmt.Errorf("take over from key %s: %w", key, err)
	}
	return nil
}

// rescue settles or requeues the messages in transactions of orphaned keys: those that no process holds and that this
// relayer cannot sign with. At worst a message is then in two transactions, and the relay executes it in only one.
func (w *watcher) rescue(ctx context.Context) error {
	transactions, err := w.journal.Carrying(ctx, common.Address{})
	since := w.orphaned
	w.orphaned = map[store.Carrier]time.Time{}
	for i := 0; i < len(transactions) && err == nil; i++ {
		if carrier := transactions[i].Carrier; !slices.Contains(w.keys, carrier.Key) {
			err = w.withOrphanedKey(ctx, carrier.Key, func() error {
				w.orphaned[carrier] = cmp.Or(since[carrier], w.now())
				return w.rescueMessages(ctx, carrier)
			})
		}
	}
	return err
}

func (w *watcher) rescueMessages(ctx context.Context, carrier store.Carrier) error {
	records, err := w.journal.Carried(ctx, carrier)
	records = lo.Filter(records, func(record *store.Record, _ int) bool { return w.job.owns(record.Seq) })
	if err != nil || len(records) == 0 {
		return err
	}
	// A transaction that the node has gets a fair time to be included, though nobody will bump it.
	_, pending, err := chain.Transaction(ctx, w.backend, records[0].TxHash)
	if err != nil && !errors.Is(err, ethereum.NotFound) {
		return fmt.Errorf("look up transaction %s: %w", records[0].TxHash, err)
	}
	if pending && w.now().Sub(w.orphaned[carrier]) < w.config.Sender.BumpAfter {
		return nil
	}
	open, err := w.applyEvidence(ctx, records)
	if err != nil {
		return err
	}
	for _, record := range open {
		record.Requeue()
	}
	w.woke = true
	_, err = w.journal.Save(ctx, records...)
	return err
}

// markStranded sets a reason on the ready messages that only an orphaned key could send.
func (w *watcher) markStranded(ctx context.Context, records []*store.Record) (err error) {
	stranded := lo.Filter(records, func(record *store.Record, _ int) bool {
		return record.State == store.Ready && record.ReasonCode != relay.ReasonCode(relay.ErrNotIssuer)
	})
	for key, records := range lo.GroupBy(stranded, func(record *store.Record) common.Address { return record.Submitter }) {
		err = errors.Join(err, w.withOrphanedKey(ctx, key, func() error {
			return w.move(ctx, records, func(record *store.Record) { record.SetReason(warnStillExecutable(notIssuer(key))) })
		}))
	}
	return err
}
