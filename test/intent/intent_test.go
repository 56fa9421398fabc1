package intent

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/testenv"
)

var (
	sequences = flag.Int("sequences", testenv.Size(5, 16), "how many sequences to play")
	firstSeed = flag.Uint64("seed", 1, "the first sequence's seed; the others count up from it")
	upgrades  = flag.Bool("upgrades", testenv.Full(), "build release 0.1.0, and let machines start on it")
	blame     = flag.Bool("blame-release", false, "play with release 0.1.0 alone and make no allowance for it, to see the oracle fail")
)

func TestSequences(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the built command")
	}
	programs := findPrograms(t)
	require.False(t, *blame && programs.released == "", "-blame-release needs the released command")
	for i := range uint64(*sequences) {
		seed := *firstSeed + i
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			t.Parallel()
			script, found := play(t, programs, seed, nil)
			if found != nil && *sequences == 1 {
				script, found = shrink(t, programs, seed, script, found)
			}
			if found != nil {
				t.Fatalf("%s: %s\n\n%s\n\nTo replay and shrink it: go test ./test/intent -seed %d -sequences 1 -upgrades=%t",
					found.rule, found.detail, strings.Join(script, "\n"), seed, *upgrades)
			}
			if *sequences == 1 {
				t.Log("\n" + strings.Join(script, "\n"))
			}
		})
	}
}

// shrink leaves out each move in turn, and keeps it out if the same rule is still broken.
func shrink(t *testing.T, programs programs, seed uint64, script []string, found *fault) ([]string, *fault) {
	var skipped []int
	for i := range slices.Backward(make([]int, movesPerSequence)) {
		fewer := append(slices.Clone(skipped), i)
		if shorter, again := play(t, programs, seed, fewer); again != nil && again.rule == found.rule {
			skipped, script, found = fewer, shorter, again
		}
	}
	return script, found
}
