package payout

import (
	"context"
	"fmt"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// maxDirectTries bounds the rows that are tried with a request each.
const maxDirectTries = 20

// tryDirectly is the preview on a node without state overrides. It tries the first rows one at a time: from the
// relay's address, or as the payer's own transfers if the relay has yet to be approved. That finds a paused
// token or a blocked payer. The figure for the gas is rough.
// Signed messages are still simulated before they are sent, so a row that the token refuses costs no gas.
func (r *Run) tryDirectly(ctx context.Context, p *Preview, payments []relay.Payment, lineOf func(int) int) error {
	p.Untried = len(payments) // even a row that is tried is not fully checked: the result does not show how much arrives
	p.Gas = uint64(len(payments)) * cost.NewHolderPaymentGas
	for i, payment := range payments[:min(len(payments), maxDirectTries)] {
		call := ethereum.CallMsg{From: r.config.Payer, To: &r.config.Token.Address, Data: tokenCalls.PackTransfer(payment.To, payment.Amount.ToBig())}
		if !p.NeedsAllowance() {
			call.From = r.config.Client.Domain().Relay
			call.Data = tokenCalls.PackTransferFrom(r.config.Payer, payment.To, payment.Amount.ToBig())
		}
		answer, err := r.config.Node.CallContract(ctx, call, nil)
		switch _, reverted := chain.Reverted(err); {
		case reverted || len(answer) > 0 && common.BytesToHash(answer) == common.Hash{}:
			p.Refused = append(p.Refused, sheet.Problem{Line: lineOf(i), Err: fmt.Errorf("%w to %s", relay.ErrTokenRefused, payment.To)})
		case chain.RefusedQuery(err):
			return nil // the node refuses this call too: some nodes allow no call from a contract's address
		case err != nil:
			return err
		}
	}
	return nil
}
