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
)

// formulaStart matches the start of a formula at the start of a cell or after a semicolon, where a spreadsheet set
// for decimal commas starts a new cell.
var formulaStart = regexp.MustCompile(`(^|;)([\s"]*[=+\-@])`)

// Write writes records so that every cell stays text, in a spreadsheet and in a terminal: control
// characters are replaced, and what would start a formula gets an apostrophe in front.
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
