package facilitator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/amount"
	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/permit"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

// maxTabLifetime bounds how far ahead a tab may expire, since its totals are kept until then.
const maxTabLifetime = x402.MaxSettleAfter + 2*relay.DefaultLifetime

// payerFunds is what the chain shows of a payer's means to pay a tab.
type payerFunds struct {
	ceiling amount.Amount // the highest that the account's Charged may go
	limit   error         // the error past the ceiling: too little balance, or too little allowance
	permit  *relay.Permit // nil unless the ceiling depends on it
	openAt  uint64        // a block at which the tab's nonce was unspent
}

func (t *tabs) verifySignature(ctx context.Context, p *tabPayment) error {
	err := t.Client.Verify(ctx, p.Signed)
	p.verified = err == nil
	return err
}

// checkOnChain sets a payment's payerFunds, or refuses it. That is needed for a tab's first total, and when a tab
// outgrows the funds that were seen then. The nonce must be unspent, so a message from the chain's history buys nothing.
func (t *tabs) checkOnChain(ctx context.Context, p *tabPayment) error {
	ctx, cancel := context.WithTimeout(ctx, 2*groupTimeout)
	defer cancel()
	head, err := t.node.Head(ctx, t.Engine.Poll)
	if err != nil {
		return err
	}
	if err := t.checkWithJournal(ctx, p); err != nil {
		return err
	}
	if err := t.checkGas(ctx, p); err != nil {
		return err
	}
	if err := t.checkSending(ctx, p); err != nil {
		return err
	}
	// The funds are read after the permit is tried and before the nonces are, so that a tab which is paid meanwhile
	// never makes the payer look short.
	b := &payerFunds{openAt: max(head.Number, chain.FinalDepth) - chain.FinalDepth}
	if b.permit, err = t.largestPermit(ctx, &p.Message, []*relay.Permit{p.Permit, p.tab.KeptPermit()}, p.ValidBefore.Uint64()-1); err != nil {
		return err
	}
	charged, unpaid, err := t.Journal.UnpaidTabs(ctx, p.key.Account)
	if err != nil {
		return err
	}
	held, err := t.Client.Funds(ctx, p.Token, []common.Address{p.From})
	if err != nil {
		return err
	}
	claims := lo.Map(unpaid, func(tab store.UnpaidTab, _ int) relay.Claim {
		return relay.Claim{Payer: p.From, Nonce: tab.Nonce.Int()}
	})
	spent, err := t.Client.Spent(ctx, append(claims, p.Claim()), nil)
	if err != nil {
		return err
	}
	if spent[len(unpaid)] {
		return relay.ErrNonceSpent
	}
	// What is left of charged has been paid, so the funds on chain come on top of it.
	for i, tab := range unpaid {
		if !spent[i] {
			charged = charged.Minus(tab.Charged)
		}
	}
	balance := amount.Amount(held[0].Balance)
	allowance := amount.Amount(held[0].Allowance)
	if b.permit != nil && amount.Amount(b.permit.Value).Above(allowance) {
		allowance = amount.Amount(b.permit.Value)
	} else {
		b.permit = nil
	}
	b.ceiling = charged.Plus(amount.Min(balance, allowance))
	b.limit = lo.Ternary(balance.Above(allowance), relay.ErrInsufficientAllowance, relay.ErrInsufficientBalance)
	p.payerFunds = b
	return nil
}

// checkWithJournal refuses a new tab that expires too soon or too late, or whose nonce is another payment's,
// and any tab that the relayer would not send.
func (t *tabs) checkWithJournal(ctx context.Context, p *tabPayment) error {
	if p.tab.State == "" {
		switch left := unixtime.Seconds(p.ValidBefore) - t.node.NextTime(); {
		case left <= int64(x402.TabMargin.Seconds()):
			return fmt.Errorf("%w: it must have more than %s left", errTabClosed, x402.TabMargin)
		case left > int64(maxTabLifetime.Seconds()):
			return x402.Refuse(x402.ReasonPayload, "payload.validBefore is more than %d days away", maxTabLifetime/(24*time.Hour))
		}
		claimants, err := t.Journal.Claimants(ctx, []relay.Claim{p.Claim()})
		if err != nil {
			return err
		}
		if len(claimants[p.Claim()]) > 0 {
			return errOtherTerms
		}
	}
	refusals, err := t.Relayer.CheckLimits(ctx, []relayer.Request{{Message: p.Signed, Sponsored: true, Customer: p.customer}})
	if err != nil {
		return err
	}
	return refusals[0]
}

