package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/big"
	"net"
	"os"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/math"
	"github.com/holiman/uint256"
	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/internal/parse"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api"
	"github.com/transferrelay/transferrelay/relay/journal"
)

func (a *app) serveCommand() *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:   "serve --token TOKEN",
		Short: "Run an HTTP relayer",
		Long: `Accepts signed messages over HTTP, and sends them in batches from one or more sender keys.

You pay the gas of callers who have an API key: the one in ` + apiKeyVariable + `, or one from 'apikey'.
Other callers must pay a fee, and are served only in tokens that have a --fee or a --coin-price.

Several machines can share a postgres:// journal. SIGTERM or Ctrl-C stops it once its transactions are
in a block.`,
		Example: `  ` + apiKeyVariable + `=$(openssl rand -hex 32) transferrelay serve --token $TOKEN
  transferrelay serve --token $TOKEN --fee 0.02 --fee-recipient $TREASURY --cors-origin https://shop.example`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.serve(cmd.Context(), &f) },
	}
	f.register(cmd)
	return cmd
}

func (a *app) serve(ctx context.Context, f *serveFlags) error {
	defer holdBallast(serveMinHeap)()
	config, err := a.serviceConfig(ctx, f)
	if err != nil {
		return err
	}
	j, err := a.journal(ctx)
	if err != nil {
		return err
	}
	server, err := api.New(ctx, a.openNode, a.openClient, (*journal.Journal)(j), config)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", f.listen)
	if err != nil {
		return inFlag("listen", err)
	}
	defer listener.Close()
	urls := map[string]string{"url": "http://" + listener.Addr().String()}
	var metrics net.Listener
	if f.metricsListen != "" {
		if metrics, err = net.Listen("tcp", f.metricsListen); err != nil {
			return inFlag("metrics-listen", err)
		}
		defer metrics.Close()
		urls["metricsUrl"] = fmt.Sprintf("http://%s/metrics", metrics.Addr())
	}
	if config.APIKey == "" && !f.feeRecipient.given {
		config.Relayer.Logger.Warn("with no " + apiKeyVariable + " and no --fee, this relayer serves only the keys made by 'transferrelay apikey'")
	}
	if err := a.result(urls, "%s", urls["url"]); err != nil {
		return err
	}
	return server.Serve(ctx, listener, metrics)
}

// serviceConfig builds the relayer's configuration from the flags, the environment, the keys and the node.
func (a *app) serviceConfig(ctx context.Context, f *serveFlags) (config api.Config, err error) {
	if config, err = f.config(); err != nil {
		return config, err
	}
	config.APIKey = os.Getenv(apiKeyVariable)
	config.WebhookSecret = os.Getenv(webhookSecretVariable)
	if config.WebhookURL != "" && config.WebhookSecret == "" {
		return config, usagef("webhooks need a secret: set %s to whsec_$(openssl rand -base64 32)", webhookSecretVariable)
	}
	engine := &config.Relayer
	engine.Logger = a.serviceLogger(f.logLevel)
	signers, err := a.signers(ctx)
	if err != nil {
		return config, err
	}
	*engine = a.relayerConfig(*engine, signers)
	if config.Tokens, err = a.servedTokens(ctx, f); err != nil {
		return config, err
	}
	return config, usage(config.Validate())
}

// serviceLogger returns a logger that writes text to a terminal, and JSON elsewhere or with --json.
func (a *app) serviceLogger(level slog.Level) *slog.Logger {
	options := &slog.HandlerOptions{Level: level}
	if isTerminal(a.stderr) && !a.json {
		return slog.New(slog.NewTextHandler(a.stderr, options))
	}
	return slog.New(slog.NewJSONHandler(a.stderr, options))
}

// servedTokens reads each --token from the chain, and attaches its --fee and --coin-price.
func (a *app) servedTokens(ctx context.Context, f *serveFlags) (tokens []api.Token, err error) {
	find := func(text string) int {
		address, err := a.tokenAddress(text)
		return slices.IndexFunc(tokens, func(token api.Token) bool { return err == nil && token.Address == address })
	}
	for _, text := range f.tokens {
		token, err := a.namedToken(ctx, text)
		if err != nil {
			return nil, err
		}
		if find(text) < 0 {
			tokens = append(tokens, api.Token{Token: token})
		}
	}
	// forToken reads [TOKEN=]VALUE. The token may be left out if there is only one.
	forToken := func(flag, text string, isSet func(api.Token) bool) (*api.Token, string, error) {
		address, value, named := strings.Cut(text, "=")
		i := find(address)
		if !named && len(tokens) == 1 {
			i, value = 0, text
		}
		if i < 0 || isSet(tokens[i]) {
			return nil, "", usagef("--%s %.100q: write TOKEN=AMOUNT, once for a token, with the address or name of a --token", flag, text)
		}
		return &tokens[i], value, nil
	}
	for _, text := range f.fees {
		token, amount, err := forToken("fee", text, func(t api.Token) bool { return t.Fee != nil })
		if err != nil {
			return nil, err
		}
		fee, err := relay.ParseAmount(amount, token.Decimals)
		if err != nil {
			return nil, inFlag("fee", err)
		}
		token.Fee = &fee
	}
	for _, text := range f.coinPrices {
		token, price, err := forToken("coin-price", text, func(t api.Token) bool { return t.CoinPrice != nil || t.PriceFeed != common.Address{} })
		if err != nil {
			return nil, err
		}
		if token.CoinPrice, token.PriceFeed, err = parseCoinPrice(price); err != nil {
			return nil, inFlag("coin-price", err)
		}
		token.Fee = cmp.Or(token.Fee, uint256.NewInt(1)) // without --fee, the minimum fee is the smallest unit
	}
	return tokens, nil
}

// parseCoinPrice reads a plain decimal number, or the address of a price feed.
func parseCoinPrice(text string) (price *big.Rat, feed common.Address, err error) {
	const decimals = 36
	if strings.HasPrefix(text, "0x") {
		if feed, err = parse.Address(text); err == nil && feed == (common.Address{}) {
			err = errors.New("the zero address is no price feed")
		}
		return nil, feed, err
	}
	scaled, err := relay.ParseAmount(text, decimals)
	return new(big.Rat).SetFrac(scaled.ToBig(), math.BigPow(10, decimals)), feed, err
}
