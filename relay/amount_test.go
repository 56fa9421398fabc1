package relay_test

import (
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/relay"
)

func TestParseAmount(t *testing.T) {
	for text, want := range map[string]uint64{"1.5": 1_500_000, ".5": 500_000, "2.": 2e6, "0": 0, "007.100000000": 7_100_000} {
		amount, err := relay.ParseAmount(text, 6)
		require.NoError(t, err, text)
		require.Equal(t, number(want), amount, text)
	}
	for text, cause := range map[string]string{
		"1.0000001": "has 7 decimals", "-1": "negative", "1,5": "not a plain number", "1e6": "not a plain number",
		"": "not a plain number", ".": "not a plain number", "1.2.3": "not a plain number", "1 0": "not a plain number",
		strings.Repeat("9", 72): "256 bits",
	} {
		_, err := relay.ParseAmount(text, 6)
		require.ErrorContains(t, err, cause, text)
	}
}

func FuzzAmountsAreExact(f *testing.F) {
	f.Add("29.047068684226095637", uint8(18))
	f.Add("100", uint8(0))
	f.Add("0.000", uint8(255))
	f.Add("1_0", uint8(2))
	f.Fuzz(func(t *testing.T, text string, decimals uint8) {
		amount, err := relay.ParseAmount(text, decimals)
		if err != nil {
			return
		}
		typed, ok := new(big.Rat).SetString(text)
		require.True(t, ok)
		unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(decimals)), nil)
		require.Zero(t, typed.Cmp(new(big.Rat).SetFrac(amount.ToBig(), unit)))

		again, err := relay.ParseAmount(relay.FormatAmount(amount, decimals), decimals)
		require.NoError(t, err)
		require.Equal(t, amount, again)
	})
}

func TestFormatAmount(t *testing.T) {
	require.Equal(t, "0.00012", relay.FormatAmount(number(120), 6))
	require.Equal(t, "100", relay.FormatAmount(number(100), 0))
}
