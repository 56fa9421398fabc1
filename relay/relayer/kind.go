package relayer

import (
	"cmp"
	"context"
	"math"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/evidence"
	"github.com/transferrelay/transferrelay/internal/packed"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
)

// kind is all that differs between kinds of payment: how to verify one, how to pack it, and how to
// find what became of it. The queue, the keys, the budgets and the statuses are the same for all.
type kind interface {
	// verify checks the message, and its signature unless that has a Proof. It leaves the signature in the form to submit.
	verify(ctx context.Context, m *relay.Signed) error
	// spent reports which of the messages' nonces can no longer be used.
	spent(ctx context.Context, messages []*relay.Signed) ([]bool, error)

	// plan simulates messages, and packs those that pass into transactions.
	plan(ctx context.Context, messages []*relay.Signed, options batch.Options) (*batch.Result, error)

	// executed returns the ids of the messages that a transaction executed.
	executed(receipt *types.Receipt) []common.Hash
	// failedGas returns the most gas that the transaction's failed messages can have used.
	failedGas(ctx context.Context, receipt *types.Receipt) uint64
	// findings says what the evidence shows of each message.
	findings(ctx context.Context, messages []*relay.Message) ([]evidence.Finding, error)
}

// relayMessages is the kind of payment that a relay contract executes.
type relayMessages struct {
	client   *relay.Client
	evidence *evidence.Finder
}

func (k relayMessages) verify(ctx context.Context, m *relay.Signed) error {
	if m.Proof == relay.ByKey {
		return cmp.Or(m.Validate(), k.client.CheckDomain(m.Domain))
	}
	return k.client.Verify(ctx, m)
}

func (k relayMessages) spent(ctx context.Context, messages []*relay.Signed) ([]bool, error) {
	return k.client.Spent(ctx, claimsOf(messages), nil)
}

func (k relayMessages) plan(ctx context.Context, messages []*relay.Signed, options batch.Options) (*batch.Result, error) {
	return batch.Plan(ctx, k.client, messages, options)
}

func (k relayMessages) executed(receipt *types.Receipt) []common.Hash {
	return k.client.Outcome(receipt).Executed
}

// failedGas sets no bound on a transaction that is no batch, or that the node does not show.
func (k relayMessages) failedGas(ctx context.Context, receipt *types.Receipt) uint64 {
	failed := k.client.Outcome(receipt).Failed
	if len(failed) == 0 {
		return math.MaxUint64
	}
	data, _, err := chain.Transaction(ctx, k.client.Backend(), receipt.TxHash)
	if err != nil {
		return math.MaxUint64
	}
	gas := params.TxGas
	for frame, bound := range packed.FrameGasBounds(data) {
		if failed[frame] != nil {
			gas += bound
		}
	}
	return gas
}

func (k relayMessages) findings(ctx context.Context, messages []*relay.Message) ([]evidence.Finding, error) {
	return k.evidence.Findings(ctx, messages)
}
