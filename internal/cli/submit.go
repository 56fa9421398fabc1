package cli

import (
	"bufio"
	"context"
	"errors"
	"io"

	"github.com/ethereum/go-ethereum/common"
	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/internal/bom"
	"github.com/transferrelay/transferrelay/internal/once"
	"github.com/transferrelay/transferrelay/internal/parse"
	"github.com/transferrelay/transferrelay/internal/safe"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/relay"
)

type submitFlags struct {
	deliveryFlags
	signatures, signatureFiles []string
}

func (a *app) submitCommand() *cobra.Command {
	var f submitFlags
	cmd := &cobra.Command{
		Use:   "submit FILE|ID|-",
		Short: "Execute signed messages, in batches",
		Long: `Executes a file of signed messages, one a line or in an array, and prints what became of each. One that
cannot execute gets its reason, costs no gas and does not stop the others. Signed cancellations in
the file go first. It is safe to interrupt, and to run again: nothing is ever paid twice.

To finish an interrupted payment without its file, give its message id: the journal has the message.

Signatures are matched to the file's unsigned messages in order, but a Safe's owners' can come in any order.`,
		Example: `  transferrelay submit messages.jsonl
  transferrelay sign --token $TOKEN --to $SHOP --amount 1.5 | transferrelay submit - --json
  transferrelay submit messages.jsonl --relayer https://relayer.example
  transferrelay submit unsigned.json --signature $(cast wallet sign --ledger --data --from-file unsigned.json)`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.submit(cmd.Context(), args[0], f) },
	}
	flags := cmd.Flags()
	f.register(cmd)
	flags.StringArrayVar(&f.signatures, "signature", nil, "the signature, in `hex`, of the file's next unsigned message")
	flags.StringArrayVar(&f.signatureFiles, "signatures", nil, "a `file` of such signatures, one a line; repeatable, as for each owner of a Safe")
	cmd.MarkFlagsMutuallyExclusive("signature", "signatures")
	return cmd
}

func (a *app) submit(ctx context.Context, path string, f submitFlags) error {
	documents, err := a.documentsToSubmit(ctx, path)
	if err != nil {
		return err
	}
	if err := a.attachSignatures(ctx, path, documents, f); err != nil {
		return err
	}
	route, err := a.delivery(ctx, f.deliveryFlags, nil)
	if err != nil {
		return err
	}
	if f.service == "" { // a service takes only the tokens that it has checked
		if err := a.refuseCollectibles(ctx, documents); err != nil {
			return err
		}
	}
	db, err := a.database(ctx)
	if err != nil {
		return err
	}

	var messages []*relay.Signed
	var reports []relay.Report
	for _, document := range documents {
		if document.Message != nil {
			messages = append(messages, document.Message)
			continue
		}
		report, err := route.cancel(ctx, document.Cancellation)
		if err != nil {
			return errors.Join(err, a.printReports(reports))
		}
		reports = append(reports, report)
	}
	handover, err := once.HandOver(ctx, db, messages)
	if err != nil {
		return errors.Join(err, a.printReports(reports))
	}
	var submitErr error // returned only after the reports so far are printed and recorded
	if len(messages) > 0 {
		update, done := a.progress()
		var sent []relay.Report
		sent, submitErr = route.Submit(ctx, messages, relay.SubmitOptions{Wait: f.wait, Progress: update})
		done()
		reports = append(reports, sent...)
	}
	if err := a.printReports(reports); err != nil {
		return err
	}
	recordErr := handover.Reported(ctx, reports)
	if err := errors.Join(submitErr, recordErr); err != nil {
		return err
	}
	if len(reports) > 1 {
		a.notef("%s.", tally(reports))
	} else if reports[0].Status == relay.Executed {
		a.noteLink(show.Chain(documents[0].Domain().ChainID).TxLink(reports[0].TxHash))
	}
	if anyHas(reports, relay.Queued) && f.service == "" {
		a.notef("What is queued waits in the journal. To send it, submit the file again later, or add --wait.")
	}
	if !allHave(reports, relay.Executed) {
		return errIncomplete
	}
	return nil
}

// documentsToSubmit reads a file, or finds the unreported message that an id names.
func (a *app) documentsToSubmit(ctx context.Context, arg string) ([]relay.Document, error) {
	if !messageID.MatchString(arg) {
		return a.readDocuments(ctx, arg)
	}
	named := []reference{{id: common.HexToHash(arg)}}
	if err := a.recallUnreported(ctx, named); err != nil {
		return nil, err
	}
	if named[0].message == nil {
		return nil, usagef("the journal has no unreported message %s: give the message's file, or ask 'transferrelay status'", arg)
	}
	return []relay.Document{{Message: named[0].message}}, nil
}

// attachSignatures attaches the signatures from the flags to the unsigned documents, in order. With a node, the
// signatures of a Safe's owners can come in any order, and are combined into one for each document.
func (a *app) attachSignatures(ctx context.Context, path string, documents []relay.Document, f submitFlags) error {
	texts := f.signatures
	for _, file := range f.signatureFiles {
		words, err := readInput(ctx, a, file, readWords)
		if err != nil {
			return err
		}
		texts = append(texts, words...)
	}
	var unsigned []*relay.Document
	for i := range documents {
		if documents[i].Unsigned {
			unsigned = append(unsigned, &documents[i])
		}
	}
	if len(texts) == 0 && len(unsigned) > 0 {
		return usagef("%s: line %d: signature is missing. Add it there, or give --signature", path, unsigned[0].Line)
	}
	signatures := make([][]byte, len(texts))
	for i, text := range texts {
		var err error
		if signatures[i], err = parse.Signature(text); err != nil {
			return usagef("signature %d: %w", i+1, err)
		}
	}
	if len(unsigned) > 0 && len(a.rpcURLs) > 0 {
		node, err := a.node(ctx)
		if err != nil {
			return err
		}
		if signatures, err = safe.Arrange(ctx, node, unsigned, signatures); errors.Is(err, safe.ErrSignatures) {
			return usagef("%s: %w", path, err)
		} else if err != nil {
			return err
		}
	}
	if len(signatures) != len(unsigned) {
		return usagef("%s has %d unsigned messages, and %d signatures were given", path, len(unsigned), len(signatures))
	}
	for i, signature := range signatures {
		unsigned[i].Attach(signature)
	}
	return nil
}

// maxSignatures bounds the memory that a file of signatures can take.
const maxSignatures = 1_000_000

func readWords(r io.Reader) (words []string, err error) {
	scanner := bufio.NewScanner(bom.NewReader(r))
	scanner.Split(bufio.ScanWords)
	for scanner.Scan() && len(words) <= maxSignatures {
		words = append(words, scanner.Text())
	}
	return words, scanner.Err()
}
