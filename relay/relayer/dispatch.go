package relayer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/sender"
)

// dispatch takes ready messages (of those given, unless that is nil), and sends them or decides why
// not. It reports whether any of them moved on.
func (w *worker) dispatch(ctx context.Context, only []common.Hash) (moved bool, err error) {
	blockGas, err := w.sender.MaxGas(ctx)
	if err != nil {
		return false, err
	}
	share := w.tiling.next(blockGas, w.progress.Room)
	records, err := w.journal.Take(ctx, journal.Selection{
		Key: w.key, MaxPayments: share.payments, Only: only, Window: w.client.Variant().Window(),
	})
	if err != nil || len(records) == 0 {
		return false, err
	}
	// Whatever is still in hand at the end goes back, also after Ctrl-C.
	defer func() { err = errors.Join(err, w.putBack(context.WithoutCancel(ctx), w.key)) }()

	if records, err = w.withinStake(ctx, records); err != nil {
		return false, err
	}
	taken, backlog := len(records), countPayments(records) >= share.payments
	if !backlog {
		w.tiling.used, share.transactions, share.maxGas = 0, w.progress.Room, blockGas
	}
	for _, sift := range []func(context.Context, []*journal.Record) ([]*journal.Record, error){w.holdBack, w.sendCancellations, w.siftByTime, w.siftReplaced, w.siftEvictors} {
		if records, err = sift(ctx, records); err != nil {
			return false, err
		}
	}
	plan, recordOf, err := w.plan(ctx, records, share)
	if err != nil {
		return false, err
	}
	moved = len(records) < taken || len(plan.Refused) > 0
	if len(plan.Refused) > 0 {
		// Those that were refused may now be waiting, so the rest must be planned again if any would evict one.
		planned, _ := split(records, func(record *journal.Record) bool { return record.Stage() == journal.Taken })
		if safe, err := w.siftEvictors(ctx, planned); err != nil || len(safe) < len(planned) {
			return true, err
		}
	}
	transactions := plan.Transactions
	if n := len(transactions); backlog && n > 1 && len(plan.Deferred) == 0 {
		transactions = transactions[:n-1] // it is only part full, and more is waiting
	}
	for _, tx := range transactions {
		if err := w.send(ctx, tx.Call, tx.Gas, recordOf.of(tx.Messages)); err != nil {
			return moved, unlessPassing(err)
		}
		w.tiling.place(tx, blockGas)
		moved = true
	}
	return moved, nil
}

// unlessPassing drops the errors that only mean "a moment later".
func unlessPassing(err error) error {
	if errors.Is(err, sender.ErrBusy) || errors.Is(err, sender.ErrNonceTaken) || errors.Is(err, journal.ErrStale) {
		return nil
	}
	return err
}

// index finds the records of messages that have been through a plan.
type index map[*relay.Signed]*journal.Record

func (x index) of(messages []*relay.Signed) []*journal.Record {
	records := make([]*journal.Record, len(messages))
	for i, m := range messages {
		records[i] = x[m]
	}
	return records
}

// plan simulates messages, and deals with those that are not to be sent now.
func (w *worker) plan(ctx context.Context, records []*journal.Record, share share) (*batch.Result, index, error) {
	options := batch.Options{
		Submitter: w.key, Alone: map[common.Hash]bool{}, NoMerge: w.config.NoMerge,
		MaxGas: share.maxGas, MaxTransactions: share.transactions,
	}
	for _, aboard := range w.inFlight {
		options.InFlight = append(options.InFlight, messagesOf(aboard)...)
	}
	recordOf := make(index, len(records))
	for _, record := range records {
		if recordOf[record.Signed] = record; record.Failures > 0 {
			options.Alone[record.ID] = true
		}
	}
	permits, err := w.journal.Permits(ctx, holdingsOf(messagesOf(records)))
	if err != nil {
		return nil, nil, err
	}
	options.Permit = func(m *relay.Signed) *relay.Permit { return permits[journal.HoldingOf(&m.Message)] }
	if allowance := w.config.GasAllowance; allowance != nil {
		options.GasAllowance = func(m *relay.Signed) uint64 {
			usual := batch.DefaultGasAllowance(m)
			record := *recordOf[m]
			if permit := options.Permit(m); permit != nil { // it may be the one to present that
				record.Signed = &relay.Signed{Message: m.Message, Proof: m.Proof, Permit: permit}
			}
			return min(usual, cmp.Or(allowance(&record), usual))
		}
	}
	plan, err := batch.Plan(ctx, w.client, messagesOf(records), options)
	if err != nil {
		return nil, nil, err
	}
	if len(plan.Transactions) < share.transactions { // so they wait for others, and not for room
		deferred := recordOf.of(plan.Deferred)
		claimants, err := w.journal.Claimants(ctx, claimsOf(plan.Deferred))
		if err != nil {
			return nil, nil, err
		}
		for _, record := range deferred {
			var why error
			if rival := record.Rival(claimants[record.Signed.Claim()]); rival != nil {
				why = journal.Conflict(rival.ID)
			}
			record.Postpone(time.Now().Add(w.config.Poll/4), why)
			record.Retries = 0
		}
		if _, err := w.journal.Save(ctx, deferred...); err != nil {
			return nil, nil, err
		}
	}
	refused, _ := split(records, func(record *journal.Record) bool { return plan.Refused[record.ID] != nil })
	return plan, recordOf, w.turnAway(ctx, refused, func(record *journal.Record) error { return plan.Refused[record.ID] })
}

