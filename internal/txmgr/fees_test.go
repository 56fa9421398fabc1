package txmgr

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestBumpRoundsUp(t *testing.T) {
	for price, want := range map[int64]int64{15297156: 16826872, 100: 110, 1: 2, 0: 1} {
		require.Equal(t, big.NewInt(want), bump(big.NewInt(price)))
	}
}

func TestReplacementIsAcceptableAndWithinTheLimit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		legacy := rapid.Bool().Draw(t, "legacy")
		draw := func(name string) fees {
			feeCap := rapid.Int64Range(0, 1e12).Draw(t, name+" cap")
			tip := feeCap
			if !legacy {
				tip = rapid.Int64Range(0, feeCap).Draw(t, name+" tip")
			}
			return fees{cap: big.NewInt(feeCap), tip: big.NewInt(tip), legacy: legacy}
		}
		old, wanted, limit := draw("old"), draw("wanted"), rapid.Int64Range(0, 2e12).Draw(t, "limit")
		risen := func(from *big.Int, to int64) bool { return to > from.Int64() && 100*to >= 110*from.Int64() }

		next, ok := old.replacement(wanted, big.NewInt(limit))
		require.Equal(t, risen(old.cap, limit), ok)
		if ok {
			require.True(t, risen(old.cap, next.cap.Int64()) && risen(old.tip, next.tip.Int64()))
			require.LessOrEqual(t, next.tip.Int64(), next.cap.Int64())
			require.LessOrEqual(t, next.cap.Int64(), limit)
			require.GreaterOrEqual(t, next.cap.Int64(), min(wanted.cap.Int64(), limit))
		}
	})
}
