package cli

import (
	"context"
	"errors"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/internal/history"
	"github.com/transferrelay/transferrelay/internal/payout"
	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/internal/store"
)

// defaultHistoryLimit keeps a list with no filter on one screen.
const defaultHistoryLimit = 20

type historyFlags struct {
	since, until, run, tx, receipt string
	tokens                         []string
	recipient                      addressFlag
	payments, csv                  bool
	limit                          uint
}

func (a *app) historyCommand() *cobra.Command {
	var f historyFlags
	cmd := &cobra.Command{
		Use:   "history",
		Short: "List past runs and their payments",
		Long: `Lists the journal's runs of 'pay', the newest first, with what they paid and what the gas cost. With
--payments, --recipient, --run or --tx it lists each payment. Dates are in UTC.

With a node it lists that node's chain, and first looks up the runs that were not over. Without one
it lists every chain, as the journal last saw it.`,
		Example: `  transferrelay history
  transferrelay history --since 2027-01-01 --until 2027-03-31 --payments --csv > quarter.csv
  transferrelay history --recipient $ADDRESS
  transferrelay history --run 2027-01 --receipt january.xlsx`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			filter, err := a.historyFilter(f)
			if err != nil {
				return err
			}
			if filter.IsZero() && !f.csv && !cmd.Flags().Changed("limit") {
				f.limit = defaultHistoryLimit
			}
			return a.history(cmd.Context(), filter, f)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.since, "since", "", "only from this `date` on, such as 2027-01-01, or from this time")
	flags.StringVar(&f.until, "until", "", "only up to the end of this `date`, or before this time")
	flags.Var(&f.recipient, "recipient", "only payments to this address")
	flags.StringArrayVar(&f.tokens, "token", nil, "only this `token`, given as for 'pay'; repeatable")
	flags.StringVar(&f.run, "run", "", "only payments of the run with this `id`, and of what it left owing")
	flags.StringVar(&f.tx, "tx", "", "only payments of the transaction with this `hash`")
	flags.BoolVar(&f.payments, "payments", false, "list payments, not runs")
	flags.BoolVar(&f.csv, "csv", false, "print CSV")
	flags.UintVar(&f.limit, "limit", 0, "list at most this `number`, or with 0 all (default: all, or 20 with no filter and no --csv)")
	flags.StringVar(&f.receipt, "receipt", "", "list nothing, and write the receipt of --run to this `file`, as CSV or .xlsx")
	return cmd
}

func (a *app) historyFilter(f historyFlags) (filter history.Filter, err error) {
	filter.Run, filter.Recipient = f.run, f.recipient.Address
	switch {
	case f.csv && a.json:
		return filter, usagef("give --csv or --json, not both")
	case f.receipt != "" && f.run == "":
		return filter, usagef("--receipt needs --run, the run's id")
	case f.recipient.given && f.recipient.Address == common.Address{}:
		return filter, usagef("--recipient: the zero address is never paid")
	}
	if f.tx != "" {
		err := filter.TxHash.UnmarshalText([]byte(f.tx))
		if err != nil || filter.TxHash == (common.Hash{}) {
			return filter, usagef("--tx: %.80q is not a transaction's hash, which is 0x and 64 hex digits", f.tx)
		}
	}
	if filter.Since, err = parseDate("since", f.since, 0); err != nil {
		return filter, err
	}
	if filter.Until, err = parseDate("until", f.until, 1); err != nil {
		return filter, err
	}
	if f.until != "" && filter.Until <= filter.Since {
		return filter, usagef("--until must be later than --since")
	}
	for _, flag := range f.tokens {
		_, text, err := cutTokenName(flag)
		if err != nil {
			return filter, err
		}
		token, err := a.tokenAddress(text)
		if err != nil {
			return filter, err
		}
		filter.Tokens = append(filter.Tokens, token)
	}
	return filter, nil
}

// parseDate reads an RFC 3339 time or a date, and returns Unix seconds, or 0 for an empty text. It adds addDays
// to a date, but not to a time, so that --until can include the whole of its day.
func parseDate(flag, text string, addDays int) (uint64, error) {
	moment, err := time.Parse(time.RFC3339, text)
	if day, dayErr := time.Parse(time.DateOnly, text); dayErr == nil {
		moment, err = day.AddDate(0, 0, addDays), nil
	}
	if err != nil && text != "" {
		return 0, usagef("--%s: %.40q is not a date such as 2027-03-31, nor a time such as 2027-03-31T09:00:00Z", flag, text)
	}
	return uint64(max(moment.Unix(), 0)), nil
}

func (a *app) history(ctx context.Context, filter history.Filter, f historyFlags) error {
	chains, err := a.historyChains(ctx)
	if err != nil {
		return err
	}
	switch {
	case f.receipt != "":
		return a.rewriteReceipt(ctx, chains, filter, f.receipt)
	case f.payments || f.recipient.given || f.run != "" || f.tx != "":
		return list(ctx, a, f, paymentListing, chains, filter)
	}
	return list(ctx, a, f, runListing, chains, filter)
}

// historyChains returns the node's chain, after bringing its runs up to date. With no node it returns every chain in the journal.
func (a *app) historyChains(ctx context.Context) ([]*store.Chain, error) {
	if len(a.rpcURLs) > 0 {
		j, err := a.journal(ctx)
		if err != nil {
			return nil, err
		}
		err = payout.CatchUp(ctx, payout.Config{Client: a.openClient, Node: a.openNode, Journal: j})
		return []*store.Chain{j.Chain()}, err
	}
	db, err := a.database(ctx)
	if err != nil {
		return nil, err
	}
	a.notef("With no --rpc-url, this lacks what was paid since 'pay' or 'history' last looked, and the payments of release 0.1.0.")
	return db.Chains(ctx)
}

func (a *app) rewriteReceipt(ctx context.Context, chains []*store.Chain, filter history.Filter, path string) error {
	r, err := history.FindReceipt(ctx, chains, filter.Run, filter.Tokens)
	switch {
	case errors.Is(err, history.ErrSeveralRuns):
		return usagef("--run: %w. Choose with --token or --rpc-url", err)
	case errors.Is(err, history.ErrNoRun):
		return inFlag("run", err)
	case err != nil:
		return err
	}
	if err := a.saveReceiptAs(r, path); err != nil {
		return inFlag("receipt", err)
	}
	return a.result(map[string]any{"file": path, "run": filter.Run, "rows": len(r.Table.Rows)}, "Receipt: %s", printable.Text(path))
}
