package sheet

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

// These patterns match a column's name as [wordsOf] gives it. They only choose what a column is checked
// against, or which flag settles it.
var (
	tokenName     = regexp.MustCompile(`(^| )(\w*(currency|coin|token)|ccy|asset|symbol|ticker|contract)( (code|name|type|address))?$`)
	chainName     = regexp.MustCompile(`(chain|network) ?(id|name)?$`)
	recipientName = regexp.MustCompile(`\b(to|address|wallet|recipient|receiver|payee|beneficiary|account)\b`)
)

// moneyLike matches a number with a sign or a unit on either side, such as "-1,250.50", "€5" or "5 EUR".
var moneyLike = regexp.MustCompile(`^[-+−(]?([^\d\s.,]*?)\pZ?-?([\d.][\d.,'’\pZ]*?)(?:[eE][-+]?\d+)?\pZ?([^\d\s.,)]*)\)?$`)

// contents is what the cells of one column hold. Empty cells do not count.
type contents struct {
	kind *kind
	// misfit is the first cell that is not of the kind, or the first of all if there is no kind.
	misfit string
	// first is the first cell, and other the first that differs from it.
	first, other string

	// These count the cells that are not empty, that are numbers, that are "0" or "1", and that are addresses.
	filled, numbers, bits, addresses int
	// currencies counts the cells that surely name a currency. possibleCurrencies also counts those that may.
	currencies, possibleCurrencies int
	hasBlank                       bool
	hasToken                       bool // whether any cell names a token that is being paid
}

func (c *contents) add(cell string, opts Options) {
	if cell == "" {
		c.hasBlank = true
		return
	}
	isNumber := opts.couldBeAmount(cell)
	switch {
	case isAddress(cell):
		c.addresses++
	case cell == "0" || cell == "1":
		c.bits++
		c.numbers++
	case isNumber:
		c.numbers++
	case isCurrency(cell):
		c.currencies++
		c.possibleCurrencies++
	case mayBeCurrency(cell):
		c.possibleCurrencies++
	}
	c.filled++
	c.hasToken = c.hasToken || opts.namesToken(cell)
	c.first = cmp.Or(c.first, cell)
	if c.other == "" && cell != c.first {
		c.other = cell
	}
	if c.misfit == "" && (c.kind == nil || !c.kind.fits(cell, isNumber)) {
		c.misfit = cell
	}
}

// mostly reports whether n is at least half of the cells.
func (c *contents) mostly(n int) bool { return 2*n >= c.filled }

// holdsAmounts reports whether a column holds numbers. A column with both 0 and 1 and nothing else holds flags.
func (c *contents) holdsAmounts() bool {
	return c.mostly(c.numbers) && (c.bits < c.filled || c.other == "")
}

// holdsTokens reports whether a column says what each row is paid in. A column of a known kind needs
// more evidence, since a country or a department can look like a currency code.
func (c *contents) holdsTokens(name string) bool {
	switch {
	case c.hasToken:
		return true
	case c.kind != nil:
		return c.currencies > 0 && c.possibleCurrencies == c.filled
	case tokenName.MatchString(name):
		return !c.mostly(c.numbers)
	}
	return c.mostly(c.currencies) || c.possibleCurrencies == c.filled || c.addresses == c.filled && !recipientName.MatchString(name)
}

func (o Options) couldBeAmount(cell string) bool {
	isUnit := func(unit string) bool { return unit == "" || unit == "%" || isCurrency(unit) || o.namesToken(unit) }
	// Most text is ruled out by what precedes its first digit, which is far quicker than the pattern.
	digit := strings.IndexAny(cell, "0123456789")
	if digit < 0 || hasHexPrefix(cell) || !isUnit(trim(strings.Trim(cell[:digit], "-+−(.,"))) {
		return false
	}
	match := moneyLike.FindStringSubmatch(cell)
	if match == nil {
		return false
	}
	point, comma := readings(match[2])
	return (point || comma) && isUnit(match[1]+match[3])
}

// classifyColumns decides what to do with every column, before any row is read as a payment. A column of tokens or
// chains gets that role, so that each row is checked against it. Any other column is left out only if it is of a
// harmless [kind], or if the caller has chosen another column for the role that it could have. It returns an error
// for each of the rest.
func (h *header) classifyColumns(columns []contents, opts Options) (errs []error) {
	amounts := []string{h.label(h.amount)}
	for i, c := range columns {
		name, label := wordsOf(h.names[i]), quote(h.label(i))
		switch {
		case c.filled == 0, h.roles[i].isToken(), h.roles[i] == recipientColumn && c.addresses > 0:
		case h.isReceiptRecord(i):
			if name == "status" && c.other != "" {
				errs = append(errs, fmt.Errorf("column %s of this receipt holds both %s and %s: to finish its run, pay the original file under the same id",
					label, quote(c.first), quote(c.other)))
			}
		case c.kind == nil && chainName.MatchString(name):
			h.roles[i] = chainColumn
		case c.holdsTokens(name):
			if opts.Columns.Token == "" {
				h.roles[i] = tokenColumn
			}
		case c.misfit == "" && c.kind.needsEveryRow && c.hasBlank:
			errs = append(errs, fmt.Errorf("column %s is empty in some rows, which may not be meant: if every row is to be paid as it stands, give %s",
				label, columnFlags("ignore", h.label(i))))
		case c.misfit == "":
		case c.mostly(c.addresses):
			if opts.Columns.To == "" {
				errs = append(errs, fmt.Errorf("column %s holds addresses too, and could be the recipient: choose one with %s",
					label, columnFlags("to", h.label(h.likelyRecipient(columns)), h.label(i))))
			}
		case c.holdsAmounts():
			if opts.Columns.Amount == "" {
				amounts = append(amounts, h.label(i))
			}
		default:
			errs = append(errs, fmt.Errorf("column %s holds %s, and could change who gets what: if every row is to be paid as it stands, give %s",
				label, quote(c.misfit), columnFlags("ignore", h.label(i))))
		}
	}
	if len(amounts) > 1 {
		errs = append(errs, severalAmounts(amounts))
	}
	return errs
}

func severalAmounts(names []string) error {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = quote(name)
	}
	return fmt.Errorf("columns %s could each be the amount: choose one with %s", list(quoted), columnFlags("amount", names...))
}
