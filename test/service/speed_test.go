package service_test

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/internal/txmgr"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

var queued = flag.Int("queued", 1_000_000, "how deep BenchmarkQueue makes the queue")

// holding makes a relayer admit and not send.
var holding = []string{"--max-wait", "24h", "--batch-size", "10000000"}

var shapes = []struct {
	name    string
	variant *relay.Variant
	payers  int
	gas     int // a little less than a message uses
}{{"crowd", relay.Bitmap, crowdSize, 25_000}, {"shared-crowd", relay.Shared, crowdSize, 22_000}, {"stream", relay.Bitmap, 1, 5_200}}

// ecrecoverRate is one core's, at its best.
func ecrecoverRate(b *testing.B, m *relay.Signed) (best float64) {
	digest, signature := m.ID(), slices.Clone(m.Signature)
	signature[crypto.RecoveryIDOffset] -= 27
	for range 5 {
		best = max(best, perSecond(2000, func() {
			for range 2000 {
				if _, err := crypto.Ecrecover(digest[:], signature); err != nil {
					b.Fatal(err)
				}
			}
		}))
	}
	return best
}

// BenchmarkIntake posts a crowd's messages, and counts each when the 202 says that it is on disk.
func BenchmarkIntake(b *testing.B) {
	for _, db := range []string{"sqlite", "postgres"} {
		for _, c := range []struct {
			name                    string
			messages, each, clients int
		}{{"arrays", 40_000, 1000, 4}, {"singles", 15_000, 1, 64}} {
			b.Run(db+"/"+c.name, func(b *testing.B) {
				w, location := newWorkload(b, relay.Bitmap, crowdSize), sqlite(b)
				if db == "postgres" {
					location = testenv.StartPostgres(b).URL()
				}
				r := w.serve(location, slices.Concat(holding, []string{"--poll", "1m"})...)
				for b.Loop() {
					messages := w.next(c.messages)
					bodies, raw := w.bodies(messages, c.each), ecrecoverRate(b, messages[0])
					rate := perSecond(len(messages), func() { w.post(r, bodies, c.clients) })
					b.ReportMetric(rate, "messages/s")
					b.ReportMetric(100*rate/raw, "%-of-ecrecover")
				}
				r.Terminate()
				require.NoError(b, r.Wait())
			})
		}
	}
}

// BenchmarkSettle times messages from the first request to the last receipt, on a chain that gas
// limits and on one that only the processors do.
func BenchmarkSettle(b *testing.B) {
	for _, blocks := range []time.Duration{2 * time.Second, 10 * time.Millisecond} {
		for _, shape := range shapes {
			b.Run(fmt.Sprintf("%s-blocks/%s", blocks, shape.name), func(b *testing.B) {
				const messages = 40_000
				for b.Loop() {
					w := newWorkload(b, relay.Bitmap, shape.payers) // the cheapest for a lone message
					stop, plain := w.mine(blocks), w.next(messages/2)
					baseline := perSecond(len(plain), func() { w.sendEach(plain) })
					stop()

					w = newWorkload(b, shape.variant, shape.payers)
					r, bodies := w.serve(sqlite(b), "--poll", min(max(blocks/4, 50*time.Millisecond), time.Second).String()), w.bodies(w.next(messages), 1000)
					stop = w.mine(blocks)
					rate := perSecond(messages, func() {
						w.post(r, bodies, 2)
						require.Eventually(b, func() bool { return w.gauge(r, "messages_executed_total") == messages }, 5*hang, 5*poll)
					})
					stop()
					r.Kill()
					b.ReportMetric(baseline, "baseline/s")
					b.ReportMetric(rate, "settled/s")
					b.ReportMetric(rate/baseline, "x-baseline")
				}
			})
		}
	}
}

func (w *workload) gauge(r *servetest.Relayer, name string) int {
	_, metrics := get(r.URL+"/metrics", "Authorization", "Bearer "+servetest.APIKey)
	value, err := strconv.ParseFloat(regexp.MustCompile(`\ntransferrelay_` + name + ` (.*)`).FindStringSubmatch(metrics)[1], 64)
	require.NoError(w, err)
	return int(value)
}

// BenchmarkBlockFill gives one key a backlog, and makes a block every 2 seconds whether it is ready or not.
func BenchmarkBlockFill(b *testing.B) {
	const blocks = 12
	for _, shape := range shapes {
		b.Run(shape.name, func(b *testing.B) {
			for b.Loop() {
				w := newWorkload(b, shape.variant, shape.payers)
				r := w.serve(sqlite(b))
				w.post(r, w.bodies(w.next((blocks+2)*devnet.BlockGasLimit/shape.gas), 1000), 2)

				var used []float64
				for ticks := time.Tick(2 * time.Second); len(used) < blocks; <-ticks {
					_, err := w.world.Chain.Commit()
					require.NoError(b, err)
					used = append(used, 100*float64(w.head().GasUsed)/devnet.BlockGasLimit)
				}
				r.Kill()
				b.Logf("%.1f", used)
				b.ReportMetric(slices.Min(used), "%-of-emptiest-block")
			}
		})
	}
}

// BenchmarkQueue compares the time to replace a block's worth of transactions on a short queue and a
// deep one, and reads the process's peak memory over all of that.
func BenchmarkQueue(b *testing.B) {
	for b.Loop() {
		const short, step = 40_000, 20_000
		w := newWorkload(b, relay.Bitmap, crowdSize)
		r := w.serve(sqlite(b), "--poll", "50ms", "--bump-after", "24h")
		grow := func(messages int) {
			for ; messages > 0; messages -= step {
				w.post(r, w.bodies(w.next(min(step, messages)), 1000), 2)
			}
		}
		grow(short)
		shallow := w.refillTime()
		grow(*queued - w.gauge(r, "queue_depth"))
		require.Equal(b, *queued, w.gauge(r, "queue_depth"))
		deep := w.refillTime()
		b.ReportMetric(float64(deep.Milliseconds()), "ms/block")
		b.ReportMetric(float64(deep)/float64(shallow), "deep/short")
		b.ReportMetric(peakMegabytes(b, r.Pid()), "peak-MB")
		r.Kill()
	}
}

// refillTime returns the median over some blocks.
func (w *workload) refillTime() time.Duration {
	times := make([]time.Duration, 6)
	for i := range times {
		started := time.Now()
		require.Eventually(w, func() bool { return w.pending() == txmgr.DefaultMaxInFlight }, hang, 5*time.Millisecond)
		if times[i] = time.Since(started); i < len(times)-1 {
			_, err := w.world.Chain.Commit()
			require.NoError(w, err)
		}
	}
	return slices.Sorted(slices.Values(times[1:]))[2]
}

func peakMegabytes(b *testing.B, pid int) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		b.Skip("reads a process's memory from /proc")
	}
	kilobytes, err := strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	require.NoError(b, err)
	return kilobytes * 1024 / 1e6
}
