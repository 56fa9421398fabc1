package gas_test

import (
	"context"
	"flag"
	"math/big"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/gasbench"
	"github.com/transferrelay/transferrelay/internal/rollup"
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
		Sections: []gasbench.Section{gasbench.Race, gasbench.Data}, Variants: extremes,
		NodeModules: filepath.Join(testenv.Root(), "node_modules"),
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
			requireOnPage(t, tables)
		})
	}
}

func onArbitrum(l1BaseFee int64) gasbench.Pricing {
	return gasbench.Pricing{
		GasPrice: big.NewInt(1e7), CoinPrice: big.NewRat(3000, 1),
		Rollup: rollup.Arbitrum{PricePerUnit: big.NewInt(l1BaseFee), BrotliLevel: rollup.BrotliLevel},
	}
}

// The prices are those of the commands in docs/gas.md.
func TestCostsAreCurrent(t *testing.T) {
	onOPStack := gasbench.Pricing{GasPrice: big.NewInt(1e6), CoinPrice: big.NewRat(3000, 1), Rollup: rollup.NewOPStack(big.NewInt(1e9), big.NewInt(5e7))}
	requireOnPage(t, race(t).Priced(onOPStack).Markdown()+"\n")
	requireOnPage(t, race(t).Priced(onArbitrum(5e8)).Markdown()+"\n")
}

func TestChartsAreCurrent(t *testing.T) {
	for name, draw := range map[string]func() ([]byte, error){"gas.svg": race(t).Chart, "gas-payments.svg": race(t).SeriesChart} {
		chart, err := draw()
		require.NoError(t, err)
		requireCurrent(t, filepath.Join(testenv.Root(), "docs", name), string(chart))
	}
}

// requireOnPage checks those of the tables that docs/gas.md shows.
func requireOnPage(t *testing.T, tables string) {
	t.Helper()
	manual := filepath.Join(testenv.Root(), "docs", "gas.md")
	page, err := os.ReadFile(manual)
	require.NoError(t, err)
	requireCurrent(t, manual, withTables(string(page), tables))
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
