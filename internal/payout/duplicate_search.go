package payout

import (
	"context"
	"maps"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/evidence"
	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/relay"
)

// The bounds of a search for the same rows on chain.
const (
	maxLogQueries   = 40
	maxTransactions = 16
	searchTimeout   = time.Minute
	// recentLogQueries is how many queries are made if covering [repeatPeriod] would take more than maxLogQueries. That
	// is enough to catch a command that was repeated at once.
	recentLogQueries = 8
	// blockSlack is how many blocks more than repeatPeriod the search may cover.
	blockSlack = 2000
)

var transferTopic = crypto.Keccak256Hash([]byte("Transfer(address,address,uint256)"))

// searchForDuplicate looks on chain for the last run in which this payer paid the same rows, and returns
// it unless it is a known one. Its id cannot be read from its nonces, so the search starts from the
// token's transfers to the first recipient of each message. That finds the few transactions worth
// reading, however many others the payer has.
func (r *Run) searchForDuplicate(ctx context.Context, known []*history) (*history, error) {
	amounts := map[common.Hash]common.Hash{} // amount by recipient, both encoded as in a Transfer log
	for i := range min(r.messages(), lane.RunWidth) {
		first := r.paymentsOf(i)[0]
		amounts[common.BytesToHash(first.To[:])] = first.Amount.Bytes32()
	}
	logs, complete := r.recentTransfers(ctx, []common.Address{r.own.Token}, slices.Collect(maps.Keys(amounts)))
	r.unsearched = !complete

	// Transfers of the exact amount are read first. One of another amount can still be the row, merged with
	// the recipient's next row.
	var exact, others []types.Log
	for _, log := range slices.Backward(logs) {
		if len(log.Topics) == 3 && amounts[log.Topics[2]] == common.BytesToHash(log.Data) {
			exact = append(exact, log)
		} else {
			others = append(others, log)
		}
	}
	read := map[common.Hash]bool{}
	for _, log := range slices.Concat(exact, others) {
		if read[log.TxHash] || len(read) == maxTransactions {
			continue
		}
		read[log.TxHash] = true
		duplicate, err := r.duplicateIn(ctx, &log)
		isDuplicate := func(h *history) bool { return h.Relay == duplicate.Relay && h.claims[0] == duplicate.claims[0] }
		if duplicate != nil && slices.ContainsFunc(known, isDuplicate) {
			return nil, nil
		}
		if duplicate != nil || err != nil {
			return duplicate, err
		}
	}
	return nil, ctx.Err()
}

// recentTransfers returns the payer's transfers to the recipients, oldest first, in the given tokens, or in any token
// if tokens is nil. It first asks for the whole chain at once. If the node limits the block range, it goes back no
// further than [repeatPeriod]. complete reports whether it got that far.
func (r *Run) recentTransfers(ctx context.Context, tokens []common.Address, recipients []common.Hash) (logs []types.Log, complete bool) {
	ctx, cancel := context.WithTimeout(chain.WithBudget(ctx, chain.Budget{Queries: maxLogQueries}), searchTimeout)
	defer cancel()
	head, served := r.view.Head, 0
	walk := &chain.LogWalk{
		Last: head.Number, Range: new(chain.LogRange), Meter: chain.NewMeter(ctx),
		Query: func(ctx context.Context, first, last uint64) ([]types.Log, error) {
			return r.config.Node.FilterLogs(ctx, ethereum.FilterQuery{
				Addresses: tokens,
				Topics:    [][]common.Hash{{transferTopic}, {common.BytesToHash(r.own.Payer[:])}, recipients},
				FromBlock: new(big.Int).SetUint64(first), ToBlock: new(big.Int).SetUint64(last),
			})
		},
	}
	for found, err := range walk.Logs(ctx) {
		logs = append(found, logs...)
		served++
		if served == 1 && err == nil && !walk.Done() {
			since := r.now - uint64(repeatPeriod/time.Second)
			walk.First, _, err = chain.BlocksAround(ctx, r.config.Node, walk.Meter, head.Number, head.Time, since, blockSlack)
		}
		if err != nil || served == recentLogQueries && walk.QueriesLeft() > maxLogQueries-recentLogQueries {
			break
		}
	}
	return logs, walk.Done()
}

// duplicateIn returns a run unrelated to this one, if a log's transaction carried a message of it with these rows.
func (r *Run) duplicateIn(ctx context.Context, log *types.Log) (*history, error) {
	calldata, err := chain.Calldata(ctx, r.config.Node, log)
	if err != nil {
		return nil, err
	}
	// Calldata does not say which relay it was for, nor whether it was executed.
	for _, finder := range r.relays {
		client := finder.Client()
		for message := range relay.DecodeCalls(client.Domain(), calldata) {
			_, index := client.Variant().Position(message.Nonce)
			if _, sealed := lane.SealOf(message); !sealed || index >= lane.RunWidth || !r.pays(message, int(index)) || r.isRelatedClaim(message.Claim()) {
				continue
			}
			duplicate, err := r.readLaneHistory(ctx, finder, message)
			if err != nil {
				return nil, err
			}
			if duplicate.hasPaid() {
				return duplicate, nil
			}
			break
		}
	}
	if !r.payerHasCode {
		return nil, nil
	}
	return r.batchedDuplicateIn(ctx, log)
}

// isRelatedClaim reports whether a nonce belongs to a run that is related to this one.
func (r *Run) isRelatedClaim(claim relay.Claim) bool {
	return slices.ContainsFunc(r.related, func(h *history) bool { return slices.Contains(h.claims, claim) })
}

// readLaneHistory looks up a run of these rows whose id is unknown, from a message in its first lane.
func (r *Run) readLaneHistory(ctx context.Context, finder *evidence.Finder, message *relay.Message) (h *history, err error) {
	client := finder.Client()
	h = &history{RunKey: r.key()}
	h.Relay, h.ID = client.Domain().Relay, ""
	first, _ := client.Variant().Position(message.Nonce)
	for i := range uint64(min(r.messages(), lane.RunWidth)) {
		h.claims = append(h.claims, relay.Claim{Payer: h.Payer, Nonce: client.Variant().Nonce(h.Payer, first, i)})
	}
	h.closures, err = r.closures(ctx, finder, h.claims)
	return h, err
}
