package gas_test

import (
	"context"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/gasbench"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
)

var update = flag.Bool("update", false, "rewrite the snapshot, and the figures in docs/gas.md")

// extremes are the default variant and the one that differs most from it.
var extremes = []*relay.Variant{relay.Bitmap, relay.Shared}

// measured returns a function that measures once, however many tests ask. The race detector makes
// that slow, so short runs do without.
func measured(options gasbench.Options) func(*testing.T) *gasbench.Report {
	once := sync.OnceValues(func() (*gasbench.Report, error) { return gasbench.Measure(context.Background(), options) })
	return func(t *testing.T) *gasbench.Report {
		t.Helper()
		if testing.Short() {
			t.Skip("measures in full")
		}
		report, err := once()
		require.NoError(t, err)
		return report
	}
}

var (
	standard = measured(gasbench.Options{})
	untuned  = measured(gasbench.Options{Sections: []gasbench.Section{gasbench.Shapes}, Variants: extremes})
	peers    = measured(gasbench.Options{
		Sections: []gasbench.Section{gasbench.Race}, Variants: extremes, NodeModules: filepath.Join(testenv.Root(), "node_modules"),
	})
)

// fullOnly leaves a measurement out of a quick run, unless that is to rewrite the snapshot.
func fullOnly(t *testing.T, reason string) {
	t.Helper()
	if !*update {
		testenv.FullOnly(t, reason)
	}
}

func shapes(t *testing.T) *gasbench.Report {
	t.Helper()
	fullOnly(t, "measures every shape of batch")
	return untuned(t)
}

func race(t *testing.T) *gasbench.Report {
	t.Helper()
	fullOnly(t, "compiles a token, and measures other people's contracts")
	testenv.Tool(t, "node")
	testenv.NodeModule(t, "@uniswap/v4-periphery")
	return peers(t)
}

func TestSnapshot(t *testing.T) {
	for name, measure := range map[string]func(*testing.T) *gasbench.Report{"standard": standard, "shapes": shapes, "race": race} {
		t.Run(name, func(t *testing.T) {
			tables := measure(t).Markdown() + "\n"
			requireCurrent(t, filepath.Join("testdata", name+".md"), tables)

			manual := filepath.Join(testenv.Root(), "docs", "gas.md")
			page, err := os.ReadFile(manual)
			require.NoError(t, err)
			requireCurrent(t, manual, withTables(string(page), tables))
		})
	}
}

func TestChartIsCurrent(t *testing.T) {
	chart, err := race(t).Chart()
	require.NoError(t, err)
	requireCurrent(t, filepath.Join(testenv.Root(), "docs", "gas.svg"), string(chart))
}

var titledTable = regexp.MustCompile(`(?m)^(### .*\n)\n(\|.*\n)*`)

// withTables puts each table in place of the one that has its heading on the page.
func withTables(page, tables string) string {
	return titledTable.ReplaceAllStringFunc(page, func(old string) string {
		for _, table := range titledTable.FindAllStringSubmatch(tables, -1) {
			if strings.HasPrefix(old, table[1]) {
				return table[0]
			}
		}
		return old
	})
}

func requireCurrent(t *testing.T, path, want string) {
	t.Helper()
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(want), 0o644))
	}
	got, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, want, string(got), "%s is stale: run go test ./test/gas -update", path)
}
