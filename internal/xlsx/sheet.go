package xlsx

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

var errTooManyCells = fmt.Errorf("%w: the limit for a workbook is %d cells", ErrTooLarge, maxCells)

// Kind is what a cell holds.
type Kind uint8

// The kinds of cell.
const (
	Text Kind = iota
	// Number is a number that its format shows in full. [Cell.Text] has a decimal point and no groups,
	// and keeps what the format puts on either side, as in "$1900.5".
	Number
	// Disguised is a number that its format shows as something else: rounded, scaled, or as a date.
	Disguised
	// Error is an error value, such as #N/A.
	Error
	// Uncalculated is a formula with no stored value.
	Uncalculated
)

// Cell is one cell of a sheet.
type Cell struct {
	Text string
	// Value is the number that a [Disguised] cell holds.
	Value string
	Kind  Kind
	// Struck is set if the cell's font is struck through.
	Struck bool
}

// Row is a row that holds something.
type Row struct {
	// Number counts from 1.
	Number int
	// Hidden is set if the row is hidden, filtered out or in a collapsed group.
	Hidden bool
	// Cells runs from column A to the last cell that holds something.
	Cells []Cell
}

// Texts returns the text of each cell.
func (r Row) Texts() []string {
	texts := make([]string, len(r.Cells))
	for i, cell := range r.Cells {
		texts[i] = cell.Text
	}
	return texts
}

// NumberColumns lists those of the first width columns, from 0, that hold a [Number] and nothing else.
func NumberColumns(rows []Row, width int) (columns []int) {
	hasNumber, hasOther := make([]bool, width), make([]bool, width)
	for _, row := range rows {
		for i, cell := range row.Cells[:min(width, len(row.Cells))] {
			hasNumber[i] = hasNumber[i] || cell.Kind == Number
			hasOther[i] = hasOther[i] || cell.Kind != Number && cell.Text != ""
		}
	}
	for i := range width {
		if hasNumber[i] && !hasOther[i] {
			columns = append(columns, i)
		}
	}
	return columns
}

// Sheet is the contents of a worksheet.
type Sheet struct {
	Rows []Row
	// hiddenColumns holds the first and last column of each range, from 1.
	hiddenColumns [][2]int
}

// Hides reports whether a column, from 0, is hidden.
func (s *Sheet) Hides(column int) bool {
	return slices.ContainsFunc(s.hiddenColumns, func(span [2]int) bool { return span[0] <= column+1 && column+1 <= span[1] })
}

// CellName returns a name such as "C7" for a column, from 0, and a row's number.
func CellName(column, row int) string {
	name, _ := excelize.CoordinatesToCellName(column+1, row) // Read keeps both in range
	return name
}

// Read reads one sheet.
func (w *Workbook) Read(tab Tab) (*Sheet, error) {
	r := sheetReader{Workbook: w}
	err := w.decode(tab.part, func(d *xml.Decoder) error {
		return eachElement(d, func(element *xml.StartElement) error { return r.readElement(d, element) })
	})
	if err != nil {
		return nil, damaged(fmt.Errorf("sheet %q: %w", tab.Name, err))
	}
	r.endRow()
	return &r.sheet, nil
}

type sheetReader struct {
	*Workbook
	sheet  Sheet
	row    Row // the row being read
	column int // the column of the last cell that was read, from 1
}

func (r *sheetReader) readElement(d *xml.Decoder, element *xml.StartElement) error {
	switch element.Name.Local {
	case "col":
		if isHidden(element, "width") {
			first, firstErr := strconv.Atoi(attribute(element, "min"))
			last, lastErr := strconv.Atoi(attribute(element, "max"))
			r.sheet.hiddenColumns = append(r.sheet.hiddenColumns, [2]int{first, last})
			return errors.Join(firstErr, lastErr)
		}
	case "row":
		return r.startRow(element)
	case "c":
		return r.readCell(d, element)
	case "mergeCell":
		r.endRow()
		return r.clearCovered(attribute(element, "ref"))
	}
	return nil
}

// isHidden reports whether a row or a column is marked as hidden, or has a size of zero.
func isHidden(element *xml.StartElement, size string) bool {
	hidden := attribute(element, "hidden")
	return hidden == "1" || hidden == "true" || attribute(element, size) == "0"
}

