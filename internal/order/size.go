package order

import (
	"context"
	"errors"
	"fmt"

	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/internal/payout"
	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

// A payer must not be asked to sign what would then be refused for its size.

// checkGas refuses a payout that one transaction cannot hold. It simulates the payments, as `pay` does. On a node
// without state overrides, it estimates from the fee weights instead.
func (p *Preparer) checkGas(ctx context.Context, m *relay.Message) error {
	if cost.DefaultAllowance(len(m.Payments)) <= cost.MaxRunMessageGas {
		return nil
	}
	gas, err := payout.MessageGas(ctx, p.node, p.terms.Client, m)
	if errors.Is(err, payout.ErrNoOverrides) {
		gas, err = p.terms.Schedule().GasOf(ctx, p.terms.Client, m)
	}
	if err != nil || gas <= cost.MaxRunMessageGas {
		return err
	}
	return reasoncode.New(relay.ReasonCode(relay.ErrOutOfGas), fmt.Sprintf(
		"the payout needs about %d gas, and a transaction has room for %d. Split it into payouts of fewer than %d payments",
		gas, cost.MaxRunMessageGas, uint64(len(m.Payments))*cost.MaxRunMessageGas/gas))
}

// checkCost refuses a message that is too costly for its budgets, by the rule that admission uses.
func (p *Preparer) checkCost(
	ctx context.Context, customer store.Customer, origin store.Origin, m *relay.Message, from *payer, permit bool,
) error {
	signed := &relay.Signed{Message: *m, Proof: relay.ByKey}
	if from.smart {
		signed.Proof = relay.Unverified
	}
	if permit {
		signed.Permit = new(relay.Permit)
	}
	if policy.IsOrdinary(signed) && !permit {
		return nil
	}
	request := relayer.Request{Message: signed, Sponsored: origin == store.Sponsored, Customer: customer}
	if !request.Sponsored {
		if err := p.terms.CountSlots(ctx, &request); err != nil {
			return err
		}
	}
	refusals, err := p.relayer.CheckLimits(ctx, []relayer.Request{request})
	if err == nil && errors.Is(refusals[0], policy.ErrTooCostly) {
		return refusals[0]
	}
	return err
}
