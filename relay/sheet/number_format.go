package sheet

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

var (
	// Groups are of three digits, or of two before the last as in India.
	withDecimalPoint = regexp.MustCompile(`^(\d+|[1-9]\d{0,2}((,\d{3})+|(,\d\d)+,\d{3}|([\pZ'’]\d{3})+))(\.\d*)?$|^\.\d+$`)
	withDecimalComma = regexp.MustCompile(`^(\d+|[1-9]\d{0,2}((\.\d{3})+|([\pZ'’]\d{3})+))(,\d+)?$`)
	withExponent     = regexp.MustCompile(`^(\d)(?:[.,](\d+))?([eE])([-+]?\d{1,2})$`)
)

// numberFormat is how a file writes its numbers: "1,000" means one thing beside "2.50", another beside "2,50".
type numberFormat struct {
	mark    rune  // the decimal mark, or 0 if no amount shows it
	example entry // the first entry that uses the mark, for errors
	// ambiguousPoint is set where "1.000" alone is as likely a thousand as one.
	ambiguousPoint bool
}

// numberFormatOf picks the decimal mark that most unambiguous amounts use, so that the error names
// the row that differs.
func numberFormatOf(entries []entry, ambiguousPoint bool) numberFormat {
	found := map[rune]numberFormat{}
	votes := 0 // amounts with a decimal point, less those with a decimal comma
	for _, e := range entries {
		if e.storedAsNumber {
			continue
		}
		point, comma := readings(e.amount)
		if point == comma {
			continue
		}
		mark, vote := '.', 1
		if comma {
			mark, vote = ',', -1
		}
		votes += vote
		if _, ok := found[mark]; !ok {
			found[mark] = numberFormat{mark: mark, example: e}
		}
	}
	switch {
	case len(found) == 0:
		return numberFormat{ambiguousPoint: ambiguousPoint}
	case votes < 0:
		return found[',']
	}
	return found['.']
}

// readings reports whether text is a number if the decimal mark is a point, and if it is a comma.
func readings(text string) (point, comma bool) {
	return withDecimalPoint.MatchString(text), withDecimalComma.MatchString(text)
}

// plain returns a row's amount with a decimal point, no groups and no exponent.
func (n numberFormat) plain(e entry) (string, error) {
	if strings.ContainsAny(e.amount, "eE") {
		return expandExponent(e.amount)
	}
	if e.storedAsNumber {
		n.mark = '.'
	}
	mark, err := n.markIn(e.amount)
	return plainNumber(e.amount, mark), err
}

// expandExponent writes out a number such as 5e-05. Programs write a small e and keep every digit. Spreadsheets write
// a capital E and may round. So a number with a capital E is refused if expanding it would add trailing zeros, or if
// its exponent is negative and it has exactly the six digits of their General format.
func expandExponent(text string) (string, error) {
	const generalDecimals = 5
	match := withExponent.FindStringSubmatch(text)
	if match == nil {
		return "", notANumber(text)
	}
	exponent, _ := strconv.Atoi(match[4]) // the pattern has checked it
	decimals := len(match[2]) - exponent
	if match[3] == "E" && (decimals < 0 || exponent < 0 && len(match[2]) == generalDecimals) {
		return "", fmt.Errorf("amount %s is in scientific notation, which a spreadsheet rounds: format the column as text and write every digit", quote(text))
	}
	number, _ := new(big.Rat).SetString(strings.Replace(text, ",", ".", 1))
	return number.FloatString(max(0, decimals)), nil
}

// markIn returns the decimal mark to read text by.
func (n numberFormat) markIn(text string) (rune, error) {
	point, comma := readings(text)
	switch {
	case !point && !comma:
		return 0, notANumber(text)
	case n.mark == '.' && point, n.mark == ',' && comma:
		return n.mark, nil
	case n.mark != 0:
		return 0, fmt.Errorf("amount %s does not use %q as its decimal mark, as %s in row %d does: write all amounts one way",
			quote(text), n.mark, quote(n.example.amount), n.example.line)
	case strings.Contains(text, ","), n.ambiguousPoint && strings.Contains(text, "."):
		digits := plainNumber(text, 0)
		return 0, fmt.Errorf("amount %s is ambiguous, and no other row shows the decimal mark: write %s or %s.%s0",
			quote(text), digits, digits[:len(digits)-3], digits[len(digits)-3:])
	}
	return '.', nil
}

func notANumber(text string) error {
	switch {
	case text == "":
		return errors.New("the amount is missing")
	case numberLike.MatchString(strings.Trim(text, "()−")) && strings.ContainsAny(text, "-(−"):
		return fmt.Errorf("amount %s is negative", quote(text))
	}
	return fmt.Errorf("amount %s is not a number of tokens, such as 1250.50", quote(text))
}

// plainNumber drops the separators between groups and makes the decimal mark a point.
func plainNumber(text string, mark rune) string {
	plain := strings.Map(func(r rune) rune {
		switch {
		case r == mark:
			return '.'
		case r < '0' || r > '9':
			return -1
		}
		return r
	}, text)
	if strings.HasPrefix(plain, ".") {
		return "0" + plain
	}
	return strings.TrimSuffix(plain, ".")
}
