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
	// Verifications wait pausePerPayment for each other payment under way, up to longestPause, so that they share a
	// request to the node.
	pausePerPayment = 10 * time.Millisecond
	longestPause    = 200 * time.Millisecond
	// maxBatchWait bounds the relayer's MaxWait for payments whose callers wait.
	maxBatchWait = 2 * time.Second
	// lull is how long no settlement must arrive before a burst counts as over.
	lull = 50 * time.Millisecond
)

// traffic tracks the payments that this process is verifying or settling. It tells a lone payment, which should wait for nothing,
// from one in a burst, which should share its requests and its transaction. Safety never depends on it.
type traffic struct {
	maxWait   time.Duration
	batchSize int

	mu          sync.Mutex
	expected    map[common.Hash]time.Time // when each was verified, until it comes to be settled
	settling    map[common.Hash][]*settleCall
	unqueued    unqueuedPayments
	lastArrival time.Time
}

// settleCall is one call of Settle that is under way.
type settleCall struct {
	*payment
	done   chan struct{}
	result settleResult
}

// unqueuedPayments is the payments that have come to be settled and are not yet in the journal, the earliest first.
type unqueuedPayments []*payment

// before returns how much of its payer's funds the payments ahead of p take, unless they are among those reserved.
func (g unqueuedPayments) before(p *payment, reserved store.PaymentReservations) *big.Int {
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
		maxWait: min(engine.MaxWait, maxBatchWait), batchSize: engine.BatchSize,
		expected: map[common.Hash]time.Time{}, settling: map[common.Hash][]*settleCall{},
	}
}

// expect notes that a payment is being verified, and will probably be settled soon.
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

func (t *traffic) unqueuedPayments() unqueuedPayments {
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
	return ahead != nil && ahead.callerErr() == nil && (p.holder == "" || p.holder != ahead.holder)
}

// ahead returns the call that is already settling the same payment, or nil. It compares all the signed bytes, so that
// a forged copy never holds up the real payment.
func (t *traffic) ahead(p *payment) *settleCall {
	for _, other := range t.settling[p.id] {
		if other.customer == p.customer && p.sameBytes(other.Signed) {
			return other
		}
	}
	return nil
}

// oneAtATime runs settle once no earlier caller is settling the same payment. A signature is public as soon as it is sent,
// so the first caller must not have to race those who copy it. They take over only if the first has gone or failed.
func (t *traffic) oneAtATime(ctx context.Context, p *payment, settle func() settleResult) settleResult {
	own := &settleCall{payment: p, done: make(chan struct{})}
	for ahead := t.begin(own); ahead != nil; ahead = t.begin(own) {
		select {
		case <-ahead.done:
		case <-ctx.Done():
			return settleResult{err: store.ErrReserved}
		}
		if ahead.result.err == nil {
			return settleResult{err: store.ErrRedeemed}
		}
		if ahead.result.pending && ahead.callerErr() == nil {
			return ahead.result
		}
	}
	defer t.end(own)
	own.result = settle()
	return own.result
}

// begin registers a call, or returns the earlier one that it must wait for.
func (t *traffic) begin(own *settleCall) (ahead *settleCall) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.expected, own.id)
	ahead = t.ahead(own.payment)
	if ahead == nil {
		t.settling[own.id] = append(t.settling[own.id], own)
		t.unqueued = append(t.unqueued, own.payment)
		t.lastArrival = time.Now()
	}
	return ahead
}

func (t *traffic) end(own *settleCall) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.settling[own.id] = slices.DeleteFunc(t.settling[own.id], func(other *settleCall) bool { return other == own })
	if len(t.settling[own.id]) == 0 {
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

// awaitBatch holds settlements back while more are likely to join them: until those that were verified have come,
// and there is a lull. A payment that is alone does not wait.
func (t *traffic) awaitBatch() {
	for start := time.Now(); time.Since(start) < t.maxWait && !t.batchIsReady(); {
		time.Sleep(lull / 2)
	}
}

func (t *traffic) batchIsReady() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.dropOverdue()
	if len(t.unqueued) >= t.batchSize {
		return true
	}
	alone := len(t.settling) <= 1
	return len(t.expected) == 0 && (alone || time.Since(t.lastArrival) >= lull)
}

// dropOverdue stops expecting the payments whose handlers are slow, or have failed.
func (t *traffic) dropOverdue() {
	since := time.Now().Add(-t.maxWait)
	maps.DeleteFunc(t.expected, func(_ common.Hash, verified time.Time) bool { return verified.Before(since) })
}
