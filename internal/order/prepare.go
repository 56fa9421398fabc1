package order

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/internal/evidence"
	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/internal/nonces"
	"github.com/transferrelay/transferrelay/internal/payout"
	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

// Node is what a Preparer needs of the chain.
type Node interface {
	payout.Node
	NonceAt(ctx context.Context, account common.Address, block *big.Int) (uint64, error)
	PendingNonceAt(ctx context.Context, account common.Address) (uint64, error)
}

// Preparer prepares orders for one relayer. It is safe for concurrent use.
type Preparer struct {
	node     Node
	terms    *policy.Service
	relayer  *relayer.Relayer
	evidence *evidence.Finder
	nonces   *nonces.Chooser
	leases   *policy.LeaseQuota

	// lostBelow has the first account nonce of each sender key that no transaction from before a restore uses. Only
	// [Preparer.Watch] touches it.
	lostBelow map[common.Address]uint64
}

// NewPreparer returns a preparer of messages that r will send on these terms.
func NewPreparer(node Node, terms *policy.Service, r *relayer.Relayer) *Preparer {
	return &Preparer{
		node: node, terms: terms, relayer: r, lostBelow: map[common.Address]uint64{},
		evidence: evidence.New(terms.Client, terms.Journal),
		nonces:   nonces.New(terms.Journal, terms.Client),
		leases:   policy.NewLeaseQuota(terms.Journal),
	}
}

// Prepare completes the order's message. The order is at fault if the error is a [*FieldError] or has
// a [relay.ReasonCode].
func (p *Preparer) Prepare(ctx context.Context, c policy.Caller, o *Order) (*wire.Prepared, error) {
	now, err := p.terms.Now(ctx)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(o.setValidity(c, now), p.terms.CheckToken(o.Token, c.Origin)); err != nil {
		return nil, err
	}
	if c.Origin == store.Sponsored {
		return p.prepareSponsored(ctx, c.Customer, o, now)
	}
	return p.prepareAnonymous(ctx, c, o, now)
}

// prepareSponsored remembers the message, so that whoever posts it pays no fee.
func (p *Preparer) prepareSponsored(ctx context.Context, customer store.Customer, o *Order, now time.Time) (*wire.Prepared, error) {
	history, err := p.terms.Journal.History(ctx, customer, o.Reference)
	if err != nil {
		return nil, err
	}
	if prepared, err := p.repeat(ctx, o, history); prepared != nil || err != nil {
		return prepared, err
	}
	if err := cmp.Or(o.checkExpiry(now), p.catchUp(ctx, o)); err != nil {
		return nil, err
	}
	payer, err := p.readPayer(ctx, &o.Message)
	if err != nil {
		return nil, err
	}
	if err := payer.canPay(&o.Message); err != nil {
		return nil, err
	}
	if err := p.checkGas(ctx, &o.Message); err != nil {
		return nil, err
	}
	needsPermit := payer.needs(&o.Message) != nil && !payer.smart
	if err := p.checkCost(ctx, customer, store.Sponsored, &o.Message, payer, needsPermit); err != nil {
		return nil, err
	}
	if err := p.nonces.Issue(ctx, p.issuerFor(o.From), &o.Message, store.Sponsored); err != nil {
		return nil, err
	}
	stored, err := p.terms.Journal.Prepare(ctx, &o.Message, customer, o.Reference, history, o.Again)
	if err != nil {
		return nil, err
	}
	if !stored { // a concurrent request with this reference came first
		return p.prepareSponsored(ctx, customer, o, now)
	}
	return p.offer(ctx, o, payer)
}

// prepareAnonymous stores nothing but a nonce's lease, since anyone can ask in any payer's name.
func (p *Preparer) prepareAnonymous(ctx context.Context, c policy.Caller, o *Order, now time.Time) (*wire.Prepared, error) {
	if err := o.checkExpiry(now); err != nil {
		return nil, err
	}
	quote, err := p.terms.Quote(ctx, o.Token)
	if err != nil {
		return nil, err
	}
	o.Kind = relay.Payout
	o.Payments = append(o.Payments, relay.Payment{To: p.terms.FeeRecipient, Amount: *uint256.MustFromBig(quote.Fee)})
	fee := &o.Payments[len(o.Payments)-1]
	if err := o.Validate(); err != nil {
		return nil, invalid("payments, with the fee line", err)
	}
	// The balance is checked before a nonce is leased, so that made-up payers leave no trace.
	payer, err := p.readPayer(ctx, &o.Message)
	if err != nil {
		return nil, err
	}
	if err := payer.canPay(&o.Message); err != nil {
		return nil, err
	}
	if err := p.checkGas(ctx, &o.Message); err != nil {
		return nil, err
	}
	lease, err := p.leases.Take(ctx, c, o.From)
	if err != nil {
		return nil, err
	}
	if lease == nil {
		// A caller over its quota gets a nonce in a random slot, which takes nothing from anyone else.
		// Its fee pays for the new slot.
		o.Nonce = p.terms.Client.Variant().Nonce(o.From, lane.Unreserved(), 0)
	} else {
		if err := p.nonces.Issue(ctx, p.issuerFor(o.From), &o.Message, store.Anonymous); err != nil {
			return nil, err
		}
		defer lease.SetMessage(&o.Message)
	}

	priced := policy.FeeItem{Message: &o.Message}
	if payer.smart {
		priced.SignatureBytes = cost.IncludedSignatureBytes
	}
	// The fee can itself take the total past the allowance. A permit is then needed, and a second pass charges for it.
	for {
		amount, err := p.terms.Schedule().Fee(ctx, p.terms.Client, priced, quote.Fee)
		if err != nil {
			return nil, err
		}
		if fee.Amount.SetFromBig(amount) {
			return nil, errors.New("the fee does not fit in 256 bits")
		}
		if fee.Amount.Lt(&o.MinFee) {
			fee.Amount = o.MinFee
		}
		if err := payer.canPay(&o.Message); err != nil {
			return nil, err
		}
		prepared, err := p.offer(ctx, o, payer)
		if err != nil {
			return nil, err
		}
		if prepared.Permit == nil || priced.Permit {
			prepared.Fee = &wire.Payment{To: fee.To.Hex(), Amount: wire.Number(fee.Amount.Dec())}
			prepared.FeeValidUntil = quote.Until
			if err := p.checkCost(ctx, c.Customer, store.Anonymous, &o.Message, payer, priced.Permit); err != nil {
				return nil, err
			}
			return prepared, nil
		}
		priced.Permit = true
	}
}

// issuerFor spreads payers over the keys. Each key's nonces are consecutive, and only it can send them.
func (p *Preparer) issuerFor(payer common.Address) common.Address {
	keys := p.terms.Keys
	return keys[int(payer[common.AddressLength-1])%len(keys)]
}

// KeepRefusedNonces keeps the nonces of well-signed messages that were refused from being leased again.
// Their payers may post them again, or cancel them.
func (p *Preparer) KeepRefusedNonces(ctx context.Context, requests []relayer.Request, admissions []relayer.Admission) error {
	var refused []*relay.Message
	for i, a := range admissions {
		unsigned := errors.Is(a.Err, relay.ErrBadSignature) || errors.Is(a.Err, relay.ErrWrongDomain) ||
			errors.Is(a.Err, relay.ErrMalformed)
		if a.Err != nil && !unsigned {
			refused = append(refused, &requests[i].Message.Message)
		}
	}
	if len(refused) == 0 {
		return nil
	}
	return p.nonces.Refused(ctx, refused...)
}
