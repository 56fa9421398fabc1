package relayer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"sync"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/txmgr"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
)

// planning is the messages, and the lanes, that the keys of one loop are planning batches for.
type planning struct {
	mu    sync.Mutex
	seqs  map[int64]bool
	lanes map[string]bool
}

// pick returns ready messages that no other key of the loop is planning, and a function that gives them up.
func (w *worker) pick(ctx context.Context, selection store.Selection) ([]*store.Record, func(), error) {
	p := &w.planning
	p.mu.Lock()
	defer p.mu.Unlock()
	selection.Skip, selection.SkipLanes = p.seqs, p.lanes
	records, err := w.journal.Next(ctx, selection)
	for _, record := range records {
		p.seqs[record.Seq], p.lanes[w.laneOf(record.Signed)] = true, true
	}
	return records, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		for _, record := range records {
			delete(p.seqs, record.Seq)
			delete(p.lanes, w.laneOf(record.Signed))
		}
	}, err
}

// dispatch picks ready messages (of those given, unless that is nil), and sends them or decides why
// not. It reports whether any of them moved on.
func (w *worker) dispatch(ctx context.Context, only []int64) (moved bool, err error) {
	if err := w.caution.check(w.now()); err != nil {
		return false, err
	}
	if len(w.replan) > 0 {
		only, w.replan = w.replan, nil
	}
	capacity, err := w.sender.Capacity(ctx)
	if err != nil {
		return false, err
	}
	blockGas := capacity.BlockGas
	size := w.filler.next(blockGas, w.progress.Room)
	picked, giveUp, err := w.pick(ctx, store.Selection{Key: w.key, MaxPayments: size.payments, Only: only, Window: w.client.Variant().Window()})
	defer giveUp()
	if err != nil || len(picked) == 0 {
		return false, err
	}
	backlog := countPayments(picked) >= size.payments
	if !backlog {
		w.filler.used, size.transactions, size.maxGas = 0, w.progress.Room, blockGas
	}
	records := picked
	for _, check := range []check{w.checkTimes, w.checkFees, w.checkBudgets, w.sendCancellations, w.checkReplaced, w.checkEvictions} {
		if records, err = check(ctx, records); err != nil {
			return false, err
		}
	}
	moved = len(records) < len(picked)
	for _, group := range w.byOrigin(records) {
		if size.transactions = min(size.transactions, w.progress.Room); size.transactions <= 0 || len(group) == 0 {
			continue
		}
		sent, err := w.sendBatches(ctx, group, size, capacity, backlog)
		if moved = moved || sent; err != nil {
			return moved, err
		}
	}
	return moved, nil
}

// byOrigin returns the sponsored messages, and then the anonymous ones. The two never share a transaction, so all
// that anonymous callers cost is known exactly, and nothing that they do can hold a sponsored message in a stuck one.
// A lane must go in nonce order, so where its origin changes, the rest of it is left for a later turn.
func (w *worker) byOrigin(records []*store.Record) [2][]*store.Record {
	origins := map[string]store.Origin{} // by lane; empty once it has changed
	groups := map[store.Origin][]*store.Record{}
	for _, record := range records {
		lane, origin := w.laneOf(record.Signed), record.Origin
		if earlier, seen := origins[lane]; lane != "" && seen && earlier != origin {
			origin = ""
		}
		origins[lane], groups[origin] = origin, append(groups[origin], record)
	}
	return [2][]*store.Record{groups[store.Sponsored], groups[store.Anonymous]}
}

// sendBatches plans transactions for messages, and sends them. It reports whether any message moved on.
func (w *worker) sendBatches(ctx context.Context, records []*store.Record, size planSize, capacity txmgr.Capacity, backlog bool) (moved bool, err error) {
	plan, recordsOf, err := w.plan(ctx, records, size, capacity)
	if err != nil {
		return false, err
	}
	if moved = len(plan.Refused) > 0; moved {
		// Those that were refused may now be waiting, so the rest must be planned again if any would evict one.
		planned := lo.Filter(records, func(record *store.Record, _ int) bool { return record.State == store.Ready })
		if safe, err := w.checkEvictions(ctx, planned); err != nil || len(safe) < len(planned) {
			return true, err
		}
	}
	transactions := plan.Transactions
	if n := len(transactions); backlog && n > 1 && len(plan.Deferred) == 0 {
		transactions = transactions[:n-1] // it is only part full, and more is waiting
	}
	for _, tx := range transactions {
		if err := w.send(ctx, tx, recordsOf(tx.Messages)); err != nil {
			return moved, ignoreTransient(err)
		}
		w.filler.place(tx, capacity.BlockGas)
		moved = true
	}
	return moved, nil
}

