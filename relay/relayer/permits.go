package relayer

import (
	"context"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
)

// permitMargin is how many seconds a queued permit must have left in order to count.
const permitMargin = 60

// queuedPermits returns the permits that came with earlier messages of these holdings, and that
// their tokens would still accept. It comes before reading an allowance: a permit that is used in
// between then counts in one of the two.
func (r *Relayer) queuedPermits(ctx context.Context, holdings []journal.Holding) (map[journal.Holding]*relay.Permit, error) {
	permits, err := r.journal.Permits(ctx, holdings)
	if err != nil {
		return nil, err
	}
	for h, permit := range permits {
		holds, err := r.client.PermitHolds(ctx, &relay.Signed{Message: relay.Message{From: h.Payer, Token: h.Token}, Permit: permit}, uint64(r.chainTime()))
		if err == nil && !holds {
			delete(permits, h)
			err = r.journal.DropPermit(ctx, h, permit)
		}
		if err != nil {
			return nil, err
		}
	}
	return permits, nil
}

// allowanceFor returns what a message can count on, given a permit that may be nil.
func (r *Relayer) allowanceFor(m *relay.Message, allowance uint256.Int, permit *relay.Permit) uint256.Int {
	if permit != nil && permit.Value.Gt(&allowance) && relay.Seconds(permit.Deadline)-permitMargin > max(r.chainTime(), relay.Seconds(m.ValidAfter)) {
		return permit.Value
	}
	return allowance
}

// Funds returns what the payer of a message has, counting a queued permit as allowance, and what
// their queued messages claim of it.
func (r *Relayer) Funds(ctx context.Context, m *relay.Message) (funds relay.Funds, claimed *big.Int, err error) {
	permits, err := r.queuedPermits(ctx, []journal.Holding{journal.HoldingOf(m)})
	if err != nil {
		return funds, nil, err
	}
	all, err := r.client.Funds(ctx, m.Token, []common.Address{m.From})
	if err != nil {
		return funds, nil, err
	}
	funds = relay.Funds{Balance: all[0].Balance, Allowance: r.allowanceFor(m, all[0].Allowance, permits[journal.HoldingOf(m)])}
	claimed, err = r.journal.Owed(ctx, m.From, m.Token)
	return funds, claimed, err
}

func holdingsOf(messages []*relay.Signed) (holdings []journal.Holding) {
	seen := map[journal.Holding]bool{}
	for _, m := range messages {
		if h := journal.HoldingOf(&m.Message); !seen[h] {
			seen[h], holdings = true, append(holdings, h)
		}
	}
	return holdings
}
