package cli

import (
	"context"
	"net"
	"strings"
	"time"

	"github.com/holiman/uint256"
	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/internal/site"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/paywall"
)

type paywallFlags struct {
	serveFlags
	upstream, token     string
	prices              []string
	payTo               addressFlag
	credit, dailyCredit string
	settleAfter         time.Duration
}

func (a *app) paywallCommand() *cobra.Command {
	var f paywallFlags
	cmd := &cobra.Command{
		Use:   "paywall --upstream URL --token TOKEN --price AMOUNT --pay-to ADDRESS",
		Short: "Charge for every request to a site",
		Long: `Answers 402 until a request is paid for with x402, and then passes it to the site, with the payer's
address in ` + paywall.PayerHeader + `. A request that the site fails is not charged. The key pays for gas.

With --credit, payers run tabs: their requests wait for no block, and many cost one transfer. Until a tab
is settled its payer can cancel it, so you can lose --credit to any address, and --daily-credit in a day.`,
		Example: `  transferrelay paywall --upstream http://127.0.0.1:3000 --token $TOKEN --price 0.01 --pay-to $SHOP
  transferrelay paywall --upstream http://127.0.0.1:3000 --token $TOKEN --price 0.01 --price /docs=0 --pay-to $SHOP --credit 1`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.paywall(cmd.Context(), &f) },
	}
	// The paywall takes only some of serve's flags. All are registered on a scratch command, which sets their defaults.
	var serve cobra.Command
	f.register(&serve)
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.AddFlag(serve.Flag("listen"))
	flags.StringVar(&f.upstream, "upstream", "", "the site's `URL`")
	flags.StringVar(&f.token, "token", "", "the `token` to be paid in, by address or by its name in the config file")
	flags.StringArrayVar(&f.prices, "price", nil, "the price of a request, or of those for a path and all below it: `[/PATH=]AMOUNT`; repeat it for more")
	flags.Var(&f.payTo, "pay-to", "who is paid")
	flags.StringVar(&f.credit, "credit", "0", "allow tabs: the largest `amount` that one payer may owe")
	flags.StringVar(&f.dailyCredit, "daily-credit", "", "the largest `amount` to lose to all payers in 24 hours (default: 20 times --credit)")
	flags.DurationVar(&f.settleAfter, "settle-after", x402.DefaultSettleAfter, "the longest that a tab stays open")
	for _, name := range []string{"spending-cap", "batch-size", "max-wait", "poll", "bump-after", "drain-timeout", "webhook-url", "low-balance", "log-level"} {
		flags.AddFlag(serve.Flag(name))
	}
	requireFlags(cmd, "upstream", "token", "price", "pay-to")
	return cmd
}

func (a *app) paywall(ctx context.Context, f *paywallFlags) error {
	upstream, err := site.ParseUpstream(f.upstream)
	if err != nil {
		return inFlag("upstream", err)
	}
	f.tokens = []string{f.token}
	service, err := a.serviceConfig(ctx, &f.serveFlags)
	if err != nil {
		return err
	}
	config, err := f.paywallConfig(service.Tokens[0].Token)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", f.listen)
	if err != nil {
		return inFlag("listen", err)
	}
	defer listener.Close()
	s := &site.Site{Upstream: upstream, Log: service.Relayer.Logger, Drain: service.Relayer.DrainTimeout}
	if s.Relayer, err = a.paywallRelayer(ctx, service); err != nil {
		return err
	}
	config.Logger = s.Log
	if s.Paywall, err = paywall.New(ctx, s.Relayer, config); err != nil {
		return usage(err)
	}
	url := "http://" + listener.Addr().String()
	if err := a.result(map[string]string{"url": url}, "%s", url); err != nil {
		return err
	}
	defer holdBallast(paywallMinHeap)()
	return s.Serve(ctx, listener)
}

func (a *app) paywallRelayer(ctx context.Context, service api.Config) (*api.Server, error) {
	j, err := a.journal(ctx)
	if err != nil {
		return nil, err
	}
	return api.New(ctx, a.openNode, a.openClient, (*journal.Journal)(j), service)
}

func (f *paywallFlags) paywallConfig(token relay.Token) (config paywall.Config, err error) {
	config = paywall.Config{Token: token.Address, PayTo: f.payTo.Address, SettleAfter: f.settleAfter, Prices: map[string]uint256.Int{}}
	for _, text := range f.prices {
		path, price := "/", text
		if i := strings.LastIndex(text, "="); i >= 0 {
			path, price = text[:i], text[i+1:]
		}
		if _, twice := config.Prices[path]; twice {
			return config, usagef("--price: the path %.80q has two prices", path)
		}
		if config.Prices[path], err = relay.ParseAmount(price, token.Decimals); err != nil {
			return config, inFlag("price", err)
		}
	}
	if _, given := config.Prices["/"]; !given {
		return config, usagef("--price: give one with no path, for all other requests. With --price 0 those are free")
	}
	if config.Credit, err = relay.ParseAmount(f.credit, token.Decimals); err != nil {
		return config, inFlag("credit", err)
	}
	if f.dailyCredit != "" {
		if config.DailyCredit, err = parseLimit("daily-credit", f.dailyCredit, token); err != nil {
			return config, err
		}
	}
	if f.settleAfter < time.Millisecond { // the library would read zero as its default
		return config, usagef("--settle-after must be above zero")
	}
	return config, usage(config.Validate())
}

// parseLimit reads an amount that must be above zero.
func parseLimit(flag, text string, token relay.Token) (uint256.Int, error) {
	limit, err := relay.ParseAmount(text, token.Decimals)
	if err == nil && limit.IsZero() {
		return limit, usagef("--%s must be above zero", flag)
	}
	return limit, inFlag(flag, err)
}
