package api

import (
	"context"
	"math/big"
	"time"

	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay/api/wire"
)

type usageInput struct {
	Since time.Time `query:"since" doc:"Count the transactions sent after this time, and not those of the last 24 hours"`
}

func (s *Server) usage(ctx context.Context, in *usageInput) (*wire.Usage, error) {
	if in.Since.IsZero() {
		in.Since = time.Now().Add(-store.BudgetPeriod)
	}
	usage, err := s.journal.Chain().Usage(ctx, in.Since, callerOf(ctx).Customer)
	if err != nil {
		return nil, err
	}
	return new(usageOf(usage[0])), nil
}

func usageOf(u store.CustomerUsage) wire.Usage {
	return wire.Usage{
		Customer: u.Customer.String(), Budget: numberOf(u.Budget), Messages: u.Messages,
		Spent: numberOf(u.Spent), SetAside: numberOf(new(big.Int).Sub(u.Held, u.Spent)),
	}
}

// numberOf gives the empty Number for nil.
func numberOf(n *big.Int) wire.Number {
	if n == nil {
		return ""
	}
	return wire.Number(n.String())
}
