// Package safecsv writes CSV files that a spreadsheet can open without running a formula.
package safecsv

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"

	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// formulaStart also looks after a semicolon, where a spreadsheet set for decimal commas starts a new cell.
var formulaStart = regexp.MustCompile(`(^|;)([\s"]*[=+\-@])`)

var thousandsGroup = regexp.MustCompile(`^\d{3}(\.\d+)?$`)

// Write writes records so that every cell stays text, in a spreadsheet and in a terminal: control
// characters go, and what would start a formula gets an apostrophe in front.
func Write(w io.Writer, header []string, records iter.Seq[[]string]) error {
	out := csv.NewWriter(w)
	write := func(record []string) error {
		cells := make([]string, len(record))
		for i, cell := range record {
			cells[i] = printable.Text(cell)
			if strings.ContainsAny(cells[i], "=+-@") {
				cells[i] = formulaStart.ReplaceAllString(cells[i], "$1'$2")
			}
		}
		return out.Write(cells)
	}
	err := write(header)
	for record := range records {
		if err != nil {
			break
		}
		err = write(record)
	}
	out.Flush()
	if err := cmp.Or(err, out.Error()); err != nil {
		return fmt.Errorf("write CSV: %w", err)
	}
	return nil
}

// WritePayout writes rows as a payout file that [sheet.Read] reads back to the same payments.
func WritePayout(w io.Writer, rows []sheet.Row, decimals uint8) error {
	return Write(w, []string{"recipient", "amount", "name", "note"}, func(yield func([]string) bool) {
		for _, row := range rows {
			amount := relay.FormatAmount(row.Amount, decimals)
			if !strings.Contains(amount, ".") && thousandsGroup.MatchString(row.Name) {
				amount += ".0" // or "1,500" would look like one amount, cut in two by its comma
			}
			if !yield([]string{row.To.Hex(), amount, row.Name, row.Note}) {
				return
			}
		}
	})
}
