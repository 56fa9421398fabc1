// Package batch turns signed messages into the cheapest transactions that execute them.
//
// It orders and groups the messages, simulates them on the node, sets aside those that would fail,
// and splits the rest at the chain's limits. It sends nothing.
package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/relay"
)

var pendingBlock = big.NewInt(rpc.PendingBlockNumber.Int64())

// Options tunes [Plan]. Only Submitter is needed.
type Options struct {
	// Submitter is the account that will send the transactions.
	Submitter common.Address
	// InFlight holds messages that were sent and are in no block yet. A simulation cannot see them.
	InFlight []*relay.Signed
	// Alone holds the ids of messages that failed together on chain. Each gets a frame of its own.
	Alone map[common.Hash]bool
	// NoMerge gives every payment a token transfer of its own.
	NoMerge bool
	// MaxGas bounds a transaction's gas limit, unless one frame alone needs more. The default, and
	// the most, is 2^24 (EIP-7825).
	MaxGas uint64
	// MaxBytes bounds a transaction's calldata, unless one message alone needs more. The default, and
	// the most, is what go-ethereum accepts.
	MaxBytes int
	// SlotGas is what it costs to fill a storage slot, for which gas limits leave room. The default is
	// the highest price of any fork.
	SlotGas uint64
	// Tight leaves only the least margins in gas limits, for a chain that charges the whole limit.
	Tight bool
	// MaxMessages bounds the messages of a transaction, and MaxTransactions the transactions of a
	// plan. Zero means no bound.
	MaxMessages, MaxTransactions int
	// GasAllowance returns the most gas that a message may use. Without it, or where it returns 0,
	// the allowance is enough for heavy tokens and passkey wallets.
	GasAllowance func(*relay.Signed) uint64
	// PermitGasAllowance, if set, takes the place of GasAllowance for a message that came with no permit
	// and is given one to present. A permit can run the payer's code, which may call for a tighter bound.
	PermitGasAllowance func(*relay.Signed) uint64
	// Permit may return a permit of a message's payer and token, such as one from an earlier message.
	// It is asked at most once for each payer and token, when a message is short of allowance and no
	// permit among the plan's messages helps. A permit that is no longer valid is ignored.
	Permit func(*relay.Signed) *relay.Permit
}

// Result accounts for every message given to [Plan], once.
type Result struct {
	// Transactions are to be sent in this order.
	Transactions []Transaction
	// Refused gives, by id, why a message would fail now. See [relay.Retryable].
	Refused map[common.Hash]error
	// Deferred messages can be judged only once earlier transactions are in a block, or did not fit
	// in MaxTransactions.
	Deferred []*relay.Signed
}

// Plan builds transactions for messages that [relay.Client.Verify] has passed. Payers keep the order
// in which they first appear, and each one's messages go by nonce. While nothing fails, it makes
// one request for each transaction.
//
// A permit serves all messages of its payer and token, whatever becomes of the one that carries it.
// None is presented where it would lower an unlimited allowance.
// The messages are not changed, and the result holds the caller's pointers.
func Plan(ctx context.Context, client *relay.Client, messages []*relay.Signed, options Options) (*Result, error) {
	options.MaxGas = min(cmp.Or(options.MaxGas, params.MaxTxGas), params.MaxTxGas)
	options.MaxBytes = min(cmp.Or(options.MaxBytes, maxCalldata), maxCalldata)
	options.SlotGas = cmp.Or(options.SlotGas, cost.NewSlotGas)
	p := &planner{
		client: client, options: options, ledger: newLedger(client), permits: newPermits(),
		result: &Result{Refused: map[common.Hash]error{}},
	}
	p.ledger.commit(options.InFlight)
	p.enqueue(messages)
	if err := p.withholdPermits(ctx); err != nil {
		return nil, fmt.Errorf("planning a batch: %w", err)
	}

	for len(p.queue) > 0 && (options.MaxTransactions == 0 || len(p.result.Transactions) < options.MaxTransactions) {
		if err := p.step(ctx); err != nil {
			return nil, fmt.Errorf("planning a batch: %w", err)
		}
	}
	p.result.Deferred = append(p.result.Deferred, signedOf(p.queue)...)
	return p.result, nil
}

// entry is a message on its way through a plan.
type entry struct {
	*relay.Signed
	id common.Hash
	// alone is set while the message must be simulated in a frame of its own.
	alone bool
	// decided is set once the message has its place in the result.
	decided bool
}

type planner struct {
	client  *relay.Client
	options Options
	ledger  *ledger
	permits permits
	queue   []*entry
	result  *Result
}

func (p *planner) enqueue(messages []*relay.Signed) {
	seen := make(map[common.Hash]bool, len(messages))
	rank := map[common.Address]int{}
	for _, message := range messages {
		p.permits.offer(message)
		id := message.ID()
		if seen[id] {
			continue
		}
		seen[id] = true
		if err := cmp.Or(message.Validate(), p.client.CheckDomain(message.Domain)); err != nil {
			p.result.Refused[id] = err
			continue
		}
		if rank[message.From] == 0 {
			rank[message.From] = len(rank) + 1
		}
		p.queue = append(p.queue, &entry{Signed: message, id: id, alone: p.options.Alone[id]})
	}
	slices.SortStableFunc(p.queue, func(a, b *entry) int {
		return cmp.Or(cmp.Compare(rank[a.From], rank[b.From]), a.Nonce.Cmp(&b.Nonce))
	})
}

