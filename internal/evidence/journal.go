package evidence

import (
	"context"
	"errors"
	"fmt"

	"github.com/samber/lo"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// askJournal takes each closure that the journal has seen, unless a reorg has replaced its block.
func (q *inquiry) askJournal(ctx context.Context, claims []relay.Claim) (err error) {
	if q.journal == nil {
		return nil
	}
	if q.claimants, err = q.journal.Claimants(ctx, claims); err != nil {
		return err
	}
	if q.kept, err = q.journal.KeptClosures(ctx, store.Seen, claims); err != nil {
		return err
	}
	for _, claim := range claims {
		seen := []*relay.Closure{q.kept[claim]}
		for _, record := range q.claimants[claim] {
			seen = append(seen, record.Closure())
		}
		for _, closure := range seen {
			if closure == nil || q.found[claim] != nil {
				continue
			}
			if q.found[claim], err = q.confirm(ctx, *closure); err != nil {
				return err
			}
		}
	}
	// A closure may be in a block past the node's head. If the node shows the nonce spent already, it is not merely
	// behind: a reorg has moved the closure, which must be found again.
	ahead := lo.Filter(claims, func(claim relay.Claim, _ int) bool {
		closure := q.found[claim]
		return closure != nil && !closure.Final && closure.BlockNumber > q.view.Head.Number
	})
	moved, err := q.Spent(ctx, ahead, q.view)
	for _, claim := range moved {
		delete(q.found, claim)
	}
	return err
}

// confirm returns the closure with its finality brought up to date, or nil if the node has another
// block at its height. A node that has no block there is behind, and cannot contradict it.
func (q *inquiry) confirm(ctx context.Context, closure relay.Closure) (_ *relay.Closure, err error) {
	if closure.Final || closure.BlockNumber > q.view.Head.Number {
		return &closure, nil
	}
	hash, read := q.hashes[closure.BlockNumber]
	if !read {
		if hash, err = chain.HashAt(ctx, q.client.Backend(), closure.BlockNumber); err != nil {
			return nil, err
		}
		q.hashes[closure.BlockNumber] = hash
	}
	if hash == (common.Hash{}) {
		return &closure, nil
	}
	if hash != closure.BlockHash {
		return nil, nil
	}
	closure.Final = closure.BlockNumber <= q.view.Final.Number
	return &closure, nil
}

// askReceipts looks into the transactions in which we have sent messages with these claims.
func (q *inquiry) askReceipts(ctx context.Context, claims []relay.Claim) error {
	carried := map[store.Carrier][]*store.Record{}
	for _, claim := range claims {
		for _, record := range q.claimants[claim] {
			if record.Carrier != (store.Carrier{}) {
				carried[record.Carrier] = append(carried[record.Carrier], record)
			}
		}
	}
	for carrier, records := range carried {
		attempts, err := q.journal.Chain().Attempts(ctx, carrier)
		if err != nil {
			return err
		}
		for _, txHash := range attempts {
			if err := q.askReceipt(ctx, txHash, records); err != nil {
				return err
			}
		}
	}
	return nil
}

func (q *inquiry) askReceipt(ctx context.Context, txHash common.Hash, records []*store.Record) error {
	receipt, err := q.client.Backend().TransactionReceipt(ctx, txHash)
	if errors.Is(err, ethereum.NotFound) || chain.Refused(err) || err == nil && receipt.BlockNumber == nil {
		return nil
	}
	if err != nil {
		return fmt.Errorf("read the receipt of %s: %w", txHash, err)
	}
	// Nodes may go on serving the receipts of a block that a reorg has removed.
	included, err := q.confirm(ctx, relay.Closure{
		Cause: relay.ByMessage, TxHash: txHash, BlockNumber: receipt.BlockNumber.Uint64(), BlockHash: receipt.BlockHash,
	})
	if included == nil {
		return err
	}
	executed := lo.Keyify(q.client.Outcome(receipt).Executed)
	for _, record := range records {
		if lo.HasKey(executed, record.ID) {
			closure := *included
			closure.Message = &record.Signed.Message
			q.found[record.Signed.Claim()] = &closure
		}
	}
	return nil
}

// remember stores the closures of nonces that are derived from ids, so that an id is still known to be paid when its
// messages are pruned and the node has dropped their logs. It also updates the closures that are stored already.
func (q *inquiry) remember(ctx context.Context) error {
	if q.journal == nil {
		return nil
	}
	changed := map[relay.Claim]*relay.Closure{}
	for claim, closure := range q.found {
		kept := q.kept[claim]
		if closure == nil || closure.Cause == relay.Untraced || kept == nil && !lane.IsDerived(q.client.Variant(), claim.Nonce) {
			continue
		}
		if kept == nil || kept.BlockHash != closure.BlockHash || kept.Final != closure.Final {
			changed[claim] = closure
		}
	}
	return q.journal.KeepClosures(ctx, store.Seen, changed)
}
