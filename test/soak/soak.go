// Package soak feeds messages to real relayer processes while it injects faults, and then checks
// against token balances that none was lost, paid twice or misreported.
//
// The seed fixes the messages and the faults. Where each fault lands is left to the scheduler.
package soak

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
)

const (
	blockTime = 60 * time.Millisecond
	// stall is how long the subject may go without finishing what it was given. It bounds a failure.
	stall = 3 * time.Minute
	// ahead is how many waves may be unfinished when the next is offered.
	ahead = 2
)

// Config describes a soak.
type Config struct {
	Seed             uint64
	Messages, Faults int
	Node             relaytest.NodeKind
	Variant          *relay.Variant
}

// Subject is what is being soaked. It reaches the chain through the rig's proxy, and may send with
// the rig's Submitter, which issues the nonces where a variant has an issuer. Only Kill is called
// from other goroutines, and no method may wait for a block.
type Subject interface {
	// Offer hands over messages, which the subject then sees through, across kills.
	Offer(messages []*relay.Signed)
	// Unfinished returns how many offers it is still working on.
	Unfinished() int
	// Kill ends a process, or all of them, with SIGKILL. They are then started again.
	Kill()
	// Review asks for a fresh report on every message offered, and counts as an offer.
	Review()
	// Reports returns every report that it has made, oldest first.
	Reports() []relay.Report
}

// soak is one run.
type soak struct {
	*relaytest.Rig
	t       *testing.T
	random  *rand.Rand
	subject Subject
	minedAt time.Time
}

// Run soaks the subject that start returns.
func Run(t *testing.T, config Config, start func(*relaytest.Rig) Subject) {
	s := &soak{t: t, random: rand.New(rand.NewPCG(config.Seed, 0))}
	s.Rig = relaytest.NewRig(t, config.Node, relaytest.Config{Variant: config.Variant, Payers: payers})
	payments := s.workload(config.Messages)
	s.subject = start(s.Rig)

	// Each fault gets a wave of messages to strike, and every kind comes up equally often.
	injected := map[string]int{}
	var deck []fault
	for i := range config.Faults {
		if len(deck) == 0 {
			deck = slices.Clone(faults)
			s.random.Shuffle(len(deck), func(a, b int) { deck[a], deck[b] = deck[b], deck[a] })
		}
		s.await("earlier waves to finish", func() bool { return s.subject.Unfinished() <= ahead })
		var wave []*relay.Signed
		for _, p := range payments[i*len(payments)/config.Faults : (i+1)*len(payments)/config.Faults] {
			wave = append(wave, p.message)
		}
		s.random.Shuffle(len(wave), func(a, b int) { wave[a], wave[b] = wave[b], wave[a] })
		deck[0].inject(s, func() { s.subject.Offer(wave) })
		injected[deck[0].name]++
		deck = deck[1:]
	}
	// The first review sends what a late reorg undid, and the second finds it final.
	for range 2 {
		s.await("the subject to finish", s.idle)
		s.Mine(relaytest.FinalityDepth + 1)
		s.subject.Review()
	}
	s.await("the last review", s.idle)

	executed := s.audit(payments)
	t.Logf("%d messages, %d executed in %d transactions; %d faults: %v",
		len(payments), executed, s.Transactions(s.Submitter.Address()), config.Faults, injected)
}

func (s *soak) idle() bool { return s.subject.Unfinished() == 0 }

// await makes blocks until a condition holds.
func (s *soak) await(what string, condition func() bool) {
	require.True(s.t, s.within(stall, true, condition), "gave up waiting for %s", what)
}

// within waits for a condition, making blocks or not, and reports whether it came.
func (s *soak) within(limit time.Duration, mining bool, condition func() bool) bool {
	for deadline := time.Now().Add(limit); time.Now().Before(deadline); time.Sleep(blockTime / 6) {
		if condition() {
			return true
		}
		if mining && time.Since(s.minedAt) >= blockTime {
			s.Mine(1)
			s.minedAt = time.Now()
		}
	}
	return false
}
