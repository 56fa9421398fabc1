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
	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/txmgr"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
)

// With room for less than tightBudgetGas in a budget, a batch is planned without its usual gas margins.
const tightBudgetGas = 1_000_000

// planning is the messages, and the lanes, that the keys of one loop are planning batches for.
type planning struct {
	mu    sync.Mutex
	seqs  map[int64]bool
	lanes map[string]bool
}

// pick returns ready messages that no other key of the loop is planning. It reserves them until the returned function
// is called.
func (w *worker) pick(ctx context.Context, selection store.Selection) ([]*store.Record, func(), error) {
	p := &w.planning
	p.mu.Lock()
	defer p.mu.Unlock()
	selection.Skip, selection.SkipLanes = p.seqs, p.lanes
	records, err := w.journal.Next(ctx, selection)
	for _, record := range records {
		p.seqs[record.Seq] = true
		p.lanes[w.laneOf(record.Signed)] = true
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
	if err := w.revertBackoff.check(w.now()); err != nil {
		return false, err
	}
	capacity, err := w.sender.Capacity(ctx)
	if err != nil {
		return false, err
	}
	blockGas := capacity.BlockGas
	size := w.filler.next(blockGas, w.progress.Room)
	picked, release, err := w.pick(ctx, store.Selection{
		Key: w.key, MaxPayments: size.payments, Only: only, Window: w.client.Variant().Window(),
	})
	defer release()
	if err != nil || len(picked) == 0 {
		return false, err
	}
	backlog := countPayments(picked) >= size.payments
	if !backlog {
		w.filler.used = 0
		size.transactions, size.maxGas = w.progress.Room, blockGas
	}
	classes, err := w.budgets.Classify(ctx, w.now(), picked, w.inFlightMessages())
	for class := policy.Sponsored; class <= policy.Unproven && err == nil; class++ {
		s := &classRound{worker: w, class: class, size: size, capacity: capacity, backlog: backlog, behind: moved}
		var classMoved bool
		classMoved, err = s.sendClass(ctx, w.keep(picked, func(record *store.Record) bool { return classes[record] == class }))
		moved = moved || classMoved
	}
	return moved, err
}

// inFlightMessages returns the messages of the key's transactions that are in flight.
func (w *worker) inFlightMessages() []*store.Record { return lo.Flatten(lo.Values(w.inFlight)) }

// sendBatches plans transactions for messages, and sends them. It reports whether any message moved on.
func (s *classRound) sendBatches(ctx context.Context, records []*store.Record) (moved bool, err error) {
	plan, recordsOf, err := s.plan(ctx, records)
	if err != nil {
		return false, err
	}
	moved = len(plan.Refused) > 0
	if moved {
		// Those that were refused may now be waiting, so the rest must be planned again if any would evict one.
		planned := lo.Filter(records, func(record *store.Record, _ int) bool { return record.State == store.Ready })
		if safe, err := s.checkEvictions(ctx, planned); err != nil || len(safe) < len(planned) {
			return true, err
		}
	}
	transactions := plan.Transactions
	if n := len(transactions); s.backlog && n > 1 && len(plan.Deferred) == 0 {
		transactions = transactions[:n-1] // it is only part full, and more is waiting
	}
	for _, tx := range transactions {
		if err := s.send(ctx, tx, recordsOf(tx.Messages)); err != nil {
			return moved, ignoreTransient(err)
		}
		s.filler.place(tx, s.capacity.BlockGas)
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

// plan simulates messages, and postpones or refuses those that cannot be sent now. recordsOf maps the plan's messages
// back to their records.
func (s *classRound) plan(
	ctx context.Context, records []*store.Record,
) (_ *batch.Result, recordsOf func([]*relay.Signed) []*store.Record, _ error) {
	size, capacity := s.size, s.capacity
	options := batch.Options{
		Submitter: s.key, InFlight: messagesOf(s.inFlightMessages()), Alone: map[common.Hash]bool{}, NoMerge: s.config.NoMerge,
		MaxTransactions: size.transactions, MaxMessages: s.revertBackoff.maxMessages,
		SlotGas: capacity.SlotGas, Tight: capacity.ChargesLimit,
	}
	if gas := s.funds.Gas; gas > 0 && gas < size.maxGas {
		size.maxGas = gas
		size.transactions, options.MaxTransactions = 1, 1
		options.Tight = options.Tight || gas < tightBudgetGas && len(records) > 1
	}
	options.MaxGas, options.MaxBytes = capacity.Split(size.maxGas)
	byMessage := make(map[*relay.Signed]*store.Record, len(records))
	recordsOf = func(messages []*relay.Signed) []*store.Record {
		return lo.Map(messages, func(m *relay.Signed, _ int) *store.Record { return byMessage[m] })
	}
	for _, record := range records {
		byMessage[record.Signed] = record
		if record.Failures > 0 {
			options.Alone[record.ID] = true
		}
	}
	var permitErr error
	options.Permit = func(m *relay.Signed) *relay.Permit {
		h := store.HoldingOf(&m.Message)
		permits, err := s.journal.Permits(ctx, []store.Holding{h})
		permitErr = cmp.Or(permitErr, err)
		return permits[h]
	}
	if s.budgets != nil {
		options.GasAllowance = func(m *relay.Signed) uint64 { return s.gasAllowance(byMessage[m], false) }
		options.PermitGasAllowance = func(m *relay.Signed) uint64 { return s.gasAllowance(byMessage[m], true) }
	}
	plan, err := s.kind.plan(ctx, messagesOf(records), options)
	if err = cmp.Or(err, permitErr); err != nil {
		return nil, nil, err
	}
	if len(plan.Transactions) < size.transactions { // there was room, so the deferred ones depend on transactions in flight
		if err := s.postponeBehindOthers(ctx, recordsOf(plan.Deferred)); err != nil {
			return nil, nil, err
		}
	}
	refused := lo.Filter(records, func(record *store.Record, _ int) bool { return plan.Refused[record.ID] != nil })
	return plan, recordsOf, s.refuse(ctx, refused, func(record *store.Record) error { return plan.Refused[record.ID] })
}

func (s *classRound) send(ctx context.Context, planned batch.Transaction, records []*store.Record) error {
	tx, err := s.sender.Send(ctx, txmgr.Request{
		Call: planned.Call, Gas: planned.Gas, Alone: len(records) == 1, Budgeted: s.budgets != nil,
		Save: func(ctx context.Context, tx *types.Transaction, surcharge *big.Int) error {
			terms := store.Terms{
				Surcharge: cost.WorstSurcharge(surcharge), MaxPrice: s.breakEvenPrice(records, planned.GasUsed, surcharge),
				Limits: s.funds.Limits, Leave: s.funds.Leave,
			}
			if err := s.recheckPrice(ctx, terms.MaxPrice); err != nil {
				return err
			}
			return s.journal.Send(ctx, s.key, tx, records, terms, s.now())
		},
	})
	if errors.Is(err, txmgr.ErrTooLarge) {
		return s.refuse(ctx, records, func(*store.Record) error { return fmt.Errorf("%w: %w", relay.ErrOutOfGas, err) })
	}
	if errors.Is(err, txmgr.ErrOverNodeLimit) { // what was planned after it may depend on it, and so is planned again
		defer s.news.fire()
		return cmp.Or(s.refuse(ctx, records, func(*store.Record) error { return err }), store.ErrStale)
	}
	if errors.Is(err, txmgr.ErrBusy) {
		s.progress.Room = 0 // until the next step
	}
	if err != nil {
		return s.postponeExcess(ctx, records, planned.Gas, err)
	}
	s.stepAt = s.now().Add(s.pace.Next(true))
	s.inFlight[tx.Nonce()] = records
	s.carrying++
	s.progress.InFlight++
	s.progress.Room--
	s.emit(ctx, Event{Kind: Sent, Key: s.key, TxHash: tx.Hash(), Messages: len(records), Payments: countPayments(records)})
	return nil
}
