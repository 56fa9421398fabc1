package facilitator

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// The journal is read after an eighth of the time that the newest waiter has waited, within these bounds.
const shortestPoll, longestPoll = 20 * time.Millisecond, 200 * time.Millisecond

// follower polls the journal once for all who wait on it. Any instance may send a payment, so only the journal knows.
type follower struct {
	journal *store.Journal

	mu      sync.Mutex
	waiters map[chan relay.Report]int64 // the Seq that each waits for
	newest  time.Time
	running bool
}

func newFollower(journal *store.Journal) *follower {
	return &follower{journal: journal, waiters: map[chan relay.Report]int64{}}
}

// await returns a message's report once it is among [store.Journal.Halted]. It returns the zero report if the context
// ends or stop is closed first.
func (f *follower) await(ctx context.Context, stop <-chan struct{}, seq int64) (report relay.Report) {
	halted := make(chan relay.Report, 1)
	f.mu.Lock()
	if f.waiters[halted], f.newest = seq, time.Now(); !f.running {
		f.running = true
		go f.poll(context.WithoutCancel(ctx))
	}
	f.mu.Unlock()

	select {
	case report = <-halted:
	case <-ctx.Done():
	case <-stop:
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.waiters, halted)
	return report
}

func (f *follower) poll(ctx context.Context) {
	for pause := shortestPoll; ; {
		time.Sleep(pause)
		f.mu.Lock()
		seqs := slices.Compact(slices.Sorted(maps.Values(f.waiters)))
		f.running, pause = len(seqs) > 0, min(max(time.Since(f.newest)/8, shortestPoll), longestPoll)
		f.mu.Unlock()
		if len(seqs) == 0 {
			return
		}
		ctx, cancel := context.WithTimeout(ctx, groupTimeout)
		reports, _ := f.journal.Halted(ctx, seqs) // a failure that lasts is reported by each waiter's own last read
		cancel()

		f.mu.Lock()
		for halted, seq := range f.waiters {
			if report, found := reports[seq]; found {
				halted <- report
				delete(f.waiters, halted)
			}
		}
		f.mu.Unlock()
	}
}
