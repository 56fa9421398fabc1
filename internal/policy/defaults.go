package policy

import (
	"time"

	"github.com/ethereum/go-ethereum/params"
)

// Defaults for the zero fields of relayer.Config and api.Config, and so for the flags of `serve`.
const (
	DefaultPoll         = time.Second
	DefaultBatchSize    = 500
	DefaultMaxWait      = time.Second
	DefaultMaxQueued    = 1_000_000
	DefaultDrainTimeout = 20 * time.Second

	DefaultRate             = 20
	DefaultReadTimeout      = 10 * time.Second
	DefaultSpendingCap      = 10 * params.Ether
	DefaultAnonymousLossCap = params.Ether / 20
	DefaultFeeMargin        = 25               // percent
	DefaultFeedMaxAge       = 90 * time.Minute // most feeds are updated at least hourly
)
