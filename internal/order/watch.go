package order

import (
	"context"
	"log/slog"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/clock"
)

const (
	// watchStep is how many orders one turn checks, which keeps it to a few requests.
	watchStep    = 1000
	watchTimeout = time.Minute
)

// Watch polls the prepared orders that nobody has posted, until the context ends, and records those
// that were paid through another relayer. It asks the node nothing while there are none. On a restored
// journal, it also reads what has been paid since the backup.
func (p *Preparer) Watch(ctx context.Context, pause time.Duration, log *slog.Logger) {
	var after common.Hash
	for running := true; running; running = clock.Sleep(ctx, pause) {
		err := p.readMissed(ctx)
		if err == nil {
			after, err = p.watchTurn(ctx, after)
		}
		if err != nil && ctx.Err() == nil {
			log.WarnContext(ctx, "could not check for orders paid elsewhere, and will try again", "cause", err)
		}
	}
}

// watchTurn checks the orders after an id, and returns where the next turn starts.
func (p *Preparer) watchTurn(ctx context.Context, after common.Hash) (next common.Hash, err error) {
	ctx, cancel := context.WithTimeout(ctx, watchTimeout)
	defer cancel()
	orders, err := p.terms.Journal.WatchedOrders(ctx, after, watchStep)
	if err != nil {
		return after, err
	}
	if len(orders) == watchStep {
		next = orders[watchStep-1].ID()
	}
	return next, p.evidence.AdoptOrders(ctx, orders)
}
