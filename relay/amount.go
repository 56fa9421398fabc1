package relay

import (
	"fmt"
	"strings"

	"github.com/holiman/uint256"
)

// ParseAmount turns token units, such as "1.5", into the token's smallest units. It never rounds.
func ParseAmount(text string, decimals uint8) (uint256.Int, error) {
	var amount uint256.Int
	whole, fraction, _ := strings.Cut(text, ".")
	switch digits := whole + fraction; {
	case strings.HasPrefix(text, "-"):
		return amount, fmt.Errorf("amount %.80q is negative", text)
	case digits == "" || strings.Trim(digits, "0123456789") != "":
		return amount, fmt.Errorf("amount %.80q is not a plain number such as 1500 or 1.5", text)
	}
	fraction = strings.TrimRight(fraction, "0")
	if len(fraction) > int(decimals) {
		return amount, fmt.Errorf("amount %.80q has %d decimals, and the token has only %d", text, len(fraction), decimals)
	}
	if amount.SetFromDecimal("0"+whole+fraction+strings.Repeat("0", int(decimals)-len(fraction))) != nil {
		return uint256.Int{}, fmt.Errorf("amount %.80q does not fit in 256 bits", text)
	}
	return amount, nil
}

// FormatAmount is the inverse of [ParseAmount].
func FormatAmount(amount uint256.Int, decimals uint8) string {
	digits := fmt.Sprintf("%0*s", int(decimals)+1, amount.Dec())
	point := len(digits) - int(decimals)
	return strings.TrimSuffix(digits[:point]+"."+strings.TrimRight(digits[point:], "0"), ".")
}
