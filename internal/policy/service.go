package policy

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/group"
	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
)

// The service's own reasons for refusing a message.
var (
	errTokenNotListed = reasoncode.New("token_not_listed", "this relayer does not relay the token")
	errKeyRequired    = reasoncode.New("key_required",
		"this relayer has no fee for the token, and relays it only for callers with the API key")
	errFeeTooLow = reasoncode.New("fee_too_low", "the message does not pay the fee")
	errOvertaken = reasoncode.Temporary("fee_overtaken",
		"gas now costs more than the message's fee covers, so it waits for gas to fall")
	errTooFarAhead = reasoncode.New("too_far_ahead",
		"without the API key, a message must become valid within an hour, and expire within 48")
	errPayerQueueFull = reasoncode.New("payer_queue_full", "the payer has too many messages queued")
	errNobodyServed   = reasoncode.New("unauthorized",
		"this relayer takes messages only with the API key, in an Authorization: Bearer header")
)

// Service holds the terms on which a relayer serves callers. It is safe for concurrent use once
// [Service.Start] has succeeded.
type Service struct {
	// Tokens has every token that is relayed. One with no Pricing is for sponsored messages only.
	Tokens       map[common.Address]*Pricing
	FeeRecipient common.Address
	FeeMargin    int // in percent, on a fee that comes from a coin price
	FeedMaxAge   time.Duration
	MaxQueued    int
	Poll         time.Duration
	Keys         []common.Address // the relayer's

	Node    chain.HeaderReader
	Gauge   Gauge
	Client  *relay.Client
	Journal *store.Journal

	chargesForData atomic.Bool
	head           atomic.Pointer[types.Header] // the last that Now read
	lookups        group.Runner[common.Hash, *store.Customer]
}

// Now is [unixtime.Now] at the latest block. It also keeps the fee weights in step with the chain's fork.
func (s *Service) Now(ctx context.Context) (time.Time, error) {
	head, err := s.Node.HeaderByNumber(ctx, nil)
	if err != nil {
		return time.Time{}, fmt.Errorf("read the latest block: %w", err)
	}
	s.head.Store(head)
	return unixtime.Now(head.Time), nil
}

// TakesFees reports whether any token is relayed for anonymous callers.
func (s *Service) TakesFees() bool { return len(lo.Compact(lo.Values(s.Tokens))) > 0 }

// CheckToken says why a token is not relayed for this kind of caller.
func (s *Service) CheckToken(token common.Address, origin store.Origin) error {
	switch fee, listed := s.Tokens[token]; {
	case !listed:
		return fmt.Errorf("%w %s", errTokenNotListed, token)
	case origin != store.Sponsored && fee == nil:
		return errKeyRequired
	}
	return nil
}
