package order

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
)

// payer is what the chain and the queue say of a payer.
type payer struct {
	relay.Funds
	owed  *big.Int
	smart bool // it has code and no key
}

func (p *Preparer) readPayer(ctx context.Context, m *relay.Message) (*payer, error) {
	funds, owed, err := p.terms.Funds(ctx, m)
	if err != nil {
		return nil, err
	}
	code, err := p.terms.Client.Backend().CodeAt(ctx, m.From, nil)
	if err != nil {
		return nil, fmt.Errorf("read the code of %s: %w", m.From, err)
	}
	_, delegates := types.ParseDelegation(code)
	return &payer{Funds: funds, owed: owed, smart: len(code) > 0 && !delegates}, nil
}

func (p *payer) canPay(m *relay.Message) error {
	total, ok := relay.Sum(m.Payments)
	if !ok {
		return invalid("payments", errors.New("they add up to more than 256 bits"))
	}
	return relay.Funds{Balance: p.Balance, Allowance: total}.Cover(total)
}

// needs returns the allowance that m and the payer's queued messages need together, or nil if the payer has that much.
func (p *payer) needs(m *relay.Message) *big.Int {
	total, _ := relay.Sum(m.Payments)
	if needed := new(big.Int).Add(total.ToBig(), p.owed); p.Allowance.CmpBig(needed) < 0 {
		return needed
	}
	return nil
}

// offer returns the order's message, with a permit to sign or a request to approve if the allowance is short.
func (p *Preparer) offer(ctx context.Context, o *Order, from *payer) (*wire.Prepared, error) {
	prepared := o.prepared()
	needed := from.needs(&o.Message)
	if needed == nil {
		return prepared, nil
	}
	prepared.Approval = wire.ByTransaction
	if from.smart { // a permit takes only a key's signature
		return prepared, nil
	}
	value := new(uint256.Int).SetAllOne()
	if o.Allowance != nil {
		value = o.Allowance
		if value.CmpBig(needed) < 0 {
			return nil, invalid("allowance", fmt.Errorf("it must be at least %s, for this message and those queued", needed))
		}
	}
	request, err := p.terms.Client.PreparePermit(ctx, o.Token, o.From, *value, o.ValidBefore)
	if errors.Is(err, relay.ErrNoPermit) {
		return prepared, nil
	}
	if err != nil {
		return nil, err
	}
	prepared.Approval, prepared.Permit = wire.ByPermit, new(request.TypedData())
	return prepared, nil
}
