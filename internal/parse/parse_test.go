package parse_test

import (
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/parse"
)

func TestNumber(t *testing.T) {
	for text, want := range map[string]uint64{"0": 0, "010": 10, "0x0": 0, "0x00": 0, "0X0fF": 255} {
		got, err := parse.Number(text)
		require.NoError(t, err, text)
		require.Equal(t, *uint256.NewInt(want), got, text)
	}
	for _, text := range []string{"", "0x", "-1", "1.0", "1_0", "0xg", " 1", "0x1" + strings.Repeat("0", 64)} {
		_, err := parse.Number(text)
		require.Error(t, err, text)
	}
}

func TestAddress(t *testing.T) {
	const checksummed = "0x7E5F4552091A69125d5DfCb7b8C2659029395Bdf"
	for _, text := range []string{checksummed, strings.ToLower(checksummed), strings.ToUpper(checksummed)} {
		address, err := parse.Address(text)
		require.NoError(t, err)
		require.Equal(t, common.HexToAddress(checksummed), address)
	}
	_, err := parse.Address(strings.Replace(checksummed, "7E5F", "7E5E", 1))
	require.ErrorContains(t, err, "checksum")
	_, err = parse.Address(checksummed[:41])
	require.ErrorContains(t, err, "40 hex digits")
}
