package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

type cancelFlags struct {
	payerFlags
	nonces          []string
	below, deadline string
	signOnly        bool
}

func (a *app) cancelCommand() *cobra.Command {
	var f cancelFlags
	cmd := &cobra.Command{
		Use:   "cancel [ID|FILE|-]...",
		Short: "Withdraw messages, by closing their nonces",
		Long: `Closes nonces on chain, so that no message with them can ever execute, and reports on the messages.
The payer's key sends the transaction, or only signs, for anyone to submit.`,
		Example: `  transferrelay cancel scheduled.json
  transferrelay cancel --nonce 7,8,9
  transferrelay cancel scheduled.json --sign-only > cancellation.json
  transferrelay cancel $ID --from $SAFE --unsigned`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.cancel(cmd.Context(), args, f) },
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&f.nonces, "nonce", nil, "cancel these `nonces`, whatever was signed with them")
	flags.StringVar(&f.below, "below", "", "on a sliding relay, cancel all of this `nonce`'s lane that lie below it")
	flags.BoolVar(&f.signOnly, "sign-only", false, "print signed cancellations for anyone to submit, and send nothing")
	flags.StringVar(&f.deadline, "deadline", "7d", "the `time` until which such a cancellation can be submitted")
	f.register(cmd, "typed data for the payer's wallet")
	return cmd
}

func (a *app) cancel(ctx context.Context, args []string, f cancelFlags) error {
	if len(args) == 0 && len(f.nonces) == 0 && f.below == "" {
		return usagef("name what to cancel: a message's id or file, --nonce or --below")
	}
	references, err := a.readReferences(ctx, args)
	if err != nil {
		return err
	}
	if err := a.recallUnreported(ctx, references); err != nil {
		return err
	}
	payer, signer, err := a.payer(ctx, f.payerFlags)
	if err != nil {
		return err
	}
	nonces, err := a.noncesToCancel(ctx, payer, references, f.nonces)
	if err != nil {
		return err
	}
	cancellations, tooLate, err := a.cancellations(ctx, payer, nonces, f)
	if err != nil {
		return err
	}
	for _, cancellation := range cancellations {
		if err := a.carryOut(ctx, cancellation, signer, f.signOnly, len(references) == 0); err != nil {
			return err
		}
	}

	if len(references) > 0 && (len(cancellations) == 0 || signer != nil && !f.signOnly) {
		reports, err := a.lookUp(ctx, references)
		if err != nil {
			return err
		}
		if err := a.printOutcomes(ctx, reports); err != nil {
			return err
		}
		tooLate = tooLate || !allHave(reports, relay.Cancelled, relay.Superseded, relay.Expired)
	}
	if tooLate {
		return errIncomplete
	}
	return nil
}

func (a *app) noncesToCancel(ctx context.Context, payer common.Address, references []reference, typed []string) (nonces []uint256.Int, err error) {
	for _, text := range typed {
		nonce, err := relay.ParseNumber(text)
		if err != nil {
			return nil, inFlag("nonce", err)
		}
		nonces = append(nonces, nonce)
	}
	reports, err := a.lookUp(ctx, references)
	if err != nil {
		return nil, err
	}
	for i, r := range references {
		switch {
		case r.message == nil && reports[i].Status == relay.Executed:
			// Too late, as its report will say.
		case r.message == nil:
			return nil, usagef("%s is not in the journal: give the message's file, or its --nonce", r.id)
		case r.message.From != payer:
			return nil, usagef("only its payer, %s, can cancel %s, and this is %s", r.message.From, r.id, payer)
		default:
			if err := a.openClient.CheckDomain(r.message.Domain); err != nil {
				return nil, usagef("%s: %w", r.id, err)
			}
			nonces = append(nonces, r.message.Nonce)
		}
	}
	return nonces, nil
}

// cancellations returns what closes the nonces that are still open, and whether it is too late for any.
func (a *app) cancellations(ctx context.Context, payer common.Address, nonces []uint256.Int, f cancelFlags) (_ []*relay.Cancellation, tooLate bool, _ error) {
	client := a.openClient
	now, err := a.now(ctx)
	if err != nil {
		return nil, false, err
	}
	deadline, err := parseTime(f.deadline, now)
	if err != nil {
		return nil, false, inFlag("deadline", err)
	}
	open, tooLate, err := a.openNonces(ctx, payer, nonces)
	if err != nil {
		return nil, false, err
	}
	stranded, err := client.Stranded(ctx, payer, open)
	if err == nil && len(stranded) > 0 {
		err = a.confirm(ctx, fmt.Sprintf("This moves a sliding window, and so also closes nonce %s and every open one before it. Go on?", stranded[0].Dec()))
	}
	if err != nil {
		return nil, false, err
	}
	cancellations := relay.NewCancellations(client.Domain(), payer, open, deadline)
	if f.below != "" {
		moveTo, err := relay.ParseNumber(f.below)
		if err == nil && client.Variant().Window() == 0 {
			err = fmt.Errorf("a %s relay has no window to move", client.Variant())
		}
		if err != nil {
			return nil, false, inFlag("below", err)
		}
		cancellations = append(cancellations, &relay.Cancellation{Domain: client.Domain(), From: payer, MoveTo: &moveTo, Deadline: deadline})
	}
	return cancellations, tooLate, nil
}

// openNonces returns the nonces that are still open, and says what became of the others. It is too late
// if a message has spent one of those, or may have.
func (a *app) openNonces(ctx context.Context, payer common.Address, nonces []uint256.Int) (open []uint256.Int, tooLate bool, _ error) {
	slices.SortFunc(nonces, func(x, y uint256.Int) int { return x.Cmp(&y) })
	claims := make([]relay.Claim, len(nonces))
	for i, nonce := range nonces {
		claims[i] = relay.Claim{Payer: payer, Nonce: nonce}
	}
	engine, err := a.relayer(ctx, relayer.Config{})
	if err != nil {
		return nil, false, err
	}
	closures, err := engine.Closures(ctx, claims)
	if err != nil {
		return nil, false, err
	}
	for i, closure := range closures {
		switch {
		case closure == nil:
			open = append(open, nonces[i])
		case closure.Cause == relay.ByMessage || closure.Cause == relay.Untraced:
			a.notef("Too late for nonce %s: it is already spent.", nonces[i].Dec())
			tooLate = true
		default:
			a.notef("Nonce %s is closed already.", nonces[i].Dec())
		}
	}

	return open, tooLate, nil
}

// carryOut writes a cancellation unsigned, writes it signed, or sends it.
func (a *app) carryOut(ctx context.Context, cancellation *relay.Cancellation, signer relay.Signer, signOnly, printReceipt bool) error {
	if signer == nil {
		return a.printJSON(cancellation.TypedData())
	}
	if signOnly {
		signed, err := relay.SignCancellation(ctx, signer, cancellation)
		if err != nil {
			return err
		}
		return a.printJSON(signed)
	}
	receipt, err := a.transact(ctx, signer, a.openClient.Cancel(cancellation))
	if errors.Is(err, relay.ErrNothingToCancel) && !printReceipt {
		return nil // someone was quicker, and the reports will say who
	}
	if err != nil {
		return fmt.Errorf("cancelling: %w", err)
	}
	a.noteLink(chain(cancellation.Domain.ChainID).txLink(receipt.TxHash))
	if !printReceipt {
		return nil
	}
	return a.result(map[string]any{"status": relay.Cancelled, "txHash": receipt.TxHash, "blockNumber": receipt.BlockNumber},
		"cancelled in transaction %s, block %d", receipt.TxHash, receipt.BlockNumber)
}