func (r *sheetReader) startRow(element *xml.StartElement) (err error) {
	r.endRow()
	number := r.row.Number + 1
	if given := attribute(element, "r"); given != "" {
		if number, err = strconv.Atoi(given); err != nil {
			return err
		}
	}
	if number <= r.row.Number || number > excelize.TotalRows {
		return fmt.Errorf("row %d follows row %d", number, r.row.Number)
	}
	r.row.Number = number
	r.row.Hidden = isHidden(element, "ht")
	r.column = 0
	return nil
}

func (r *sheetReader) endRow() {
	if len(r.row.Cells) > 0 {
		r.sheet.Rows = append(r.sheet.Rows, Row{r.row.Number, r.row.Hidden, slices.Clone(r.row.Cells)})
		r.row.Cells = r.row.Cells[:0]
	}
}

func (r *sheetReader) readCell(d *xml.Decoder, element *xml.StartElement) (err error) {
	column := r.column + 1
	if name := attribute(element, "r"); name != "" {
		if column, err = excelize.ColumnNameToNumber(strings.TrimRight(name, "0123456789")); err != nil {
			return err
		}
	}
	if column <= r.column || column > excelize.MaxColumns || r.row.Number == 0 {
		return fmt.Errorf("the cells of row %d are out of order", r.row.Number)
	}
	r.column = column
	held, err := readContent(d, "c")
	if err != nil {
		return err
	}
	cell, err := r.cellOf(held, attribute(element, "t"), attribute(element, "s"))
	if err != nil {
		return fmt.Errorf("cell %s: %w", CellName(column-1, r.row.Number), err)
	}
	if cell.Text == "" && cell.Kind == Text {
		return nil
	}
	if err := r.count(column-len(r.row.Cells), len(cell.Text)); err != nil {
		return err
	}
	r.row.Cells = append(append(r.row.Cells, make([]Cell, column-1-len(r.row.Cells))...), cell)
	return nil
}

// count adds to the totals that have been read, and returns [ErrTooLarge] if either is past its limit.
func (w *Workbook) count(cells, textBytes int) error {
	w.cells += cells
	if w.cells > maxCells {
		return errTooManyCells
	}
	w.textBytes += textBytes
	if w.textBytes > maxUnpackedBytes {
		return fmt.Errorf("%w: the limit for a workbook's text is %d MiB", ErrTooLarge, maxUnpackedBytes>>20)
	}
	return nil
}

// cellOf reads a cell's content by its type and style attributes.
func (w *Workbook) cellOf(held content, cellType, styleID string) (cell Cell, err error) {
	style := w.formats.style(styleID)
	switch {
	case held.hasFormula && held.text == "" && (!held.hasValue || cellType != "str"):
		cell.Kind = Uncalculated
	case held.text == "":
	case cellType == "s":
		index, err := strconv.Atoi(strings.TrimSpace(held.text))
		if err != nil || index < 0 || index >= len(w.shared) {
			return cell, fmt.Errorf("there is no shared string %.20q", held.text)
		}
		cell.Text = w.shared[index]
	case cellType == "e":
		cell = Cell{Text: held.text, Kind: Error}
	case cellType == "b":
		cell.Text = strings.ToUpper(strconv.FormatBool(held.text == "1" || held.text == "true"))
	case cellType == "n", cellType == "":
		cell, err = w.formats.number(held.text, style)
	default:
		cell.Text = held.text
	}
	cell.Struck = style.struck
	return cell, err
}

// clearCovered empties all but the first cell of a merged range. A file can keep values there that nobody sees.
func (r *sheetReader) clearCovered(span string) error {
	first, last, _ := strings.Cut(span, ":")
	left, top, firstErr := excelize.CellNameToCoordinates(first)
	right, bottom, lastErr := excelize.CellNameToCoordinates(cmp.Or(last, first))
	if err := errors.Join(firstErr, lastErr); err != nil {
		return err
	}
	rows := r.sheet.Rows
	i, _ := slices.BinarySearchFunc(rows, top, func(row Row, number int) int { return cmp.Compare(row.Number, number) })
	for ; i < len(rows) && rows[i].Number <= bottom; i++ {
		from, to := left-1, min(right, len(rows[i].Cells))
		if rows[i].Number == top {
			from++
		}
		covered := rows[i].Cells[min(from, to):to]
		clear(covered)
		if err := r.count(1+len(covered), 0); err != nil {
			return err
		}
	}
	return nil
}
