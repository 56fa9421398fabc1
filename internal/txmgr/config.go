package txmgr

import (
	"cmp"
	"log/slog"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/params"
)

// Defaults for the zero fields of a Config.
const (
	DefaultMaxFeePerGas = 500 * params.GWei
	DefaultNodeFeeCap   = params.Ether // go-ethereum's --rpc.txfeecap
	DefaultMaxInFlight  = 16           // what go-ethereum's pool guarantees to one account
	DefaultBumpAfter    = 36 * time.Second
)

// Config tunes a Sender. The zero value suits public chains.
type Config struct {
	MaxFeePerGas  *big.Int         // the fee ceiling, in wei
	Tip           *big.Int         // the priority fee to offer, in wei; the node's suggestion by default
	NodeFeeCap    *big.Int         // the node's limit on fee cap × gas limit, in wei; 0 for none
	MaxInFlight   int              // how many transactions may wait for a block at once
	Confirmations uint64           // blocks, its own counted, before a transaction is Included; 1 by default
	BumpAfter     time.Duration    // how long an attempt waits before a higher bid replaces it
	Now           func() time.Time // the clock
	Logger        *slog.Logger     // silent by default
	// AllowHigherTip, if set, is asked before higher tips are tried on a node that refuses a transaction.
	AllowHigherTip func(refusal error) bool
	// TipRaised, if set, is called when a higher tip got a transaction accepted, with its gas price in wei and its gas
	// limit.
	TipRaised func(price *big.Int, gas uint64)
	// Shared, if set, lets [Transact] and [Estimate] use and add to what other senders have learned.
	Shared LessonStore
}

func (c Config) withDefaults() Config {
	c.MaxFeePerGas = cmp.Or(c.MaxFeePerGas, big.NewInt(DefaultMaxFeePerGas))
	c.NodeFeeCap = cmp.Or(c.NodeFeeCap, big.NewInt(DefaultNodeFeeCap))
	c.MaxInFlight = cmp.Or(c.MaxInFlight, DefaultMaxInFlight)
	c.Confirmations = cmp.Or(c.Confirmations, 1)
	c.BumpAfter = cmp.Or(c.BumpAfter, DefaultBumpAfter)
	c.Logger = cmp.Or(c.Logger, slog.New(slog.DiscardHandler))
	if c.Now == nil {
		c.Now = time.Now
	}
	return c
}

// The other intervals scale with BumpAfter, so that one setting adapts a Sender to a chain's pace.

// searchAfter is how long the node may refuse a transaction before we try variations of it: 1 s by default.
func (c Config) searchAfter() time.Duration { return c.BumpAfter / 36 }

// resendAfter is the pause between broadcasts of a transaction that the node lacks: 3 s by default.
func (c Config) resendAfter() time.Duration { return c.BumpAfter / 12 }

// giveUpAfter is how long [Transact] goes on while the node has refused every broadcast: 15 s by default.
func (c Config) giveUpAfter() time.Duration { return 5 * c.resendAfter() }

// stuckAfter is how long another program's transaction may block ours before we report it: 3 minutes by default.
func (c Config) stuckAfter() time.Duration { return 5 * c.BumpAfter }

// noopAfter is how long the node may refuse a transaction before a no-op replaces it: 12 minutes by default.
func (c Config) noopAfter() time.Duration { return 20 * c.BumpAfter }
