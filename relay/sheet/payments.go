package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/parse"
	"github.com/transferrelay/transferrelay/relay"
)

// parseEntries turns the entries into payments, and reports a problem for each entry that is not valid.
func (r *reader) parseEntries() (*Sheet, error) {
	sheet := &Sheet{
		Rows: make([]Row, 0, len(r.entries)), Table: r.table, Totals: map[common.Address]uint256.Int{},
		Skipped: r.skipped, Used: r.used, Unused: r.unused,
	}
	numbers := numberFormatOf(r.entries, r.ambiguousPoint)
	for _, e := range r.entries {
		number, amountErr := numbers.plain(e)
		if e.isTotal {
			// Beside a bad row the sum is incomplete, and a mismatch would only be noise.
			if len(r.problems) == 0 {
				r.report(e.line, r.opts.checkTotal(e, number, sheet.Totals))
			}
			sheet.Skipped = append(sheet.Skipped, Skipped{e.line, "total " + e.amount})
			continue
		}
		token := cmp.Or(e.token, &r.opts.Tokens[0])
		row := Row{Token: token.Address, Line: e.line, Name: e.name, Note: e.note}
		if amountErr == nil {
			row.Amount, amountErr = parseAmount(number, token.Decimals)
		}
		total := sheet.Totals[row.Token]
		if _, overflow := total.AddOverflow(&total, &row.Amount); overflow {
			amountErr = errors.New("the total up to this row is more than any token can hold")
		}
		sheet.Totals[row.Token] = total
		var toErr error
		row.To, toErr = r.opts.parseRecipient(e.recipient)
		r.report(e.line, toErr, amountErr)
		sheet.Rows = append(sheet.Rows, row)
	}
	switch {
	case len(r.problems) > 0:
		slices.SortStableFunc(r.problems, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
		return nil, r.problems
	case len(sheet.Rows) == 0:
		return nil, fmt.Errorf("%w: there are no rows below its header", errNoPayments)
	case len(sheet.Totals) == 1:
		sheet.Total = sheet.Totals[sheet.Rows[0].Token]
	}
	return sheet, nil
}

func parseAmount(number string, decimals uint8) (uint256.Int, error) {
	amount, err := relay.ParseAmount(number, decimals)
	if err == nil && amount.IsZero() {
		err = errors.New("the amount is zero: remove the row if nothing is owed")
	}
	return amount, err
}

// checkTotal refuses a total that is not the sum of the rows above it: of the token that it names, or
// else of any one token, or of the whole column.
func (o Options) checkTotal(e entry, number string, totals map[common.Address]uint256.Int) error {
	given, ok := new(big.Rat).SetString(number)
	column := new(big.Rat)
	var sums []string
	for _, token := range o.Tokens {
		if e.token != nil && e.token.Address != token.Address {
			continue
		}
		text := relay.FormatAmount(totals[token.Address], token.Decimals)
		sum, _ := new(big.Rat).SetString(text)
		if ok && given.Cmp(sum) == 0 {
			return nil
		}
		column.Add(column, sum)
		sums = append(sums, text)
	}
	if ok && given.Cmp(column) == 0 {
		return nil
	}
	return fmt.Errorf("the total is given as %s, but the rows above it add up to %s", quote(e.amount), strings.Join(sums, " and "))
}

func (o Options) parseRecipient(text string) (common.Address, error) {
	const ifNoPayment = "If the row is no payment, such as a sum or a footer, delete it"
	if text == "" {
		return common.Address{}, errors.New("the recipient is missing. " + ifNoPayment)
	}
	if isENSName(text) {
		return common.Address{}, fmt.Errorf("%s is a name, and names are not looked up: write its address", quote(text))
	}
	text, err := o.trimChain(text)
	if err != nil {
		return common.Address{}, err
	}
	// parse.Recipient refuses one token's address, so give it the token that has this address, if there is one.
	to, err := parse.Recipient(text, cmp.Or(o.tokenNamed(text), &o.Tokens[0]).Address, o.Relay)
	if err != nil && !addressLike.MatchString(text) {
		err = fmt.Errorf("%w. %s", err, ifNoPayment)
	}
	return to, err
}

func isENSName(text string) bool {
	return strings.EqualFold(text[max(0, len(text)-len(".eth")):], ".eth")
}
