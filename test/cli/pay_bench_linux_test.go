package cli_test

import (
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/testenv"
)

// BenchmarkPaySignOnly has the command read, simulate and sign files of two sizes, and reports how its time
// grows and its peak memory. The local node's share of the simulation is in the wall time only.
func BenchmarkPaySignOnly(b *testing.B) {
	// A child's own ru_maxrss starts at its parent's, and this process holds a whole chain.
	gnuTime, err := exec.LookPath("time")
	if err != nil {
		testenv.Missing(b, "GNU time", "install the package named time")
	}
	type cost struct{ wall, cpu, megabytes float64 }
	measure := func(d *desk, id int) cost {
		cmd := d.payCommand("--sign-only", "--again", "--id", fmt.Sprint(id))
		cmd.Path, cmd.Args = gnuTime, append([]string{gnuTime, "--format", "%M"}, cmd.Args...)
		start := time.Now()
		_, stderr := d.run(0, cmd)
		wall, words := time.Since(start), strings.Fields(stderr)
		kilobytes, err := strconv.ParseFloat(words[len(words)-1], 64)
		require.NoError(b, err)
		return cost{wall.Seconds(), (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), kilobytes * 1024 / 1e6}
	}

	smallDesk, largeDesk := newLocalDesk(b, relaytest.Config{}, 10_000), newLocalDesk(b, relaytest.Config{}, 100_000)
	for id := 0; b.Loop(); id++ {
		small, large := measure(smallDesk, id), measure(largeDesk, id)
		b.ReportMetric(small.wall, "s/10k-rows")
		b.ReportMetric(large.wall, "s/100k-rows")
		b.ReportMetric(large.cpu, "cpu-s/100k-rows")
		b.ReportMetric(large.wall/small.wall, "x-time/10x-rows")
		b.ReportMetric(large.megabytes, "MB/100k-rows")
	}
}

// BenchmarkPayAndRerun pays 5,000 first-time recipients, and then runs again with no journal.
func BenchmarkPayAndRerun(b *testing.B) {
	testenv.Binary(b)
	for b.Loop() {
		d := newLocalDesk(b, relaytest.Config{}, 5000)
		for _, run := range []string{"paid", "rerun"} {
			start := time.Now()
			d.run(0, d.payCommand("--id", "march", "--db", run+".db"))
			b.ReportMetric(time.Since(start).Seconds(), "s/"+run)
		}
		d.requirePaidOnce()
	}
}
