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
	"github.com/transferrelay/transferrelay/internal/tablefile"
	"github.com/transferrelay/transferrelay/internal/testenv"
)

type usage struct{ wall, cpu, megabytes float64 }

// measure runs a command that must succeed. The local node's share of the work is in the wall time only.
func (d *desk) measure(cmd *exec.Cmd) usage {
	// A child's own ru_maxrss starts at its parent's, and this process holds a whole chain.
	gnuTime, err := exec.LookPath("time")
	if err != nil {
		testenv.Missing(d.t, "GNU time", "install the package named time")
	}
	cmd.Path, cmd.Args = gnuTime, append([]string{gnuTime, "--format", "%M"}, cmd.Args...)
	start := time.Now()
	_, stderr := d.run(0, cmd)
	wall, words := time.Since(start), strings.Fields(stderr)
	kilobytes, err := strconv.ParseFloat(words[len(words)-1], 64)
	require.NoError(d.t, err)
	return usage{wall.Seconds(), (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), kilobytes * 1024 / 1e6}
}

// BenchmarkPayWorkbook previews the same 100,000 rows as CSV and as a workbook.
func BenchmarkPayWorkbook(b *testing.B) {
	d := newLocalDesk(b, relaytest.Config{}, 100_000)
	table, err := tablefile.Read(strings.NewReader(d.read("rows.csv")))
	require.NoError(b, err)
	table.Workbook, table.Numbers = true, []int{2}
	var workbook strings.Builder
	require.NoError(b, tablefile.Write(&workbook, table, nil, func(int) []string { return nil }))
	d.write("rows.xlsx", workbook.String())
	for b.Loop() {
		for _, format := range []string{"csv", "xlsx"} {
			used := d.measure(d.payFile("rows."+format, "--id", "march", "--dry-run"))
			b.ReportMetric(used.wall, "s/"+format)
			b.ReportMetric(used.cpu, "cpu-s/"+format)
			b.ReportMetric(used.megabytes, "MB/"+format)
		}
	}
}

// BenchmarkPaySignOnly has the command read, simulate and sign files of two sizes, and reports how its time
// grows and its peak memory.
func BenchmarkPaySignOnly(b *testing.B) {
	measure := func(d *desk, id int) usage {
		return d.measure(d.payCommand("--sign-only", "--again", "--id", fmt.Sprint(id)))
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
