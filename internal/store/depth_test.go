package store

import (
	"encoding/binary"
	"flag"
	"path/filepath"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
)

var depth = flag.Int("depth", 100_000, "messages that BenchmarkDeepQueue queues")

// BenchmarkDeepQueue times all that a relayer asks of the journal for one batch, on a queue of
// 10,000 and on a deep one.
func BenchmarkDeepQueue(b *testing.B) {
	for name, location := range map[string]func(*testing.B) string{
		"sqlite":   func(b *testing.B) string { return filepath.Join(b.TempDir(), "journal.db") },
		"postgres": func(b *testing.B) string { return testenv.StartPostgres(b).URL() },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				short := &deepQueue{B: b, j: openJournal(b, location(b))}
				deep := &deepQueue{B: b, j: openJournal(b, location(b))}
				short.grow(rounds * batchSize)
				started := time.Now()
				deep.grow(*depth)
				b.ReportMetric(float64(*depth)/time.Since(started).Seconds(), "added/s")

				// In turns, and the best of each, since other work on the machine only ever adds time.
				shortTime, deepTime := time.Hour, time.Hour
				for range rounds {
					shortTime = min(shortTime, short.batchTime())
					deepTime = min(deepTime, deep.batchTime())
				}
				b.ReportMetric(float64(deepTime.Milliseconds()), "ms/batch")
				b.ReportMetric(float64(deepTime)/float64(shortTime), "deep/short")
			}
		})
	}
}

const batchSize, rounds = 500, 20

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

func (q *deepQueue) batchTime() time.Duration {
	ctx, started := q.Context(), time.Now()
	must := func(_ any, err error) { require.NoError(q, err) }
	must(q.j.Peek(ctx, keyOne, batchSize))
	taken := mustTake(q, q.j, keyOne, batchSize)
	must(q.j.Carrying(ctx, keyOne))
	must(q.j.Carrying(ctx, common.Address{}))
	must(q.j.Unconfirmed(ctx))
	must(q.j.RetriesDue(ctx, time.Now(), 1))
	must(q.j.List(ctx, Filter{Payer: taken[0].Signed.From, Token: testToken, Status: relay.Submitted}, 0, 10))
	must(q.j.List(ctx, Filter{Recipient: taken[0].Signed.Payments[0].To, Token: testToken}, 0, 10))
	must(q.j.List(ctx, Filter{Reference: "none", Token: testToken}, 0, 10))
	must(q.j.Executable(ctx, alice, uint256.Int{}, *uint256.NewInt(255)))
	for _, filter := range []Filter{{}, {Reference: "none"}} {
		_, _, err := q.j.Changes(ctx, filter, 0, 10)
		require.NoError(q, err)
	}
	_, _, err := q.j.Depth(ctx)
	require.NoError(q, err)
	carried, err := q.j.Carried(ctx, Carrier{keyOne, q.sent})
	require.NoError(q, err)
	for _, record := range carried {
		executeFinally(record)
	}
	mustSave(q, q.j, carried...)
	q.sent++
	return time.Since(started)
}
