package facilitator

import (
	"context"
	"maps"
	"math/big"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

const (
	// Verifications wait pausePerPayment for each other payment in hand, up to longestPause, to share a request.
	pausePerPayment, longestPause = 10 * time.Millisecond, 200 * time.Millisecond
	// longestGathering bounds the relayer's MaxWait for payments whose callers wait.
	longestGathering = 2 * time.Second
	// lull is how long no settlement must arrive before a burst counts as over.
	lull = 50 * time.Millisecond
)

// traffic is the payments that this process has in hand. It tells a lone payment, which should wait for nothing,
// from one in a burst, which should share its requests and its transaction. Safety never depends on it.
type traffic struct {
	maxWait   time.Duration
	batchSize int

	mu          sync.Mutex
	expected    map[common.Hash]time.Time // when each was verified, until it comes to be settled
	settling    map[common.Hash][]*turn
	unqueued    gathering
	lastArrival time.Time
}

// turn is one caller's settlement.
type turn struct {
	*payment
	done   chan struct{}
	result settled
}

// gathering is the payments that have come to be settled and are not yet in the journal, the earliest first.
type gathering []*payment

// before returns how much of its payer's funds the payments ahead of p take, unless they are among those reserved.
func (g gathering) before(p *payment, reserved store.PaymentReservations) *big.Int {
	sum := new(big.Int)
	for _, other := range g {
		if other == p {
			break
		}
		if other.From == p.From && other.Token == p.Token && other.id != p.id && reserved[other.id].Holder == "" {
			sum.Add(sum, other.amount())
		}
	}
	return sum
}

func newTraffic(engine *relayer.Config) *traffic {
	return &traffic{
		maxWait: min(engine.MaxWait, longestGathering), batchSize: engine.BatchSize,
		expected: map[common.Hash]time.Time{}, settling: map[common.Hash][]*turn{},
	}
}

func (t *traffic) expect(id common.Hash) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.expected[id] = time.Now()
}

func (t *traffic) forget(id common.Hash) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.expected, id)
}

func (t *traffic) gathering() gathering {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.unqueued)
}

// admitted notes that payments are in the journal, or will not be.
func (t *traffic) admitted(payments ...*payment) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.unqueued = slices.DeleteFunc(t.unqueued, func(p *payment) bool { return slices.Contains(payments, p) })
}

// isSettling reports whether another caller, who is still connected, waits for the same payment.
func (t *traffic) isSettling(p *payment) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	ahead := t.ahead(p)
	return ahead != nil && ahead.gone() == nil && (p.holder == "" || p.holder != ahead.holder)
}

// ahead goes by all the bytes, so that a forged copy never holds up the real payment.
func (t *traffic) ahead(p *payment) *turn {
	for _, other := range t.settling[p.id] {
		if other.customer == p.customer && p.sameBytes(other.Signed) {
			return other
		}
	}
	return nil
}

// inTurn runs settle once no earlier caller is settling the same payment. A signature is public as soon as it is sent,
// so the first caller must not have to race those who copy it. They take over only if the first has gone or failed.
func (t *traffic) inTurn(ctx context.Context, p *payment, settle func() settled) settled {
	own := &turn{payment: p, done: make(chan struct{})}
	for ahead := t.begin(own); ahead != nil; ahead = t.begin(own) {
		select {
		case <-ahead.done:
		case <-ctx.Done():
			return settled{err: store.ErrReserved}
		}
		if ahead.result.err == nil {
			return settled{err: store.ErrRedeemed}
		}
		if ahead.result.pending && ahead.gone() == nil {
			return ahead.result
		}
	}
	defer t.end(own)
	own.result = settle()
	return own.result
}

// begin starts a turn, or returns the one that it must wait for.
func (t *traffic) begin(own *turn) (ahead *turn) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.expected, own.id)
	if ahead = t.ahead(own.payment); ahead == nil {
		t.settling[own.id], t.unqueued, t.lastArrival = append(t.settling[own.id], own), append(t.unqueued, own.payment), time.Now()
	}
	return ahead
}

func (t *traffic) end(own *turn) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.settling[own.id] = slices.DeleteFunc(t.settling[own.id], func(other *turn) bool { return other == own }); len(t.settling[own.id]) == 0 {
		delete(t.settling, own.id)
	}
	close(own.done)
}

// paceVerifying lets verifications collect, for longer the busier the facilitator is.
func (t *traffic) paceVerifying() {
	t.mu.Lock()
	t.dropOverdue()
	others := len(t.expected) + len(t.settling) - 1
	t.mu.Unlock()
	time.Sleep(min(time.Duration(others)*pausePerPayment, longestPause))
}

// awaitCompany holds settlements back while more are likely to join them: until those that were verified have come,
// and there is a lull. A payment that is alone does not wait.
func (t *traffic) awaitCompany() {
	for start := time.Now(); time.Since(start) < t.maxWait && !t.gathered(); {
		time.Sleep(lull / 2)
	}
}

func (t *traffic) gathered() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.dropOverdue()
	return len(t.unqueued) >= t.batchSize || len(t.expected) == 0 && (len(t.settling) <= 1 || time.Since(t.lastArrival) >= lull)
}

// dropOverdue stops expecting the payments whose handlers are slow, or have failed.
func (t *traffic) dropOverdue() {
	since := time.Now().Add(-t.maxWait)
	maps.DeleteFunc(t.expected, func(_ common.Hash, verified time.Time) bool { return verified.Before(since) })
}
