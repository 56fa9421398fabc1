package api

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"math/big"
	"net/url"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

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
	// Fee is the price of an ordinary transfer, in the token's smallest units, for callers without
	// the API key. If it is nil they are not served.
	Fee *uint256.Int
}

func (c Config) withDefaults() Config {
	c.Rate = cmp.Or(c.Rate, policy.DefaultRate)
	c.ReadTimeout = cmp.Or(c.ReadTimeout, policy.DefaultReadTimeout)
	r := &c.Relayer
	r.SpendingCap = cmp.Or(r.SpendingCap, new(big.Int).SetUint64(policy.DefaultSpendingCap))
	r.AnonymousLossCap = cmp.Or(r.AnonymousLossCap, big.NewInt(policy.DefaultAnonymousLossCap))
	r.Poll = cmp.Or(r.Poll, policy.DefaultPoll)
	r.MaxQueued = cmp.Or(r.MaxQueued, policy.DefaultMaxQueued)
	r.DrainTimeout = cmp.Or(r.DrainTimeout, policy.DefaultDrainTimeout)
	r.Logger = cmp.Or(r.Logger, slog.New(slog.DiscardHandler))
	return c
}

// Validate finds the faults that [New] would, with no node and no database.
func (c Config) Validate() error {
	if len(c.Relayer.Keys) == 0 || len(c.Tokens) == 0 {
		return errors.New("a service needs at least one key and one token")
	}
	for _, token := range c.Tokens {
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

func parseHTTP(text string) (*url.URL, bool) {
	u, err := url.Parse(text)
	return u, err == nil && u.Host != "" && (u.Scheme == "http" || u.Scheme == "https")
}
