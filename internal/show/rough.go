package show

import (
	"math/big"
	"strings"

	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
)

// roughDigits is the number of significant digits in an estimate.
const roughDigits = 3

// Rough formats wei in a unit with the given decimals, such as gwei, truncated to three significant digits.
func Rough(wei *big.Int, decimals uint8) string {
	digits := wei.String()
	kept := min(len(digits), roughDigits)
	cut := uint256.MustFromDecimal(digits[:kept] + strings.Repeat("0", len(digits)-kept))
	return relay.FormatAmount(*cut, decimals)
}
