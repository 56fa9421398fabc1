package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/transferrelay/transferrelay/internal/payout"
	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/relay"
)

const afterCancel = "Next, run this command with '--owed FILE' in place of --cancel, for a file of what is left to pay."

// cancelRun carries out --cancel: it closes the nonces of the run's unpaid messages.
func (p *payJob) cancelRun(ctx context.Context) error {
	cancellations, err := p.payout.Cancellations(payout.UnsignedLifetime)
	if err != nil {
		return p.conflictError(err)
	}
	for _, token := range p.payout.Unseen() {
		p.notef("Nothing shows a message in %s. If another machine has signed some, add --signed-elsewhere.", payout.TokenName(token))
	}
	if len(cancellations) == 0 {
		unsettled := p.payout.CheckClosed()
		if errors.Is(unsettled, payout.ErrStillLive) || errors.Is(unsettled, payout.ErrUntraced) || !p.payout.Known() {
			return p.conflictError(unsettled)
		}
		p.notef("Nothing to cancel, since every message is paid or cancelled already: %s.\n%s", printable.Text(p.payout.Predecessors()), afterCancel)
		return nil
	}
	if p.safeBatch != "" {
		if err := p.saveBatches(p.payout.CancellingBatch(cancellations)); err != nil {
			return err
		}
		p.notef("Nothing is cancelled until the Safe has executed it.\n%s", afterCancel)
		return nil
	}
	question := fmt.Sprintf("Cancel for good the unpaid messages of %s?", printable.Text(p.payout.Predecessors()))
	if !p.payout.Known() {
		question = fmt.Sprintf("Close for good the nonces of id %q for payer %s?", p.payout.ID(), p.payer)
	}
	if p.signer != nil {
		if err := p.confirm(ctx, question); err != nil {
			return err
		}
	}
	tooLate := 0
	for _, cancellation := range cancellations {
		err := p.issueCancellation(ctx, cancellation, p.signer, p.signOnly, true)
		if errors.Is(err, relay.ErrNothingToCancel) {
			tooLate++
		} else if err != nil {
			return err
		}
	}
	if !p.sends() {
		p.notef("Nothing is cancelled until this is executed, with 'transferrelay submit'.")
	} else if err := p.payout.Refresh(ctx); err != nil { // a payment may have been mined first
		return err
	}
	outcome := printable.Text(p.payout.Predecessors())
	switch {
	case tooLate == len(cancellations):
		return fmt.Errorf("nothing was cancelled, since other transactions spent the nonces first: %s.\n%s", outcome, afterCancel)
	case p.payout.Known():
		p.notef("That leaves %s.\n%s", outcome, afterCancel)
	default:
		p.notef("This closes the nonces of id %q for payer %s, and nothing shows that any message has them.\n"+
			"Messages that were signed by 'sign', or under another id, key, token or relay, are not affected, and can still execute.", p.payout.ID(), p.payer)
	}
	return nil
}