// step simulates the front of the queue. It then makes a transaction of it, or removes what fails.
func (p *planner) step(ctx context.Context) error {
	front := p.front()
	defer p.dropDecided(len(front))

	deferred, err := p.ledger.overdrawn(ctx, front)
	if err != nil || len(deferred) > 0 {
		p.result.Deferred = append(p.result.Deferred, markDecided(deferred)...)
		return err
	}
	frames, err := p.fitBytes(p.group(front))
	if err != nil {
		return err
	}
	if frames, err = p.simulate(ctx, frames); err != nil {
		return err
	}
	if slices.ContainsFunc(frames, func(f *frame) bool { return len(f.entries) > 1 && errors.Is(f.Err, relay.ErrNonceSpent) }) {
		if found, err := p.removeSpent(ctx, front); found || err != nil {
			return err
		}
	}
	if slices.ContainsFunc(frames, func(f *frame) bool { return f.Err != nil }) {
		return p.removeFailures(ctx, frames)
	}
	tx, err := p.transaction(frames)
	if err != nil {
		return err
	}
	p.result.Transactions = append(p.result.Transactions, tx)
	p.ledger.commit(tx.Messages)
	return nil
}

// simulate returns the frames that fit in one transaction, with their results.
func (p *planner) simulate(ctx context.Context, frames []*frame) ([]*frame, error) {
	batch := p.batchOf(frames)
	results, err := simulateBatch(ctx, p.client, p.options.Submitter, batch, nil)
	if chain.RefusedQuery(err) {
		if len(frames) > 1 {
			return p.simulate(ctx, frames[:len(frames)/2]) // some nodes limit the size of a call, or of its revert data
		}
		err = chain.Limited(err)
	}
	if err != nil {
		return nil, err
	}
	// The latest block of a chain that mines on demand can be hours old. Its pending block has the
	// present time, if the node offers one.
	if slices.ContainsFunc(results, func(r frameResult) bool { return errors.Is(r.Err, relay.ErrNotYetValid) }) {
		if pending, err := simulateBatch(ctx, p.client, p.options.Submitter, batch, pendingBlock); err == nil {
			results = pending
		}
	}
	for i, result := range results {
		frames[i].frameResult = result
	}
	return frames[:len(results)], nil
}

// removeSpent refuses the entries whose nonces are spent. Where a whole file is sent again, asking
// is much quicker than simulating each message alone.
func (p *planner) removeSpent(ctx context.Context, entries []*entry) (found bool, err error) {
	claims := make([]relay.Claim, len(entries))
	for i, e := range entries {
		claims[i] = e.Claim()
	}
	spent, err := p.client.Spent(ctx, claims, nil)
	for i := range spent {
		if spent[i] {
			entries[i].decided = true
			p.result.Refused[entries[i].id] = relay.ErrNonceSpent
		}
	}
	return slices.Contains(spent, true), err
}

// removeFailures refuses messages that failed alone, and gives those that failed together a frame each.
func (p *planner) removeFailures(ctx context.Context, frames []*frame) error {
	var failed []*frame
	failedAlone := map[common.Address]bool{}
	for _, f := range frames {
		if f.Err != nil && len(f.entries) == 1 {
			failed = append(failed, f)
			failedAlone[f.entries[0].From] = true
		}
	}
	for _, f := range frames {
		for _, e := range f.entries {
			if f.Err != nil {
				e.alone = true
			} else if failedAlone[e.From] {
				e.alone = p.options.Alone[e.id] // the payer's other messages can share a frame again
			}
		}
	}
	if err := p.diagnose(ctx, frames, failed); err != nil {
		return err
	}
	raised, err := p.sharePermits(ctx, failed)
	if err != nil {
		return err
	}
	for _, f := range failed {
		e := f.entries[0]
		if raised[accountOf(e.Signed)] {
			e.alone = p.options.Alone[e.id]
		} else {
			e.decided = true
			p.result.Refused[e.id] = f.Err
		}
	}
	return nil
}

// diagnose finds out whether single-message frames failed for lack of funds or of gas. It checks funds
// first, which is cheaper, and again last, since with more gas a frame may get as far as its transfer.
func (p *planner) diagnose(ctx context.Context, frames, failed []*frame) error {
	if err := p.ledger.diagnoseFunds(ctx, frames, failed); err != nil {
		return err
	}
	if err := p.diagnoseGas(ctx, failed); err != nil {
		return err
	}
	return p.ledger.diagnoseFunds(ctx, frames, failed)
}

// dropDecided removes the decided entries among the first n of the queue, in time that does not depend on the rest.
func (p *planner) dropDecided(n int) {
	kept := n
	for i := n - 1; i >= 0; i-- {
		if !p.queue[i].decided {
			kept--
			p.queue[kept] = p.queue[i]
		}
	}
	p.queue = p.queue[kept:]
}

func markDecided(entries []*entry) []*relay.Signed {
	for _, e := range entries {
		e.decided = true
	}
	return signedOf(entries)
}

func signedOf(entries []*entry) []*relay.Signed {
	messages := make([]*relay.Signed, len(entries))
	for i, e := range entries {
		messages[i] = e.Signed
	}
	return messages
}
