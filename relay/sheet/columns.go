package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/transferrelay/transferrelay/relay"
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
	// shortRows shows a file typed by hand, where a cut number can pass for two full cells.
	shortRows bool
	suspects  Problems
}

func (t *table) readColumns(in *lines, h *header) error {
	if err := t.reserve(in.addressesAhead()); err != nil {
		return err
	}
	t.semicolons = h.separator == ';'
	columns := columnReader{header: h, opts: t.opts, recipient: -1}
	headerLine := in.number
	reader := newCSV(strings.NewReader(in.rest), h.separator)
	reader.ReuseRecord = true
	for {
		cells, err := readCells(reader)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return fmt.Errorf("read the rows below line %d: %w", headerLine, err)
		}
		if !slices.ContainsFunc(cells, func(cell string) bool { return !isFiller(cell) }) {
			continue
		}
		line, _ := reader.FieldPos(0)
		if err := t.add(columns.cut(headerLine+line, cells)); err != nil {
			return err
		}
	}
	for i, role := range h.roles {
		if role == recipientColumn && i != columns.recipient {
			role = nameColumn
		}
		if role == ignored {
			t.unused = append(t.unused, h.names[i])
		} else {
			t.used = append(t.used, Column{h.names[i], role.String()})
		}
	}
	if columns.shortRows {
		t.problems = append(t.problems, columns.suspects...)
	}
	return nil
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
			if err := c.checkToken(role, cell); err != nil && !e.isTotal {
				return e, err
			}
		case ignored:
		}
	}
	if c.recipient < 0 {
		e.recipient, e.name = e.name, ""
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
		return fmt.Errorf("columns %s and %s both hold addresses: rename the one that is not the recipient",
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
	return c.roles[column] != ignored || c.names[column] == "" ||
		strings.EqualFold(c.names[column], "id") && slices.Contains(c.roles, tokenAddressColumn)
}

func cutNumberError(joined string) error {
	first, _, _ := strings.Cut(joined, ",")
	return fmt.Errorf("%s could be one amount or two cells: write the amount with no comma, or as %s.0 if it is %[2]s", quote(joined), first)
}

func (c *columnReader) checkToken(role role, cell string) error {
	switch {
	case role == tokenTypeColumn:
		if cell != "" && !strings.EqualFold(cell, "erc20") {
			return fmt.Errorf("the token type is %s, and only erc20 can be paid", quote(cell))
		}
	case role == tokenAddressColumn && cell == "":
		return errors.New("a blank token address means ether, which the relay cannot send")
	case role == tokenAddressColumn || hasHexPrefix(cell):
		token, err := relay.ParseAddress(cell)
		if err != nil {
			return fmt.Errorf("token: %w", err)
		}
		if token != c.opts.Token {
			return fmt.Errorf("the row is in token %s, not %s: give each token a file of its own", token, c.opts.Token)
		}
	case cell != "" && !strings.EqualFold(cell, c.opts.Symbol):
		return fmt.Errorf("the row is in %s, but the token is %s", quote(cell), quote(c.opts.Symbol))
	}
	return nil
}