func (w *worker) send(ctx context.Context, call relay.Call, gas uint64, records []*journal.Record) error {
	cargo := &journal.Cargo{Journal: w.journal, Records: records}
	if w.service {
		cargo.SpendingCap = w.config.SpendingCap
	}
	tx, err := w.sender.Send(ctx, sender.Request{Call: call, Gas: gas, Ref: cargo})
	if errors.Is(err, sender.ErrTooLarge) {
		return w.turnAway(ctx, records, func(*journal.Record) error { return fmt.Errorf("%w: %w", relay.ErrOutOfGas, err) })
	}
	if errors.Is(err, sender.ErrBusy) {
		w.progress.Room = 0 // until the next step
	}
	if err != nil {
		return err
	}
	w.stepAt = time.Now().Add(w.pace.Next(true))
	w.inFlight[tx.Nonce()] = records
	w.progress.InFlight++
	w.progress.Room--
	w.emit(ctx, Event{Kind: Sent, Key: w.key, TxHash: tx.Hash(), Messages: len(records), Payments: countPayments(records)})
	return nil
}

// holdBack postpones what a service's limits forbid for now, and returns the rest.
func (w *worker) holdBack(ctx context.Context, records []*journal.Record) ([]*journal.Record, error) {
	if !w.service {
		return records, nil
	}
	limits, err := w.limits(ctx)
	if err != nil {
		return nil, err
	}
	held, free := split(records, func(record *journal.Record) bool {
		until, why := limits.hold(record.Signed.From, record.Origin)
		if why != nil {
			record.Postpone(until, stillLive(why))
		}
		return why != nil
	})
	_, err = w.journal.Save(ctx, held...)
	return free, err
}

// siftByTime deals with the messages that the next block cannot execute, and returns the rest.
// Simulation goes by the latest block, whose time is behind: by hours on an idle local chain.
func (w *worker) siftByTime(ctx context.Context, records []*journal.Record) ([]*journal.Record, error) {
	next := uint64(w.chainTime())
	untimely := func(record *journal.Record) bool { return record.Signed.CheckTime(next) != nil }
	if !slices.ContainsFunc(records, untimely) {
		return records, nil
	}
	// The clock is only a guess at the chain's time, so the node has the last word.
	if _, err := w.latest(ctx, 0); err != nil {
		return nil, err
	}
	next = uint64(w.chainTime())
	var pending *struct{ Timestamp hexutil.Uint64 }
	if w.backend.Client().CallContext(ctx, &pending, "eth_getBlockByNumber", rpc.PendingBlockNumber, false) == nil && pending != nil {
		next = uint64(pending.Timestamp)
	}
	refused, rest := split(records, untimely)
	return rest, w.turnAway(ctx, refused, func(record *journal.Record) error { return record.Signed.CheckTime(next) })
}

// siftEvictors holds back the messages that would take a sliding window past one that is waiting,
// and returns the rest.
func (w *worker) siftEvictors(ctx context.Context, records []*journal.Record) ([]*journal.Record, error) {
	variant := w.client.Variant()
	if variant.Window() == 0 {
		return records, nil
	}
	var lanes [][]byte
	places := map[string]int{}
	for _, record := range records {
		lane := w.laneOf(record.Signed)
		if _, seen := places[string(lane)]; !seen {
			places[string(lane)], lanes = len(lanes), append(lanes, lane)
		}
	}
	oldest, err := w.journal.OldestWaiting(ctx, lanes)
	if err != nil {
		return nil, err
	}
	victim := func(record *journal.Record) *journal.Record { return oldest[places[string(w.laneOf(record.Signed))]] }
	held, rest := split(records, func(record *journal.Record) bool {
		return victim(record) != nil && variant.Evicts(record.Signed.Nonce, victim(record).Signed.Nonce)
	})
	return rest, w.turnAway(ctx, held, func(record *journal.Record) error { return fmt.Errorf("%w, %s", ErrWouldEvict, victim(record).ID) })
}
