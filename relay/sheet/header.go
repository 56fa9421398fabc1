package sheet

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// separators are those that a header may have.
const separators = ",;\t|"

// role is what a column holds.
type role int

const (
	ignored role = iota
	recipientColumn
	amountColumn
	nameColumn
	noteColumn
	tokenColumn        // an address or a symbol
	tokenAddressColumn // Safe's, where blank means ether
	tokenTypeColumn
	chainColumn
)

// String returns the role as [Column] gives it.
func (r role) String() string {
	return [...]string{"", "to", "amount", "name", "note", "token", "token", "token", "chain"}[r]
}

func (r role) isToken() bool {
	return r == tokenColumn || r == tokenAddressColumn || r == tokenTypeColumn
}

// roles is keyed by a column's name in lower case, letters and digits only.
var roles = map[string]role{
	"to": recipientColumn, "address": recipientColumn, "recipient": recipientColumn, "receiver": recipientColumn,
	"wallet": recipientColumn, "payee": recipientColumn, "toaddress": recipientColumn, "walletaddress": recipientColumn,
	"recipientaddress": recipientColumn, "receiveraddress": recipientColumn, "ethaddress": recipientColumn,
	"amount": amountColumn, "value": amountColumn, "tokenamount": amountColumn,
	"name": nameColumn, "fullname": nameColumn, "employee": nameColumn,
	"note": noteColumn, "notes": noteColumn, "memo": noteColumn, "comment": noteColumn, "description": noteColumn,
	"reference": noteColumn, "token": tokenColumn, "currency": tokenColumn, "asset": tokenColumn, "symbol": tokenColumn,
	"tokenaddress": tokenAddressColumn, "tokentype": tokenTypeColumn,
}

// header is the row that names a table's columns.
type header struct {
	separator rune
	names     []string
	roles     []role
	amount    int
}

// parseHeader returns the header that a line is. If the line names only some of the columns that are
// needed it returns an error, and if it is no header at all, neither.
func parseHeader(line string, opts Options) (*header, error) {
	if startsList.MatchString(line) {
		return nil, nil
	}
	var nearMiss error
	for _, separator := range separators {
		h := &header{separator: separator, names: splitLine(line, separator)}
		for i := range h.names {
			h.roles = append(h.roles, opts.roleOf(h.label(i)))
		}
		h.amount = slices.Index(h.roles, amountColumn)
		if len(h.names) < 2 || h.amount < 0 && !slices.Contains(h.roles, recipientColumn) {
			continue
		}
		if nearMiss = h.check(opts); nearMiss == nil {
			return h, nil
		}
	}
	return nil, nearMiss
}

// label is a column's name, or its position if it has none.
func (h *header) label(column int) string {
	if h.names[column] == "" {
		return fmt.Sprint("column ", column+1)
	}
	return h.names[column]
}

// check returns why the header does not say which column is the recipient and which the amount.
func (h *header) check(opts Options) error {
	var all, amounts []string
	for i, role := range h.roles {
		if all = append(all, quote(h.label(i))); role == amountColumn {
			amounts = append(amounts, all[i])
		}
	}
	columns := strings.Join(all, ", ")
	for _, choice := range opts.Columns.choices() {
		matches := 0
		for i := range h.names {
			if strings.EqualFold(h.label(i), choice.name) {
				matches++
			}
		}
		switch {
		case matches == 0:
			return fmt.Errorf("--column %s: the header has no column %s, only %s", choice.role, quote(choice.name), columns)
		case matches > 1:
			return fmt.Errorf("--column %s: the header has %d columns named %s: rename all but one", choice.role, matches, quote(choice.name))
		case !slices.ContainsFunc(h.roles, func(r role) bool { return r.String() == choice.role.String() }):
			return fmt.Errorf("--column %s: column %s is chosen twice", choice.role, quote(choice.name))
		}
	}
	switch {
	case !slices.Contains(h.roles, recipientColumn):
		return fmt.Errorf("the header has no recipient column: choose one of %s with --column to=NAME", columns)
	case len(amounts) == 0:
		for _, name := range h.names {
			if err := opts.checkUnit(name); err != nil {
				return fmt.Errorf("the header has no amount column, which --column amount=NAME can choose, and %w", err)
			}
		}
		return fmt.Errorf("the header has no amount column: choose one of %s with --column amount=NAME", columns)
	case len(amounts) > 1:
		return severalAmounts(amounts)
	}
	return opts.checkUnit(h.names[h.amount])
}

// choice is a column that the caller has named.
type choice struct {
	role role
	name string
}

func (c Columns) choices() []choice {
	return slices.DeleteFunc([]choice{{recipientColumn, c.To}, {amountColumn, c.Amount}, {tokenColumn, c.Token}}, func(c choice) bool {
		return c.name == "" || c == choice{tokenColumn, NoToken}
	})
}

// roleOf prefers the caller's choice of columns to the usual names.
func (o Options) roleOf(name string) role {
	usual := usualRole(name, o.Symbol)
	for _, choice := range o.Columns.choices() {
		if strings.EqualFold(choice.name, name) && (choice.role != tokenColumn || !usual.isToken()) {
			return choice.role
		}
	}
	switch {
	case usual == recipientColumn && o.Columns.To != "", usual == amountColumn && o.Columns.Amount != "":
		return ignored
	case usual == tokenColumn && o.Columns.Token != "" && !strings.EqualFold(o.Columns.Token, name):
		return ignored
	}
	return usual // Safe's token_address and token_type always count, since they can mean ether or an NFT
}

func usualRole(name, symbol string) role {
	key := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsSymbol(r) || r == '%' {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
	// "Amount (USDC)" is the amount. "Amount (wei)" and "Amount (EUR)" are in some other unit.
	if unit, ok := strings.CutPrefix(key, "amount"); ok && unit != "" && strings.EqualFold(unit, symbol) {
		return amountColumn
	}
	return roles[key]
}
