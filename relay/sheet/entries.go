package sheet

import (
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
	totalLabel  = regexp.MustCompile(`(?i)^((grand )?totals?( \(?[\pL\p{Sc}]+\)?)?|sum|summe):?$`)
)

var errTooManyRows = fmt.Errorf("%w: the limit is %d rows; split it, and pay each part under its own id", errTooLarge, MaxRows)

// entry is a row cut into cells and not yet parsed: what an amount means depends on the whole file.
type entry struct {
	line                          int
	recipient, amount, name, note string
	// token is nil until the row says which it pays, and tokenColumn names the column that said so.
	token       *Token
	tokenColumn string
	// storedAsNumber is set if a workbook stores the amount as a number, so that its point is the decimal mark.
	storedAsNumber bool
	isTotal        bool
}

// reader cuts a file into entries.
type reader struct {
	opts     Options
	in       source
	entries  []entry
	table    Table
	problems Problems
	skipped  []Skipped
	used     []Column
	unused   []string
	// stated lists the tokens that the titles and the amount's header name.
	stated []*Token
	// ambiguousPoint is set if the file may come from a locale with a decimal comma, where "1.000" is a thousand. The
	// evidence is a sign such as €, or a separator other than the comma.
	ambiguousPoint bool
}

// readEntries skips any titles and reads the rest: by column name if a header comes first, as
// a list of addresses and amounts if a payment does.
func (r *reader) readEntries() error {
	var nearHeader error // why the last line that looked like a header is not a valid one
	for len(r.skipped) <= maxTitleLines {
		current, more := r.in.next()
		if !more {
			break
		}
		h, err := parseHeader(current.text, r.in.separators(), r.opts)
		if startsList.MatchString(current.text) {
			if nearHeader != nil {
				return nearHeader
			}
			return r.readList(current)
		}
		r.report(current.number, checkValues(current.stored))
		switch {
		case h != nil:
			h.line = current.number
			if err := r.checkTitles(); err != nil {
				return err
			}
			return r.readColumns(h)
		case err != nil:
			// A row of group names may stand above the real header.
			nearHeader = Problems{{current.number, err}}
		case isFiller(current.text):
			continue
		}
		r.skipped = append(r.skipped, Skipped{current.number, strings.TrimRight(current.text, "\t")})
	}
	switch {
	case nearHeader != nil:
		return nearHeader
	case len(r.problems) > 0:
		return r.problems
	case len(r.skipped) == 0:
		return fmt.Errorf("%w: it is empty", errNoPayments)
	}
	if row := slices.IndexFunc(r.skipped, func(line Skipped) bool { return addressLike.MatchString(line.Text) }); row > 0 {
		if err := r.opts.unknownHeader(r.skipped[row-1:row], r.skipped[row].Text); err != nil {
			return err
		}
	}
	return fmt.Errorf(`%w: expected CSV in UTF-8 or an .xlsx workbook, with a header such as "address,amount", or an address and then an amount on each line`,
		errNoPayments)
}

// report records each error that is not nil as a problem of a line.
func (r *reader) report(line int, errs ...error) {
	for _, err := range errs {
		if err != nil {
			r.problems = append(r.problems, Problem{line, err})
		}
	}
}

// reserve allocates room for about this many rows, or returns an error if they are too many.
func (r *reader) reserve(rows int) error {
	if rows > MaxRows {
		return errTooManyRows
	}
	r.entries = make([]entry, 0, rows)
	r.table.Rows = make([]string, 0, rows)
	return nil
}

// add appends an entry to the table, or records why its row could not be split into cells.
func (r *reader) add(e entry, cells []string, err error) error {
	if len(r.entries)+len(r.problems) == MaxRows {
		return errTooManyRows
	}
	if err == nil {
		err = r.resolveToken(&e)
	}
	if err != nil {
		r.report(e.line, err)
		return nil
	}
	r.entries = append(r.entries, e)
	if !e.isTotal {
		r.table.Append(cells)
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

// isPadding reports whether r is white space, or an invisible character such as text copied from a web page has.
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