// ignoreTransient drops the errors that only mean "try again in a moment".
func ignoreTransient(err error) error {
	if errors.Is(err, txmgr.ErrBusy) || errors.Is(err, txmgr.ErrNonceTaken) || errors.Is(err, store.ErrStale) {
		return nil
	}
	return err
}

// plan simulates messages, and deals with those that are not to be sent now. It also returns the way
// from the plan's messages to their records.
func (w *worker) plan(ctx context.Context, records []*store.Record, size planSize, capacity txmgr.Capacity) (*batch.Result, func([]*relay.Signed) []*store.Record, error) {
	options := batch.Options{
		Submitter: w.key, InFlight: messagesOf(w.carried()), Alone: map[common.Hash]bool{}, NoMerge: w.config.NoMerge,
		MaxTransactions: size.transactions, MaxMessages: w.caution.maxMessages, SlotGas: capacity.SlotGas, Tight: capacity.ChargesLimit,
	}
	options.MaxGas, options.MaxBytes = capacity.Split(size.maxGas)
	byMessage := make(map[*relay.Signed]*store.Record, len(records))
	recordsOf := func(messages []*relay.Signed) []*store.Record {
		return lo.Map(messages, func(m *relay.Signed, _ int) *store.Record { return byMessage[m] })
	}
	for _, record := range records {
		if byMessage[record.Signed] = record; record.Failures > 0 {
			options.Alone[record.ID] = true
		}
	}
	var permitErr error
	options.Permit = func(m *relay.Signed) *relay.Permit {
		h := store.HoldingOf(&m.Message)
		permits, err := w.journal.Permits(ctx, []store.Holding{h})
		permitErr = cmp.Or(permitErr, err)
		return permits[h]
	}
	if w.budgets != nil {
		options.GasAllowance = func(m *relay.Signed) uint64 { return w.gasAllowance(byMessage[m], false) }
		options.PermitGasAllowance = func(m *relay.Signed) uint64 { return w.gasAllowance(byMessage[m], true) }
	}
	plan, err := w.kind.plan(ctx, messagesOf(records), options)
	if err = cmp.Or(err, permitErr); err != nil {
		return nil, nil, err
	}
	if len(plan.Transactions) < size.transactions { // there was room, so the deferred ones depend on transactions in flight
		if err := w.postponeBehindOthers(ctx, recordsOf(plan.Deferred)); err != nil {
			return nil, nil, err
		}
	}
	refused := lo.Filter(records, func(record *store.Record, _ int) bool { return plan.Refused[record.ID] != nil })
	return plan, recordsOf, w.refuse(ctx, refused, func(record *store.Record) error { return plan.Refused[record.ID] })
}

// carried returns the messages of the key's transactions that are in flight.
func (w *worker) carried() []*store.Record { return lo.Flatten(lo.Values(w.inFlight)) }

func (w *worker) send(ctx context.Context, planned batch.Transaction, records []*store.Record) error {
	var limits store.Limits
	if w.budgets != nil {
		limits = w.budgets.Limits
	}
	tx, err := w.sender.Send(ctx, txmgr.Request{
		Call: planned.Call, Gas: planned.Gas, Alone: len(records) == 1, Budgeted: w.budgets != nil,
		Save: func(ctx context.Context, tx *types.Transaction, surcharge *big.Int) error {
			terms := store.Terms{Surcharge: cost.WorstSurcharge(surcharge), MaxPrice: w.coveredPrice(records, planned.GasUsed, surcharge), Limits: limits}
			return w.journal.Send(ctx, w.key, tx, records, terms, w.now())
		},
	})
	if errors.Is(err, txmgr.ErrTooLarge) {
		return w.refuse(ctx, records, func(*store.Record) error { return fmt.Errorf("%w: %w", relay.ErrOutOfGas, err) })
	}
	if errors.Is(err, txmgr.ErrOverNodeLimit) { // what was planned after it may depend on it, and so is planned again
		defer w.news.fire()
		return cmp.Or(w.refuse(ctx, records, func(*store.Record) error { return err }), store.ErrStale)
	}
	if errors.Is(err, txmgr.ErrBusy) {
		w.progress.Room = 0 // until the next step
	}
	if err != nil {
		return w.shed(ctx, records, planned.Gas, err)
	}
	w.stepAt = w.now().Add(w.pace.Next(true))
	w.inFlight[tx.Nonce()] = records
	w.carrying++
	w.progress.InFlight++
	w.progress.Room--
	w.emit(ctx, Event{Kind: Sent, Key: w.key, TxHash: tx.Hash(), Messages: len(records), Payments: countPayments(records)})
	return nil
}
