// Package tablefile writes a payout file's table back with columns added, as for a receipt, and reads
// such a file again. A table from a CSV file gives CSV, and one from a workbook gives a workbook.
package tablefile

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/transferrelay/transferrelay/internal/bom"
	"github.com/transferrelay/transferrelay/internal/safecsv"
	"github.com/transferrelay/transferrelay/internal/xlsx"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// Column is a column to add to a table.
type Column struct {
	Name string
	// Number stores the column's cells as numbers in a workbook, unless that would lose a digit.
	Number bool
}

// Extension returns the extension of the file that [Write] writes for a table.
func Extension(table *sheet.Table) string {
	if table.Workbook {
		return ".xlsx"
	}
	return ".csv"
}

// Write writes the table with the added columns after its own. It asks for each row's added cells
// once, in order. Text stays text: no cell becomes a formula.
func Write(w io.Writer, table *sheet.Table, added []Column, cells func(row int) []string) error {
	header := slices.Clone(table.Header)
	for _, column := range added {
		header = append(header, column.Name)
	}
	rows := func(yield func([]string) bool) {
		for row := range table.Rows {
			if !yield(append(table.Cells(row), cells(row)...)) {
				return
			}
		}
	}
	if !table.Workbook {
		return safecsv.Write(w, header, rows)
	}
	return xlsx.Write(w, header, func(column int) bool {
		return slices.Contains(table.Numbers, column) || column >= len(table.Header) && added[column-len(table.Header)].Number
	}, rows)
}

// Read reads a file that [Write] wrote, in either format. The added columns are the last of the table,
// and their names may repeat earlier ones. Writing the table again gives the same cells.
func Read(r io.Reader) (*sheet.Table, error) {
	buffered := bufio.NewReader(r)
	isWorkbook, err := xlsx.Detect(buffered)
	if err != nil {
		return nil, err
	}
	if isWorkbook {
		return readWorkbook(buffered)
	}
	return readCSV(buffered)
}

func readWorkbook(r io.Reader) (*sheet.Table, error) {
	book, err := xlsx.Open(r)
	if err != nil {
		return nil, err
	}
	first, err := book.Read(book.Tabs[0])
	if err != nil {
		return nil, err
	}
	if len(first.Rows) == 0 {
		return nil, errors.New("the workbook's first sheet is empty")
	}
	table := &sheet.Table{Workbook: true, Header: first.Rows[0].Texts()}
	table.Numbers = xlsx.NumberColumns(first.Rows[1:], len(table.Header))
	for _, row := range first.Rows[1:] {
		table.Append(row.Texts())
	}
	return table, nil
}

func readCSV(r io.Reader) (*sheet.Table, error) {
	records := csv.NewReader(bom.NewReader(r))
	header, err := records.Read()
	if err != nil {
		return nil, fmt.Errorf("read the header: %w", err)
	}
	table := &sheet.Table{Header: header}
	for {
		cells, err := records.Read()
		if errors.Is(err, io.EOF) {
			return table, nil
		} else if err != nil {
			return nil, fmt.Errorf("read the rows: %w", err)
		}
		table.Append(cells)
	}
}
