package api

import (
	"context"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/internal/store"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

// How long an anonymous message that never pays can hold a place in the queue, and today's fee, and
// then a row in the journal that cannot be pruned.
const maxDelay, maxLife = time.Hour, 48 * time.Hour

// screenAnonymous sets the refusals that are only for callers without the API key.
func (s *Server) screenAnonymous(ctx context.Context, c *caller, requests []relayer.Request) error {
	now, err := s.now(ctx)
	if err != nil {
		return err
	}
	var paying []*relayer.Request
	for i := range requests {
		r := &requests[i]
		if r.Refusal != nil {
			continue
		}
		// Admission takes a permit at its word. A false one would queue a message that can never pay.
		if r.Message.Permit != nil {
			if holds, err := s.client.PermitHolds(ctx, r.Message, uint64(now.Unix())); err != nil {
				return err
			} else if !holds {
				r.Message.Permit = nil
			}
		}
		switch {
		case r.Origin == store.Sponsored:
		case relay.Seconds(r.Message.ValidAfter) > now.Add(maxDelay).Unix(), relay.Seconds(r.Message.ValidBefore) > now.Add(maxLife).Unix():
			r.Refusal = errTooFarAhead
		default:
			paying = append(paying, r)
		}
	}
	if err := s.checkFees(ctx, paying); err != nil {
		return err
	}
	return s.checkRoom(ctx, c, paying)
}

func (s *Server) checkFees(ctx context.Context, requests []*relayer.Request) error {
	orders := make([]feeOrder, len(requests))
	for i, r := range requests {
		m := *r.Message
		orders[i] = feeOrder{Message: &m.Message, permit: m.Permit != nil}
		if m.VerifyKey() != nil {
			orders[i].smartSignature = max(len(m.Signature), 1)
		}
	}
	fees, err := s.fees(ctx, orders)
	if err != nil {
		return err
	}
	for i, r := range requests {
		if paid := s.feePaid(&r.Message.Message); paid.Cmp(fees[i]) < 0 {
			r.Refusal = fmt.Errorf("%w: it pays %s to %s and must pay %s, in the token's smallest units", errFeeTooLow, paid, s.config.FeeRecipient, fees[i])
		}
	}
	return nil
}

// checkRoom keeps anonymous callers to their share of the queue, and each payer to a share of that.
// Requests that arrive together can overshoot, by no more than the rate limit lets in.
func (s *Server) checkRoom(ctx context.Context, c *caller, requests []*relayer.Request) error {
	payers := make([]common.Address, len(requests))
	for i, r := range requests {
		payers[i] = r.Message.From
	}
	queued, err := s.journal.OpenAnonymous(ctx, payers)
	if err != nil {
		return err
	}
	depth, _, err := s.journal.Depth(ctx)
	added := map[common.Address]int{}
	for i, r := range requests {
		switch {
		case r.Refusal != nil:
		case depth >= c.limits.Queue:
			r.Refusal = fmt.Errorf("%w for callers without the API key", store.ErrQueueFull)
		case queued[i]+added[payers[i]] >= c.limits.QueuePerPayer:
			r.Refusal = fmt.Errorf("%w: without the API key the limit is %d", errPayerQueueFull, c.limits.QueuePerPayer)
		default:
			depth++
			added[payers[i]]++
		}
	}
	return err
}
