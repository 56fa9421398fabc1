// Package receipt writes a payout file back with what became of each row, and keeps the facts of
// earlier receipts from being lost.
package receipt

import (
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/tablefile"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// Outcome is what has become of a row.
type Outcome struct {
	// Report has no ID for a message that is yet to be made, nor for a Safe batch.
	relay.Report
	// Time is that of the block that holds the evidence, if there is any.
	Time time.Time
}

// Run is the run that a row is part of.
type Run struct {
	store.RunKey
	ChainID  uint64
	Symbol   string
	Decimals uint8
}

// Line is what a receipt adds to a row of the file.
type Line struct {
	Row sheet.Row
	Run *Run
	Outcome
}

// Receipt is a file's table, and a line for each of its rows.
type Receipt struct {
	Table sheet.Table
	Line  func(row int) Line
}

// column is a column that a receipt adds to the file.
type column struct {
	tablefile.Column
	cell func(*Line) string
}

func text(name string, cell func(*Line) string) column {
	return column{tablefile.Column{Name: name}, cell}
}

func number(name string, cell func(*Line) string) column {
	return column{tablefile.Column{Name: name, Number: true}, cell}
}

var (
	runColumns = []column{
		text("run", func(l *Line) string { return l.Run.ID }),
		number("chain", func(l *Line) string { return strconv.FormatUint(l.Run.ChainID, 10) }),
		text("payer", func(l *Line) string { return l.Run.Payer.Hex() }),
		text("token", func(l *Line) string { return l.Run.Token.Hex() }),
	}
	// outcomeColumns may change until the row is final.
	outcomeColumns = []column{
		text("status", func(l *Line) string { return string(l.Status) }),
		text("final", func(l *Line) string { return strconv.FormatBool(l.Final) }),
		text("time", func(l *Line) string { return lo.Ternary(l.Time.IsZero(), "", l.Time.Format(time.RFC3339)) }),
		text("transaction", func(l *Line) string { return hexOrBlank(l.TxHash) }),
		number("block", func(l *Line) string { return lo.Ternary(l.BlockNumber == 0, "", strconv.FormatUint(l.BlockNumber, 10)) }),
		text("message", func(l *Line) string { return hexOrBlank(l.ID) }),
		text("reason", func(l *Line) string { return l.Reason }),
	}
	relayColumn = text("relay", func(l *Line) string { return l.Run.Relay.Hex() })
	// rowColumns say how the row was read.
	rowColumns = []column{
		number("row", func(l *Line) string { return lo.Ternary(l.Row.Line == 0, "", strconv.Itoa(l.Row.Line)) }),
		text("recipient", func(l *Line) string { return l.Row.To.Hex() }),
		number("amount", func(l *Line) string { return relay.FormatAmount(l.Row.Amount, l.Run.Decimals) }),
		text("symbol", func(l *Line) string { return l.Run.Symbol }),
		text("name", func(l *Line) string { return l.Row.Name }),
		text("note", func(l *Line) string { return l.Row.Note }),
	}
	allColumns = slices.Concat(runColumns, outcomeColumns, []column{relayColumn}, rowColumns)
)

func hexOrBlank(hash common.Hash) string { return lo.Ternary(hash == common.Hash{}, "", hash.Hex()) }

// inputSuffix is added to the name of a file's column that has the same name as a receipt column, but other contents.
const inputSuffix = " (input)"

// layout returns the file's table and the columns to add, so that each receipt column's name appears once. A receipt
// column, such as "amount", is not added if the file has a column of that name that agrees with it in every row.
func (r *Receipt) layout() (table sheet.Table, added []column) {
	table = r.Table
	table.Header = slices.Clone(table.Header)
	for _, c := range allColumns {
		present := false
		for i, name := range r.Table.Header {
			if name != c.Name {
				continue
			}
			if !present && !isOutcome(name) && r.agrees(i, c) {
				present = true
			} else {
				table.Header[i] += inputSuffix
			}
		}
		if !present {
			added = append(added, c)
		}
	}
	return table, added
}

func isOutcome(name string) bool {
	return slices.ContainsFunc(outcomeColumns, func(c column) bool { return c.Name == name })
}

// agrees reports whether the file's column at index input has the same cell as c in every row.
func (r *Receipt) agrees(input int, c column) bool {
	for row := range r.Table.Rows {
		if line := r.Line(row); !sameCell(c.Name, r.Table.Cells(row)[input], c.cell(&line)) {
			return false
		}
	}
	return true
}

func (r *Receipt) cells(row int, columns []column) []string {
	line := r.Line(row)
	return lo.Map(columns, func(c column, _ int) string { return c.cell(&line) })
}

// Write writes the receipt in its table's format.
func (r *Receipt) Write(w io.Writer) error {
	table, added := r.layout()
	headers := lo.Map(added, func(c column, _ int) tablefile.Column { return c.Column })
	return tablefile.Write(w, &table, headers, func(row int) []string { return r.cells(row, added) })
}
