package journal

import (
	"encoding/binary"
	"flag"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
)

var depth = flag.Int("depth", 100_000, "messages that BenchmarkDeepQueue queues")

// BenchmarkDeepQueue times all that a relayer asks of the journal for one batch, on a short queue
// and then on a deep one.
func BenchmarkDeepQueue(b *testing.B) {
	for name, location := range map[string]func(*testing.B) string{
		"sqlite":   func(b *testing.B) string { return filepath.Join(b.TempDir(), "journal.db") },
		"postgres": func(b *testing.B) string { return testenv.StartPostgres(b).URL() },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				q := &deepQueue{B: b, j: openJournal(b, location(b))}
				q.grow(10 * batchSize)
				short := q.batchTime()
				started := time.Now()
				q.grow(*depth)
				b.ReportMetric(float64(*depth)/time.Since(started).Seconds(), "added/s")
				deep := q.batchTime()
				b.ReportMetric(float64(deep.Milliseconds()), "ms/batch")
				b.ReportMetric(float64(deep)/float64(short), "deep/short")
				var memory runtime.MemStats
				runtime.ReadMemStats(&memory)
				b.ReportMetric(float64(memory.Sys>>20), "Go-MB")
			}
		})
	}
}

const batchSize = 500

type deepQueue struct {
	*testing.B
	j           *Journal
	added, sent uint64
}

func (q *deepQueue) grow(messages int) {
	address := func(n uint64) common.Address {
		return common.Address(crypto.Keccak256(binary.BigEndian.AppendUint64(nil, n)))
	}
	for range messages / 1000 {
		entries := make([]Entry, 1000)
		for i := range entries {
			q.added++
			entries[i] = transfer(address(q.added%10_000), address(q.added), 1, q.added, func(e *Entry) { e.Lane = e.Signed.From[:] })
		}
		_, err := q.j.Add(q.Context(), entries...)
		require.NoError(q, err)
	}
}

// batchTime returns the best of several, since other work on the machine only ever adds time.
func (q *deepQueue) batchTime() time.Duration {
	ctx, best := q.Context(), time.Hour
	must := func(_ any, err error) { require.NoError(q, err) }
	for range 8 {
		started := time.Now()
		must(q.j.Peek(ctx, keyOne, batchSize))
		taken := mustTake(q, q.j, keyOne, batchSize)
		require.NoError(q, q.j.chain.Create(ctx, keyOne, attempt(q.sent, 1), &Cargo{Journal: q.j, Records: taken}))
		must(q.j.TakenBy(ctx, keyOne))
		must(q.j.Carrying(ctx, keyOne))
		must(q.j.Busy(ctx))
		must(q.j.Closures(ctx))
		must(q.j.Due(ctx, Postponed, 0, 1))
		must(q.j.List(ctx, Filter{Payer: taken[0].Signed.From, Token: testToken, Status: relay.Submitted}, 0, 10))
		must(q.j.List(ctx, Filter{Recipient: taken[0].Signed.Payments[0].To, Token: testToken}, 0, 10))
		must(q.j.List(ctx, Filter{Reference: "none", Token: testToken}, 0, 10))
		must(q.j.Executable(ctx, alice, nil))
		for _, filter := range []Filter{{}, {Payer: alice}} {
			_, _, err := q.j.Changes(ctx, filter, 0, 10)
			require.NoError(q, err)
		}
		_, _, err := q.j.Depth(ctx)
		require.NoError(q, err)
		aboard, err := q.j.Aboard(ctx, Carrier{keyOne, q.sent})
		require.NoError(q, err)
		for _, record := range aboard {
			executeFinally(record)
		}
		mustSave(q, q.j, aboard...)
		q.sent++
		best = min(best, time.Since(started))
	}
	return best
}
