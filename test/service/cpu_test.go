package service_test

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/relay"
)

// BenchmarkCPU compares the relayer's own CPU time for a message, from intake to executed, with that
// of one Ecrecover.
func BenchmarkCPU(b *testing.B) {
	const messages, payers, each = 40_000, 200, 500
	for b.Loop() {
		w := newWorkload(b, relay.Bitmap, payers)
		signed := w.next(messages)
		r, bodies := w.serve(sqlite(b)), w.bodies(signed, each)
		stop := w.mine(100 * time.Millisecond)
		ecrecover, before := ecrecoverCPU(b, signed[0]), cpuTime(b, r.Pid())
		w.post(r, bodies, 1)
		require.Eventually(b, func() bool { return w.gauge(r, "messages_executed_total") == messages }, 5*hang, time.Second/2)
		used := (cpuTime(b, r.Pid()) - before) / messages
		stop()
		r.Terminate()
		require.NoError(b, r.Wait())
		ecrecover = (ecrecover + ecrecoverCPU(b, signed[0])) / 2
		b.ReportMetric(float64(used.Microseconds()), "µs/message")
		b.ReportMetric(float64(used)/float64(ecrecover), "x-ecrecover")
	}
}

// ecrecoverCPU is the CPU time of one call, in this process.
func ecrecoverCPU(b *testing.B, m *relay.Signed) time.Duration {
	const calls = 20_000
	digest, signature := m.ID(), slices.Clone(m.Signature)
	signature[crypto.RecoveryIDOffset] -= 27
	before := cpuTime(b, os.Getpid())
	for range calls {
		if _, err := crypto.Ecrecover(digest[:], signature); err != nil {
			b.Fatal(err)
		}
	}
	return (cpuTime(b, os.Getpid()) - before) / calls
}

// cpuTime is a process's user and system time so far.
func cpuTime(b *testing.B, pid int) (total time.Duration) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		b.Skip("reads a process's CPU time from /proc")
	}
	_, fields, _ := strings.Cut(string(stat), ") ")
	for _, field := range strings.Fields(fields)[11:13] {
		ticks, err := strconv.Atoi(field)
		require.NoError(b, err)
		total += time.Duration(ticks) * 10 * time.Millisecond
	}
	return total
}
