package api

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"math/big"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/parse"
	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

// Config describes a service.
type Config struct {
	// Relayer tunes the engine. Here a nil SpendingCap means 10 ether, and a nil AnonymousLossCap 0.05.
	Relayer relayer.Config
	// APIKey is the operator's own bearer token, of at least 16 characters, with the admin scope. It may be
	// empty. The named keys of `transferrelay apikey` are in the journal.
	APIKey string
	// Tokens are the only ones relayed.
	Tokens []Token
	// FeeRecipient is who fees are paid to. A token with a fee needs it.
	FeeRecipient common.Address
	// FeeMargin is the percentage that is added to a fee that comes from a coin price: 25 by default.
	FeeMargin *int
	// FeedMaxAge is how old a price feed's answer may be before anonymous service stops: 90 minutes by default.
	FeedMaxAge time.Duration

	// Rate is how many messages a second one address may post or prepare without the API key: 20 by default.
	Rate int
	// ClientIPHeader names a header whose last entry a reverse proxy sets to the client's address.
	ClientIPHeader string
	// ReadTimeout is how long a client has to send a request: 10 seconds by default.
	// With the API key it has six times as long.
	ReadTimeout time.Duration
	// Origins are those from which browsers may call, such as https://shop.example, or * for all.
	Origins []string

	// WebhookURL, if set, is told of every change of status, signed with WebhookSecret: whsec_ and
	// at least 24 bytes in base64. During a rotation that is several secrets, with spaces between them.
	WebhookURL, WebhookSecret string
	// LowBalance is the wei under which a key's balance is reported as low. By default it is what the largest
	// transaction costs at the present gas price.
	LowBalance *big.Int
}

// Token is a token that a service relays.
type Token struct {
	relay.Token
	// Fee is the least price of an ordinary transfer, in the token's smallest units, for callers without
	// the API key. If it is nil they are not served. With no coin price, it is taken to cover the gas price at
	// which it was first set, and rises in proportion once that has doubled.
	Fee *uint256.Int
	// CoinPrice is how many whole tokens the chain's coin costs. Or else PriceFeed is a contract with Chainlink's
	// AggregatorV3 interface that says so. With either, a fee is the message's cost plus the margin.
	CoinPrice *big.Rat
	PriceFeed common.Address
}

func (t Token) pricing() *policy.Pricing {
	if t.Fee == nil {
		return nil
	}
	return &policy.Pricing{Least: t.Fee.ToBig(), Decimals: t.Decimals, CoinPrice: t.CoinPrice, Feed: t.PriceFeed}
}

func (c Config) withDefaults() Config {
	c.Rate = cmp.Or(c.Rate, policy.DefaultRate)
	c.ReadTimeout = cmp.Or(c.ReadTimeout, policy.DefaultReadTimeout)
	c.FeeMargin = cmp.Or(c.FeeMargin, new(policy.DefaultFeeMargin))
	c.FeedMaxAge = cmp.Or(c.FeedMaxAge, policy.DefaultFeedMaxAge)
	r := &c.Relayer
	r.SpendingCap = cmp.Or(r.SpendingCap, new(big.Int).SetUint64(policy.DefaultSpendingCap))
	r.AnonymousLossCap = cmp.Or(r.AnonymousLossCap, big.NewInt(policy.DefaultAnonymousLossCap))
	r.Poll = cmp.Or(r.Poll, policy.DefaultPoll)
	r.MaxQueued = cmp.Or(r.MaxQueued, policy.DefaultMaxQueued)
	r.DrainTimeout = cmp.Or(r.DrainTimeout, policy.DefaultDrainTimeout)
	r.Logger = cmp.Or(r.Logger, slog.New(slog.DiscardHandler))
	return c
}

// Validate returns the errors in a Config that [New] would, without a node or a database.
func (c Config) Validate() error {
	if len(c.Relayer.Keys) == 0 || len(c.Tokens) == 0 {
		return errors.New("a service needs at least one key and one token")
	}
	if c.FeeMargin != nil && *c.FeeMargin < 0 {
		return errors.New("the fee margin is below zero, so every message would cost more than it pays")
	}
	for _, token := range c.Tokens {
		if token.CoinPrice != nil && token.CoinPrice.Sign() <= 0 {
			return fmt.Errorf("the coin price for token %s is not above zero", token.Address)
		}
		if token.Fee == nil {
			continue
		}
		if token.Fee.IsZero() {
			return fmt.Errorf("the fee for token %s is zero, so anyone could spend the keys' ether for nothing", token.Address)
		}
		if c.FeeRecipient == (common.Address{}) {
			return fmt.Errorf("token %s has a fee, and there is no fee recipient", token.Address)
		}
	}
	if err := c.checkFeeRecipient(common.Address{}); err != nil {
		return err
	}
	for _, origin := range c.Origins {
		if u, ok := parseHTTP(origin); origin != "*" && (!ok || origin != u.Scheme+"://"+u.Host) {
			return fmt.Errorf("origin %.80q is not a scheme and a host alone, such as https://shop.example", origin)
		}
	}
	if c.APIKey != strings.TrimSpace(c.APIKey) {
		return errors.New("the API key starts or ends with white space, which a header cannot carry")
	}
	if c.APIKey != "" && utf8.RuneCountInString(c.APIKey) < policy.MinAPIKeyLength {
		return fmt.Errorf("the API key has fewer than %d characters, so it could be guessed. Make one with 'openssl rand -hex 32', "+
			"and give it to your callers too: their references are kept", policy.MinAPIKeyLength)
	}
	if c.WebhookURL == "" {
		return nil
	}
	if _, ok := parseHTTP(c.WebhookURL); !ok {
		return errors.New("the webhook URL must start with http:// or https:// and a host")
	}
	_, err := newEndpoint(c.WebhookURL, c.WebhookSecret)
	return err
}

// checkFeeRecipient refuses the addresses at which fees would be lost.
func (c Config) checkFeeRecipient(relayAddress common.Address) error {
	if !slices.ContainsFunc(c.Tokens, func(token Token) bool { return token.Fee != nil }) {
		return nil
	}
	for _, token := range c.Tokens {
		if _, err := parse.Recipient(c.FeeRecipient.Hex(), token.Address, relayAddress); err != nil {
			return fmt.Errorf("fees cannot be paid to %s: %w", c.FeeRecipient, err)
		}
	}
	return nil
}

func parseHTTP(text string) (*url.URL, bool) {
	u, err := url.Parse(text)
	return u, err == nil && u.Host != "" && (u.Scheme == "http" || u.Scheme == "https")
}
