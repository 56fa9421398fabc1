package txmgr

import (
	"context"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/transferrelay/transferrelay/internal/cost"
)

// Gauge tells what a [Sender] with the same Config would pay. It needs no key, and is safe for concurrent use.
type Gauge struct {
	maxAge time.Duration

	lock    *semaphore.Weighted // guards the fields below; unlike a mutex, waiting for it can be canceled
	keyless *Sender
	price   cost.Price
	readAt  time.Time
}

// NewGauge returns a Gauge that asks the node at most once in maxAge. It makes no request.
func NewGauge(backend Backend, store Store, config Config, maxAge time.Duration) *Gauge {
	config = config.withDefaults()
	keyless := &Sender{backend: backend, store: store, config: config, meter: cost.NewMeter(backend, config.Now)}
	return &Gauge{maxAge: maxAge, lock: semaphore.NewWeighted(1), keyless: keyless}
}

// Price returns the present price. The caller must not change it.
func (g *Gauge) Price(ctx context.Context) (cost.Price, error) {
	if err := g.lock.Acquire(ctx, 1); err != nil {
		return cost.Price{}, err
	}
	defer g.lock.Release(1)
	s := g.keyless
	if s.config.Now().Sub(g.readAt) < g.maxAge {
		return g.price, nil
	}
	p, err := s.readPrices(ctx)
	if err != nil {
		return cost.Price{}, err
	}
	tariff, err := s.meter.Tariff(ctx)
	if err != nil {
		return cost.Price{}, err
	}
	bid := larger(p.current.cap, p.wanted.within(s.config.MaxFeePerGas).cap)
	g.price = cost.Price{Gas: p.current.cap, Bid: bid, Fork: p.head.Fork, Tariff: tariff}
	g.readAt = p.at
	return g.price, nil
}
