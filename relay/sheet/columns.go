package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/transferrelay/transferrelay/internal/parse"
)

var (
	// A comma that nobody quoted cuts "1,000.50" or "12,5" into two cells.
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
	suspects  Problems
}

// readColumns reads the rows twice: first to learn what each column holds, and then as payments.
func (t *reader) readColumns(in *lines, h *header) error {
	if err := t.reserve(in.addressesAhead()); err != nil {
		return err
	}
	held := make([]contents, len(h.names))
	for i := range held {
		held[i].kind = h.kindOf(i)
	}
	err := h.eachRow(in, func(_ int, cells []string) error {
		if !isTotalRow(cells) {
			for i, cell := range cells[:min(len(cells), len(held))] {
				if i != h.amount {
					held[i].add(cell, t.opts)
				}
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, err := range h.accountFor(held, t.opts) {
		t.problems = append(t.problems, Problem{in.number, err})
	}

	t.table.Header = h.names
	t.ambiguousPoint = h.separator != ','
	columns := columnReader{header: h, opts: t.opts, recipient: -1, likely: h.likelyRecipient(held)}
	if err := h.eachRow(in, func(line int, cells []string) error {
		e, err := columns.cut(line, cells)
		return t.add(e, cells, err)
	}); err != nil {
		return err
	}
	if columns.shortRows {
		t.problems = append(t.problems, columns.suspects...)
	}
	for i, role := range h.roles {
		switch {
		case role == recipientColumn && i != columns.recipient:
			t.used = append(t.used, Column{h.label(i), nameColumn.String()})
		case role != ignored:
			t.used = append(t.used, Column{h.label(i), role.String()})
		case h.names[i] != "" || held[i].filled > 0:
			t.unused = append(t.unused, h.label(i))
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

// eachRow visits the rows below the current line that hold any text.
func (h *header) eachRow(in *lines, visit func(line int, cells []string) error) error {
	reader := newCSV(strings.NewReader(in.rest), h.separator)
	reader.ReuseRecord = true
	for {
		cells, err := readCells(reader)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("read the rows below line %d: %w", in.number, err)
		}
		if !slices.ContainsFunc(cells, func(cell string) bool { return !isFiller(cell) }) {
			continue
		}
		line, _ := reader.FieldPos(0)
		if err := visit(in.number+line, cells); err != nil {
			return err
		}
	}
}

func (c *columnReader) cut(line int, cells []string) (entry, error) {
	e := entry{line: line, isTotal: isTotalRow(cells)}
	for _, cell := range cells {
		if _, below, ok := strings.Cut(cell, "\n"); ok && addressLike.MatchString(below) {
			return e, errors.New("a quotation mark is left open, and hides the rows below it")
		}
	}
	if err := c.checkWidth(line, cells); err != nil {
		return e, err
	}
	for i, role := range c.roles {
		var cell string
		if i < len(cells) {
			cell = cells[i]
		}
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
			if err := c.checkToken(i, cell); err != nil && !e.isTotal {
				return e, err
			}
			e.token = cmp.Or(e.token, c.opts.tokenNamed(cell))
		case chainColumn:
			if err := c.checkChain(i, cell); err != nil && !e.isTotal {
				return e, err
			}
		case ignored:
		}
	}
	if c.recipient < 0 && c.likely < len(cells) {
		e.recipient = cells[c.likely]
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
	case addressLike.MatchString(cell) && !ensName.MatchString(cell):
		return fmt.Errorf("columns %s and %s both hold addresses: choose the recipient with --column to=NAME",
			quote(c.names[c.recipient]), quote(c.names[column]))
	default:
		e.name = cmp.Or(e.name, cell)
	}
	return nil
}

// checkWidth refuses a row whose cells may have slipped out from under their column names.
func (c *columnReader) checkWidth(line int, cells []string) error {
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
	return c.roles[column] != ignored && c.roles[column] != chainColumn || c.names[column] == "" ||
		strings.EqualFold(c.names[column], "id") && slices.Contains(c.roles, tokenAddressColumn)
}

func cutNumberError(joined string) error {
	first, _, _ := strings.Cut(joined, ",")
	return fmt.Errorf("%s could be one amount or two cells: write the amount with no comma, or as %s.0 if it is %[2]s", quote(joined), first)
}

// checkToken refuses a row that a token column puts in anything but the token that is being paid.
func (c *columnReader) checkToken(column int, cell string) error {
	role := c.roles[column]
	wayOn := "give each token a file of its own"
	if role == tokenColumn {
		wayOn += ", or " + overrideToken
	}
	switch {
	case role == tokenTypeColumn:
		if cell != "" && !strings.EqualFold(cell, "erc20") {
			return fmt.Errorf("the token type is %s, and only erc20 can be paid", quote(cell))
		}
	case role == tokenAddressColumn && cell == "":
		return errors.New("a blank token address means ether, which the relay cannot send")
	case role == tokenAddressColumn || hasHexPrefix(cell):
		token, err := parse.Address(cell)
		if err != nil {
			return fmt.Errorf("column %s: %w", quote(c.label(column)), err)
		}
		if !c.opts.namesToken(cell) {
			return fmt.Errorf("the row is in token %s, not %s, going by column %s: %s", token, c.opts.Token, quote(c.label(column)), wayOn)
		}
	case cell != "" && !c.opts.namesToken(cell):
		return fmt.Errorf("the row is in %s, but the token is %s, going by column %s: %s", quote(cell), quote(c.opts.Symbol), quote(c.label(column)), wayOn)
	}
	return nil
}

// checkChain refuses a row that a chain column puts on another chain. Names of chains are not looked up.
func (c *columnReader) checkChain(column int, cell string) error {
	if cell == "" || cell == strconv.FormatUint(c.opts.ChainID, 10) {
		return nil
	}
	return fmt.Errorf("the row is for chain %s, not %d, going by column %s: give each chain a file of its own, and write its id in that column or delete the column",
		quote(cell), c.opts.ChainID, quote(c.label(column)))
}
