package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/payrun"
)

// explainConflict says why the file is not paid as it stands, and what to do next.
func (p *payout) explainConflict() error {
	conflict := p.run.Conflict()
	if errors.Is(conflict, payrun.ErrUntraced) {
		return fmt.Errorf("nothing was sent: %w", conflict)
	}
	if errors.Is(conflict, payrun.ErrOutdated) {
		return usagef("nothing was sent: %w.\n%s", conflict, nextStep(conflict))
	}
	advice := "To pay only what is still owed, add '--owed FILE' to this command, and pay that file."
	if unsettled := p.run.Settled(); unsettled != nil {
		advice = fmt.Sprintf("What is still owed cannot be known yet, since %v.\n%s", unsettled, nextStep(unsettled))
	}
	if !errors.Is(conflict, payrun.ErrClosed) {
		advice += "\nIf this is a new payout, and everyone in it is to be paid in full, give it a new --id."
	}
	return usagef("nothing was sent: %w.\n%s", conflict, advice)
}

func nextStep(unsettled error) string {
	switch {
	case errors.Is(unsettled, payrun.ErrStillLive), errors.Is(unsettled, payrun.ErrUnseen):
		return "Run this command with --cancel to withdraw them, and then with '--owed FILE' for a file of what is left to pay."
	case errors.Is(unsettled, payrun.ErrTangled):
		return "First finish each of them with its own file, or name with --id the one that this file is an edit of."
	case errors.Is(unsettled, payrun.ErrOutdated):
		return "Write it afresh: run '--owed FILE' again with the full file."
	case errors.Is(unsettled, payrun.ErrNotFinal):
		return "Once the block is final (about 15 minutes on Ethereum), run this command with '--owed FILE'."
	}
	return "Use a node that keeps old logs and transactions."
}

func (p *payout) cancelRun(ctx context.Context) error {
	cancellations := p.run.Cancellations(payrun.UnsignedLifetime)
	if len(cancellations) == 0 {
		if unsettled := p.run.Settled(); errors.Is(unsettled, payrun.ErrStillLive) {
			return usagef("only their own payer can cancel them: %w", unsettled)
		}
		p.notef("Nothing to cancel: every message is paid or cancelled already.")
		return nil
	}
	if p.signer != nil {
		if err := p.confirm(ctx, fmt.Sprintf("Cancel for good the unpaid messages of %s?", p.run.Predecessors())); err != nil {
			return err
		}
	}
	for _, cancellation := range cancellations {
		if err := p.carryOut(ctx, cancellation, p.signer, p.signOnly, true); err != nil {
			return err
		}
	}
	if !p.sends() {
		p.notef("Nothing is cancelled until this is executed, with 'transferrelay submit'.")
	}
	p.notef("Next, run this command with '--owed FILE' in place of --cancel, for a file of what is left to pay.")
	return nil
}

func (p *payout) writeOwed(ctx context.Context) error {
	if unsettled := p.run.Settled(); unsettled != nil {
		return fmt.Errorf("what is still owed cannot be known yet, since %w.\n%s", unsettled, nextStep(unsettled))
	}
	owed, err := p.run.Owed(ctx)
	if err != nil {
		return err
	}
	p.notef("The file's total is %s. Taking off %s.", p.token.Format(p.sheet.Total), relay.PlainText(p.run.Predecessors()))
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
	return p.result(result, "%s in %s is still owed. Pay %s with no --id: its first line names its run, %q.",
		p.token.Format(owed.Total), show.Count(len(owed.Rows), "row"), relay.PlainText(p.owed), owed.ID)
}
