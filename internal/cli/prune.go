package cli

import (
	"context"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/internal/parse"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay/journal"
)

func (a *app) pruneCommand() *cobra.Command {
	var age string
	cmd := &cobra.Command{
		Use:   "prune --older-than AGE",
		Short: "Delete old, finished messages from the journal",
		Long: `Deletes the relay's messages whose status became final longer ago than the age given, with their
changes and undelivered webhooks. The journal keeps the evidence that an order or an id was paid, so
nothing can be paid twice. Relayers can keep running.`,
		Example: "  transferrelay prune --older-than 90d",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.prune(cmd.Context(), age) },
	}
	cmd.Flags().StringVar(&age, "older-than", "", "the `age`, such as 90d or 12h")
	requireFlags(cmd, "older-than")
	return cmd
}

func (a *app) prune(ctx context.Context, age string) error {
	// A duration counted from the epoch is its length in seconds. parseTime also takes bare numbers and dates, which are not ages.
	seconds, err := parseTime(age, time.Unix(0, 0))
	_, numberErr := parse.Number(age)
	isNumber, isDate := numberErr == nil, strings.Contains(age, ":")
	if err != nil || isNumber || isDate {
		return usagef("--older-than: %.40q is not an age such as 90d or 12h", age)
	}
	j, err := a.journal(ctx)
	if err != nil {
		return err
	}
	before := time.Unix(time.Now().Unix()-unixtime.Seconds(seconds), 0)
	var pruned struct {
		Messages     int `json:"messages"`
		Preparations int `json:"preparations"`
	}
	if pruned.Messages, pruned.Preparations, err = (*journal.Journal)(j).Prune(ctx, before); err != nil {
		return err
	}
	return a.result(pruned, "Deleted %s and %s.", show.Count(pruned.Messages, "message"), show.Count(pruned.Preparations, "preparation"))
}