// checkSending notes why the relayer cannot send now, if that is so and the request's handler has yet to run.
func (t *tabs) checkSending(ctx context.Context, p *tabPayment) (err error) {
	if !p.beforeHandler || p.sendingChecked {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, groupTimeout)
	defer cancel()
	p.sendingChecked = true
	p.stalled, err = t.whyNotSending(ctx)
	return err
}

// checkGas refuses a smart account whose signature needs more gas than a message may use, since its tab could not be collected.
func (t *tabs) checkGas(ctx context.Context, p *tabPayment) error {
	if p.Proof != relay.ByContract {
		return nil
	}
	plan, err := batch.Plan(ctx, t.Client, []*relay.Signed{p.Signed}, batch.Options{Submitter: t.Client.Variant().Issuer(p.From, p.Nonce)})
	if err != nil {
		return err
	}
	if refusal := plan.Refused[p.ID()]; errors.Is(refusal, relay.ErrOutOfGas) {
		return refusal
	}
	return nil
}

// largestPermit returns the largest of some permits that the token would take from a message's payer at a time, or nil.
func (t *tabs) largestPermit(ctx context.Context, m *relay.Message, permits []*relay.Permit, at uint64) (*relay.Permit, error) {
	permits = lo.Compact(permits)
	slices.SortStableFunc(permits, func(a, b *relay.Permit) int { return b.Value.Cmp(&a.Value) })
	for _, offered := range permits {
		if holds, err := permit.Holds(ctx, t.Client, m.Token, m.From, offered, at); err != nil || holds {
			return offered, err
		}
	}
	return nil, nil
}

// raisePermit gives a tab's message the largest permit among its payer's tabs. The token takes only one of those that
// share a permit nonce, and a smaller one would leave another tab unpaid.
func (t *tabs) raisePermit(ctx context.Context, c *closedTab) error {
	own := c.message.Permit
	if own == nil {
		return nil
	}
	kept, err := t.Journal.TabPermits(ctx, c.Account)
	if err != nil {
		return err
	}
	larger := lo.Filter(kept, func(other *relay.Permit, _ int) bool { return other.Value.Gt(&own.Value) })
	largest, err := t.largestPermit(ctx, &c.message.Message, larger, uint64(t.node.NextTime())+uint64(x402.TabMargin.Seconds()))
	c.message.Permit = cmp.Or(largest, own)
	return err
}

// offer leases one of the relayer's nonces to a payer, for a tab on the shared relay. A payer who uses it
// needs no storage slot of their own. Anyone can ask in any payer's name, so it lasts only if a tab is opened with it.
func (t *tabs) offer(ctx context.Context, p *tabPayment) (*x402.Verification, error) {
	funds, err := t.Client.Funds(ctx, p.Token, []common.Address{p.From})
	if err != nil {
		return nil, err
	}
	if p.price.Above(amount.Amount(funds[0].Balance)) { // so made-up payers leave no trace
		return x402.Verified(p.From.Hex(), tabError(relay.ErrInsufficientBalance))
	}
	issuer := t.keys[int(p.From[common.AddressLength-1])%len(t.keys)]
	if err := t.chooser.Issue(ctx, issuer, &p.Message, store.Anonymous); err != nil {
		return nil, err
	}
	return &x402.Verification{
		Reason: x402.ReasonTabOffer, Message: "sign the tab with this nonce", Payer: p.From.Hex(), Extra: map[string]any{x402.ExtraNonce: p.Nonce.Dec()},
	}, nil
}
