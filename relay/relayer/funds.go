package relayer

import (
	"context"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/permit"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
)

// permitMargin is how many seconds a queued permit must have left in order to count.
const permitMargin = 60

// heldFunds is what the chain shows of a holding, and a permit for it that an earlier message brought.
type heldFunds struct {
	relay.Funds
	permit *relay.Permit
}

// availableTo counts the permit as allowance, if it lasts until the message can execute.
func (h *heldFunds) availableTo(m *relay.Message, chainTime int64) relay.Funds {
	funds := h.Funds
	if p := h.permit; p != nil && p.Value.Gt(&funds.Allowance) && unixtime.Seconds(p.Deadline)-permitMargin > max(chainTime, unixtime.Seconds(m.ValidAfter)) {
		funds.Allowance = p.Value
	}
	return funds
}

// readFunds reads holdings that are all of one token.
func (r *Relayer) readFunds(ctx context.Context, holdings []store.Holding) (map[store.Holding]*heldFunds, error) {
	token := holdings[0].Token
	funds, err := r.client.Funds(ctx, token, lo.Map(holdings, func(h store.Holding, _ int) common.Address { return h.Payer }))
	if err != nil {
		return nil, err
	}
	held := make(map[store.Holding]*heldFunds, len(holdings))
	for i, h := range holdings {
		held[h] = &heldFunds{Funds: funds[i]}
	}
	permits, err := r.journal.Permits(ctx, lo.Filter(holdings, func(h store.Holding, _ int) bool { return held[h].Allowance.Lt(&held[h].Balance) }))
	if err != nil {
		return nil, err
	}
	for h, signed := range permits {
		holds, err := permit.Holds(ctx, r.client, token, h.Payer, signed, uint64(r.node.NextTime()))
		if err != nil {
			return nil, err
		}
		if holds {
			held[h].permit = signed
			continue
		}
		// It may have been used just after the allowance was read.
		if funds, err = r.client.Funds(ctx, token, []common.Address{h.Payer}); err != nil {
			return nil, err
		}
		held[h].Funds = funds[0]
		if err := r.journal.DropPermit(ctx, h, signed); err != nil {
			return nil, err
		}
	}
	return held, nil
}

// Funds returns what the payer of a message has, counting a queued permit as allowance, and what
// their queued messages claim of it.
func (r *Relayer) Funds(ctx context.Context, m *relay.Message) (funds relay.Funds, claimed *big.Int, err error) {
	h := store.HoldingOf(m)
	held, err := r.readFunds(ctx, []store.Holding{h})
	if err != nil {
		return funds, nil, err
	}
	claimed, err = r.journal.Owed(ctx, h)
	return held[h].availableTo(m, r.node.NextTime()), claimed, err
}
