package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/transferrelay/transferrelay/internal/parse"
	"github.com/transferrelay/transferrelay/internal/xlsx"
)

var (
	// These match an amount such as "1,000.50" or "12,5", which is split into two cells if it is not quoted.
	cutNumber    = regexp.MustCompile(`^\d[\d.]*,\d+(\.\d+)?$`)
	cutThousands = regexp.MustCompile(`^[1-9]\d{0,2},\d{3}(\.\d+)?$`)
)

// columnReader cuts the rows below a header into entries.
type columnReader struct {
	*header
	opts Options
	// recipient is the column in use, or -1 until a row shows which: "recipient" may hold a name
	// and "wallet" the address.
	recipient int
	// likely is the column that is read as the recipient until then.
	likely int
	// shortRows is set if some rows lack cells. In such a file an unquoted "1,000" can look like two cells.
	shortRows bool
	// suspects lists the rows that may hold such an amount. They are refused only if shortRows is set.
	suspects Problems
}

// readColumns reads the rows twice: first to learn what each column holds, and then as payments.
func (r *reader) readColumns(h *header) error {
	if err := r.reserve(r.in.rowsAhead()); err != nil {
		return err
	}
	held := make([]contents, len(h.names))
	for i := range held {
		held[i].kind = h.kindOf(i)
	}
	err := r.in.eachRow(h.separator, func(row record) error {
		if !isTotalRow(row.cells) {
			for i := range held {
				if i != h.amount && h.roles[i] != waivedColumn {
					held[i].add(row.cell(i), r.opts)
				}
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	r.report(h.line, h.classifyColumns(held, r.opts)...)
	r.noteStated(h.names[h.amount])

	r.table.Header = h.names
	r.ambiguousPoint = h.separator != ','
	columns := columnReader{header: h, opts: r.opts, recipient: -1, likely: h.likelyRecipient(held)}
	var stored []xlsx.Row
	err = r.in.eachRow(h.separator, func(row record) error {
		e, err := columns.cut(row)
		if r.table.Workbook && !e.isTotal {
			stored = append(stored, row.stored)
		}
		return r.add(e, row.cells, err)
	})
	if err != nil {
		return err
	}
	for _, i := range []int{columns.likely, h.amount} {
		if r.in.hides(i) {
			r.report(h.line, fmt.Errorf("column %s is hidden, so nobody may have checked it: show it", quote(h.label(i))))
		}
	}
	r.table.Numbers = xlsx.NumberColumns(stored, len(h.names))
	if columns.shortRows {
		r.problems = append(r.problems, columns.suspects...)
	}
	for i, role := range h.roles {
		switch {
		case role == recipientColumn && i != columns.recipient:
			r.used = append(r.used, Column{h.label(i), nameColumn.String()})
		case role != ignored && role != waivedColumn:
			r.used = append(r.used, Column{h.label(i), role.String()})
		case h.names[i] != "" || held[i].filled > 0:
			r.unused = append(r.unused, h.label(i))
		}
	}
	return nil
}

// likelyRecipient returns the first recipient column that holds addresses, or else the first of all.
func (h *header) likelyRecipient(held []contents) int {
	for i, role := range h.roles {
		if role == recipientColumn && held[i].addresses > 0 {
			return i
		}
	}
	return slices.Index(h.roles, recipientColumn)
}

// cut turns a row into an entry, taking each cell by its column's role.
func (c *columnReader) cut(row record) (entry, error) {
	e := entry{line: row.line, isTotal: isTotalRow(row.cells)}
	for _, cell := range row.cells {
		if _, below, ok := strings.Cut(cell, "\n"); ok && row.stored.Cells == nil && addressLike.MatchString(below) {
			return e, errors.New("a quotation mark is left open, and hides the rows below it")
		}
	}
	if err := c.checkStored(row.stored); err != nil {
		return e, err
	}
	if err := e.checkAmountCell(row.stored, c.amount); err != nil {
		return e, err
	}
	if err := c.checkWidth(row); err != nil {
		return e, err
	}
	for i, role := range c.roles {
		cell := row.cell(i)
		switch role {
		case recipientColumn:
			if err := c.takeRecipient(&e, i, cell); err != nil {
				return e, err
			}
		case amountColumn:
			e.amount = cell
		case nameColumn:
			e.name = cmp.Or(e.name, cell)
		case noteColumn:
			e.note = cmp.Or(e.note, cell)
		case tokenColumn, tokenAddressColumn, tokenTypeColumn:
			if err := c.takeToken(&e, i, cell); err != nil && !e.isTotal {
				return e, err
			}
		case chainColumn:
			if err := c.opts.checkChain(c.label(i), cell); err != nil && !e.isTotal {
				return e, err
			}
		case ignored, waivedColumn:
		}
	}
	if c.recipient < 0 {
		e.recipient = row.cell(c.likely)
	}
	return e, nil
}

func (c *columnReader) takeRecipient(e *entry, column int, cell string) error {
	if c.recipient < 0 && addressLike.MatchString(cell) {
		c.recipient = column
	}
	switch {
	case column == c.recipient:
		e.recipient = cell
	case addressLike.MatchString(cell) && !isENSName(cell):
		return fmt.Errorf("columns %s and %s both hold addresses: choose the recipient with %s",
			quote(c.names[c.recipient]), quote(c.names[column]), columnFlags("to", c.names[c.recipient], c.names[column]))
	default:
		e.name = cmp.Or(e.name, cell)
	}
	return nil
}

// checkStored refuses a workbook's row that is hidden, or has a cell with no value.
func (c *columnReader) checkStored(row xlsx.Row) error {
	if row.Hidden {
		return errHiddenRow
	}
	for i := range row.Cells {
		switch err := checkValue(row, i); {
		case err == nil:
		case i < len(c.roles) && c.roles[i] == ignored:
			return fmt.Errorf("%w, or leave its column out with %s", err, columnFlags("ignore", c.label(i)))
		case i >= len(c.roles) || c.roles[i] != waivedColumn:
			return err
		}
	}
	return nil
}

// checkWidth refuses a row whose cells may have slipped out from under their column names.
func (c *columnReader) checkWidth(row record) error {
	line, cells := row.line, row.cells
	c.shortRows = c.shortRows || len(cells) < len(c.names)
	if next := c.amount + 1; c.separator == ',' && next < len(cells) && cells[next] != "" {
		joined := cells[c.amount] + "," + cells[next]
		switch {
		case len(cells) > len(c.names) && cutNumber.MatchString(joined):
			return cutNumberError(joined)
		case next >= len(c.names) || !cutThousands.MatchString(joined):
		case c.holdsNoNumbers(next):
			return cutNumberError(joined)
		default:
			c.suspects = append(c.suspects, Problem{line, cutNumberError(joined)})
		}
	}
	for _, cell := range cells[min(len(cells), len(c.names)):] {
		if cell != "" {
			return fmt.Errorf("%s stands past the last of the header's %d columns: put quotes around a cell that holds %q",
				quote(cell), len(c.names), c.separator)
		}
	}
	return nil
}

// holdsNoNumbers reports whether a column is for words, or is Safe's "id", which only an NFT has.
func (c *columnReader) holdsNoNumbers(column int) bool {
	return !slices.Contains([]role{ignored, waivedColumn, chainColumn}, c.roles[column]) || c.names[column] == "" ||
		strings.EqualFold(c.names[column], "id") && slices.Contains(c.roles, tokenAddressColumn)
}

func cutNumberError(joined string) error {
	first, _, _ := strings.Cut(joined, ",")
	return fmt.Errorf("%s could be one amount or two cells: write the amount with no comma, or as %s.0 if it is %[2]s", quote(joined), first)
}

// takeToken reads a token column, and refuses a row that it puts in anything but a token that is being paid.
func (c *columnReader) takeToken(e *entry, column int, cell string) error {
	role, label := c.roles[column], c.label(column)
	switch {
	case role == tokenTypeColumn:
		if cell != "" && !strings.EqualFold(cell, "erc20") {
			return fmt.Errorf("the token type is %s, and only erc20 can be paid", quote(cell))
		}
		return nil
	case role == tokenAddressColumn && cell == "":
		return errors.New("a blank token address means ether, which the relay cannot send")
	case cell == "":
		return nil
	case role == tokenAddressColumn || hasHexPrefix(cell) || isAddress(cell):
		var err error
		cell, err = c.opts.trimChain(cell)
		if err == nil {
			_, err = parse.Address(cell)
		}
		if err != nil {
			return fmt.Errorf("column %s: %w", quote(label), err)
		}
	}
	if token := c.opts.tokenWithUnit(cell); token != nil {
		return e.takeToken(token, label)
	}
	tokens, advice := c.opts.unknownCurrency(cell)
	switch {
	case role == tokenAddressColumn:
		return fmt.Errorf("the row is in token %s, but %s, going by column %s: to pay it too, add %s",
			cell, tokens, quote(label), c.opts.tokenFlag(cell))
	case len(c.opts.Tokens) > 1:
		advice += " or, if the column does not say what to pay in, give " + columnFlags("ignore", label)
	}
	return fmt.Errorf("the row is in %s, but %s, going by column %s: %s", quote(cell), tokens, quote(label), advice)
}
