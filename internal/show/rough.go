package show

import (
	"math/big"
	"strings"

	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
)

// Rough writes an estimate in a unit of so many decimals, cut to three significant digits.
func Rough(wei *big.Int, decimals uint8) string {
	digits := wei.String()
	kept := min(len(digits), 3)
	cut := uint256.MustFromDecimal(digits[:kept] + strings.Repeat("0", len(digits)-kept))
	return relay.FormatAmount(*cut, decimals)
}
