package sheet

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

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
)

// String returns the role as [Column] gives it.
func (r role) String() string {
	return [...]string{"", "to", "amount", "name", "note", "token", "token", "token"}[r]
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

// parseHeader returns the header that a line is. If the line names recipients but no single amount
// it returns an error, and if it is no header at all, neither.
func parseHeader(line string, opts Options) (*header, error) {
	if startsList.MatchString(line) {
		return nil, nil
	}
	var nearMiss error
	for _, separator := range ",;\t|" {
		h := &header{separator: separator, names: splitLine(line, separator)}
		var amounts []string
		for i, name := range h.names {
			h.roles = append(h.roles, opts.roleOf(name))
			if h.roles[i] == amountColumn {
				h.amount, amounts = i, append(amounts, quote(name))
			}
		}
		switch hasRecipient := slices.Contains(h.roles, recipientColumn); {
		case len(h.names) < 2:
		case hasRecipient && len(amounts) == 1:
			return h, nil
		case hasRecipient && len(amounts) > 1:
			nearMiss = fmt.Errorf("columns %s could each be the amount: rename those that are not", strings.Join(amounts, " and "))
		case hasRecipient:
			nearMiss = errors.New(`the header has no amount column: name one "amount", and give it in whole tokens, such as 1.5`)
		case len(amounts) > 0:
			nearMiss = errors.New(`the header has no recipient column: name one "address"`)
		}
	}
	return nil, nearMiss
}

// roleOf prefers the caller's choice of columns to the usual names.
func (o Options) roleOf(name string) role {
	usual := usualRole(name, o.Symbol)
	for role, chosen := range map[role]string{recipientColumn: o.Columns.To, amountColumn: o.Columns.Amount, tokenColumn: o.Columns.Token} {
		if chosen != "" && strings.EqualFold(chosen, name) {
			return role
		}
		if chosen != "" && usual == role {
			usual = ignored
		}
	}
	return usual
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
