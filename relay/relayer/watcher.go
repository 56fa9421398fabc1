package relayer

import (
	"context"
	"errors"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

const (
	// watchStep is how many messages the watcher moves in one commit.
	watchStep = 2000
	// reviewPause is how many polls pass between reviews.
	reviewPause = 15
)

// watcher does the work that needs no key: it wakes messages whose time has come, follows outcomes
// until they are final, and takes over the messages of keys whose process has died. It asks the node
// nothing unless the journal holds something that depends on the answer.
type watcher struct {
	*loop
	nextAt  time.Time
	failure error // of the last turn
	woke    bool  // some message has become ready in this turn

	reviewAt   time.Time
	reviewedTo map[relay.Status]int64 // the Seq of the last message looked at
	heads      headComparison
	orphaned   map[store.Carrier]time.Time // when each transaction was first seen with nobody holding its key
}

func (w *watcher) turn(ctx context.Context, t *task) result {
	w.woke = false
	if !t.draining && !w.now().Before(w.nextAt) {
		w.failure = errors.Join(w.checkBlocks(ctx), w.wakeScheduled(ctx), w.wakePostponed(ctx), w.endExpired(ctx), w.rescue(ctx))
		if t.all {
			w.failure = errors.Join(w.failure, w.review(ctx))
		}
		if t.all || t.standby {
			w.failure = errors.Join(w.failure, w.compareHeads(ctx))
		}
		w.nextAt = w.now().Add(w.config.Poll)
	}
	return result{moved: w.woke, trouble: w.failure}
}

// headAndFinal reads the two blocks, and has the journal remember a new final one.
func (w *watcher) headAndFinal(ctx context.Context) (head, final *chain.Block, err error) {
	if head, err = w.node.Head(ctx, w.config.Poll/4); err != nil {
		return nil, nil, err
	}
	final, isNew, err := w.node.Final(ctx)
	if isNew {
		err = w.journal.Chain().Remember(ctx, final)
	}
	return head, final, err
}

// checkBlocks makes outcomes final, and takes back those whose block a reorg has replaced.
func (w *watcher) checkBlocks(ctx context.Context) error {
	blocks, err := w.journal.Unconfirmed(ctx)
	if err != nil || len(blocks) == 0 {
		return err
	}
	head, final, err := w.headAndFinal(ctx)
	if err != nil {
		return err
	}
	for _, block := range blocks {
		isFinal := block.Number <= final.Number
		var hash common.Hash
		if isFinal {
			// Read afresh, and after finality was read, because a final outcome cannot be taken back.
			hash, err = chain.HashAt(ctx, w.backend, block.Number)
		} else {
			hash, err = w.node.HashAt(ctx, head, block.Number)
		}
		if err != nil {
			return err
		}
		unchanged := hash != common.Hash{} && hash == common.BytesToHash(block.Hash)
		if isFinal || !unchanged {
			if err := w.checkBlock(ctx, block.Number, hash, isFinal); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkBlock compares the messages of a block with the hash that the node has there, which is zero for none.
func (w *watcher) checkBlock(ctx context.Context, number uint64, hash common.Hash, final bool) error {
	states, err := w.journal.ConfirmingIn(ctx, number)
	if err != nil {
		return err
	}
	proven, doubtful := lo.FilterReject(states, func(record *store.Record, _ int) bool {
		return record.BlockHash == hash && hash != common.Hash{}
	})
	if final {
		if err := w.move(ctx, proven, func(record *store.Record) {
			outcome := record.Report
			outcome.Final = true
			record.Close(outcome, hash)
		}); err != nil {
			return err
		}
	}
	if hash == (common.Hash{}) {
		doubtful = doubtful[:min(len(doubtful), watchStep/10)] // the node is most likely only behind
	}
	records, err := w.journal.Records(ctx, seqsOf(doubtful))
	if err != nil {
		return err
	}
	undone, err := w.refresh(ctx, records)
	if undone > 0 {
		w.woke = true
		w.emit(ctx, Event{Kind: Reorged, TxHash: doubtful[0].TxHash, Messages: undone})
	}
	return err
}

func (w *watcher) wakeScheduled(ctx context.Context) error {
	if some, err := w.journal.Any(ctx, store.Scheduled); !some {
		return err
	}
	if _, err := w.node.Head(ctx, w.config.Poll/4); err != nil {
		return err
	}
	return w.wake(ctx, func() ([]*store.Record, error) { return w.journal.ValidBy(ctx, w.node.NextTime(), watchStep) })
}

func (w *watcher) wakePostponed(ctx context.Context) error {
	now := w.now()
	return w.wake(ctx, func() ([]*store.Record, error) { return w.journal.RetriesDue(ctx, now, watchStep) })
}

func (w *watcher) wake(ctx context.Context, due func() ([]*store.Record, error)) error {
	for {
		records, err := due()
		if err != nil || len(records) == 0 {
			return err
		}
		w.woke = true
		if err := w.move(ctx, records, func(record *store.Record) {
			overBudget := record.ReasonCode == relay.ReasonCode(store.ErrKeyBudget)
			if overBudget || record.State == store.Postponed && record.Origin == store.Anonymous && record.ReasonCode != "" {
				record.RetryLast(w.now())
			} else {
				record.Retry()
			}
		}); err != nil {
			return err
		}
	}
}

// endExpired gives messages that were not sent their final status, once a final block is past their expiry.
func (w *watcher) endExpired(ctx context.Context) error {
	if some, err := w.journal.Any(ctx, store.Stopped); !some {
		return err
	}
	_, final, err := w.headAndFinal(ctx)
	if err != nil {
		return err
	}
	records, err := w.journal.ExpiredBy(ctx, int64(final.Time), watchStep)
	if err != nil {
		return err
	}
	if _, err := w.refresh(ctx, records); err != nil {
		return err
	}
	unknown := lo.Filter(records, func(record *store.Record, _ int) bool { return record.Status == relay.Unknown })
	return w.move(ctx, unknown, (*store.Record).Abandon)
}

// review checks the chain for messages that no key is about to try, a page at a time. Someone else may
// execute or cancel them long before they expire.
func (w *watcher) review(ctx context.Context) error {
	if w.now().Before(w.reviewAt) {
		return nil
	}
	w.reviewAt = w.now().Add(reviewPause * w.config.Poll)
	var idle []*store.Record
	for _, status := range []relay.Status{relay.Rejected, relay.Unknown, relay.Queued} {
		records, err := w.journal.List(ctx, store.Filter{Status: status}, w.reviewedTo[status], watchStep)
		if err != nil {
			return err
		}
		w.reviewedTo[status] = 0
		if len(records) == watchStep {
			w.reviewedTo[status] = records[watchStep-1].Seq
		}
		idle = append(idle, lo.Filter(records, func(record *store.Record, _ int) bool {
			_, ours := w.canSubmit(record.Signed)
			waiting := record.State == store.Scheduled || record.State == store.Postponed && policy.IsHold(record.ReasonCode)
			return record.State == store.Stopped || waiting || !ours && status == relay.Queued
		})...)
	}
	if _, err := w.refresh(ctx, idle); err != nil {
		return err
	}
	return w.markStranded(ctx, idle)
}
