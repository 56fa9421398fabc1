package relayer

import (
	"context"
	"fmt"
	"math"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/eip3009"
	"github.com/transferrelay/transferrelay/internal/evidence"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
)

// authorizations is the kind of payment that a token executes by itself, under EIP-3009.
type authorizations struct {
	client   *relay.Client
	evidence *eip3009.Finder
}

// verify trusts the Proof that [eip3009.Check] has set. Only the token can judge a signature, and it does so again
// in the simulation before anything is sent.
func (k authorizations) verify(_ context.Context, m *relay.Signed) error {
	domain := relay.Domain{ChainID: k.client.Domain().ChainID, Relay: m.Token}
	if m.Proof == relay.Unverified || len(m.Payments) != 1 || m.Domain != domain {
		return fmt.Errorf("%w: an EIP-3009 authorization is taken only from the x402 facilitator", relay.ErrMalformed)
	}
	return nil
}

func (k authorizations) spent(ctx context.Context, messages []*relay.Signed) ([]bool, error) {
	return eip3009.Used(ctx, k.client.Backend(), unsigned(messages), nil)
}

func (k authorizations) plan(ctx context.Context, messages []*relay.Signed, options batch.Options) (*batch.Result, error) {
	return eip3009.Plan(ctx, k.client.Backend(), messages, options)
}

func (k authorizations) executed(receipt *types.Receipt) []common.Hash {
	return lo.Map(eip3009.Executed(k.client.Domain().ChainID, receipt), func(m *relay.Message, _ int) common.Hash { return m.ID() })
}

// failedGas sets no bound. Bounds serve the budget for anonymous messages, and authorizations are all sponsored.
func (authorizations) failedGas(context.Context, *types.Receipt) uint64 { return math.MaxUint64 }

func (k authorizations) findings(ctx context.Context, messages []*relay.Message) ([]evidence.Finding, error) {
	return k.evidence.Findings(ctx, messages)
}

func isAuthorization(c *candidate, _ int) bool { return c.Signed.Kind == relay.Authorization }

func unsigned(messages []*relay.Signed) []*relay.Message {
	return lo.Map(messages, func(m *relay.Signed, _ int) *relay.Message { return &m.Message })
}
