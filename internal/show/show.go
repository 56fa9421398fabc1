// Package show writes counts, chains and amounts of wei for people.
package show

import (
	"fmt"
	"math/big"

	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
)

// The decimals of the units in which wei are shown and typed.
const (
	GweiDecimals  = 9
	EtherDecimals = 18
)

// Count writes "1 row" or "2 rows".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Gwei writes wei in full, as a bare number of gwei.
func Gwei(wei *big.Int) string { return inUnits(wei, GweiDecimals) }

func inUnits(wei *big.Int, decimals uint8) string {
	amount, overflow := uint256.FromBig(wei)
	if overflow {
		return fmt.Sprintf("%se-%d", wei, decimals)
	}
	return relay.FormatAmount(*amount, decimals)
}
