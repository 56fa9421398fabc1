// Package unixtime converts the times in messages, which are Unix seconds in 256 bits.
package unixtime

import (
	"math"
	"time"

	"github.com/holiman/uint256"
)

// Now returns the time from which to count a message's validity, to the second. It is the later of the wall clock
// and the latest block's time, because an idle local chain is behind the clock and a busy one is ahead.
func Now(headTime uint64) time.Time { return time.Unix(max(time.Now().Unix(), int64(headTime)), 0) }

// Seconds returns a message's time as Unix seconds, capped at the largest int64.
func Seconds(t uint256.Int) int64 {
	if t.GtUint64(math.MaxInt64) {
		return math.MaxInt64
	}
	return int64(t.Uint64())
}

// Format writes a message's time in RFC 3339, or in words if it lies past the year 9999.
func Format(t uint256.Int) string {
	const year10000 = 253402300800
	if !t.LtUint64(year10000) {
		return "the end of time"
	}
	return time.Unix(Seconds(t), 0).UTC().Format(time.RFC3339)
}
