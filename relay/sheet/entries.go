package sheet

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// maxTitleLines bounds the search for the table, so that a file of another kind is refused quickly.
const maxTitleLines = 100

var (
	// addressLike also matches damaged addresses, whose rows must be refused and not passed over.
	addressLike = regexp.MustCompile(`(?i)\b0x[0-9a-z]{3,}|[0-9a-f]{30,}|\w\.eth\b`)
	ensName     = regexp.MustCompile(`(?i)\.eth$`)
	totalLabel  = regexp.MustCompile(`(?i)^((grand )?totals?|sum|summe):?$`)
)

var errTooManyRows = fmt.Errorf("%w: the limit is %d rows; split it, and pay each part under its own id", errTooLarge, MaxRows)

// entry is a row cut into cells and not yet parsed: what an amount means depends on the whole file.
type entry struct {
	line                          int
	recipient, amount, name, note string
	token                         *Token // nil if the row does not say
	isTotal                       bool
}

// reader cuts a file into entries.
type reader struct {
	opts     Options
	entries  []entry
	table    Table
	problems Problems
	skipped  []Skipped
	used     []Column
	unused   []string
	// ambiguousPoint is set by a separator other than the comma, as spreadsheets write where the comma is the decimal mark.
	ambiguousPoint bool
}

// readEntries skips any titles and reads the rest: by column name if a header comes first, as
// a list of addresses and amounts if a payment does.
func readEntries(in *lines, opts Options) (*reader, error) {
	t := &reader{opts: opts}
	var nearHeader error
	for len(t.skipped) <= maxTitleLines && in.next() {
		text := in.text
		if isFiller(text) {
			continue
		}
		h, err := parseHeader(text, opts)
		switch {
		case h != nil:
			return t, cmp.Or(t.checkTitles(), t.readColumns(in, h))
		case err != nil:
			// A row of group names may stand above the real header.
			nearHeader = Problems{{in.number, err}}
		case startsList.MatchString(text) && nearHeader != nil:
			return nil, nearHeader
		case startsList.MatchString(text):
			return t, t.readList(in)
		}
		t.skipped = append(t.skipped, Skipped{in.number, text})
	}
	switch {
	case nearHeader != nil:
		return nil, nearHeader
	case len(t.skipped) == 0:
		return nil, fmt.Errorf("%w: it is empty", errNoPayments)
	}
	if row := slices.IndexFunc(t.skipped, func(line Skipped) bool { return addressLike.MatchString(line.Text) }); row > 0 {
		if err := unknownHeader(t.skipped[row-1:row], t.skipped[row].Text, opts.Symbol); err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf(`%w: expected CSV in UTF-8 with a header such as "address,amount", or an address and then an amount on each line`,
		errNoPayments)
}

// reserve allocates room for about this many rows, or returns an error if they are too many.
func (t *reader) reserve(rows int) error {
	if rows > MaxRows {
		return errTooManyRows
	}
	t.entries = make([]entry, 0, rows)
	return nil
}

// add appends an entry to the table, or records why its row could not be split into cells.
func (t *reader) add(e entry, cells []string, err error) error {
	if len(t.entries)+len(t.problems) == MaxRows {
		return errTooManyRows
	}
	if err != nil {
		t.problems = append(t.problems, Problem{e.line, err})
	} else {
		e.amount = trimSymbol(e.amount, cmp.Or(e.token, &t.opts.Tokens[0]).Symbol)
		t.entries = append(t.entries, e)
		if !e.isTotal {
			t.table.Append(cells)
		}
	}
	return nil
}

// isFiller reports whether a line is empty, bare separators, or the fence around text copied from Markdown.
func isFiller(line string) bool {
	if language, fenced := strings.CutPrefix(line, "```"); fenced {
		return !strings.ContainsFunc(language, unicode.IsDigit)
	}
	return !strings.ContainsFunc(line, func(r rune) bool { return !isPadding(r) && !strings.ContainsRune(`,;"`, r) })
}

// isPadding includes the invisible characters that come along with text copied from a web page.
func isPadding(r rune) bool {
	return unicode.IsSpace(r) || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r)
}

func trim(cell string) string { return strings.TrimFunc(cell, isPadding) }

func newCSV(r io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(r)
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true
	reader.TrimLeadingSpace = separator != '\t' // or empty cells would vanish with the tabs
	return reader
}

func readCells(reader *csv.Reader) ([]string, error) {
	cells, err := reader.Read()
	for i := range cells {
		cells[i] = trim(cells[i])
	}
	return cells, err
}

// splitLine cuts one line into cells. With lazy quotes only an empty line fails, and it has none.
func splitLine(line string, separator rune) []string {
	if !strings.Contains(line, `"`) {
		// A csv.Reader for each line of a long list would cost a 4 KiB buffer each.
		cells := strings.Split(line, string(separator))
		for i := range cells {
			cells[i] = trim(cells[i])
		}
		return cells
	}
	cells, _ := readCells(newCSV(strings.NewReader(line), separator))
	return cells
}

// isTotalRow reports whether cells are labelled as a total and name no recipient.
func isTotalRow(cells []string) bool {
	return !slices.ContainsFunc(cells, hasHexPrefix) &&
		slices.ContainsFunc(cells, totalLabel.MatchString) && !slices.ContainsFunc(cells, addressLike.MatchString)
}

func hasHexPrefix(cell string) bool {
	return strings.HasPrefix(cell, "0x") || strings.HasPrefix(cell, "0X")
}
