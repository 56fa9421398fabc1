package payout

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/evidence"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// This file keeps the journal's record of what runs have paid, which package history lists. Whether a row is paid is
// never decided from it.

// saveProgress records what the last look-up showed of the run and of those related to it. It stores the run's
// file if the journal has none yet, or if told to replace it.
func (r *Run) saveProgress(ctx context.Context, replaceFile bool) error {
	for _, h := range r.family() {
		if err := r.adopt(ctx, h); err != nil {
			return err
		}
	}
	listed, err := r.config.Journal.Chain().RunsNamed(ctx, firstID(r.ID()), OwedSuffix)
	if err != nil {
		return err
	}
	for _, h := range r.family() {
		stored, found := lo.Find(listed, func(run store.ListedRun) bool { return run.RunKey == h.RunKey })
		if !found {
			continue
		}
		if h == r.own && stored.Digest == r.digest && (stored.Layout == nil || replaceFile) {
			if err := r.saveFile(ctx, stored.Number); err != nil {
				return err
			}
		}
		if err := r.saveHistory(ctx, h, stored); err != nil {
			return err
		}
	}
	return nil
}

func (r *Run) saveFile(ctx context.Context, number int64) error {
	table := r.config.Table
	table.Rows = nil
	layout, err := json.Marshal(table)
	if err != nil {
		return fmt.Errorf("encode the file's columns: %w", err)
	}
	return r.config.Journal.Chain().SaveRunFile(ctx, number, layout, func(yield func(int, []store.RunRow) bool) {
		for message := range r.messages() {
			start, end := r.span(message)
			rows := lo.Map(r.order[start:end], func(i, _ int) store.RunRow {
				row := r.rows[i]
				return store.RunRow{Payment: row.Payment, Line: uint64(row.Line), Name: row.Name, Note: row.Note, Cells: lo.NthOr(r.config.Table.Rows, i, "")}
			})
			if !yield(message, rows) {
				return
			}
		}
	})
}

// saveHistory updates the journal's list of a run's closed messages, and removes those that a reorg has undone.
func (r *Run) saveHistory(ctx context.Context, h *history, stored store.ListedRun) error {
	journal := r.config.Journal.Chain()
	paid, err := journal.PaidMessages(ctx, stored.Number)
	if err != nil {
		return err
	}
	before := lo.KeyBy(paid, func(m store.PaidMessage) int { return m.Index })
	progress := store.RunProgress{Token: r.config.Token, Paid: map[int]*store.PaidMessage{}, Watched: h.live(r.view.Final.Time)}
	fees := map[common.Hash]uint256.Int{}
	for i, closure := range h.closures {
		old, had := before[i]
		// A final payment never changes. A final cancellation can: a Safe batch whose first call was removed
		// may still pay the rows.
		if old.Final && len(old.Payments) > 0 || closure != nil && closure.Cause == relay.Untraced {
			continue
		}
		progress.Watched = progress.Watched || closure != nil && !closure.Final
		if closure == nil || closure.Cause != relay.ByCancellation && (closure.Cause != relay.ByMessage || closure.Message.Token != h.Token) {
			if had {
				progress.Paid[i] = nil
			}
			continue
		}
		now := r.paidMessage(closure)
		if old.TxHash == now.TxHash && old.BlockNumber == now.BlockNumber {
			now.Time = cmp.Or(now.Time, old.Time)
			fees[now.TxHash] = old.Fee
			if now.Time == old.Time && now.Final == old.Final {
				continue
			}
		}
		if fee := fees[now.TxHash]; fee.IsZero() && len(now.Payments) > 0 {
			fees[now.TxHash] = r.feeOf(ctx, now.TxHash)
		}
		now.Fee, progress.Paid[i] = fees[now.TxHash], now
	}
	if len(progress.Paid) == 0 && progress.Watched == stored.Watched && stored.Decimals != nil {
		return nil
	}
	return journal.SaveProgress(ctx, stored.Number, progress)
}

func (r *Run) paidMessage(closure *relay.Closure) *store.PaidMessage {
	paid := &store.PaidMessage{TxHash: closure.TxHash, BlockNumber: closure.BlockNumber, Final: closure.Final}
	if at := r.times[closure.BlockNumber]; !at.IsZero() {
		paid.Time = uint64(at.Unix())
	}
	if closure.Cause != relay.ByMessage {
		return paid
	}
	paid.Payments = closure.Message.Payments
	if !evidence.IsBatch(closure) {
		paid.ID = closure.Message.ID()
	}
	return paid
}

// feeOf returns what a transaction cost, or zero if the node does not say. An unknown fee must not fail a payment.
func (r *Run) feeOf(ctx context.Context, tx common.Hash) (wei uint256.Int) {
	if _, fee, err := chain.ReceiptAndFee(ctx, r.config.Node.Client(), tx); err == nil && fee != nil {
		wei.SetFromBig(fee)
	}
	return wei
}

// CatchUp records what the chain shows of the journal's runs that are not known to be over. Those may have been
// paid by release 0.1.0, or by others since they were signed. It uses the config's Client, Node and Journal.
func CatchUp(ctx context.Context, config Config) error {
	watched, err := config.Journal.Chain().WatchedRuns(ctx)
	if err != nil {
		return err
	}
	return catchUp(ctx, config, watched)
}

func catchUp(ctx context.Context, config Config, runs []store.ListedRun) (err error) {
	if len(runs) == 0 {
		return nil
	}
	r := &Run{
		config: config,
		layout: newLayout(nil),
		relays: []*evidence.Finder{evidence.New(config.Client, config.Journal)},
		times:  map[uint64]time.Time{},
	}
	if r.view, err = config.Client.View(ctx); err != nil {
		return err
	}
	for _, stored := range slices.Backward(runs) {
		if err := r.catchUpWith(ctx, stored); err != nil && !errors.Is(err, relay.ErrNotToken) && !errors.Is(err, relay.ErrNotRelay) {
			return fmt.Errorf("look up run %q: %w", stored.ID, err)
		}
	}
	return nil
}

func (r *Run) catchUpWith(ctx context.Context, stored store.ListedRun) (err error) {
	if r.config.Token.Address != stored.Token {
		if r.config.Token, err = r.config.Client.Token(ctx, stored.Token); err != nil {
			return err
		}
	}
	r.records = []store.Run{stored.Run}
	h, err := r.readHistory(ctx, stored.RunKey, messagesFor(stored.Rows))
	if err != nil {
		return err
	}
	return r.saveHistory(ctx, h, stored)
}
