package cli

import (
	"log/slog"
	"math/big"

	"github.com/holiman/uint256"
	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/internal/txmgr"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api"
)

const (
	defaultListen         = "127.0.0.1:8080"
	webhookURLVariable    = "TRANSFERRELAY_WEBHOOK_URL"
	webhookSecretVariable = "TRANSFERRELAY_WEBHOOK_SECRET"
)

type serveFlags struct {
	service api.Config // the fields that flags set directly, with no further parsing

	listen, metricsListen        string
	tokens, fees, coinPrices     []string
	feeRecipient                 addressFlag
	spendingCap, anonymousBudget string
	lowBalance                   string
	logLevel                     slog.Level
}

func (f *serveFlags) register(cmd *cobra.Command) {
	inEther := func(wei uint64) string { return relay.FormatAmount(*uint256.NewInt(wei), show.EtherDecimals) }
	flags := cmd.Flags()
	service := &f.service
	engine := &service.Relayer
	flags.SortFlags = false
	flags.StringVar(&f.listen, "listen", defaultListen, "the `HOST:PORT` to serve on; port 0 picks a free one")
	flags.StringSliceVar(&f.tokens, "token", nil, "a `token` to relay, by address or by its name in the config file; repeat it for more")
	flags.StringArrayVar(&f.fees, "fee", nil, "serve callers without the API key, at no less than this price for an ordinary transfer: `[TOKEN=]AMOUNT`")
	flags.StringArrayVar(&f.coinPrices, "coin-price", nil,
		"charge what gas costs, given the price of the chain's coin in the token, or a price feed's address: `[TOKEN=]PRICE`")
	service.FeeMargin = flags.Int("fee-margin", policy.DefaultFeeMargin, "the `percent` to add to a fee that comes from --coin-price")
	flags.DurationVar(&service.FeedMaxAge, "feed-max-age", policy.DefaultFeedMaxAge, "stop serving callers without the API key when a price feed is older than this")
	flags.Var(&f.feeRecipient, "fee-recipient", "who fees are paid to")
	flags.StringVar(&f.spendingCap, "spending-cap", inEther(policy.DefaultSpendingCap), "the most to spend on gas in any 24 hours, in the chain's `coin`; anonymous messages may use half")
	flags.StringVar(&f.anonymousBudget, "anonymous-budget", inEther(policy.DefaultAnonymousLossCap),
		"the most to lose in any 24 hours on anonymous messages that do not execute, in the chain's `coin`")

	flags.IntVar(&engine.BatchSize, "batch-size", policy.DefaultBatchSize, "send once this many `payments` are waiting")
	flags.DurationVar(&engine.MaxWait, "max-wait", policy.DefaultMaxWait, "send once a message has waited this long")
	flags.BoolVar(&engine.NoMerge, "no-merge", false, noMergeUsage)
	flags.IntVar(&engine.MaxQueued, "max-queued", policy.DefaultMaxQueued, "refuse messages while this `many` are queued or submitted")
	flags.DurationVar(&engine.Poll, "poll", policy.DefaultPoll, "the longest time between polls of the chain")
	flags.DurationVar(&engine.Sender.BumpAfter, "bump-after", txmgr.DefaultBumpAfter, "raise the fee of a transaction that is still pending after this long")
	flags.DurationVar(&engine.DrainTimeout, "drain-timeout", policy.DefaultDrainTimeout, "how long to wait for requests and transactions when stopping")

	flags.IntVar(&service.Rate, "rate", policy.DefaultRate, "the `messages` a second that one address may post without the API key")
	flags.StringVar(&service.ClientIPHeader, "client-ip-header", "", "the `header` in which your reverse proxy gives the client's address")
	flags.StringArrayVar(&service.Origins, "cors-origin", nil, "let browsers call from this `origin`; repeat it for more")
	flags.StringVar(&service.WebhookURL, "webhook-url", "",
		"post changes of status to this `URL` (env "+webhookURLVariable+"), signed with env "+webhookSecretVariable)
	flags.StringVar(&f.lowBalance, "low-balance", "", "report a sender key that holds less than this, in the chain's `coin` (default: what the largest transaction costs at present)")
	flags.StringVar(&f.metricsListen, "metrics-listen", "", "also serve /metrics on this `HOST:PORT`, with no API key")
	flags.TextVar(&f.logLevel, "log-level", slog.LevelInfo, "the lowest `level` to log: debug, info, warn or error")
	requireFlags(cmd, "token")
}

// config returns the part of the configuration that needs no node, key or environment variable.
func (f *serveFlags) config() (config api.Config, err error) {
	config = f.service
	config.FeeRecipient = f.feeRecipient.Address
	if charges := len(f.fees)+len(f.coinPrices) > 0; charges != f.feeRecipient.given {
		return config, usagef("--fee-recipient goes together with --fee or --coin-price")
	}
	engine := &config.Relayer
	for name, positive := range map[string]bool{
		"batch-size": engine.BatchSize > 0, "max-queued": engine.MaxQueued > 0, "rate": config.Rate > 0, "max-wait": engine.MaxWait > 0,
		"poll": engine.Poll > 0, "bump-after": engine.Sender.BumpAfter > 0, "drain-timeout": engine.DrainTimeout > 0,
		"feed-max-age": config.FeedMaxAge > 0,
	} {
		if !positive { // the library would read zero as its default
			return config, usagef("--%s must be above zero", name)
		}
	}
	if f.lowBalance != "" {
		if config.LowBalance, err = parseEther("low-balance", f.lowBalance); err != nil {
			return config, err
		}
	}
	if engine.SpendingCap, err = parseEther("spending-cap", f.spendingCap); err != nil {
		return config, err
	}
	engine.AnonymousLossCap, err = parseEther("anonymous-budget", f.anonymousBudget)
	return config, err
}

func parseEther(flag, text string) (*big.Int, error) {
	wei, err := relay.ParseAmount(text, show.EtherDecimals)
	return wei.ToBig(), inFlag(flag, err)
}
