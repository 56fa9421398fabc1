package cli

import (
	"context"

	"github.com/ethereum/go-ethereum/common"
	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

func (a *app) statusCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "status ID|FILE|-...",
		Short: "Show what became of messages",
		Long: `Reports from the chain and the journal. It needs no key, and sends nothing. An id alone is enough for a
message that the journal holds or that was executed; for any other, give its file.`,
		Example: "  transferrelay status messages.jsonl\n  transferrelay status --json $ID",
		Args:    cobra.MinimumNArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return a.status(cmd.Context(), args) },
	}
}

func (a *app) status(ctx context.Context, args []string) error {
	references, err := a.readReferences(ctx, args)
	if err != nil {
		return err
	}
	if err := a.recallUnreported(ctx, references); err != nil {
		return err
	}
	if _, err := a.seekNewest(ctx, 1); err != nil {
		return err
	}
	reports, err := a.lookUp(ctx, references)
	if err != nil {
		return err
	}
	if err := a.printOutcomes(ctx, reports); err != nil {
		return err
	}
	for i, report := range reports {
		if report.Status == relay.Unknown && references[i].message == nil {
			return errIncomplete
		}
	}
	return nil
}

// lookUp returns a report for each reference, and fills in the messages that the journal holds.
func (a *app) lookUp(ctx context.Context, references []reference) ([]relay.Report, error) {
	engine, err := a.relayer(ctx, relayer.Config{})
	if err != nil {
		return nil, err
	}
	var ids []common.Hash
	var messages []*relay.Signed
	for _, r := range references {
		if r.message == nil {
			ids = append(ids, r.id)
		} else {
			messages = append(messages, r.message)
		}
	}
	ofMessages, err := engine.Lookup(ctx, messages)
	if err != nil {
		return nil, err
	}
	ofIDs, err := engine.Status(ctx, ids...)
	if err != nil {
		return nil, err
	}
	reports := make([]relay.Report, len(references))
	for i, r := range references {
		if r.message != nil {
			reports[i] = ofMessages[0]
			ofMessages = ofMessages[1:]
		} else {
			reports[i] = ofIDs[0].Report
			references[i].message = ofIDs[0].Message
			ofIDs = ofIDs[1:]
		}
	}
	return reports, nil
}
