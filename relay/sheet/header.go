package sheet

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// separators are the characters that may separate a header's cells.
const separators = ",;\t|"

// role is what a column holds.
type role int

const (
	ignored role = iota // a column that has no role
	recipientColumn
	amountColumn
	nameColumn
	noteColumn
	tokenColumn        // an address or a symbol
	tokenAddressColumn // token_address in Safe's CSV Airdrop, where a blank cell means ether
	tokenTypeColumn
	chainColumn
	waivedColumn // a column in [Columns.Ignore]
)

// String returns the role as [Column] gives it.
func (r role) String() string {
	return [...]string{"", "to", "amount", "name", "note", "token", "token", "token", "chain", "ignore"}[r]
}

func (r role) isToken() bool {
	return r == tokenColumn || r == tokenAddressColumn || r == tokenTypeColumn
}

// roles is keyed by a column's name in lower case, letters and digits only.
var roles = map[string]role{
	"amount": amountColumn, "value": amountColumn, "tokenamount": amountColumn,
	"name": nameColumn, "fullname": nameColumn, "employee": nameColumn, "employeename": nameColumn,
	"contractor": nameColumn, "contractorname": nameColumn, "payeename": nameColumn, "recipientname": nameColumn,
	"note": noteColumn, "notes": noteColumn, "memo": noteColumn, "comment": noteColumn, "description": noteColumn,
	"reference": noteColumn, "token": tokenColumn, "currency": tokenColumn, "asset": tokenColumn, "symbol": tokenColumn,
	"tokenaddress": tokenAddressColumn, "tokentype": tokenTypeColumn,
}

var (
	// recipientHeader matches the names of a recipient's column, as [wordsOf] gives them.
	recipientHeader = regexp.MustCompile(`^(((to|recipient|receiver|receiving|payee|beneficiary|contractor|contributor|employee|vendor|supplier|` +
		`destination|payment|payout|crypto|eth|ethereum|evm|erc ?20|usdc|usdt|wallet)( s)? ?)*(wallet|address|addr|adresse)( (eth|evm|erc ?20))?|` +
		`(pay |send )?to|recipient|receiver|payee|beneficiary)$`)
	// amountHeader matches further names of the amount's column, less any unit. They count only if no column
	// has a name from [roles]; beside one, a column of numbers stops the file whatever it is called.
	amountHeader = regexp.MustCompile(`^(((net|total|payment|payout|pay|transfer|invoice|token) ?)*(amount|amt)( ?(due|owed|payable|to (pay|send)|to be paid))?|` +
		`(total|net|balance|payment) (due|payable|to pay)|net pay|payout|value|betrag|montant|importe|monto|importo|valor)$`)
)

// header is the row that names a table's columns.
type header struct {
	line      int
	separator rune
	names     []string
	roles     []role
	amount    int // the index of the amount column, or -1
}

// parseHeader parses a line as a header. It returns an error if the line names only some of the columns that are
// needed, and nil, nil if the line is not a header at all.
func parseHeader(line, separators string, opts Options) (*header, error) {
	if startsList.MatchString(line) {
		return nil, nil
	}
	var nearMiss error
	for _, separator := range separators {
		h := &header{separator: separator, names: splitLine(line, separator)}
		for i := range h.names {
			h.roles = append(h.roles, opts.roleOf(h.label(i)))
		}
		if h.isReceipt() {
			h.readAsReceipt()
		}
		if opts.Columns.Amount == "" && !slices.Contains(h.roles, amountColumn) {
			for i, name := range h.names {
				if h.roles[i] == ignored && opts.namesAmount(name) {
					h.roles[i] = amountColumn
				}
			}
		}
		h.amount = slices.Index(h.roles, amountColumn)
		if len(h.names) < 2 || h.amount < 0 && !slices.Contains(h.roles, recipientColumn) {
			continue
		}
		nearMiss = h.check(opts)
		if nearMiss == nil {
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
	var all, unused, amounts []string
	for i, role := range h.roles {
		all = append(all, quote(h.label(i)))
		if role == amountColumn {
			amounts = append(amounts, h.label(i))
		} else if role == ignored && h.kindOf(i) == nil {
			unused = append(unused, h.label(i))
		}
	}
	columns := strings.Join(all, ", ")
	if len(unused) == 0 {
		unused = []string{"NAME"}
	}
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
		case matches > 1 && choice.role != waivedColumn:
			return fmt.Errorf("--column %s: the header has %d columns named %s: rename all but one", choice.role, matches, quote(choice.name))
		case !slices.ContainsFunc(h.roles, func(r role) bool { return r.String() == choice.role.String() }):
			return fmt.Errorf("--column %s: column %s is chosen twice", choice.role, quote(choice.name))
		}
	}
	switch {
	case !slices.Contains(h.roles, recipientColumn):
		return fmt.Errorf("the header has no recipient column: choose one with %s", columnFlags("to", unused...))
	case len(amounts) == 0:
		for _, name := range h.names {
			if err := opts.checkUnit(name); err != nil {
				return fmt.Errorf("the header has no amount column, which %s can choose, and %w", columnFlags("amount", unused...), err)
			}
		}
		return fmt.Errorf("the header has no amount column: choose one with %s", columnFlags("amount", unused...))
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
	choices := []choice{{recipientColumn, c.To}, {amountColumn, c.Amount}, {tokenColumn, c.Token}}
	for _, name := range c.Ignore {
		choices = append(choices, choice{waivedColumn, name})
	}
	return slices.DeleteFunc(choices, func(c choice) bool {
		return c.name == "" || c == choice{tokenColumn, NoToken}
	})
}

// roleOf prefers the caller's choice of columns to the usual names.
func (o Options) roleOf(name string) role {
	usual := usualRole(name)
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

func usualRole(name string) role {
	words := wordsOf(name)
	if recipientHeader.MatchString(words) {
		return recipientColumn
	}
	return roles[strings.ReplaceAll(words, " ", "")]
}

// namesAmount reports whether a column's name is that of an amount, with or without a currency, as in
// "Amount Due (USDC)". Whether that currency is being paid is checked later.
func (o Options) namesAmount(name string) bool {
	rest := unitWord.ReplaceAllStringFunc(name, func(word string) string {
		word = strings.TrimLeft(word, "([")
		if o.namesToken(word) || isCurrency(word) || strings.EqualFold(word, "in") {
			return ""
		}
		return word
	})
	words := strings.Fields(wordsOf(rest))
	return amountHeader.MatchString(strings.Join(slices.DeleteFunc(words, o.namesToken), " "))
}
