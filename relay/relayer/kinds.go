package relayer

import (
	"context"
	"maps"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/evidence"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
)

// kinds is a [kind] that passes each message on to the kind that handles it, so that the loop can treat all alike.
type kinds struct{ relayed, authorized kind }

func (k kinds) of(m *relay.Message) kind {
	return lo.Ternary(m.Kind == relay.Authorization, k.authorized, k.relayed)
}

func (k kinds) ofSigned(m *relay.Signed) kind { return k.of(&m.Message) }

func (k kinds) verify(ctx context.Context, m *relay.Signed) error {
	return k.ofSigned(m).verify(ctx, m)
}

func (k kinds) spent(ctx context.Context, messages []*relay.Signed) ([]bool, error) {
	return byKind(ctx, messages, k.ofSigned, kind.spent)
}

func (k kinds) findings(ctx context.Context, messages []*relay.Message) ([]evidence.Finding, error) {
	return byKind(ctx, messages, k.of, kind.findings)
}

// plan gives each kind transactions of its own. The kind of the most urgent message goes first.
func (k kinds) plan(ctx context.Context, messages []*relay.Signed, options batch.Options) (*batch.Result, error) {
	all := &batch.Result{Refused: map[common.Hash]error{}}
	inFlight := lo.GroupBy(options.InFlight, k.ofSigned)
	room := options.MaxTransactions
	for _, alike := range lo.PartitionBy(messages, k.ofSigned) {
		if room > 0 {
			options.MaxTransactions = room - len(all.Transactions)
			if options.MaxTransactions == 0 {
				all.Deferred = append(all.Deferred, alike...)
				continue
			}
		}
		own := k.ofSigned(alike[0])
		options.InFlight = inFlight[own]
		result, err := own.plan(ctx, alike, options)
		if err != nil {
			return nil, err
		}
		all.Transactions = append(all.Transactions, result.Transactions...)
		all.Deferred = append(all.Deferred, result.Deferred...)
		maps.Copy(all.Refused, result.Refused)
	}
	return all, nil
}

func (k kinds) executed(receipt *types.Receipt) []common.Hash {
	return slices.Concat(k.relayed.executed(receipt), k.authorized.executed(receipt))
}

func (k kinds) failedGas(ctx context.Context, receipt *types.Receipt) uint64 {
	return min(k.relayed.failedGas(ctx, receipt), k.authorized.failedGas(ctx, receipt))
}

// byKind asks each kind about its own messages, and returns the answers in the order of the messages.
func byKind[M, Answer any](
	ctx context.Context, messages []M, kindOf func(M) kind, ask func(kind, context.Context, []M) ([]Answer, error),
) ([]Answer, error) {
	answers := make([]Answer, len(messages))
	for own, places := range lo.GroupBy(lo.Range(len(messages)), func(i int) kind { return kindOf(messages[i]) }) {
		some, err := ask(own, ctx, lo.Map(places, func(i, _ int) M { return messages[i] }))
		if err != nil {
			return nil, err
		}
		for n, i := range places {
			answers[i] = some[n]
		}
	}
	return answers, nil
}
