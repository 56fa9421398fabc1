package policy

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/permit"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
)

// An anonymous message must become valid within maxDelay, which bounds how long it holds a place in
// the queue at today's fee, and expire within maxLife, after which its row can be pruned.
const maxDelay, maxLife = time.Hour, 48 * time.Hour

const lookupTimeout = time.Minute

// Request is a message that someone asks a relayer to send. Package relayer publishes it.
type Request struct {
	Message   *relay.Signed
	Sponsored bool
	Customer  store.Customer
	Reference string
	Refusal   error
	Urgent    bool

	newSlots int         // how many empty storage slots the message fills, if it has been priced
	balance  uint256.Int // the payer's balance, if the message is an authorization
}

// Simulated returns the request for an EIP-3009 authorization that has just passed a simulation. That has shown its nonce
// to be unused and its payer to have a balance, so the relayer reads neither again.
func Simulated(r Request, balance uint256.Int) Request {
	r.balance = balance
	return r
}

// SimulatedFunds returns the funds of a request from [Simulated], which needs no allowance. Any other has none.
func SimulatedFunds(r Request) *HeldFunds {
	return &HeldFunds{Funds: relay.Funds{Balance: r.balance, Allowance: r.balance}}
}

// NewSlots returns how many empty storage slots a request's message fills, or 0 unless [Service.Screen] has priced it.
func NewSlots(r Request) int { return r.newSlots }

// Screen says of each request whether it is Sponsored, and sets its Refusal if it is not to
// be relayed. A message is sponsored if a sponsored caller posts it or has prepared it.
func (s *Service) Screen(ctx context.Context, c Caller, requests []Request) error {
	if c.Sponsored() {
		for i, r := range requests {
			requests[i].Sponsored = true
			requests[i].Customer = c.Customer
			requests[i].Refusal = s.CheckToken(r.Message.Token, c.Origin)
		}
		return s.checkCustomerRoom(ctx, c.Customer, requests)
	}
	prepared, err := s.lookups.Do(ctx, lo.Map(requests, func(r Request, _ int) common.Hash { return r.Message.ID() }), s.prepared)
	if err != nil {
		return err
	}
	if anyPrepared := len(lo.Compact(prepared)) > 0; !anyPrepared && !s.TakesFees() {
		return errNobodyServed
	}
	for i, r := range requests {
		requests[i].Sponsored = prepared[i] != nil
		requests[i].Customer = lo.FromPtr(prepared[i])
		origin := lo.Ternary(requests[i].Sponsored, store.Sponsored, store.Anonymous)
		requests[i].Refusal = s.CheckToken(r.Message.Token, origin)
	}
	return s.screenAnonymous(ctx, lo.ToSlicePtr(requests))
}

// prepared returns the customer, if any, who prepared each message. Concurrent posts share one call.
func (s *Service) prepared(ctx context.Context, ids []common.Hash) ([]*store.Customer, error) {
	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	return s.Journal.Prepared(ctx, ids)
}

// screenAnonymous sets the refusals that are only for callers without the API key.
func (s *Service) screenAnonymous(ctx context.Context, requests []*Request) error {
	now, err := s.Now(ctx)
	if err != nil {
		return err
	}
	var paying []*Request
	for _, r := range requests {
		if r.Refusal != nil {
			continue
		}
		// Admission does not verify permits. A false one would queue a message that can never pay.
		if r.Message.Permit != nil {
			holds, err := permit.Holds(ctx, s.Client, r.Message.Token, r.Message.From, r.Message.Permit, uint64(now.Unix()))
			if err != nil {
				return err
			}
			if !holds {
				r.Message.Permit = nil
			}
		}
		switch {
		case r.Sponsored:
		case unixtime.Seconds(r.Message.ValidAfter) > now.Add(maxDelay).Unix(),
			unixtime.Seconds(r.Message.ValidBefore) > now.Add(maxLife).Unix():
			r.Refusal = errTooFarAhead
		default:
			paying = append(paying, r)
		}
	}
	if err := s.screenFees(ctx, paying); err != nil {
		return err
	}
	return s.checkRoom(ctx, paying)
}

func (s *Service) screenFees(ctx context.Context, all []*Request) error {
	for token, requests := range lo.GroupBy(all, func(r *Request) common.Address { return r.Message.Token }) {
		ordinary, err := s.acceptedRate(ctx, token)
		if IsOverload(err) {
			for _, r := range requests {
				r.Refusal = err
			}
			continue
		} else if err != nil {
			return err
		}
		schedule := s.Schedule()
		items := lo.Map(requests, func(r *Request, _ int) FeeItem {
			m := *r.Message
			m.Proof = lo.Ternary(m.VerifyKey() == nil, relay.ByKey, relay.Unverified)
			return feeItemOf(&m)
		})
		slots, err := schedule.newSlots(ctx, s.Client, items)
		if err != nil {
			return err
		}
		for i, r := range requests {
			r.newSlots = slots[i]
			paid := s.feePaid(&r.Message.Message)
			fee := schedule.fee(items[i], slots[i], ordinary)
			if paid.Cmp(fee) < 0 {
				r.Refusal = fmt.Errorf("%w: it pays %s to %s and must pay %s, in the token's smallest units",
					errFeeTooLow, paid, s.FeeRecipient, fee)
			}
		}
	}
	return nil
}

// checkRoom keeps anonymous callers to their share of the queue, and each payer to a share of that.
// Requests that arrive together can overshoot, by no more than the rate limit lets in.
func (s *Service) checkRoom(ctx context.Context, requests []*Request) error {
	payers := lo.Map(requests, func(r *Request, _ int) common.Address { return r.Message.From })
	queued, err := s.Journal.OpenAnonymous(ctx, payers)
	if err != nil {
		return err
	}
	depth, _, err := s.Journal.Depth(ctx)
	added := map[common.Address]int{}
	for i, r := range requests {
		switch {
		case r.Refusal != nil:
		case depth >= anonymousQueue(s.MaxQueued):
			r.Refusal = fmt.Errorf("%w for callers without the API key", store.ErrQueueFull)
		case queued[i]+added[payers[i]] >= maxQueuedPerPayer:
			r.Refusal = fmt.Errorf("%w: without the API key the limit is %d", errPayerQueueFull, maxQueuedPerPayer)
		default:
			depth++
			added[payers[i]]++
		}
	}
	return err
}

// IsOverload reports whether a refusal is about the relayer and not about the message.
func IsOverload(why error) bool {
	overloads := []error{store.ErrQueueFull, store.ErrSpendingCap, store.ErrAnonymousBudget, errPriceStale, errFeeTooLarge}
	return slices.ContainsFunc(overloads, func(overload error) bool { return errors.Is(why, overload) })
}
