package sheet

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"slices"

	"github.com/transferrelay/transferrelay/internal/xlsx"
)

// A source is a text file or a workbook's sheet, and a position in it. It is read a line at a time
// until a header shows how to split the rest.
type source interface {
	next() (line, bool)
	// separators returns the characters that may stand between the cells of a line.
	separators() string
	// rowsAhead estimates how many payments follow the current line.
	rowsAhead() int
	// eachRow visits the non-blank rows below the current line, without advancing. A record's
	// cells are valid only during its visit.
	eachRow(separator rune, visit func(record) error) error
	// hides reports whether a person who opens the file does not see a column.
	hides(column int) bool
}

// line is a row that is not yet split into cells.
type line struct {
	number int
	text   string
	stored xlsx.Row // empty for a text file
}

// record is a row that is split into cells.
type record struct {
	line   int
	cells  []string
	stored xlsx.Row // empty for a text file
}

// cell returns a cell, which is empty if the row ends before it.
func (r record) cell(column int) string {
	if column < len(r.cells) {
		return r.cells[column]
	}
	return ""
}

// openSource tells a workbook from text by its first bytes, so a file's name does not matter.
func openSource(r io.Reader, opts Options) (source, error) {
	buffered := bufio.NewReader(r)
	switch isWorkbook, err := xlsx.Detect(buffered); {
	case err != nil:
		return nil, err
	case isWorkbook:
		return readWorkbook(buffered, opts)
	case opts.Sheet != "":
		return nil, fmt.Errorf("--sheet: the file is not a workbook, and so has no sheet %s", quote(opts.Sheet))
	}
	return readLines(buffered)
}

func hasText(cells []string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool { return !isFiller(cell) })
}

// zero matches how a spreadsheet writes 0, as in "0.00" or "$0".
var zero = regexp.MustCompile(`^\p{Sc}?\pZ?0([.,]0+)?\pZ?\p{Sc}?$`)

// isBlankRow reports whether a row holds nothing but zeros, as the formulas of a template's unused row give.
func isBlankRow(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return !isFiller(cell) && !zero.MatchString(cell) })
}
