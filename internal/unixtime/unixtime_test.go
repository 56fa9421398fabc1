package unixtime_test

import (
	"testing"

	"github.com/holiman/uint256"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/unixtime"
)

func TestFormat(t *testing.T) {
	require.Equal(t, "2030-03-17T17:46:40Z", unixtime.Format(*uint256.NewInt(1_900_000_000)))
	require.Equal(t, "the end of time", unixtime.Format(*new(uint256.Int).SetAllOne()))
}
