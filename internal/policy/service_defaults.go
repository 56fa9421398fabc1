package policy

import "github.com/ethereum/go-ethereum/params"

// The limits of an HTTP service whose operator sets no others.
const (
	DefaultRate             = 20                // messages a second from one anonymous address
	DefaultSpendingCap      = 10 * params.Ether // in wei
	DefaultAnonymousLossCap = params.Ether / 20 // in wei
)
