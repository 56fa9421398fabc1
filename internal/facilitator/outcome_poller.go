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

// The pause between polls is an eighth of the time that the newest caller has waited, within these bounds.
const shortestPoll, longestPoll = 20 * time.Millisecond, 200 * time.Millisecond

// outcomePoller waits for payments' outcomes, with one poll of the journal for all its callers. Any instance may send a
// payment, so only the journal has them all.
type outcomePoller struct {
	journal *store.Journal

	mu      sync.Mutex
	waiters map[chan relay.Report]int64 // the Seq that each waits for
	newest  time.Time
	running bool
}

func newOutcomePoller(journal *store.Journal) *outcomePoller {
	return &outcomePoller{journal: journal, waiters: map[chan relay.Report]int64{}}
}

// await returns a message's report once it is among [store.Journal.Halted]. It returns the zero report if the context
// ends or stop is closed first.
func (o *outcomePoller) await(ctx context.Context, stop <-chan struct{}, seq int64) (report relay.Report) {
	halted := make(chan relay.Report, 1)
	o.mu.Lock()
	o.waiters[halted], o.newest = seq, time.Now()
	if !o.running {
		o.running = true
		go o.poll(context.WithoutCancel(ctx))
	}
	o.mu.Unlock()

	select {
	case report = <-halted:
	case <-ctx.Done():
	case <-stop:
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	delete(o.waiters, halted)
	return report
}

func (o *outcomePoller) poll(ctx context.Context) {
	pause := shortestPoll
	for {
		time.Sleep(pause)
		o.mu.Lock()
		seqs := slices.Compact(slices.Sorted(maps.Values(o.waiters)))
		o.running = len(seqs) > 0
		pause = min(max(time.Since(o.newest)/8, shortestPoll), longestPoll)
		o.mu.Unlock()
		if len(seqs) == 0 {
			return
		}
		ctx, cancel := context.WithTimeout(ctx, groupTimeout)
		reports, _ := o.journal.Halted(ctx, seqs) // a failure that lasts is reported by each waiter's own last read
		cancel()

		o.mu.Lock()
		for halted, seq := range o.waiters {
			if report, found := reports[seq]; found {
				halted <- report
				delete(o.waiters, halted)
			}
		}
		o.mu.Unlock()
	}
}
