package safecsv_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/safecsv"
)

func TestWrittenCellsStayText(t *testing.T) {
	var out strings.Builder
	cells := []string{"=1+1", "+1", "-1", "@SUM(A1)", "\t =1", "a;=1", "a-b"}
	require.NoError(t, safecsv.Write(&out, []string{"h"}, slices.Values([][]string{cells})))
	assert.Equal(t, "h\n'=1+1,'+1,'-1,'@SUM(A1),\ufffd =1,a;'=1,a-b\n", out.String())
}
