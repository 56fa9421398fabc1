package cli

import (
	"cmp"
	"context"
	"maps"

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
	reports, err := a.lookUp(ctx, references)
	if err != nil {
		return err
	}
	var found []relay.Report
	for _, report := range reports {
		if report.Status == "" {
			a.notef("%s is not in the journal and was not executed on this relay. Give the message's file to learn more.", report.ID)
		} else {
			found = append(found, report)
		}
	}
	if err := a.printReports(found); err != nil || len(found) == len(reports) {
		return err
	}
	return errIncomplete
}

// lookUp returns a report for each reference, with no status for an id of which nothing is known.
// It fills in the messages that the journal holds.
func (a *app) lookUp(ctx context.Context, references []reference) ([]relay.Report, error) {
	engine, err := a.relayer(ctx, relayer.Config{})
	if err != nil {
		return nil, err
	}
	var ids []common.Hash
	var messages []*relay.Signed
	known := map[common.Hash]relay.Report{}
	for _, r := range references {
		if r.message == nil {
			ids = append(ids, r.id)
		} else if err := a.openClient.CheckDomain(r.message.Domain); err != nil {
			known[r.id] = relay.Rejection(r.id, err)
		} else {
			messages = append(messages, r.message)
		}
	}
	reports, err := engine.Lookup(ctx, messages)
	if err != nil {
		return nil, err
	}
	for _, report := range reports {
		known[report.ID] = report
	}

	records, err := engine.Status(ctx, ids...)
	if err != nil {
		return nil, err
	}
	held := map[common.Hash]*relay.Signed{}
	var strangers []common.Hash
	for i, record := range records {
		if record == nil {
			strangers = append(strangers, ids[i])
		} else {
			known[record.ID], held[record.ID] = record.Report, record.Signed
		}
	}
	if len(strangers) > 0 {
		executed, err := a.openClient.FindExecuted(ctx, strangers)
		if err != nil {
			return nil, err
		}
		maps.Copy(known, executed)
	}

	reports = make([]relay.Report, len(references))
	for i, r := range references {
		reports[i], references[i].message = known[r.id], cmp.Or(r.message, held[r.id])
		reports[i].ID = r.id
	}
	return reports, nil
}
