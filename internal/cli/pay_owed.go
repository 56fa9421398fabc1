package cli

import (
	"errors"
	"fmt"

	"github.com/transferrelay/transferrelay/internal/outfile"
	"github.com/transferrelay/transferrelay/internal/payout"
	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/relay"
)

// writeOwed carries out --owed: it writes a payout file of what is left to pay.
func (p *payJob) writeOwed() error {
	owed, err := p.payout.Owed()
	if errors.Is(err, payout.ErrElsewhere) || errors.Is(err, payout.ErrUnknownRun) ||
		errors.Is(err, payout.ErrSinglePayment) || errors.Is(err, payout.ErrMoved) {
		return p.conflictError(err)
	}
	if err != nil {
		return fmt.Errorf("what is still owed cannot be known yet, since %w.\n%s", err, p.advice(err))
	}
	if err := p.checkNotInput(p.owed); err != nil {
		return inFlag("owed", err)
	}
	if err := owed.CheckPath(p.owed); err != nil {
		return inFlag("owed", err)
	}
	// The file is written even if nothing is owed, so that no stale one is left from an earlier edit.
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
	token := owed.Token
	overpaid := []any{}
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
