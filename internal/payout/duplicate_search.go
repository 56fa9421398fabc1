package payout

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/transferrelay/transferrelay/internal/evidence"
	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/relay"
)

// The bounds of a search for the same rows on chain.
const (
	maxLogQueries   = 40
	maxTransactions = 16
	logQueryTimeout = 10 * time.Second
	searchTimeout   = time.Minute
)

var transferTopic = crypto.Keccak256Hash([]byte("Transfer(address,address,uint256)"))

// searchForDuplicate looks on chain for the last run in which this payer paid the same rows, and returns
// it unless it is a known one. Its id cannot be read from its nonces, so the search starts from the
// token's transfers to the first recipient of each message. That finds the few transactions worth
// reading, however many others the payer has.
func (r *Run) searchForDuplicate(ctx context.Context, known []*history) (*history, error) {
	amounts := map[common.Hash]common.Hash{} // by recipient, as a log has them
	for i := range min(r.messages(), lane.RunWidth) {
		first := r.paymentsOf(i)[0]
		amounts[common.BytesToHash(first.To[:])] = first.Amount.Bytes32()
	}
	logs, complete := r.recentTransfers(ctx, slices.Collect(maps.Keys(amounts)))
	r.unsearched = !complete

	// A transfer of another amount can be the row too, merged with the recipient's next one.
	var exact, others []common.Hash
	for _, log := range slices.Backward(logs) {
		if len(log.Topics) == 3 && amounts[log.Topics[2]] == common.BytesToHash(log.Data) {
			exact = append(exact, log.TxHash)
		} else {
			others = append(others, log.TxHash)
		}
	}
	read := map[common.Hash]bool{}
	for _, hash := range slices.Concat(exact, others) {
		if read[hash] || len(read) == maxTransactions {
			continue
		}
		read[hash] = true
		duplicate, err := r.duplicateIn(ctx, hash)
		if duplicate != nil && slices.ContainsFunc(known, func(t *history) bool { return t.Relay == duplicate.Relay && t.claims[0] == duplicate.claims[0] }) {
			return nil, nil
		}
		if duplicate != nil || err != nil {
			return duplicate, err
		}
	}
	return nil, ctx.Err()
}

// recentTransfers returns the token's transfers from the payer to some recipients, oldest first. It
// asks for all of them at once. If the node refuses, it asks for ever fewer blocks at a time, and
// goes back no further than [repeatPeriod]. It reports whether it got that far.
func (r *Run) recentTransfers(ctx context.Context, recipients []common.Hash) (logs []types.Log, complete bool) {
	ctx, cancel := context.WithTimeout(ctx, searchTimeout)
	defer cancel()
	end := r.view.Head.Number + 1
	for span, queries := end, 0; span > 0 && queries < maxLogQueries && ctx.Err() == nil; queries++ {
		span = min(span, end)
		found, err := r.transfers(ctx, recipients, end-span, end-1)
		if err != nil {
			span = (span + 2) / 4 // down to one block, and then to none
			continue
		}
		if logs, end = append(found, logs...), end-span; end == 0 {
			return logs, true
		}
		if oldest, err := r.config.Node.HeaderByNumber(ctx, new(big.Int).SetUint64(end)); err == nil && !r.isRecent(oldest.Time) {
			return logs, true
		}
	}
	return logs, false
}

func (r *Run) transfers(ctx context.Context, recipients []common.Hash, first, last uint64) ([]types.Log, error) {
	ctx, cancel := context.WithTimeout(ctx, logQueryTimeout)
	defer cancel()
	return r.config.Node.FilterLogs(ctx, ethereum.FilterQuery{
		Addresses: []common.Address{r.own.Token},
		Topics:    [][]common.Hash{{transferTopic}, {common.BytesToHash(r.own.Payer[:])}, recipients},
		FromBlock: new(big.Int).SetUint64(first), ToBlock: new(big.Int).SetUint64(last),
	})
}

// duplicateIn returns a run unrelated to this one, if the transaction carried a message of it with these rows.
func (r *Run) duplicateIn(ctx context.Context, hash common.Hash) (*history, error) {
	tx, _, err := r.config.Node.TransactionByHash(ctx, hash)
	if errors.Is(err, ethereum.NotFound) || errors.Is(err, types.ErrTxTypeNotSupported) {
		return nil, nil // too old for the node's index, or of a kind that only some rollup has
	} else if err != nil {
		return nil, fmt.Errorf("read transaction %s: %w", hash, err)
	}
	// Calldata does not say which relay it was for, nor whether it was executed.
	for _, finder := range r.relays {
		client := finder.Client()
		for message := range relay.DecodeCalls(client.Domain(), tx.Data()) {
			_, index := client.Variant().Position(message.Nonce)
			if _, sealed := lane.SealOf(message); !sealed || index >= lane.RunWidth || !r.pays(message, int(index)) ||
				slices.ContainsFunc(r.related, func(t *history) bool { return slices.Contains(t.claims, message.Claim()) }) {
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
	return nil, nil
}

// readLaneHistory looks up a run of these rows whose id is unknown, from a message in its first lane.
func (r *Run) readLaneHistory(ctx context.Context, finder *evidence.Finder, message *relay.Message) (t *history, err error) {
	client := finder.Client()
	t = &history{RunKey: r.key()}
	t.Relay, t.ID = client.Domain().Relay, ""
	first, _ := client.Variant().Position(message.Nonce)
	for i := range uint64(min(r.messages(), lane.RunWidth)) {
		t.claims = append(t.claims, relay.Claim{Payer: t.Payer, Nonce: client.Variant().Nonce(t.Payer, first, i)})
	}
	t.closures, err = r.closures(ctx, finder, t.claims)
	return t, err
}
