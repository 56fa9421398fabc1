package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/transferrelay/transferrelay/internal/payout"
	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/relay"
)

const afterCancel = "Next, run this command with '--owed FILE' in place of --cancel, for a file of what is left to pay."

func (p *payJob) cancelRun(ctx context.Context) error {
	cancellations, err := p.run.Cancellations(payout.UnsignedLifetime)
	if err != nil {
		return p.stop(err)
	}
	if len(cancellations) == 0 {
		if unsettled := p.run.CheckClosed(); errors.Is(unsettled, payout.ErrStillLive) || errors.Is(unsettled, payout.ErrUntraced) || !p.run.Known() {
			return p.stop(unsettled)
		}
		p.notef("Nothing to cancel, since every message is paid or cancelled already: %s.\n%s", printable.Text(p.run.Predecessors()), afterCancel)
		return nil
	}
	question := fmt.Sprintf("Cancel for good the unpaid messages of %s?", printable.Text(p.run.Predecessors()))
	if !p.run.Known() {
		question = fmt.Sprintf("Close for good the nonces of id %q for payer %s?", p.run.ID(), p.payer)
	}
	if p.signer != nil {
		if err := p.confirm(ctx, question); err != nil {
			return err
		}
	}
	tooLate := 0
	for _, cancellation := range cancellations {
		if err := p.carryOut(ctx, cancellation, p.signer, p.signOnly, true); errors.Is(err, relay.ErrNothingToCancel) {
			tooLate++
		} else if err != nil {
			return err
		}
	}
	if !p.sends() {
		p.notef("Nothing is cancelled until this is executed, with 'transferrelay submit'.")
	} else if err := p.run.Refresh(ctx); err != nil { // a payment may have been mined first
		return err
	}
	outcome := printable.Text(p.run.Predecessors())
	switch {
	case tooLate == len(cancellations):
		return fmt.Errorf("nothing was cancelled, since other transactions spent the nonces first: %s.\n%s", outcome, afterCancel)
	case p.run.Known():
		p.notef("That leaves %s.\n%s", outcome, afterCancel)
	default:
		p.notef("This closes the nonces of id %q for payer %s, and nothing shows that any message has them.\n"+
			"Messages that were signed by 'sign', or under another id, key, token or relay, are not affected, and can still execute.", p.run.ID(), p.payer)
	}
	return nil
}

func (p *payJob) writeOwed() error {
	owed, err := p.run.Owed()
	if errors.Is(err, payout.ErrElsewhere) || errors.Is(err, payout.ErrUnknownRun) || errors.Is(err, payout.ErrSinglePayment) {
		return p.stop(err)
	} else if err != nil {
		return fmt.Errorf("what is still owed cannot be known yet, since %w.\n%s", err, p.advice(err))
	}
	if err := owed.CheckPath(p.owed); err != nil {
		return inFlag("owed", err)
	}
	p.notef("The file's total is %s. Taking off %s.", p.token.Format(p.sheet.Total), printable.Text(p.run.Predecessors()))
	overpaid := []any{}
	for _, payment := range owed.Overpaid {
		p.notef("%s was paid %s more than this file gives them.", payment.To, p.token.Format(payment.Amount))
		overpaid = append(overpaid, map[string]any{"recipient": payment.To.Hex(), "amount": relay.FormatAmount(payment.Amount, p.token.Decimals)})
	}
	// An empty file is written too, so that none is left over from an earlier edit.
	if err := p.writeFile(p.owed, func(w io.Writer) error { return owed.Write(w, p.token.Decimals) }); err != nil {
		return inFlag("owed", err)
	}
	result := map[string]any{
		"file": p.owed, "run": owed.ID, "rows": len(owed.Rows), "total": relay.FormatAmount(owed.Total, p.token.Decimals), "overpaid": overpaid,
	}
	if len(owed.Rows) == 0 {
		return p.result(result, "Nothing is owed.")
	}
	return p.result(result, "Still owed: %s in %s. Pay %s with no --id: its first line names its run, %q.",
		p.token.Format(owed.Total), show.Count(len(owed.Rows), "row"), printable.Text(p.owed), owed.ID)
}
