package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/internal/payout"
	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

type payFlags struct {
	payerFlags
	deliveryFlags
	tokenFlags                              []string
	id, receipt, owed, sheetName, safeBatch string
	columns                                 columnsFlag
	dryRun, signOnly, permit, cancel, again bool
	signedElsewhere                         bool
}

// sends reports whether the command is to execute the messages, rather than write them.
func (f payFlags) sends() bool { return !f.signOnly && !f.unsigned && f.safeBatch == "" }

func (a *app) payCommand() *cobra.Command {
	var f payFlags
	cmd := &cobra.Command{
		Use:   "pay FILE|- --token ADDRESS --id LABEL",
		Short: "Pay a spreadsheet's rows, exactly once",
		Long: `Pays the rows of a workbook or a CSV file with columns such as "address" and "amount", or of a list with
an address and an amount on each line. Amounts are in token units, of one token or of several. It
simulates every row, shows a preview and asks, then pays and writes a receipt.

It is safe to interrupt, and to run again with the same key on any machine: an account pays the rows
once under each --id. Another key would pay them again, unless it uses the same journal.

Give each payout its own id, such as the month; 'sign --id' shares these ids. The same rows under
another id within three days are refused as a repeat. If a file changes after its run has begun, keep
its id: --cancel withdraws what is unpaid, and --owed writes what is left to pay.`,
		Example: `  transferrelay pay payroll.csv --token $TOKEN --id 2027-01 --dry-run
  transferrelay pay payroll.csv --token $TOKEN --id 2027-01
  transferrelay pay invoices.xlsx --token USD=$USDC --token $EURC --id 2027-01
  transferrelay pay payroll.csv --token $TOKEN --id 2027-01 --from $SAFE --safe-batch batch.json
  transferrelay pay payroll.csv --token $TOKEN --id 2027-01 --sign-only --permit > signed.jsonl
  transferrelay pay payroll.csv --token $TOKEN --id 2027-01 --from $SAFE --unsigned > unsigned.jsonl
  transferrelay pay edited.csv --token $TOKEN --id 2027-01 --owed rest.csv`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkIDFlag(cmd, f.id); err != nil {
				return err
			}
			if f.signedElsewhere && !f.cancel {
				return usagef("--signed-elsewhere needs --cancel")
			}
			if cmd.Flags().Changed("safe-batch") && (f.safeBatch == "" || !f.from.given) {
				return usagef("--safe-batch needs a file's name, and --from with the Safe's address")
			}
			return a.pay(cmd.Context(), args[0], f)
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.tokenFlags, "token", nil, "a `token` to pay: its address, or its name in the config file. NAME=TOKEN says what the file calls it; repeatable")
	flags.StringVar(&f.sheetName, "sheet", "", "read the workbook's sheet of this `name`")
	flags.StringVar(&f.safeBatch, "safe-batch", "", "use no key, and write this `file` for the Transaction Builder of the Safe that --from names")
	flags.StringVar(&f.id, "id", "", "the run's `label`, such as 2027-01; only --dry-run and a file from --owed need none")
	flags.BoolVar(&f.again, "again", false, "pay rows that another id has paid in the last three days, or may still be paying; "+
		"under an id that differs from another only in case; or to someone whom this id has paid in another token")
	flags.Var(&f.columns, "column", "read to, amount or token from the column with this header, as in amount=Net; "+
		"token=none says that no column names the token, and ignore=NAME leaves a column out; repeatable")
	flags.BoolVar(&f.dryRun, "dry-run", false, "show the preview, and sign nothing; with --from it needs no key")
	flags.StringVar(&f.receipt, "receipt", "", "write the receipt to this `file` (default: NAME.ID.receipt.csv or .xlsx, beside the input)")
	flags.BoolVar(&f.signOnly, "sign-only", false, "print signed messages for anyone to submit, and send nothing")
	flags.BoolVar(&f.permit, "permit", false, "if the allowance is short, sign an EIP-2612 permit for what is due")
	flags.BoolVar(&f.cancel, "cancel", false, "pay nothing, and cancel the unpaid messages of the run")
	flags.BoolVar(&f.signedElsewhere, "signed-elsewhere", false, "with --cancel, close the id's nonces although neither the journal nor the chain shows the run")
	flags.StringVar(&f.owed, "owed", "", "pay nothing, and write to this `file` what the run has left to pay")
	f.deliveryFlags.register(cmd)
	f.payerFlags.register(cmd, "typed data for the payer's wallet, valid for seven days")
	requireFlags(cmd, "token")
	cmd.MarkFlagsMutuallyExclusive("dry-run", "cancel", "owed")
	cmd.MarkFlagsMutuallyExclusive("unsigned", "sign-only", "relayer", "safe-batch")
	cmd.MarkFlagsMutuallyExclusive("cancel", "relayer")
	cmd.MarkFlagsMutuallyExclusive("unsigned", "permit", "safe-batch")
	return cmd
}

