package cli

import (
	"context"
	"fmt"
	"io"
	"math/big"
	"os"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/client"
	"github.com/transferrelay/transferrelay/relay/api/wire"
)

// interactivePatience is how long to retry a service that does not answer. It is short, since a person is
// waiting, and wants to know that the service is down.
const interactivePatience = 2 * time.Second

// interactiveClient returns a client of the service at the URL of --relayer, which gives up quickly.
func interactiveClient(url string) (*client.Client, error) {
	service, err := client.New(url, os.Getenv(apiKeyVariable))
	if err != nil {
		return nil, inFlag("relayer", err)
	}
	service.Patience = interactivePatience
	return service, nil
}

func (a *app) adminCommand() *cobra.Command {
	var url string
	// onService and onMessage build the subcommands that act on the whole service, and on one message.
	onService := func(use, short string, act func(*client.Client, context.Context) (*wire.Status, error)) *cobra.Command {
		return &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error {
			service, err := interactiveClient(url)
			if err != nil {
				return err
			}
			status, err := act(service, cmd.Context())
			if err != nil {
				return err
			}
			var where show.Chain // if the chain stays unknown, amounts are shown in "coins"
			if info, err := service.Info(cmd.Context()); err == nil {
				where = show.Chain(info.ChainID)
			}
			return a.result(status, "%s", describeService(where, status))
		}}
	}
	onMessage := func(use, short string, act func(*client.Client, context.Context, common.Hash) (*wire.Message, error)) *cobra.Command {
		return &cobra.Command{Use: use, Short: short, Args: cobra.ExactArgs(1), RunE: func(cmd *cobra.Command, args []string) error {
			if !messageID.MatchString(args[0]) {
				return usagef("%.80q is not a message id, which is 0x and 64 hex digits", args[0])
			}
			service, err := interactiveClient(url)
			if err != nil {
				return err
			}
			message, err := act(service, cmd.Context(), common.HexToHash(args[0]))
			if err != nil {
				return err
			}
			return a.printReports([]relay.Report{relay.Report(message.Report)})
		}}
	}

	cmd := &cobra.Command{
		Use:   "admin",
		Short: "See the state of a running service, and act on it",
		Long: `Talks to a service that 'serve' runs, with the admin key in ` + apiKeyVariable + `. What it
changes is kept in the journal, so it holds for every instance and outlasts a restart.`,
		Example: `  transferrelay admin status
  transferrelay admin pause --relayer https://relay.shop.example`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.PersistentFlags().StringVar(&url, "relayer", "http://"+defaultListen, "the service's `URL`")
	cmd.AddCommand(
		onService("status", "Show the sender keys, pending transactions, budgets and what is delaying the queue", (*client.Client).Status),
		onService("pause", "Send no new transaction", (*client.Client).Pause),
		onService("resume", "Send again, and restart webhooks that were disabled", (*client.Client).Resume),
		onMessage("stop ID", "Stop trying a queued message", (*client.Client).Stop),
		onMessage("retry ID", "Try a queued, rejected or stopped message now", (*client.Client).Retry),
	)
	return cmd
}

func describeService(where show.Chain, status *wire.Status) string {
	var text strings.Builder
	if status.NotReady == nil {
		fmt.Fprintln(&text, "Ready.")
	} else {
		fmt.Fprintf(&text, "Not ready: %s\n", describeCause(*status.NotReady))
	}
	if status.Restoring {
		fmt.Fprintln(&text, "New orders are refused until the restored journal knows what was paid since its backup. The log says what it waits for.")
	}
	if refused := status.NewPayersRefused; refused != nil {
		fmt.Fprintf(&text, "New payers without an API key are refused: %s\n", describeCause(*refused))
	}
	fmt.Fprintf(&text, "\nQueue: %s\n", show.Count(status.Queue.Depth, "message"))
	for _, waiting := range status.Queue.Waiting {
		fmt.Fprintf(&text, "  %d %s\n    the oldest is %s\n", waiting.Messages,
			lo.Ternary(waiting.ReasonCode == "", "about to be sent", "held up: "+describeCause(waiting.Cause)), waiting.Oldest)
	}
	for _, key := range status.Keys {
		describeKey(&text, where, key)
	}
	fmt.Fprintln(&text, "\nGas in the last 24 hours:")
	for _, budget := range status.Budgets {
		fmt.Fprintf(&text, "  %s: %s of %s\n", printable.Text(budget.Name), describeWei(where, budget.Used), describeWei(where, budget.Limit))
	}
	for _, usage := range status.Customers {
		fmt.Fprintf(&text, "  customer %s: %s%s for %s, and %s set aside\n", printable.Text(usage.Customer), describeWei(where, usage.Spent),
			lo.Ternary(usage.Budget == "", "", " of "+describeWei(where, usage.Budget)), show.Count(int(usage.Messages), "message"), describeWei(where, usage.SetAside))
	}
	if hooks := status.Webhooks; hooks != nil {
		fmt.Fprintf(&text, "\nWebhooks: %d undelivered%s\n", hooks.Backlog, lo.Ternary(hooks.Disabled, ", and disabled by a 410 until 'admin resume'", ""))
	}
	return strings.TrimSpace(text.String())
}

func describeKey(out io.Writer, where show.Chain, key wire.Key) {
	fmt.Fprintf(out, "\nKey %s: %s%s, %s in flight\n", printable.Text(key.Address), describeWei(where, key.Balance),
		lo.Ternary(key.LowBalance, " (low)", ""), show.Count(len(key.InFlight), "transaction"))
	if key.Stall != nil {
		fmt.Fprintf(out, "  stalled: %s\n", describeCause(*key.Stall))
	}
	for _, tx := range key.InFlight {
		fmt.Fprintf(out, "  account nonce %d: %s, %s, %s, sent %s ago\n", tx.AccountNonce, tx.TxHash,
			show.Count(tx.Messages, "message"), show.Count(tx.Attempts, "attempt"), time.Since(tx.SentAt).Truncate(time.Second))
	}
}

func describeCause(cause wire.Cause) string {
	return printable.Text(fmt.Sprintf("%s (%s)", cause.Reason, cause.ReasonCode))
}

func describeWei(where show.Chain, number wire.Number) string {
	if wei, known := new(big.Int).SetString(string(number), 10); known {
		return where.Coins(wei)
	}
	return "an unknown amount"
}
