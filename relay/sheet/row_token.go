package sheet

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// cutUnit splits an amount such as "$12", "12 €" or "12 USDC" into its number and its unit. A unit
// is never all digits, since a token chooses its own symbol and could choose "000".
func (o Options) cutUnit(amount string) (number, unit string) {
	isUnit := func(text string) bool {
		return text != "" && !numberLike.MatchString(text) && (o.namesToken(text) || isCurrency(text) || signCodes[text] != nil)
	}
	first := strings.IndexAny(amount, "0123456789.,")
	last := strings.LastIndexAny(amount, "0123456789")
	if first < 0 || last < first {
		return amount, ""
	}
	if space := strings.LastIndexFunc(amount, unicode.IsSpace); space > 0 && isUnit(trim(amount[space:])) {
		return trim(amount[:space]), trim(amount[space:])
	}
	if after := trim(amount[last+1:]); isUnit(after) {
		return amount[:last+1], after
	}
	// The point in "kr.500" is no decimal mark.
	if before := trim(amount[:first]); isUnit(before) && (amount[first] != '.' || before == "$") {
		return amount[first:], before
	}
	return amount, ""
}

// takeToken records the token that a column of the row names, and refuses a row that names two.
func (e *entry) takeToken(token *Token, column string) error {
	if e.token == nil {
		e.token, e.tokenColumn = token, column
	} else if e.token != token {
		return e.twoTokens(fmt.Sprintf("%s going by column %s", quote(token.Symbol), quote(column)), column)
	}
	return nil
}

// twoTokens returns the error for a row that names a second token. other describes that token and where it is named.
func (e *entry) twoTokens(other string, otherColumn ...string) error {
	if e.tokenColumn == "" {
		return fmt.Errorf("the row is in %s, but also in %s", quote(e.token.Symbol), other)
	}
	return fmt.Errorf("the row is in %s going by column %s, but in %s: correct it, or say which column decides with %s",
		quote(e.token.Symbol), quote(e.tokenColumn), other, columnFlags("token", slices.Concat([]string{e.tokenColumn}, otherColumn)...))
}

// resolveToken takes the unit off a row's amount, and decides which token the row pays. Its token columns,
// its unit, and what the text above the table states must agree, unless the caller has chosen a column.
func (r *reader) resolveToken(e *entry) error {
	var unit string
	e.amount, unit = r.opts.cutUnit(e.amount)
	r.ambiguousPoint = r.ambiguousPoint || unit != "$" && signCodes[unit] != nil // "€1.000" is usually a thousand
	if r.opts.Columns.Token == NoToken || e.isTotal {
		return nil
	}
	isChosen := r.opts.Columns.Token != "" && e.token != nil
	if unit != "" && (e.token == nil || !r.opts.isUnitOf(unit, e.token)) {
		switch token := r.opts.tokenWithUnit(unit); {
		case token == nil:
			tokens, advice := r.opts.unknownCurrency(unit)
			return fmt.Errorf("the amount is in %s, but %s: %s", quote(unit), tokens, advice)
		case e.token == nil:
			e.token = token
		case !isChosen:
			return e.twoTokens(quote(unit) + " going by its amount")
		}
	}
	switch {
	case e.token == nil && len(r.opts.Tokens) == 1:
		e.token = &r.opts.Tokens[0]
	case e.token == nil && len(r.stated) == 1:
		e.token = r.stated[0]
	case e.token == nil:
		return errors.New("the row does not say which of the tokens it pays: name one in a column such as \"Currency\"")
	case len(r.stated) > 0 && !slices.Contains(r.stated, e.token) && !isChosen:
		return e.twoTokens(quote(r.stated[0].Symbol) + " going by the title or the amount's header")
	}
	return nil
}
