package eip3009

import (
	"cmp"
	"context"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/internal/deployment"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
)

const (
	// coldGas is what an authorization needs beyond its simulation if it is the first to touch the token and its recipient.
	coldGas = 30_000
	// groupGas is the batcher's own work for a group, and reserveGas what it keeps beside each cap.
	groupGas, reserveGas = 2_000, 20_000
	// groupBytes is the calldata of a group without its authorizations, and envelopeBytes that of a call with no groups.
	groupBytes, envelopeBytes = 7 * 32, 4 + 2*32
)

var (
	batcherABI     = bindings.NewAuthorizationBatcher()
	batcherAddress = deployment.Batcher().Address()
)

// Plan is [batch.Plan] for authorizations that [Check] has passed. They go through the batcher, except that a lone
// one goes straight to its token, and so does each on a chain that has no batcher.
func Plan(ctx context.Context, backend relay.Backend, messages []*relay.Signed, options batch.Options) (*batch.Result, error) {
	result := &batch.Result{Refused: map[common.Hash]error{}}
	inFlight := lo.KeyBy(options.InFlight, func(m *relay.Signed) relay.Claim { return m.Claim() })
	result.Deferred, messages = lo.FilterReject(messages, func(m *relay.Signed, _ int) bool { return inFlight[m.Claim()] != nil })
	// Neighbours that have the same recipient, or the same terms too, share them in the calldata.
	slices.SortStableFunc(messages, func(a, b *relay.Signed) int {
		return cmp.Or(a.Token.Cmp(b.Token), a.Payments[0].To.Cmp(b.Payments[0].To), compareTerms(a, b))
	})
	outcomes, err := simulate(ctx, backend, messages, false)
	if err != nil {
		return nil, err
	}
	var builders []*txBuilder
	for i, m := range messages {
		switch o := &outcomes[i]; {
		case o.Err != nil:
			result.Refused[m.ID()] = o.Err
		case len(builders) > 0 && o.hasBatcher && builders[len(builders)-1].tryAdd(m, o, &options): // it has joined the last transaction
		case options.MaxTransactions > 0 && len(builders) == options.MaxTransactions:
			result.Deferred = append(result.Deferred, m)
		default:
			builders = append(builders, new(txBuilder))
			builders[len(builders)-1].tryAdd(m, o, &options)
		}
	}
	result.Transactions = lo.Map(builders, func(b *txBuilder, _ int) batch.Transaction { return b.transaction() })
	return result, nil
}

// txBuilder is a transaction that is being filled.
type txBuilder struct {
	messages []*relay.Signed
	groups   []bindings.AuthorizationBatcherGroup
	joinable bool // more can join the last group
	txSize
}

// txSize is the calldata and gas of a transaction so far.
type txSize struct {
	bytes      int
	likelyGas  uint64 // as simulated
	allowedGas uint64 // with margins
	largestCap uint64
}

// gasLimit lets the last authorization be offered its whole cap, even after another has used up its own.
func (s txSize) gasLimit() uint64 {
	bytes := uint64(s.bytes + envelopeBytes)
	execution := s.allowedGas + 2*s.largestCap + reserveGas
	return params.TxGas + max(bytes*params.TxDataNonZeroGasEIP2028+execution, bytes*cost.FloorGasPerByte)
}

// tryAdd adds an authorization, unless that would take a transaction that is not empty past a limit.
func (b *txBuilder) tryAdd(m *relay.Signed, o *Outcome, options *batch.Options) bool {
	last, to := len(b.groups)-1, m.Payments[0].To
	joins := b.joinable && !o.PayerHasCode && b.groups[last].Token == m.Token && b.groups[last].To == to
	packed := appendPacked(nil, m, lo.Ternary(joins, lo.LastOrEmpty(b.messages), nil))
	needed := o.GasUsed + o.GasUsed/8 // nested calls each hold back 1/64
	gasCap := needed + coldGas + cmp.Or(options.SlotGas, cost.NewSlotGas)
	// A payer's code can use more gas on chain than in a simulation, so it gets a cap of its own, which counts in full.
	if o.PayerHasCode {
		needed = gasCap
	}
	grown := txSize{
		bytes:      b.bytes + len(packed),
		likelyGas:  b.likelyGas + o.GasUsed,
		allowedGas: b.allowedGas + needed,
		largestCap: max(b.largestCap, gasCap),
	}
	if !joins {
		grown.bytes += groupBytes
		grown.allowedGas += groupGas
	}
	tooMuchGas := grown.gasLimit() > min(cmp.Or(options.MaxGas, params.MaxTxGas), params.MaxTxGas)
	tooLarge := grown.bytes+envelopeBytes > cmp.Or(options.MaxBytes, chain.MaxTxBytes/2)
	if len(b.messages) > 0 && (len(b.messages) == options.MaxMessages || tooMuchGas || tooLarge) {
		return false
	}
	if !joins {
		b.groups = append(b.groups, bindings.AuthorizationBatcherGroup{Token: m.Token, To: to})
		last++
	}
	group := &b.groups[last]
	group.GasCap = max(group.GasCap, uint32(gasCap))
	group.Authorizations = append(group.Authorizations, packed...)
	b.messages = append(b.messages, m)
	b.joinable = !o.PayerHasCode
	b.txSize = grown
	return true
}

func (b *txBuilder) transaction() batch.Transaction {
	tx := batch.Transaction{Messages: b.messages}
	if len(b.messages) > 1 {
		tx.Call = relay.Call{To: new(batcherAddress), Data: batcherABI.PackSubmit(b.groups)}
		tx.Gas = b.gasLimit()
	} else {
		tx.Call = directCall(b.messages[0])
		bytes := uint64(len(tx.Call.Data))
		tx.Gas = params.TxGas + max(bytes*params.TxDataNonZeroGasEIP2028+b.largestCap, bytes*cost.FloorGasPerByte)
	}
	tx.GasUsed = params.TxGas + uint64(len(tx.Call.Data))*params.TxDataNonZeroGasEIP2028 + b.likelyGas
	return tx
}