// payJob is one use of the pay command, with its file read and its runs looked up.
type payJob struct {
	*app
	payFlags
	path   string
	payer  common.Address
	signer relay.Signer // nil if the payer's key is elsewhere, or not needed
	sheet  *sheet.Sheet
	payout *payout.Payout
}

func (a *app) pay(ctx context.Context, path string, f payFlags) error {
	p := &payJob{app: a, payFlags: f, path: path}
	if err := p.open(ctx); err != nil {
		return err
	}
	if !f.dryRun {
		p.updateReceipts() // first, so that old receipts are corrected even if the command then fails
	}
	// Two kinds of dry run show the preview although there is nothing to sign: one without an id, whose conflict
	// is only that it has none, and one of a paid file with --json, whose result is always the preview.
	previewAnyway := p.payout.ID() == "" || f.dryRun && a.json && p.payout.Conflict() == nil
	switch {
	case f.cancel:
		defer p.updateReceipts()
		return p.cancelRun(ctx)
	case f.owed != "":
		return p.writeOwed()
	case p.nothingToSign() && !previewAnyway:
		return p.finish()
	}

	previews, err := p.payout.Preview(ctx)
	if err != nil {
		return err
	}
	if err := p.review(ctx, previews); err != nil {
		return err
	}
	switch {
	case f.dryRun:
		return nil
	case f.unsigned:
		return p.writeUnsigned(ctx)
	case f.safeBatch != "":
		return p.writeSafeBatches(ctx, previews)
	}
	route, err := a.delivery(ctx, f.deliveryFlags, p.signer)
	if err != nil {
		return err
	}
	messages, err := p.signRun(ctx, previews)
	switch {
	case p.nothingToSign():
		return p.finish()
	case err != nil:
		return err
	case f.signOnly:
		return printMessages(p, messages, messages[0].ValidBefore)
	}
	a.confirmedGas = previews.Gas()
	update, done := a.progress()
	err = p.payout.Execute(ctx, route, messages, relay.SubmitOptions{Wait: f.wait, Progress: update})
	done()
	return p.conclude(err)
}

// nothingToSign reports whether the file is already paid or has a conflict. Another
// process can cause either at any time.
func (p *payJob) nothingToSign() bool { return p.payout.Conflict() != nil || p.payout.Done() }

// finish ends a command that has nothing to sign.
func (p *payJob) finish() error {
	conflict := p.payout.Conflict()
	if conflict == nil {
		return p.conclude(nil)
	}
	// An edited file is paid if its runs and their remainders have paid exactly its amounts.
	if owed, err := p.payout.Owed(); err == nil && owed.IsSettled() {
		_, err := fmt.Fprintf(p.summaryOutput(), "%s in %s: already paid, by %s.\nNothing was sent. Each run has its own receipt.\n",
			p.payout.Total(), show.Count(len(p.sheet.Rows), "row"), printable.Text(p.payout.Predecessors()))
		return err
	}
	if errors.Is(conflict, payout.ErrBatchIncomplete) {
		return errors.Join(p.report(), fmt.Errorf("%w.\n%s", conflict, p.advice(conflict)))
	}
	return p.conflictError(conflict)
}

// signRun asks for confirmation, and signs the messages. It returns none if the run was paid, or gained a
// conflict, while it waited for the answer.
func (p *payJob) signRun(ctx context.Context, previews payout.Previews) ([]*relay.Signed, error) {
	verb := "Sign for"
	if p.sends() {
		verb = "Pay"
	}
	if err := p.confirm(ctx, fmt.Sprintf("%s %s in %s?", verb, p.payout.Due(previews), show.Count(previews.DueRows(), "row"))); err != nil {
		return nil, err
	}
	// Another machine may have paid while we waited for the answer.
	if !p.yes {
		if err := p.payout.Refresh(ctx); err != nil || p.nothingToSign() {
			return nil, err
		}
	}
	// Check that the receipt can be written before anything is paid.
	if p.sends() {
		if _, err := p.writeReceipt(); err != nil {
			return nil, usage(err)
		}
	}
	return p.payout.Sign(ctx, p.signer, previews)
}
