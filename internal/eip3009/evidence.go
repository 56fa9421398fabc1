package eip3009

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/evidence"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// noncesPerQuery stays below the 1,000 alternatives for one topic that go-ethereum allows.
const noncesPerQuery = 500

// Finder finds what became of authorizations. It is safe for concurrent use.
type Finder struct {
	Client  *relay.Client // for its node and its view of finality; the relay is not asked
	Node    chain.Backend
	Journal *store.Journal

	logRange chain.LogRange
}

// Findings is [evidence.Finder.Findings] for authorizations. For each nonce that the token calls used, it looks in
// the transactions that the journal knows of, and then in the token's logs. If neither tells, the status is unknown.
func (f *Finder) Findings(ctx context.Context, messages []*relay.Message) ([]evidence.Finding, error) {
	view, err := f.Client.View(ctx)
	if err != nil {
		return nil, err
	}
	used, err := Used(ctx, f.Client.Backend(), messages, new(big.Int).SetUint64(view.Head.Number))
	if err != nil {
		return nil, err
	}
	q := &nonceSearch{Finder: f, view: view, found: map[relay.Claim]*relay.Closure{}, read: map[common.Hash]bool{}}
	if err := q.trace(ctx, lo.Filter(messages, func(_ *relay.Message, i int) bool { return used[i] })); err != nil {
		return nil, fmt.Errorf("search for what used the nonce of an authorization: %w", err)
	}
	closures := lo.Map(messages, func(m *relay.Message, i int) *relay.Closure {
		if closure := q.found[m.Claim()]; closure != nil || !used[i] {
			return closure
		}
		return &relay.Closure{Cause: relay.Untraced}
	})
	reports, err := f.Client.Judge(ctx, messages, closures, view)
	return lo.Map(reports, func(report relay.Report, i int) evidence.Finding {
		return evidence.Finding{Report: report, Closure: closures[i]}
	}), err
}

// nonceSearch is one search for what used some nonces.
type nonceSearch struct {
	*Finder
	view  relay.View
	found map[relay.Claim]*relay.Closure
	read  map[common.Hash]bool // transactions
}

// trace looks for the transactions that used the messages' nonces.
func (q *nonceSearch) trace(ctx context.Context, messages []*relay.Message) error {
	claimants, err := q.Journal.Claimants(ctx, lo.Map(messages, func(m *relay.Message, _ int) relay.Claim { return m.Claim() }))
	if err != nil {
		return err
	}
	if err := q.searchJournal(ctx, lo.Flatten(lo.Values(claimants))); err != nil {
		return err
	}
	for some := range slices.Chunk(q.unexplained(messages), noncesPerQuery) {
		since := q.view.Head.Number // a block at which all the nonces were open
		for _, m := range some {
			since = min(since, lo.Max(lo.Map(claimants[m.Claim()], func(r *store.Record, _ int) uint64 { return r.OpenAt })))
		}
		if err := q.searchLogs(ctx, some, since); err != nil {
			return err
		}
	}
	return nil
}

func (q *nonceSearch) unexplained(messages []*relay.Message) []*relay.Message {
	return lo.Filter(messages, func(m *relay.Message, _ int) bool { return q.found[m.Claim()] == nil })
}

// searchJournal reads the transactions that the records were seen in or sent in.
func (q *nonceSearch) searchJournal(ctx context.Context, records []*store.Record) error {
	hashes := lo.Map(records, func(r *store.Record, _ int) common.Hash { return r.TxHash })
	for _, carrier := range lo.Compact(lo.UniqMap(records, func(r *store.Record, _ int) store.Carrier { return r.Carrier })) {
		attempts, err := q.Journal.Chain().Attempts(ctx, carrier)
		if err != nil {
			return err
		}
		hashes = append(hashes, attempts...)
	}
	for _, hash := range lo.Compact(hashes) {
		if err := q.readReceipt(ctx, hash); err != nil {
			return err
		}
	}
	return nil
}

// searchLogs reads the transactions whose logs, from a block on, name one of the messages' nonces.
func (q *nonceSearch) searchLogs(ctx context.Context, messages []*relay.Message, since uint64) error {
	filter := ethereum.FilterQuery{
		Addresses: lo.UniqMap(messages, func(m *relay.Message, _ int) common.Address { return m.Token }),
		Topics: [][]common.Hash{
			{usedTopic, cancelledTopic},
			lo.UniqMap(messages, func(m *relay.Message, _ int) common.Hash { return common.BytesToHash(m.From[:]) }),
			lo.Map(messages, func(m *relay.Message, _ int) common.Hash { return m.Nonce.Bytes32() }),
		},
	}
	walk := &chain.LogWalk{
		First: since, Last: q.view.Head.Number, Range: &q.logRange, Meter: chain.NewMeter(ctx),
		Query: func(ctx context.Context, first, last uint64) ([]types.Log, error) {
			filter.FromBlock = new(big.Int).SetUint64(first)
			filter.ToBlock = new(big.Int).SetUint64(last)
			return q.Client.Backend().FilterLogs(ctx, filter)
		},
	}
	for logs, err := range walk.Logs(ctx) {
		for i := 0; i < len(logs) && err == nil; i++ {
			err = q.readReceipt(ctx, logs[i].TxHash)
		}
		if err != nil && !errors.Is(err, chain.ErrBudget) {
			return err
		}
		if len(q.unexplained(messages)) == 0 {
			break
		}
	}
	return nil
}

// readReceipt notes every nonce that a transaction closed.
func (q *nonceSearch) readReceipt(ctx context.Context, txHash common.Hash) error {
	if q.read[txHash] {
		return nil
	}
	q.read[txHash] = true
	receipt, err := chain.Receipt(ctx, q.Node.Client(), txHash)
	if receipt == nil {
		return err
	}
	// Nodes may go on serving the receipts of a block that a reorg has removed.
	block := receipt.BlockNumber.Uint64()
	if hash, err := chain.HashAt(ctx, q.Node, block); hash != receipt.BlockHash {
		return err
	}
	closure := func(cause relay.Cause, by *relay.Message) *relay.Closure {
		return &relay.Closure{
			Cause: cause, Message: by, TxHash: txHash, BlockNumber: block, BlockHash: receipt.BlockHash, Final: block <= q.view.Final.Number,
		}
	}
	for _, log := range receipt.Logs {
		if isEvent(log, cancelledTopic) {
			q.found[claimOf(log)] = closure(relay.ByCancellation, nil)
		}
	}
	for _, m := range Executed(q.Client.Domain().ChainID, receipt) {
		q.found[m.Claim()] = closure(relay.ByMessage, m)
	}
	return nil
}
