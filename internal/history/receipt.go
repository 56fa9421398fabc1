package history

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/payout"
	"github.com/transferrelay/transferrelay/internal/receipt"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// These errors mean that [FindReceipt] cannot rebuild a receipt.
var (
	ErrNoRun       = errors.New("the journal has no such run, or none of its rows")
	ErrSeveralRuns = errors.New("the id was used for several files")
)

// unseen is the outcome of a row whose nonce the journal has not seen closed. Its status is unknown, because the
// journal alone cannot show that the row is unpaid.
var unseen = receipt.Outcome{Report: relay.Report{Status: relay.Unknown, Reason: "the journal has seen no payment of this row"}}

// FindReceipt rebuilds the receipt of the runs with exactly this id in the given tokens, or in all tokens if none are
// given. For a run of release 0.1.0, the receipt lists only the rows that were paid.
func FindReceipt(ctx context.Context, chains []*store.Chain, id string, tokens []common.Address) (found *receipt.Receipt, _ error) {
	for _, chain := range chains {
		switch r, err := New(chain).receipt(ctx, id, tokens); {
		case err != nil:
			return nil, err
		case r != nil && found != nil:
			return nil, fmt.Errorf("%w, on different chains", ErrSeveralRuns)
		default:
			found = cmp.Or(found, r)
		}
	}
	if found == nil {
		return nil, ErrNoRun
	}
	return found, nil
}

// receipt returns nil if the chain has no rows under the id.
func (b *Book) receipt(ctx context.Context, id string, tokens []common.Address) (*receipt.Receipt, error) {
	var first *storedRun
	var lines []Payment
	for listed, err := range b.listRuns(ctx, Filter{Run: id, Tokens: tokens}) {
		if err != nil {
			return nil, err
		}
		if listed.ID != id {
			continue
		}
		some, err := b.receiptLines(ctx, listed)
		if err != nil {
			return nil, err
		}
		first = cmp.Or(first, b.runs[listed.Number])
		lines = append(lines, some...)
		if listed.Payer != first.Payer || listed.Layout != nil && first.Layout != nil && !slices.Equal(listed.Layout, first.Layout) {
			return nil, fmt.Errorf("%w: in token %s by payer %s, and in token %s by payer %s",
				ErrSeveralRuns, listed.Token, listed.Payer, first.Token, first.Payer)
		}
		if first.Layout == nil {
			first = b.runs[listed.Number]
		}
	}
	if len(lines) == 0 {
		return nil, nil
	}
	slices.SortStableFunc(lines, byRow)
	table := first.layout
	table.Rows = lo.Map(lines, func(line Payment, _ int) string { return lo.FirstOrEmpty(line.Input.Rows) })
	return &receipt.Receipt{Table: table, Line: func(row int) receipt.Line { return lines[row].Line }}, nil
}

// receiptLines returns a run's payments, and then its stored rows that have none.
func (b *Book) receiptLines(ctx context.Context, listed store.ListedRun) ([]Payment, error) {
	run, err := b.read(ctx, listed)
	if err != nil {
		return nil, err
	}
	messages, err := b.chain.PaidMessages(ctx, listed.Number)
	if err != nil {
		return nil, err
	}
	closed := lo.KeyBy(messages, func(m store.PaidMessage) int { return m.Index })
	rows, err := b.chain.RunRows(ctx, listed.Number, 0, math.MaxInt32)
	paid := lo.KeyBy(run.Payments, func(p Payment) int { return p.Row.Line })
	for position, row := range rows {
		if !lo.HasKey(paid, int(row.Line)) {
			line := receipt.Line{Row: rowOf(row), Run: &run.Run, Outcome: unseen}
			if message, found := closed[position/payout.RowsPerMessage]; found {
				line.Outcome = outcomeOf(message)
				line.Report = payout.LeftOut(line.Report, message.Payments, row.Payment.To)
			}
			run.Payments = append(run.Payments, Payment{Line: line, Input: sheet.Table{Rows: []string{row.Cells}}})
		}
	}
	return run.Payments, err
}
