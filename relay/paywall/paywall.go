// Package paywall charges for HTTP requests, and pays for them, with the x402 protocol.
//
// A seller wraps a handler in a [Paywall], which settles through a relayer in the process ([Open]) or a remote one
// ([Connect]). It offers the scheme exact, which every x402 client has, in tokens with EIP-3009. In any token it offers
// tabs: with [Config.Credit], many requests wait for no block and cost one transfer.
//
// A buyer gives an [net/http.Client] a [Transport].
package paywall

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/amount"
	"github.com/transferrelay/transferrelay/internal/parse"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay/api"
)

// PayerHeader is the request header in which a handler is given the payer's address. A client cannot set it.
const PayerHeader = "X402-Payer"

// timeoutSeconds is how long a payment may take to get into a block.
const timeoutSeconds = 60

// Config says what a seller charges. Amounts are in the token's smallest units.
type Config struct {
	Token, PayTo common.Address
	// Price is that of a request whose path is not under any of Prices. Zero is free.
	Price uint256.Int
	// Prices has the price of a path, such as "/reports", and of all below it. The longest that matches counts.
	// A request that a site could read as another path gets the higher price.
	Prices map[string]uint256.Int

	// Credit is the most that one payer may owe. The seller can lose that much to any address, since a payer can
	// cancel a tab or empty the account until it is settled. With none, each response waits for its payment's block.
	Credit uint256.Int
	// DailyCredit is the most that can be lost to all payers in 24 hours: 20 times Credit by default.
	DailyCredit uint256.Int
	// SettleAfter is the longest that a tab stays open: 10 minutes by default, and a week at most.
	SettleAfter time.Duration

	Logger *slog.Logger // is told when the relayer fails; silent by default
}

// Validate checks a Config, as far as that can be done without a relayer.
func (c Config) Validate() error {
	if _, err := parse.Recipient(c.PayTo.Hex(), c.Token, common.Address{}); err != nil {
		return err
	}
	switch {
	case c.SettleAfter < 0 || c.SettleAfter > x402.MaxSettleAfter:
		return fmt.Errorf("a tab must be settled within %s, not %s", x402.MaxSettleAfter, c.SettleAfter)
	case c.Credit.IsZero() && !c.DailyCredit.IsZero():
		return errors.New("a daily credit needs a credit for each payer")
	}
	_, err := newPriceList(&c)
	return err
}

// Paywall charges for the requests to the handlers that it wraps. It is safe for concurrent use.
type Paywall struct {
	facilitator x402.Facilitator
	prices      *priceList
	accepts     []x402.Requirements // without their amounts
	log         *slog.Logger
	close       func() error
}

// New returns a Paywall that settles through a server in this process, which the caller runs.
func New(ctx context.Context, server *api.Server, config Config) (*Paywall, error) {
	return newPaywall(ctx, server.Facilitator(), config)
}

// Connect returns a Paywall that settles through `transferrelay serve` at a URL such as http://127.0.0.1:8080.
func Connect(ctx context.Context, url, apiKey string, config Config) (*Paywall, error) {
	return newPaywall(ctx, x402.NewClient(url, apiKey), config)
}

func newPaywall(ctx context.Context, facilitator x402.Facilitator, config Config) (*Paywall, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	supported, err := facilitator.Supported(ctx)
	if err != nil {
		return nil, err
	}
	p := &Paywall{facilitator: facilitator, log: cmp.Or(config.Logger, slog.New(slog.DiscardHandler)), close: func() error { return nil }}
	if p.accepts, err = config.accepts(supported); err != nil {
		return nil, err
	}
	p.prices, err = newPriceList(&config)
	return p, err
}

// accepts returns the ways to pay. Clients take the first that they know, so tabs lead if they have credit.
func (c *Config) accepts(supported *x402.Supported) (accepts []x402.Requirements, err error) {
	for _, kind := range supported.Kinds {
		way := x402.Requirements{
			Scheme:            kind.Scheme,
			Network:           kind.Network,
			Asset:             c.Token.Hex(),
			PayTo:             c.PayTo.Hex(),
			MaxTimeoutSeconds: timeoutSeconds,
		}
		switch kind.Scheme {
		case x402.SchemeExact:
			for _, asset := range kind.ExactAssets() {
				if asset.Asset == way.Asset {
					way.Extra = map[string]any{"name": asset.Name, "version": asset.Version}
					accepts = append(accepts, way)
				}
			}
		case x402.SchemeTab:
			if !slices.Contains(kind.TabTokens(), way.Asset) {
				continue
			}
			if kind.Extra[x402.ExtraRelay] == way.PayTo {
				return nil, errors.New("the recipient is the relay, where the money would be lost")
			}
			way.Extra = map[string]any{x402.ExtraRelay: kind.Extra[x402.ExtraRelay], x402.ExtraOffers: kind.Extra[x402.ExtraOffers]}
			credit := x402.Credit{PerPayer: amount.Amount(c.Credit), PerDay: amount.Amount(c.DailyCredit), SettleAfter: c.SettleAfter}
			credit.AddTo(way.Extra)
			if c.Credit.IsZero() {
				accepts = append(accepts, way)
			} else {
				accepts = slices.Insert(accepts, 0, way)
			}
		}
	}
	if len(accepts) == 0 {
		return nil, fmt.Errorf("the relayer does not take token %s", c.Token)
	}
	return accepts, nil
}

// Close settles the open tabs, and stops the relayer that [Open] started.
func (p *Paywall) Close() error { return p.close() }
