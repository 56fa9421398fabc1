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
	var drafts []*draft
	for i, m := range messages {
		switch o := &outcomes[i]; {
		case o.Err != nil:
			result.Refused[m.ID()] = o.Err
		case len(drafts) > 0 && o.hasBatcher && drafts[len(drafts)-1].tryAdd(m, o, &options):
		case options.MaxTransactions > 0 && len(drafts) == options.MaxTransactions:
			result.Deferred = append(result.Deferred, m)
		default:
			drafts = append(drafts, new(draft))
			drafts[len(drafts)-1].tryAdd(m, o, &options)
		}
	}
	result.Transactions = lo.Map(drafts, func(d *draft, _ int) batch.Transaction { return d.transaction() })
	return result, nil
}

// draft is a transaction that is being filled.
type draft struct {
	messages []*relay.Signed
	groups   []bindings.AuthorizationBatcherGroup
	joinable bool // more can join the last group
	size
}

// size is what a draft adds up to.
type size struct {
	bytes      int
	likelyGas  uint64 // as simulated
	allowedGas uint64 // with margins
	largestCap uint64
}

// gasLimit lets the last authorization be offered its whole cap, even after another has used up its own.
func (s size) gasLimit() uint64 {
	bytes := uint64(s.bytes + envelopeBytes)
	execution := s.allowedGas + 2*s.largestCap + reserveGas
	return params.TxGas + max(bytes*params.TxDataNonZeroGasEIP2028+execution, bytes*cost.FloorGasPerByte)
}

// tryAdd adds an authorization, unless that would take a draft that is not empty past a limit.
func (d *draft) tryAdd(m *relay.Signed, o *Outcome, options *batch.Options) bool {
	last, to := len(d.groups)-1, m.Payments[0].To
	joins := d.joinable && !o.PayerHasCode && d.groups[last].Token == m.Token && d.groups[last].To == to
	packed := appendPacked(nil, m, lo.Ternary(joins, lo.LastOrEmpty(d.messages), nil))
	needed := o.GasUsed + o.GasUsed/8 // nested calls each hold back 1/64
	gasCap := needed + coldGas + cmp.Or(options.SlotGas, cost.NewSlotGas)
	// A payer's code can use more gas on chain than in a simulation, so it gets a cap of its own, which counts in full.
	if o.PayerHasCode {
		needed = gasCap
	}
	grown := size{d.bytes + len(packed), d.likelyGas + o.GasUsed, d.allowedGas + needed, max(d.largestCap, gasCap)}
	if !joins {
		grown.bytes, grown.allowedGas = grown.bytes+groupBytes, grown.allowedGas+groupGas
	}
	if len(d.messages) > 0 && (len(d.messages) == options.MaxMessages ||
		grown.gasLimit() > min(cmp.Or(options.MaxGas, params.MaxTxGas), params.MaxTxGas) ||
		grown.bytes+envelopeBytes > cmp.Or(options.MaxBytes, chain.MaxTxBytes/2)) {
		return false
	}
	if !joins {
		d.groups, last = append(d.groups, bindings.AuthorizationBatcherGroup{Token: m.Token, To: to}), last+1
	}
	group := &d.groups[last]
	group.GasCap, group.Authorizations = max(group.GasCap, uint32(gasCap)), append(group.Authorizations, packed...)
	d.messages, d.joinable, d.size = append(d.messages, m), !o.PayerHasCode, grown
	return true
}

func (d *draft) transaction() batch.Transaction {
	tx := batch.Transaction{Messages: d.messages}
	if len(d.messages) > 1 {
		tx.Call, tx.Gas = relay.Call{To: new(batcherAddress), Data: batcherABI.PackSubmit(d.groups)}, d.gasLimit()
	} else {
		tx.Call = directCall(d.messages[0])
		bytes := uint64(len(tx.Call.Data))
		tx.Gas = params.TxGas + max(bytes*params.TxDataNonZeroGasEIP2028+d.largestCap, bytes*cost.FloorGasPerByte)
	}
	tx.GasUsed = params.TxGas + uint64(len(tx.Call.Data))*params.TxDataNonZeroGasEIP2028 + d.likelyGas
	return tx
}
