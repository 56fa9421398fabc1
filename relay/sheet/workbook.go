package sheet

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/transferrelay/transferrelay/internal/xlsx"
)

// workbookRows is a [source] over one sheet of a workbook.
type workbookRows struct {
	sheet  *xlsx.Sheet
	name   string
	hidden []string // the names of the other sheets that are hidden
	// width is the number of cells in the widest payment row, so that a header also covers the columns that it does not name.
	width int
	rest  []xlsx.Row // the rows below the current one
}

// readWorkbook reads the sheet that the caller names, or else the only one that could be meant.
func readWorkbook(r io.Reader, opts Options) (*workbookRows, error) {
	book, err := xlsx.Open(r)
	if err != nil {
		return nil, err
	}
	tabs := slices.DeleteFunc(slices.Clone(book.Tabs), func(tab xlsx.Tab) bool {
		if opts.Sheet != "" {
			return !strings.EqualFold(trim(tab.Name), trim(opts.Sheet))
		}
		return tab.Hidden
	})
	var candidates []xlsx.Tab
	var chosen *xlsx.Sheet
	for _, tab := range tabs {
		sheet, err := book.Read(tab)
		if err != nil {
			return nil, err
		}
		if len(book.Tabs) == 1 || opts.Sheet != "" || slices.ContainsFunc(sheet.Rows, opts.couldBePayment) {
			candidates = append(candidates, tab)
			chosen = sheet
		}
	}
	switch {
	case len(candidates) > 1:
		return nil, fmt.Errorf("%d sheets of the workbook could be meant: choose one with %s", len(candidates), sheetFlags(candidates))
	case chosen == nil && opts.Sheet != "":
		return nil, fmt.Errorf("the workbook has no sheet %s: choose one with %s", quote(opts.Sheet), sheetFlags(book.Tabs))
	case chosen == nil:
		return nil, fmt.Errorf("%w: no visible sheet has a row with an address and an amount; choose one with %s", errNoPayments, sheetFlags(book.Tabs))
	}
	rows := &workbookRows{sheet: chosen, name: candidates[0].Name, rest: chosen.Rows}
	for _, tab := range book.Tabs {
		if tab.Hidden && tab != candidates[0] {
			rows.hidden = append(rows.hidden, tab.Name)
		}
	}
	for _, row := range chosen.Rows {
		if len(row.Cells) > rows.width && opts.couldBePayment(row) {
			rows.width = len(row.Cells)
		}
	}
	return rows, nil
}

// couldBePayment tells a sheet of payments from one of instructions, rates or people's wallets.
func (o Options) couldBePayment(row xlsx.Row) bool {
	var hasAddress, hasAmount bool
	for _, cell := range row.Cells {
		unknown := cell.Kind == xlsx.Uncalculated || cell.Kind == xlsx.Error
		hasAddress = hasAddress || unknown || addressLike.MatchString(cell.Text)
		hasAmount = hasAmount || cell.Kind != xlsx.Text || o.couldBeAmount(trim(cell.Text)) || startsList.MatchString(cell.Text)
	}
	return hasAddress && hasAmount && (len(row.Cells) > 1 || row.Cells[0].Kind == xlsx.Text)
}

// next gives a row as a line of text, with tabs between its cells.
func (w *workbookRows) next() (line, bool) {
	if len(w.rest) == 0 {
		return line{}, false
	}
	row := w.rest[0]
	w.rest = w.rest[1:]
	cells := make([]string, max(w.width, len(row.Cells)))
	for i, cell := range row.Cells {
		cells[i] = strings.Join(strings.Fields(cell.Text), " ")
		if strings.Contains(cell.Text, `"`) {
			cells[i] = `"` + strings.ReplaceAll(cells[i], `"`, `""`) + `"`
		}
	}
	return line{row.Number, strings.Join(cells, "\t"), row}, true
}

func (w *workbookRows) separators() string { return "\t" }

func (w *workbookRows) rowsAhead() int { return len(w.rest) }

func (w *workbookRows) hides(column int) bool { return w.sheet.Hides(column) }

func (w *workbookRows) eachRow(_ rune, visit func(record) error) error {
	var cells []string
	for _, row := range w.rest {
		cells = cells[:0]
		for _, cell := range row.Cells {
			cells = append(cells, trim(cell.Text))
		}
		if !isBlankRow(cells) || slices.ContainsFunc(row.Cells, func(cell xlsx.Cell) bool { return cell.Kind == xlsx.Uncalculated }) {
			if err := visit(record{row.Number, cells, row}); err != nil {
				return err
			}
		}
	}
	return nil
}

var errHiddenRow = errors.New("the row is hidden or filtered out, so it may not be meant: show it to pay it, or else delete it")

// checkValue refuses a cell that has no value.
func checkValue(row xlsx.Row, column int) error {
	switch cell := row.Cells[column]; cell.Kind {
	case xlsx.Error:
		return fmt.Errorf("cell %s holds the error %s: correct it", xlsx.CellName(column, row.Number), quote(cell.Text))
	case xlsx.Uncalculated:
		return fmt.Errorf("cell %s holds a formula with no stored value: open the workbook in a spreadsheet program and save it again",
			xlsx.CellName(column, row.Number))
	default:
		return nil
	}
}

// checkValues is [checkValue] for a whole row.
func checkValues(row xlsx.Row) error {
	for column := range row.Cells {
		if err := checkValue(row, column); err != nil {
			return err
		}
	}
	return nil
}

// checkAmountCell refuses an amount that is not what a person sees, and notes one that is stored as a number.
// A text file's row has no such cells.
func (e *entry) checkAmountCell(row xlsx.Row, column int) error {
	if column < 0 || column >= len(row.Cells) {
		return nil
	}
	cell := row.Cells[column]
	switch {
	case cell.Kind == xlsx.Disguised:
		return fmt.Errorf("cell %s holds %s, but its format shows %s: round the value, as with ROUND, or give it a format that shows all of it",
			xlsx.CellName(column, row.Number), cell.Value, quote(cell.Text))
	case cell.Struck:
		return fmt.Errorf("cell %s is struck through, so it may not be meant: clear that format to pay the row, or else delete it",
			xlsx.CellName(column, row.Number))
	}
	e.storedAsNumber = cell.Kind == xlsx.Number
	return nil
}
