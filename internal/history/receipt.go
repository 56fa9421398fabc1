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

	"github.com/transferrelay/transferrelay/internal/receipt"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// These errors mean that [FindReceipt] cannot write one.
var (
	ErrNoRun       = errors.New("the journal has no such run, or none of its rows")
	ErrSeveralRuns = errors.New("the id was used for several files")
)

// unpaid is the outcome of a stored row with no payment. The journal alone cannot show that there is none.
var unpaid = receipt.Outcome{Report: relay.Report{Status: relay.Unknown, Reason: "the journal has seen no payment of this row"}}

// FindReceipt rebuilds the receipt of the runs with exactly this id, in one token or with a zero token in all. For
// a run of release 0.1.0, it has just the payments.
func FindReceipt(ctx context.Context, chains []*store.Chain, id string, token common.Address) (found *receipt.Receipt, _ error) {
	for _, chain := range chains {
		switch r, err := New(chain).receipt(ctx, id, token); {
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
func (b *Book) receipt(ctx context.Context, id string, token common.Address) (*receipt.Receipt, error) {
	var first *stored
	var lines []Payment
	for listed, err := range b.listRuns(ctx, Filter{Run: id, Token: token}) {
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
		first, lines = cmp.Or(first, b.runs[listed.Number]), append(lines, some...)
		if listed.Payer != first.Payer || !slices.Equal(listed.Layout, first.Layout) {
			return nil, fmt.Errorf("%w: in token %s by payer %s, and in token %s by payer %s", ErrSeveralRuns, listed.Token, listed.Payer, first.Token, first.Payer)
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
	rows, err := b.chain.RunRows(ctx, listed.Number, 0, math.MaxInt32)
	paid := lo.KeyBy(run.Payments, func(p Payment) int { return p.Row.Line })
	for _, row := range rows {
		if !lo.HasKey(paid, int(row.Line)) {
			line := receipt.Line{Row: rowOf(row), Run: &run.Run, Outcome: unpaid}
			run.Payments = append(run.Payments, Payment{Line: line, Input: sheet.Table{Rows: []string{row.Cells}}})
		}
	}
	return run.Payments, err
}
