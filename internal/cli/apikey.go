package cli

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

func (a *app) apikeyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "apikey",
		Short: "Create, list and revoke a service's API keys",
		Long: `Manages the named API keys in the journal that 'serve' uses. It needs no node, and a change takes effect
at once on every running instance. Each key belongs to a customer, who has references, lists and a gas
budget of their own.`,
		Example: `  transferrelay apikey create shop --budget 0.5
  transferrelay apikey create shop-books --customer shop --scope read
  transferrelay apikey list`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(a.apikeyCreateCommand(), &cobra.Command{
		Use: "list", Short: "List the keys, with their customers' usage in the last 24 hours", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.listAPIKeys(cmd.Context()) },
	}, &cobra.Command{
		Use: "revoke NAME", Short: "Revoke a key permanently", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.revokeAPIKey(cmd.Context(), args[0]) },
	}, &cobra.Command{
		Use: "resume NAME...", Short: "Accept keys again that a restore from a backup has suspended", Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.resumeAPIKeys(cmd.Context(), args) },
	}, &cobra.Command{
		Use: "budget CUSTOMER AMOUNT", Short: "Set a customer's gas budget for any 24 hours, in the chain's coin", Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error { return a.setBudget(cmd.Context(), args[0], args[1]) },
	})
	return cmd
}

func (a *app) apikeyCreateCommand() *cobra.Command {
	var scope, budget, customer string
	cmd := &cobra.Command{
		Use: "create NAME", Short: "Create a key, and print its secret", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			key := store.APIKey{Name: args[0], Customer: store.Customer(args[0]), Scope: store.Scope(scope)}
			if customer != "" {
				key.Customer = store.ParseCustomer(customer)
				return a.createAPIKey(cmd.Context(), key, nil)
			}
			wei, err := parseEther("budget", budget)
			if err != nil {
				return err
			}
			return a.createAPIKey(cmd.Context(), key, wei)
		},
	}
	cmd.Flags().StringVar(&scope, "scope", string(store.ScopeSponsor), "what the key may do: read, sponsor or admin")
	cmd.Flags().StringVar(&budget, "budget", "1", "the most that its messages' gas may cost in any 24 hours, in the chain's `coin`")
	cmd.Flags().StringVar(&customer, "customer", "", "share the references, lists and budget of the customer with this `name`, or of 'operator'")
	cmd.MarkFlagsMutuallyExclusive("budget", "customer")
	completeFlag(cmd, "scope", store.Scopes...)
	return cmd
}

func (a *app) createAPIKey(ctx context.Context, key store.APIKey, budget *big.Int) error {
	db, err := a.database(ctx)
	if err != nil {
		return err
	}
	secret, err := db.CreateAPIKey(ctx, key, budget)
	if err != nil {
		return usage(err)
	}
	a.notef("Created the %s key %s. Keep its secret: it cannot be shown again.", key.Scope, key.Name)
	return a.result(map[string]string{"name": key.Name, "customer": key.Customer.String(), "scope": string(key.Scope), "key": secret}, "%s", secret)
}

func (a *app) revokeAPIKey(ctx context.Context, name string) error {
	db, err := a.database(ctx)
	if err != nil {
		return err
	}
	if err := db.RevokeAPIKey(ctx, name); err != nil {
		return usage(err)
	}
	return a.result(map[string]string{"revoked": name}, "Revoked %s.", name)
}

func (a *app) resumeAPIKeys(ctx context.Context, names []string) error {
	db, err := a.database(ctx)
	if err != nil {
		return err
	}
	if err := db.ResumeAPIKeys(ctx, names...); err != nil {
		return usage(err)
	}
	return a.result(map[string][]string{"resumed": names}, "Resumed %s.", strings.Join(names, ", "))
}

func (a *app) setBudget(ctx context.Context, customer, ether string) error {
	wei, err := relay.ParseAmount(ether, show.EtherDecimals)
	if err != nil {
		return usagef("the budget: %w", err)
	}
	db, err := a.database(ctx)
	if err != nil {
		return err
	}
	if err := db.SetBudget(ctx, store.ParseCustomer(customer), wei.ToBig()); err != nil {
		return usage(err)
	}
	return a.result(map[string]string{"customer": customer, "budget": wei.Dec()},
		"%s may spend %s of each chain's coin in any 24 hours.", customer, relay.FormatAmount(wei, show.EtherDecimals))
}

// listedKey is a line of `apikey list`. A key has a line for each chain that its customer has used. Amounts are in wei.
type listedKey struct {
	Name      string      `json:"name"`
	Customer  string      `json:"customer"`
	Scope     store.Scope `json:"scope"`
	Created   time.Time   `json:"created"`
	Revoked   bool        `json:"revoked"`
	Suspended bool        `json:"suspended,omitempty"`
	Budget    string      `json:"budget,omitempty"`
	ChainID   string      `json:"chainId,omitempty"`
	Messages  int64       `json:"messages"`
	Spent     string      `json:"spent"`
}

func (a *app) listAPIKeys(ctx context.Context) error {
	db, err := a.database(ctx)
	if err != nil {
		return err
	}
	keys, err := db.APIKeys(ctx)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	if !a.json {
		fmt.Fprintln(table, "NAME\tCUSTOMER\tSCOPE\tBUDGET\tCHAIN\tMESSAGES\tSPENT")
	}
	for _, key := range keys {
		chains, err := db.Usage(ctx, time.Now().Add(-store.BudgetPeriod), key.Customer)
		if err != nil {
			return err
		}
		for _, u := range chains {
			line := listedKey{
				key.Name, key.Customer.String(), key.Scope, time.UnixMilli(key.CreatedMs).UTC(), key.Revoked, key.Suspended, "", u.ChainID, u.Messages, u.Spent.String(),
			}
			id, _ := strconv.ParseUint(u.ChainID, 10, 64) // the id is empty until the customer has used a chain
			budget, where := "none", show.Chain(id)
			if u.Budget != nil {
				line.Budget, budget = u.Budget.String(), where.Coins(u.Budget)
			}
			if !a.json {
				fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%d\t%s\n", key.Name, key.Customer, lo.If(key.Revoked, "revoked").ElseIf(key.Suspended, "suspended").Else(string(key.Scope)),
					budget, cmp.Or(u.ChainID, "-"), u.Messages, where.Coins(u.Spent))
			} else if err := a.printJSON(line); err != nil {
				return err
			}
		}
	}
	return table.Flush()
}
