package soak_test

import (
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/assert"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/client"
	"github.com/transferrelay/transferrelay/test/soak"
)

func TestServe(t *testing.T) {
	config := configFromFlags(t)
	t.Parallel()
	soak.Run(t, config, func(rig *relaytest.Rig) soak.Subject {
		s := &cluster{t: t, database: testenv.StartPostgres(t), held: map[common.Hash]bool{}}
		for i := range s.instances {
			s.instances[i].Relayer = servetest.New(t, rig.World, rig.Proxy.URL, s.database.URL(),
				"--poll", "50ms", "--max-wait", "20ms", "--bump-after", "1s").Start()
			s.instances[i].Client.Patience = time.Nanosecond // the other instance is tried instead
		}
		t.Cleanup(s.work.Wait)
		return s
	})
}

// cluster is two instances of `transferrelay serve` with one key and one PostgreSQL journal, and
// their callers. A caller never posts a message again once it is accepted, so one that is lost stays lost.
type cluster struct {
	t         *testing.T
	database  *testenv.Postgres
	instances [2]struct {
		sync.Mutex // held while it is down
		*servetest.Relayer
	}
	offered                  []*relay.Signed
	offers                   int
	calls, kills, unfinished atomic.Int64
	work                     sync.WaitGroup

	mu      sync.Mutex
	held    map[common.Hash]bool
	reports []relay.Report
}

func (s *cluster) Offer(messages []*relay.Signed) {
	s.offered = append(s.offered, messages...)
	s.seeThrough(messages, false)
	if s.offers++; s.offers%10 == 0 {
		s.database.Restart()
	}
}

// Review waits for finality, which a service reaches by itself.
func (s *cluster) Review() { s.seeThrough(s.offered, true) }

func (s *cluster) seeThrough(messages []*relay.Signed, final bool) {
	s.unfinished.Add(1)
	s.work.Go(func() {
		defer s.unfinished.Add(-1)
		for pending := messages; len(pending) > 0 && s.t.Context().Err() == nil; time.Sleep(50 * time.Millisecond) {
			pending = s.ask(s.instances[s.calls.Add(1)%2].Client, pending, final)
		}
	})
}

// ask returns the messages that have no outcome yet.
func (s *cluster) ask(c *client.Client, messages []*relay.Signed, final bool) []*relay.Signed {
	var unheld []*relay.Signed
	var ids []common.Hash
	s.mu.Lock()
	for _, m := range messages {
		if s.held[m.ID()] {
			ids = append(ids, m.ID())
		} else {
			unheld = append(unheld, m)
		}
	}
	s.mu.Unlock()

	var reports []relay.Report
	if len(unheld) > 0 {
		reports, _ = c.Post(s.t.Context(), "", unheld...) // what has no report is asked about again
	}
	if found, err := c.Lookup(s.t.Context(), ids); len(ids) > 0 && err == nil {
		for i, report := range found {
			if assert.NotNil(s.t, report, "message %s was accepted and is lost", ids[i]) {
				reports = append(reports, *report)
			}
		}
	}

	done := map[common.Hash]bool{}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, report := range reports {
		accepted := slices.Contains([]relay.Status{relay.Queued, relay.Submitted, relay.Executed}, report.Status)
		s.held[report.ID] = s.held[report.ID] || accepted
		done[report.ID] = !accepted || report.Status == relay.Executed && (report.Final || !final)
	}
	s.reports = append(s.reports, reports...)
	return slices.DeleteFunc(slices.Clone(messages), func(m *relay.Signed) bool { return done[m.ID()] })
}

// Kill takes the instances in turn, and then both at once.
func (s *cluster) Kill() {
	for _, i := range [][]int{{0}, {1}, {0, 1}}[s.kills.Add(1)%3] {
		instance := &s.instances[i]
		if !instance.TryLock() {
			continue
		}
		instance.Kill()
		s.work.Go(func() {
			defer instance.Unlock()
			for s.t.Context().Err() == nil && instance.TryStart() != nil { // the node or the database is down too
				time.Sleep(50 * time.Millisecond)
			}
		})
	}
}

func (s *cluster) Unfinished() int { return int(s.unfinished.Load()) }

func (s *cluster) Reports() []relay.Report {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.reports
}
