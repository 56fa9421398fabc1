package relayer

import (
	"context"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay/journal"
)

// budgetRetry is how long anonymous messages wait before their budget is looked at again.
const budgetRetry = time.Minute

// limits is the present state of a service's defences against wasted gas.
type limits struct {
	backoffs   map[common.Address]time.Time
	capReached bool
	lossSpent  bool
}

func (r *Relayer) limits(ctx context.Context) (l limits, err error) {
	if l.backoffs, err = r.journal.Backoffs(ctx); err != nil {
		return l, err
	}
	overall, loss := r.config.SpendingCap, r.config.AnonymousLossCap
	if overall == nil && loss == nil {
		return l, nil
	}
	spending, err := r.journal.Spending(ctx)
	if err != nil {
		return l, err
	}
	l.capReached = overall != nil && spending.Total.Cmp(overall) >= 0
	l.lossSpent = loss != nil && spending.Lost.Cmp(loss) >= 0
	return l, nil
}

// hold says why a message must not be sent now, and until when.
func (l limits) hold(payer common.Address, origin journal.Origin) (until time.Time, why error) {
	if until, backedOff := l.backoffs[payer]; backedOff {
		return until, fmt.Errorf("%w, so none is sent before %s", ErrBackedOff, until.UTC().Format(time.RFC3339))
	}
	if l.lossSpent && origin == journal.Anonymous {
		return time.Now().Add(budgetRetry), ErrLossBudget
	}
	return time.Time{}, nil
}

// refuse says why a message is not even queued. A sponsored one may wait out its payer's back-off.
func (l limits) refuse(c *candidate) error {
	if l.capReached {
		return journal.ErrSpendingCap
	}
	if c.Origin == journal.Sponsored {
		return nil
	}
	_, why := l.hold(c.Signed.From, c.Origin)
	return why
}
