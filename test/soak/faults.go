package soak

import (
	"math/big"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/params"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
)

const broadcast = "eth_sendRawTransaction"

// fault calls offer once, and does its harm to the work that follows.
type fault struct {
	name   string
	inject func(s *soak, offer func())
}

var faults = []fault{
	{"kill", func(s *soak, offer func()) {
		offer()
		s.afterRequests(1 + s.random.IntN(30))
		s.subject.Kill()
	}},
	{"kill at broadcast", func(s *soak, offer func()) {
		s.atBroadcast(offer, faultproxy.Faults{Swallow: s.random.IntN(2) == 0}, s.subject.Kill)
	}},
	{"dropped reply", func(s *soak, offer func()) {
		s.atBroadcast(offer, faultproxy.Faults{}, func() {})
	}},
	{"outage", func(s *soak, offer func()) {
		offer()
		s.afterRequests(1 + s.random.IntN(30))
		s.suffer(faultproxy.Faults{Down: true})
	}},
	{"lagging receipts", func(s *soak, offer func()) {
		s.withPending(offer)
		s.suffer(faultproxy.Faults{HideReceipts: true})
	}},
	{"eviction", func(s *soak, offer func()) {
		s.withPending(offer)
		require.NoError(s.t, s.Proxy.Evict())
	}},
	{"fee spike", func(s *soak, offer func()) {
		s.withPending(offer)
		require.NoError(s.t, s.Proxy.Evict())
		gwei := []int64{50, 2000}[s.random.IntN(2)] // under and over the default ceiling
		s.suffer(faultproxy.Faults{BaseFee: big.NewInt(gwei * params.GWei)})
	}},
	{"reorg", func(s *soak, offer func()) {
		s.Mine(relaytest.FinalityDepth) // so that no earlier reorg has left the chain too short
		s.withPending(offer)
		depth := 1 + s.random.IntN(relaytest.FinalityDepth-1)
		s.Mine(depth)
		s.within(s.moment(), false, never) // in which the subject may report the batch executed
		s.Reorg(uint64(depth))
	}},
}

func never() bool { return false }

func (s *soak) moment() time.Duration {
	return time.Duration(100+s.random.IntN(400)) * time.Millisecond
}

func (s *soak) afterRequests(count int) {
	s.Proxy.ResetCounts()
	s.await("requests", func() bool { return s.Proxy.Total() >= count || s.idle() })
}

// withPending offers a wave, and returns when a transaction waits for a block, or has slipped into one.
func (s *soak) withPending(offer func()) {
	offer()
	// Blocks are rare meanwhile: a transaction that the node lacks may wait for one to be sent again.
	sent := func() bool { return s.Pending() > 0 || s.idle() }
	s.await("a transaction", func() bool { return s.within(10*blockTime, false, sent) })
}

// suffer makes the proxy misbehave for a moment.
func (s *soak) suffer(faults faultproxy.Faults) {
	s.Proxy.Set(faults)
	s.within(s.moment(), true, never)
	s.Proxy.Set(faultproxy.Faults{})
}

// atBroadcast offers a wave, and cuts the connection of the next broadcast once it has called strike.
func (s *soak) atBroadcast(offer func(), faults faultproxy.Faults, strike func()) {
	var struck atomic.Bool
	faults.DropReply = func(method string) bool {
		first := method == broadcast && !struck.Swap(true)
		if first {
			strike()
		}
		return first
	}
	s.Proxy.Set(faults)
	offer()
	s.await("a broadcast", struck.Load)
	s.Proxy.Set(faultproxy.Faults{})
}
