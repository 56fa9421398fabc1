package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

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
	token                                   addressFlag
	id, receipt, owed                       string
	columns                                 columnsFlag
	dryRun, signOnly, permit, cancel, again bool
	signedElsewhere                         bool
}

// sends reports whether the command is to execute the messages, rather than write them.
func (f payFlags) sends() bool { return !f.signOnly && !f.unsigned }

func (a *app) payCommand() *cobra.Command {
	var f payFlags
	cmd := &cobra.Command{
		Use:   "pay FILE|- --token ADDRESS --id LABEL",
		Short: "Pay a spreadsheet's rows, exactly once",
		Long: `Pays the rows of a CSV file with columns such as "address" and "amount", or of a list with an address
and an amount on each line. Amounts are in token units. It simulates every row, shows a preview and
asks, then pays and writes a receipt.

It is safe to interrupt, and to run again with the same key on any machine: an account pays the rows
once under each --id. Another key is another payer, which only the same journal can stop.

Give each payout its own id, such as the month; 'sign --id' shares these ids. The same rows under
another id within three days are taken for a mistake. If a file changes after its run has begun, keep
its id: --cancel withdraws what is unpaid, and --owed writes what is left to pay.`,
		Example: `  transferrelay pay payroll.csv --token $TOKEN --id 2027-01 --dry-run
  transferrelay pay payroll.csv --token $TOKEN --id 2027-01
  transferrelay pay payroll.csv --token $TOKEN --id 2027-01 --sign-only --permit > signed.jsonl
  transferrelay pay payroll.csv --token $TOKEN --id 2027-01 --from $SAFE --unsigned > unsigned.jsonl
  transferrelay pay edited.csv --token $TOKEN --id 2027-01 --owed rest.csv`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("id") && (f.id == "" || f.id != strings.TrimSpace(f.id)) {
				return usagef("--id must not be empty, nor start or end with a space")
			}
			if f.signedElsewhere && !f.cancel {
				return usagef("--signed-elsewhere needs --cancel")
			}
			return a.pay(cmd.Context(), args[0], f)
		},
	}
	flags := cmd.Flags()
	flags.Var(&f.token, "token", "the token")
	flags.StringVar(&f.id, "id", "", "the run's `label`, such as 2027-01; only --dry-run and a file from --owed need none")
	flags.BoolVar(&f.again, "again", false, "pay rows that another id has paid in the last three days, or may still be paying, or under an id that differs from another only in case")
	flags.Var(&f.columns, "column", "read to, amount or token from the column with this header, as in amount=Net; token=none says that no column names the token, and ignore=NAME leaves a column out; repeatable")
	flags.BoolVar(&f.dryRun, "dry-run", false, "show the preview, and sign nothing; with --from it needs no key")
	flags.StringVar(&f.receipt, "receipt", "", "write the receipt to this `file` (default: NAME.ID.receipt.csv, beside the input)")
	flags.BoolVar(&f.signOnly, "sign-only", false, "print signed messages for anyone to submit, and send nothing")
	flags.BoolVar(&f.permit, "permit", false, "if the allowance is short, sign an EIP-2612 permit for what is due")
	flags.BoolVar(&f.cancel, "cancel", false, "pay nothing, and cancel the unpaid messages of the run")
	flags.BoolVar(&f.signedElsewhere, "signed-elsewhere", false, "with --cancel, close the id's nonces although neither the journal nor the chain shows the run")
	flags.StringVar(&f.owed, "owed", "", "pay nothing, and write to this `file` what the run has left to pay")
	f.deliveryFlags.register(cmd)
	f.payerFlags.register(cmd, "typed data for the payer's wallet, valid for seven days")
	requireFlags(cmd, "token")
	cmd.MarkFlagsMutuallyExclusive("dry-run", "cancel", "owed")
	cmd.MarkFlagsMutuallyExclusive("unsigned", "sign-only", "relayer")
	cmd.MarkFlagsMutuallyExclusive("cancel", "relayer")
	cmd.MarkFlagsMutuallyExclusive("unsigned", "permit")
	return cmd
}

// payJob is one use of the pay command, with its file read and its run looked up.
type payJob struct {
	*app
	payFlags
	path   string
	token  relay.Token
	payer  common.Address
	signer relay.Signer // nil if the payer's key is elsewhere, or not needed
	sheet  *sheet.Sheet
	run    *payout.Run
}

