package sheet

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/transferrelay/transferrelay/internal/xlsx"
)

var (
	// startsList matches an address with a number after it, or before it.
	startsList = regexp.MustCompile(`(?i)0x[0-9a-f]{40}[\s\pZ\pC"]*[\s\pZ,;=:][\s\pZ"]*[-+\p{Sc}.]?\d|^\s*"?[\d.]+"?\s*[,;\t][\s"]*0x[0-9a-f]{40}`)
	// endsInNumber matches "Bob,12.5", which is a damaged row, and not "March 2027", which is a title.
	endsInNumber = regexp.MustCompile(`[,;\t=][\s"]*[\d.,]*\d[\s",;]*$`)
	numberLike   = regexp.MustCompile(`^[-+$]?[\d.,' ]*\d$`)
)

const addHeader = `add a header that names every column, such as "name,address,amount,token"`

// readList reads a file with no header, from the current line on. As in Disperse, each line may
// have a separator of its own.
func (r *reader) readList(first line) error {
	if err := r.reserve(1 + r.in.rowsAhead()); err != nil {
		return err
	}
	r.table.Header = []string{"recipient", "amount"}
	// With no header to show where the table starts, a damaged first row must not pass for a title.
	above := r.skipped
	r.skipped = nil
	for _, title := range above {
		if !addressLike.MatchString(title.Text) && !endsInNumber.MatchString(title.Text) {
			r.skipped = append(r.skipped, title)
		} else if err := r.addLine(line{number: title.Line, text: title.Text}); err != nil {
			return err
		}
	}
	if err := r.opts.unknownHeader(r.skipped, first.text); err != nil {
		return err
	}
	if err := r.checkTitles(); err != nil {
		return err
	}
	if choices := r.opts.Columns.choices(); len(choices) > 0 {
		return fmt.Errorf("--column %s: the file has no header, and so no column %s", choices[0].role, quote(choices[0].name))
	}
	for current, more := first, true; more; current, more = r.in.next() {
		if isFiller(current.text) {
			r.report(current.number, checkValues(current.stored))
		} else if err := r.addLine(current); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) addLine(current line) error {
	e, err := r.cutLine(current.number, current.text)
	amount := slices.IndexFunc(current.stored.Cells, func(cell xlsx.Cell) bool {
		return cell.Kind != xlsx.Text || trim(cell.Text) == e.amount && cell.Text != ""
	})
	amountErr := e.checkAmountCell(current.stored, amount)
	err = cmp.Or(checkValues(current.stored), err, amountErr)
	if current.stored.Hidden {
		err = errHiddenRow
	}
	return r.add(e, []string{e.recipient, e.amount}, err)
}

// cutLine takes the amount from the cell after the address, and refuses any other cell but the token's
// own name: with no header, nothing says what it means.
func (r *reader) cutLine(line int, text string) (entry, error) {
	cells, separator := splitList(trim(text))
	r.ambiguousPoint = r.ambiguousPoint || separator == ';' || separator == '\t'
	e := entry{line: line, isTotal: isTotalRow(cells)}
	at := slices.IndexFunc(cells, hasHexPrefix)
	if at < 0 {
		at = max(0, slices.IndexFunc(cells, func(cell string) bool { return cell != "" }))
	}
	e.recipient = cells[at]
	if at+1 < len(cells) {
		e.amount = cells[at+1]
	}
	for i, cell := range cells {
		switch {
		case i == at || i == at+1 || cell == "":
		case i == at+2 && separator == ',' && cutNumber.MatchString(e.amount+","+cell):
			return e, cutNumberError(e.amount + "," + cell)
		case i > at && r.opts.namesToken(cell) && e.token == nil:
			e.token = r.opts.tokenNamed(cell)
		case i > at && isCurrency(cell) && e.token == nil:
			return e, fmt.Errorf("%s is an extra cell in a file with no header: say which token pays it with %s", quote(cell), r.opts.tokenFlag(cell))
		case numberLike.MatchString(cell):
			return e, fmt.Errorf(`%s could be the amount: %s`, quote(cell), addHeader)
		default:
			return e, fmt.Errorf(`%s is an extra cell in a file with no header: %s`, quote(cell), addHeader)
		}
	}
	return e, nil
}

// splitList cuts a line at the separator that follows its address. A spreadsheet's separator may
// set off more cells; after a space, "=" or ":" all the rest is the amount.
func splitList(line string) (cells []string, separator rune) {
	start := strings.Index(line, "0x")
	if start < 0 {
		start = max(0, strings.IndexAny(line, ",;\t"))
	}
	length := strings.IndexFunc(line[start:], func(r rune) bool { return isPadding(r) || strings.ContainsRune(`,;=:`, r) })
	if length < 0 {
		if before := strings.LastIndexAny(line[:start], ",;\t"); before >= 0 {
			return splitLine(line, rune(line[before])), rune(line[before])
		}
		return []string{line}, ' '
	}
	first, rest := line[:start+length], line[start+length:]
	gap := rest[:len(rest)-len(strings.TrimLeftFunc(rest, isPadding))]
	rest = rest[len(gap):]
	switch {
	case strings.HasPrefix(rest, ","), strings.HasPrefix(rest, ";"):
		return splitLine(line, rune(rest[0])), rune(rest[0])
	case strings.HasPrefix(rest, "="), strings.HasPrefix(rest, ":"):
		return []string{first, trim(rest[1:])}, rune(rest[0])
	case strings.Contains(gap, "\t"):
		// Tabs that line the amounts up are not empty cells.
		return splitLine(first+"\t"+rest, '\t'), '\t'
	}
	return []string{first, rest}, ' '
}
