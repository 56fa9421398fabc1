package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/internal/cancelplan"
	"github.com/transferrelay/transferrelay/internal/parse"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/relay"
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
The payer's key sends the transaction. With --sign-only it signs cancellations that anyone can submit.`,
		Example: `  transferrelay cancel scheduled.json
  transferrelay cancel --nonce 7,8,9
  transferrelay cancel scheduled.json --sign-only > cancellation.json
  transferrelay cancel $ID --from $SAFE --unsigned`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.cancel(cmd.Context(), args, f) },
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&f.nonces, "nonce", nil, "cancel these `nonces`, whatever was signed with them")
	flags.StringVar(&f.below, "below", "", "on a sliding relay, cancel every lower nonce in this `nonce`'s lane")
	flags.BoolVar(&f.signOnly, "sign-only", false, "print signed cancellations for anyone to submit, and send nothing")
	flags.StringVar(&f.deadline, "deadline", "7d", "with --sign-only or --unsigned, the `time` until which the cancellation can be submitted")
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
	request, err := a.cancelRequest(ctx, payer, references, f)
	if err != nil {
		return err
	}
	plan, err := a.reviewCancellation(ctx, request)
	if err != nil {
		return err
	}
	tooLate := plan.TooLate()
	for _, cancellation := range plan.Cancellations {
		if err := a.issueCancellation(ctx, cancellation, signer, f.signOnly, len(references) == 0); err != nil {
			return err
		}
	}

	// The messages' statuses are worth reporting unless a cancellation was only printed, and is still to be submitted.
	sent := signer != nil && !f.signOnly
	if len(references) > 0 && (sent || len(plan.Cancellations) == 0) {
		reports, err := a.lookUp(ctx, references)
		if err != nil {
			return err
		}
		if err := a.printOutcomes(ctx, reports); err != nil {
			return err
		}
		tooLate = tooLate || !allHave(reports, relay.Cancelled, relay.Superseded, relay.Expired)
	}
	for _, r := range references {
		if m := r.message; m != nil && m.Permit != nil && !tooLate {
			a.notef("Message %s came with a permit, which whoever has a copy can still use. To void it, set the allowance:\n"+
				"  transferrelay approve --token %s --amount AMOUNT", m.ID(), m.Token)
		}
	}
	if tooLate {
		return errIncomplete
	}
	return nil
}

// cancelRequest reads the flags and the arguments.
func (a *app) cancelRequest(ctx context.Context, payer common.Address, references []reference, f cancelFlags) (*cancelplan.Request, error) {
	request := &cancelplan.Request{Payer: payer}
	for _, text := range f.nonces {
		nonce, err := parse.Number(text)
		if err != nil {
			return nil, inFlag("nonce", err)
		}
		request.Nonces = append(request.Nonces, nonce)
	}
	if f.below != "" {
		below, err := parse.Number(f.below)
		if err != nil {
			return nil, inFlag("below", err)
		}
		request.Below = &below
	}
	reports, err := a.lookUp(ctx, references)
	if err != nil {
		return nil, err
	}
	for i, r := range references {
		switch {
		case r.message != nil:
			if err := request.AddMessage(a.openClient, &r.message.Message); err != nil {
				return nil, usage(err)
			}
		case reports[i].Status != relay.Executed: // an executed one is reported as too late
			return nil, usagef("%s is not in the journal: give the message's file, or its --nonce", r.id)
		}
	}
	now, err := a.now(ctx)
	if err != nil {
		return nil, err
	}
	if request.Deadline, err = parseTime(f.deadline, now); err != nil {
		return nil, inFlag("deadline", err)
	}
	return request, nil
}

// reviewCancellation shows which nonces are closed already, and asks before closing any that were not named.
func (a *app) reviewCancellation(ctx context.Context, request *cancelplan.Request) (*cancelplan.Plan, error) {
	j, err := a.journal(ctx)
	if err != nil {
		return nil, err
	}
	plan, err := cancelplan.New(ctx, a.openClient, j, *request)
	if errors.Is(err, cancelplan.ErrNoWindow) {
		err = inFlag("below", err)
	}
	if err != nil {
		return nil, err
	}
	for _, closed := range plan.Closed {
		if closed.Spent {
			a.notef("Too late for nonce %s: it is already spent.", closed.Nonce.Dec())
		} else {
			a.notef("Nonce %s is closed already.", closed.Nonce.Dec())
		}
	}
	if len(plan.Stranded) > 0 {
		err = a.confirm(ctx, fmt.Sprintf("This moves a sliding window, and so also closes nonce %s and every open one before it. Go on?", plan.Stranded[0].Dec()))
	}
	return plan, err
}

// issueCancellation prints a cancellation's typed data if there is no signer, prints it signed with signOnly, and
// otherwise sends it. printReceipt is false if the caller will report on the cancelled messages itself.
func (a *app) issueCancellation(ctx context.Context, cancellation *relay.Cancellation, signer relay.Signer, signOnly, printReceipt bool) error {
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
	receipt, err := a.transactCancellation(ctx, signer, a.openClient.Cancel(cancellation))
	if errors.Is(err, relay.ErrNothingToCancel) && !printReceipt {
		return nil // the nonces were closed in the meantime, and the reports will say how
	}
	if err != nil {
		return fmt.Errorf("cancelling: %w", err)
	}
	a.noteLink(show.Chain(cancellation.Domain.ChainID).TxLink(receipt.TxHash))
	if !printReceipt {
		return nil
	}
	return a.result(map[string]any{"status": relay.Cancelled, "txHash": receipt.TxHash, "blockNumber": receipt.BlockNumber},
		"cancelled in transaction %s, block %d", receipt.TxHash, receipt.BlockNumber)
}
