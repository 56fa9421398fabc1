package policy

import (
	"context"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/permit"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
)

// permitMargin is how many seconds a queued permit must have left in order to count.
const permitMargin = 60

// HeldFunds is a payer's balance and allowance in one token, and any permit that came with one of their queued
// messages.
type HeldFunds struct {
	relay.Funds
	Permit *relay.Permit
}

// AvailableTo counts the permit as allowance, if it lasts until the message can execute.
func (h *HeldFunds) AvailableTo(m *relay.Message, chainTime int64) relay.Funds {
	funds := h.Funds
	earliest := max(chainTime, unixtime.Seconds(m.ValidAfter))
	if p := h.Permit; p != nil && p.Value.Gt(&funds.Allowance) && unixtime.Seconds(p.Deadline)-permitMargin > earliest {
		funds.Allowance = p.Value
	}
	return funds
}

// ReadFunds reads the funds of holdings that are all in one token. It drops the queued permits that are no longer
// valid.
func ReadFunds(
	ctx context.Context, client *relay.Client, j *store.Journal, holdings []store.Holding, chainTime int64,
) (map[store.Holding]*HeldFunds, error) {
	token := holdings[0].Token
	funds, err := client.Funds(ctx, token, lo.Map(holdings, func(h store.Holding, _ int) common.Address { return h.Payer }))
	if err != nil {
		return nil, err
	}
	held := make(map[store.Holding]*HeldFunds, len(holdings))
	for i, h := range holdings {
		held[h] = &HeldFunds{Funds: funds[i]}
	}
	mayNeedPermit := lo.Filter(holdings, func(h store.Holding, _ int) bool { return held[h].Allowance.Lt(&held[h].Balance) })
	permits, err := j.Permits(ctx, mayNeedPermit)
	if err != nil {
		return nil, err
	}
	for h, signed := range permits {
		holds, err := permit.Holds(ctx, client, token, h.Payer, signed, uint64(chainTime))
		if err != nil {
			return nil, err
		}
		if holds {
			held[h].Permit = signed
			continue
		}
		// It may have been used just after the allowance was read.
		if funds, err = client.Funds(ctx, token, []common.Address{h.Payer}); err != nil {
			return nil, err
		}
		held[h].Funds = funds[0]
		if err := j.DropPermit(ctx, h, signed); err != nil {
			return nil, err
		}
	}
	return held, nil
}

// Funds returns what the payer of a message has, counting a queued permit as allowance, and what
// their queued messages claim of the allowance.
func (s *Service) Funds(ctx context.Context, m *relay.Message) (funds relay.Funds, claimed *big.Int, err error) {
	h := store.HoldingOf(m)
	chainTime := chain.NextTime(time.Now(), s.head.Load().Time)
	held, err := ReadFunds(ctx, s.Client, s.Journal, []store.Holding{h}, chainTime)
	if err != nil {
		return funds, nil, err
	}
	owed, err := s.Journal.Owed(ctx, h)
	return held[h].AvailableTo(m, chainTime), owed.Allowance, err
}
