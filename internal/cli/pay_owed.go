package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/transferrelay/transferrelay/internal/outfile"
	"github.com/transferrelay/transferrelay/internal/payout"
	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/relay"
)

const afterCancel = "Next, run this command with '--owed FILE' in place of --cancel, for a file of what is left to pay."

func (p *payJob) cancelRun(ctx context.Context) error {
	cancellations, err := p.payout.Cancellations(payout.UnsignedLifetime)
	if err != nil {
		return p.stop(err)
	}
	for _, token := range p.payout.Unseen() {
		p.notef("Nothing shows a message in %s. If another machine has signed some, add --signed-elsewhere.", payout.TokenName(token))
	}
	if len(cancellations) == 0 {
		if unsettled := p.payout.CheckClosed(); errors.Is(unsettled, payout.ErrStillLive) || errors.Is(unsettled, payout.ErrUntraced) || !p.payout.Known() {
			return p.stop(unsettled)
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
		if err := p.carryOut(ctx, cancellation, p.signer, p.signOnly, true); errors.Is(err, relay.ErrNothingToCancel) {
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

func (p *payJob) writeOwed() error {
	owed, err := p.payout.Owed()
	if errors.Is(err, payout.ErrElsewhere) || errors.Is(err, payout.ErrUnknownRun) || errors.Is(err, payout.ErrSinglePayment) || errors.Is(err, payout.ErrMoved) {
		return p.stop(err)
	} else if err != nil {
		return fmt.Errorf("what is still owed cannot be known yet, since %w.\n%s", err, p.advice(err))
	}
	// An empty file is written too, so that none is left over from an earlier edit.
	if err := cmp.Or(p.checkNotInput(p.owed), owed.CheckPath(p.owed)); err != nil {
		return inFlag("owed", err)
	}
	if err := outfile.Write(p.owed, owed.Write); err != nil {
		return inFlag("owed", err)
	}
	p.notef("The file's total is %s. Taking off %s.", p.payout.Total(), printable.Text(p.payout.Predecessors()))
	for _, part := range owed.Tokens {
		if err := p.reportOwed(part); err != nil {
			return err
		}
	}
	switch {
	case p.json:
	case len(owed.Rows()) == 0:
		_, err = fmt.Fprintln(p.stdout, "Nothing is owed.")
	default:
		_, err = fmt.Fprintf(p.stdout, "Pay %s with the same --token flags and no --id: the file names its run.\n", printable.Text(p.owed))
	}
	return err
}

// reportOwed says what is owed in one token.
func (p *payJob) reportOwed(owed *payout.Owed) error {
	token, overpaid := owed.Token, []any{}
	for _, payment := range owed.Overpaid {
		p.notef("%s was paid %s more than this file gives them.", payment.To, token.Format(payment.Amount))
		overpaid = append(overpaid, map[string]any{"recipient": payment.To.Hex(), "amount": relay.FormatAmount(payment.Amount, token.Decimals)})
	}
	if len(owed.Rows) == 0 && !p.json {
		return nil
	}
	return p.result(map[string]any{
		"file": p.owed, "run": owed.ID, "token": token.Address.Hex(), "rows": len(owed.Rows),
		"total": relay.FormatAmount(owed.Total, token.Decimals), "overpaid": overpaid,
	}, "Still owed: %s in %s. Its run is %q.", token.Format(owed.Total), show.Count(len(owed.Rows), "row"), owed.ID)
}
