package sheet

import "strings"

// cellSeparator is the ASCII unit separator.
const cellSeparator = "\x1f"

// Table is a file's own header and cells, as text, so that a receipt can repeat them. It has no
// hidden state, and can be stored as JSON or a row at a time.
type Table struct {
	// Workbook is set if the file was an .xlsx workbook.
	Workbook bool `json:"workbook,omitempty"`
	// Header names the columns. A file that has no header gets "recipient" and "amount".
	Header []string `json:"header"`
	// Numbers lists the columns, from 0, that hold numbers and not text in a workbook.
	Numbers []int `json:"numbers,omitempty"`
	// Rows has one string a row, which takes far less memory than one a cell: valid UTF-8 with no NUL,
	// and U+001F between the cells. [Table.Cells] splits it.
	Rows []string `json:"rows"`
}

// Append adds a row.
func (t *Table) Append(cells []string) {
	row := strings.Join(cells, cellSeparator)
	if strings.Count(row, cellSeparator) >= len(cells) {
		clean := make([]string, len(cells))
		for i, cell := range cells {
			clean[i] = strings.ReplaceAll(cell, cellSeparator, "\uFFFD")
		}
		row = strings.Join(clean, cellSeparator)
	}
	t.Rows = append(t.Rows, strings.ToValidUTF8(strings.ReplaceAll(row, "\x00", "\uFFFD"), "\uFFFD"))
}

// Cells returns the cells of a row, one for each column of the header.
func (t *Table) Cells(row int) []string {
	cells := make([]string, len(t.Header))
	rest := t.Rows[row]
	for i := range cells {
		cells[i], rest, _ = strings.Cut(rest, cellSeparator)
	}
	return cells
}
