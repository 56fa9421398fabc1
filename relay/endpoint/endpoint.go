// Package endpoint connects to a chain through one or more JSON-RPC URLs.
//
// Requests go to one URL until it fails or falls a minute behind, and then to another. When all have failed,
// or are rate limiting, they are tried again with back-off. A URL often holds a provider's key,
// so errors name only its scheme, host and port.
package endpoint

import (
	"context"

	"github.com/ethereum/go-ethereum/ethclient"

	"github.com/transferrelay/transferrelay/internal/failover"
)

// Dial asks every http:// or https:// URL for its chain id, and fails if they disagree or none answers. A URL
// that is down, now or later, has its chain id checked before it is used again.
func Dial(ctx context.Context, urls ...string) (*ethclient.Client, error) {
	return failover.Dialer{}.Dial(ctx, urls...)
}
