package printable_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/printable"
)

func TestControlCharactersAreReplaced(t *testing.T) {
	require.Equal(t, "\uFFFD[2J€ a\uFFFD\uFFFD", printable.Text("\x1b[2J€ a\u202e\n"))
}
