package sheet

import (
	"fmt"
	"regexp"
	"strings"
)

// These patterns match a column's name as [wordsOf] gives it. None of them makes a column the
// recipient or the amount: they only say how much its cells must show before it can be left out.
const (
	identifiers = `#|id|no|nr|num|number|ref|reference|code|date|time|timestamp|hours|period|\pL*(nummer|datum)`
	subjects    = `invoice|inv|order|po|ticket|issue|pr|batch|row|line|index|item|seq|rank|project|job|contract|account|` +
		`employee|emp|staff|user|member|customer|client|vendor|supplier|contractor|manager|name|initials|e ?mail|` +
		`department|dept|team|division|cent(re|er)|office|desk|floor|room|role|title|level|grade|status|category|` +
		`country|nationality|region|state|city|zip|postcode|phone|tel|mobile|iban|age|year|quarter|month|week|days?|chain|network`
)

var (
	identifierName = regexp.MustCompile(`^(#|id|no|nr|date)( |$)|(^| )(` + subjects + `)?(` + identifiers + `)$`)
	subjectName    = regexp.MustCompile(`(^| )(` + subjects + `)$`)
	moneyName      = regexp.MustCompile(`\b(amount|amt|value|net|gross|total|sum|pay\w*|paid|due|owed|salary|wages?|bonus|fees?|price|per)\b`)
	tokenName      = regexp.MustCompile(`(^| )(\w*(currency|coin|token)|ccy|cur|curr|crypto|asset|symbol|ticker|denom\w*|währung|devise|moneda|(pay|paid|payable) in)( (code|name|type|used))?$`)
	payerName      = regexp.MustCompile(`\b(from|by|sender|payer|source|safe|treasury|signer|approver)\b`)
	recipientName  = regexp.MustCompile(`\b(to|address|wallet|recipient|receiver|payee|beneficiary|account)\b`)
	contractName   = regexp.MustCompile(`token|contract|coin|asset|currency|erc ?20`)

	wordStart = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	nameWord  = regexp.MustCompile(`[\pL\d]+|#`)
	hasSign   = regexp.MustCompile(`\p{Sc}`)
	// moneyLike matches a number with a sign or a unit on either side, such as "-1,250.50", "€5" or "5 EUR".
	moneyLike = regexp.MustCompile(`^[-+−(]?([^\d\s.,]*?)\pZ?-?([\d.][\d.,'’\pZ]*?)(?:[eE][-+]?\d+)?\pZ?([^\d\s.,)]*)\)?$`)
)

// wordsOf turns "InvoiceNo." and "invoice_no" into "invoice no".
func wordsOf(name string) string {
	return strings.ToLower(strings.Join(nameWord.FindAllString(wordStart.ReplaceAllString(name, "$1 $2"), -1), " "))
}

// cellCounts counts what the cells of one column could be.
type cellCounts struct {
	filled, numbers, addresses int
	// currencies counts cells that surely name one, and possibleCurrencies includes those that may.
	currencies, possibleCurrencies int
	hasToken                       bool // whether any cell names the token that is being paid
}

func (t *cellCounts) count(cell string, opts Options) {
	switch {
	case cell == "":
		return
	case isAddress(cell):
		t.addresses++
	case isCurrency(cell):
		t.currencies++
		t.possibleCurrencies++
	case opts.couldBeAmount(cell):
		t.numbers++
	case mayBeCurrency(cell):
		t.possibleCurrencies++
	}
	t.filled++
	t.hasToken = t.hasToken || opts.namesToken(cell)
}

// many reports whether n is at least half of the filled cells.
func (t *cellCounts) many(n int) bool { return n > 0 && 2*n >= t.filled }

func (o Options) couldBeAmount(cell string) bool {
	if !strings.ContainsAny(cell, "0123456789") {
		return false
	}
	match := moneyLike.FindStringSubmatch(cell)
	if match == nil {
		return false
	}
	unit := match[1] + match[3]
	point, comma := readings(match[2])
	return (point || comma) && (unit == "" || isCurrency(unit) || o.namesToken(unit))
}

// checkContents classifies every column by its cells, before any row is read as a payment. One that holds
// currencies becomes a token column. One that could be the amount or the recipient is an error,
// unless the caller has chosen which is.
func (h *header) checkContents(counts []cellCounts, opts Options) error {
	amounts := []string{quote(h.label(h.amount))}
	for i, t := range counts {
		name := wordsOf(h.names[i])
		if i == 0 && name == "" {
			name = "#" // the row numbers that data frames write
		}
		// A described column has a name that says what it holds, and that is not money.
		described := h.roles[i] != ignored || identifierName.MatchString(name) || subjectName.MatchString(name) && !moneyName.MatchString(name)
		holdsAddresses := h.roles[i] == ignored && t.many(t.addresses) && !t.hasToken
		switch {
		case h.roles[i] == amountColumn, h.roles[i].isToken(), h.roles[i] == recipientColumn && t.addresses > 0:
		case holdsAddresses && !contractName.MatchString(name) && payerName.MatchString(name):
		case holdsAddresses && !contractName.MatchString(name) && recipientName.MatchString(name):
			if opts.Columns.To == "" {
				return fmt.Errorf("column %s holds addresses too, and could be the recipient: choose one with --column to=NAME", quote(h.label(i)))
			}
		case opts.Columns.Token == "" && (holdsAddresses || t.holdsCurrencies(name, described)):
			h.roles[i] = tokenColumn
		case opts.Columns.Amount == "" && !described && t.many(t.numbers):
			amounts = append(amounts, quote(h.label(i)))
		}
	}
	if len(amounts) > 1 {
		return severalAmounts(amounts)
	}
	return nil
}

// holdsCurrencies reports whether a column holds currency codes. It is stricter if the column's name
// describes something else, since a country or a department can look like a code.
func (t *cellCounts) holdsCurrencies(name string, described bool) bool {
	switch {
	case t.filled == 0:
		return false
	case t.hasToken, tokenName.MatchString(name) && !t.many(t.numbers):
		return true
	case described:
		return t.currencies > 0 && t.possibleCurrencies == t.filled
	}
	return t.many(t.possibleCurrencies)
}

func severalAmounts(names []string) error {
	last := len(names) - 1
	return fmt.Errorf("columns %s and %s could each be the amount: choose one with --column amount=NAME", strings.Join(names[:last], ", "), names[last])
}