func (a *app) pay(ctx context.Context, path string, f payFlags) error {
	p := &payJob{app: a, payFlags: f, path: path}
	if err := p.open(ctx); err != nil {
		return err
	}
	switch {
	case f.cancel:
		defer p.updateReceipt()
		return p.cancelRun(ctx)
	case f.owed != "":
		p.updateReceipt()
		return p.writeOwed()
	case !f.dryRun && (!p.run.Done() || p.run.Conflict() != nil):
		p.updateReceipt() // before the command can stop for any reason
	}
	// A dry run needs no id, and in JSON its result is always the preview.
	if p.run.ID() != "" && p.isOver() && (p.run.Conflict() != nil || !f.dryRun || !a.json) {
		return p.finish()
	}

	preview, err := p.run.Preview(ctx)
	if err != nil {
		return err
	}
	if err := p.review(ctx, preview); err != nil || f.dryRun {
		return err
	}
	if f.unsigned {
		return p.writeUnsigned(ctx)
	}
	route, err := a.delivery(ctx, f.deliveryFlags, p.signer)
	if err != nil {
		return err
	}
	messages, err := p.signRun(ctx, preview)
	switch {
	case p.isOver():
		return p.finish()
	case err != nil:
		return err
	case f.signOnly:
		return handOver(p, messages, messages[0].ValidBefore)
	}
	update, done := a.progress()
	err = p.run.Execute(ctx, route, messages, relay.SubmitOptions{Wait: f.wait, Progress: update})
	done()
	return p.conclude(err)
}

// isOver reports whether there is nothing to sign, because the run is paid or has a conflict. Another
// process can cause either at any time.
func (p *payJob) isOver() bool { return p.run.Conflict() != nil || p.run.Done() }

// finish ends a command that has nothing to sign.
func (p *payJob) finish() error {
	conflict := p.run.Conflict()
	if conflict == nil {
		return p.conclude(nil)
	}
	// An edited file is paid if its run and the remainders have paid exactly its amounts.
	if owed, err := p.run.Owed(); err != nil || len(owed.Rows) > 0 || len(owed.Overpaid) > 0 {
		return p.stop(conflict)
	}
	_, err := fmt.Fprintf(p.summaryOutput(), "%s in %s: already paid, by %s.\nNothing was sent. Each run has its own receipt.\n",
		p.token.Format(p.sheet.Total), show.Count(len(p.sheet.Rows), "row"), printable.Text(p.run.Predecessors()))
	return err
}

func (p *payJob) open(ctx context.Context) (err error) {
	if p.token, err = p.app.token(ctx, p.payFlags.token.Address); err != nil {
		return err
	}
	options := sheet.Options{
		Token: p.token.Address, Decimals: p.token.Decimals, Symbol: p.token.Symbol, Relay: p.openClient.Domain().Relay, Columns: p.columns.Columns,
		ChainID: p.openClient.Domain().ChainID,
	}
	p.sheet, err = readInput(ctx, p.app, p.path, func(r io.Reader) (*sheet.Sheet, error) {
		file, err := sheet.Read(r, options)
		if problems, ok := errors.AsType[sheet.Problems](err); ok {
			err = fmt.Errorf("nothing was sent, because of %s:\n%w", show.Count(len(problems), "problem"), problems)
		}
		return file, err
	})
	if err != nil {
		return err
	}
	keyless := p.payerFlags
	keyless.unsigned = p.unsigned || p.from.given && (p.dryRun || p.owed != "")
	if p.payer, p.signer, err = p.app.payer(ctx, keyless); err != nil {
		return err
	}
	j, err := p.journal(ctx)
	if err != nil {
		return err
	}
	config := payout.Config{
		Client: p.openClient, Node: p.openNode, Journal: j, Payer: p.payer, Token: p.token,
		ID: p.id, Again: p.again, SignedElsewhere: p.signedElsewhere,
	}
	if err := config.ReadOwedHeader(p.sheet); err != nil {
		return usage(err)
	}
	if p.run, err = payout.Open(ctx, config, p.sheet.Rows); err != nil || config.ID != "" || p.dryRun {
		return err
	}
	if config.ID, err = p.askForID(ctx); err != nil {
		return err
	}
	p.run, err = payout.Open(ctx, config, p.sheet.Rows)
	return err
}

func (p *payJob) signRun(ctx context.Context, preview *payout.Preview) ([]*relay.Signed, error) {
	verb := "Sign for"
	if p.sends() {
		verb = "Pay"
	}
	if err := p.confirm(ctx, fmt.Sprintf("%s %s in %s?", verb, p.token.Format(preview.Due), show.Count(preview.DueRows, "row"))); err != nil {
		return nil, err
	}
	// Another machine may have paid while we waited for the answer.
	if !p.yes {
		if err := p.run.Refresh(ctx); err != nil || p.isOver() {
			return nil, err
		}
	}
	// Check that the receipt can be written before anything is paid.
	if p.sends() {
		if _, err := p.writeReceipt(); err != nil {
			return nil, usage(err)
		}
	}
	messages, err := p.run.Sign(ctx, p.signer)
	if err != nil {
		return nil, err
	}
	return messages, p.run.AddPermit(ctx, p.signer, preview, messages)
}
