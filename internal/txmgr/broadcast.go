package txmgr

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/relay"
)

// maxRefusedAttempts limits the bumps of a transaction whose replacement the node refuses. The node may want more than
// our 10% rise, but its refusals must not drive the bid to the fee ceiling. Eight bumps double the bid.
const maxRefusedAttempts = 9

// push bumps and rebroadcasts the transactions that are not mined yet, and fills any gap in the
// account nonces below them.
func (r *round) push(ctx context.Context) error {
	waiting := lo.Filter(r.open, func(tx Tx, _ int) bool { return tx.InFlight() && tx.Nonce >= r.mined })
	if len(waiting) == 0 || r.allJustSent(waiting) && !r.reorged() {
		r.gapSince, r.blockedSince = time.Time{}, time.Time{}
		return nil
	}
	pooled, err := r.pendingNonce(ctx)
	if err != nil {
		return err
	}
	pooled = max(pooled, r.mined)

	ahead := new(big.Int) // the most that the transactions before this one may cost
	for _, tx := range waiting {
		w, err := r.watch(ctx, tx, r.head)
		if err != nil {
			return err
		}
		w.usedBy, w.displaced = 0, false // the account nonce is unused, so a reorg has undone any earlier use
		inPool := tx.Nonce < pooled
		if err := r.recheckBudgets(ctx, w); err != nil {
			return err
		}
		if err := r.reprice(ctx, tx, w, inPool, ahead); err != nil {
			return err
		}
		if err := r.rebroadcast(ctx, w, inPool, ahead); err != nil {
			return err
		}
		if errors.Is(w.refusal, ErrRefused) && !inPool {
			if err := r.handleRefusal(ctx, tx, w, ahead); err != nil {
				return err
			}
			if err := r.rebroadcast(ctx, w, inPool, ahead); err != nil {
				return err
			}
		}
		// Sequencers refuse any transaction but the next, which is no cause for alarm.
		if w.refusal != nil && (tx.Nonce == r.mined || !errors.Is(w.refusal, ErrRefused)) {
			r.stall(w.refusal)
		}
		if w.refusal != nil && !inPool {
			break
		}
		most, err := r.maxCost(ctx, w.tx)
		if err != nil {
			return err
		}
		ahead.Add(ahead, most)
	}
	r.reportForeignBlocker(waiting[0])
	return r.fillGap(ctx, pooled, waiting[len(waiting)-1].Nonce)
}

// allJustSent reports whether these transactions are next in line and the node accepted them a moment ago, with no
// block since. If so, there is no need to check the mempool yet.
func (r *round) allJustSent(waiting []Tx) bool {
	for i, tx := range waiting {
		w := r.watches[tx.Nonce]
		if w == nil || tx.Nonce != r.mined+uint64(i) || w.refusal != nil || w.sentAt.IsZero() ||
			w.sentBlock != r.head.Number || r.now.Sub(w.since) >= r.config.resendAfter() {
			return false
		}
	}
	return true
}

// reportForeignBlocker reports a stuck transaction that another program sent with this key, and that
// blocks ours. We do not replace it, since we do not know what it is for.
func (r *round) reportForeignBlocker(first Tx) {
	if indexOf(r.open, r.mined) >= 0 || r.minedAt.Equal(r.now) {
		r.blockedSince = time.Time{}
	} else if r.lasted(&r.blockedSince, r.config.stuckAfter()) {
		r.stall(fmt.Errorf("%w: account nonce %d of %s was sent by other means and holds up %d; speed it up or cancel it there",
			ErrBusy, r.mined, r.account, first.Nonce))
	}
}

// stall reports a cause in [Progress.Stalled], unless this step has reported one already.
func (r *round) stall(cause error) {
	r.Stalled = cmp.Or(r.Stalled, cause)
}

// reprice replaces an attempt that has waited too long with a higher bid.
func (r *round) reprice(ctx context.Context, tx Tx, w *watch, inPool bool, ahead *big.Int) error {
	if r.now.Sub(w.since) < r.config.BumpAfter || errors.Is(w.refusal, ErrInsufficientFunds) {
		return nil
	}
	p, err := r.currentPrices(ctx)
	if err != nil {
		return err
	}
	request, bid := requestOf(w.tx), feesOf(w.tx)
	switch {
	case !bid.covers(p.current):
		// The gas price has risen above the bid.
	case tx.Nonce != r.mined:
		return nil // an earlier transaction must be mined first, so a higher bid would not help
	case w.refusal == nil:
		if r.head.Number <= w.sinceBlock || r.now.Sub(r.minedAt) < r.config.BumpAfter {
			return nil // no block has left it out yet, or it has only just become the account's next
		}
		if !inPool && len(tx.Attempts) > 1 {
			r.stall(fmt.Errorf("%w: the node accepts the transaction and then does not show it, and no block has included it "+
				"at a tip of %s gwei. If the chain wants much more, set a tip (--tip)", ErrBusy, show.Gwei(bid.tip)))
		}
	case !inPool || len(tx.Attempts) >= maxRefusedAttempts:
		return nil
	}

	// A large batch may be unable to pay the current price where a small transaction could. It is then replaced with a
	// no-op, so that it does not block smaller batches.
	if _, canFollow := r.bidAtMarket(bid, p, request.Gas, ahead); !canFollow && w.divisible && !bid.covers(p.current) {
		if next, smallCan := r.bidAtMarket(bid, p, cost.SmallTxGas, ahead); smallCan {
			return r.replace(ctx, w, r.noopRequest(ctx), next)
		}
	}
	next, ok := bid.replacement(p.wanted, r.limit(request.Gas))
	if !ok {
		if w.refusal == nil || !bid.covers(p.current) {
			r.stall(r.ceilingError(p, request.Gas))
		}
		return nil
	}
	if need := new(big.Int).Add(ahead, next.cost(request.Gas)); p.balance.Cmp(need) < 0 {
		r.stall(r.fundsError(p.balance, need, new(big.Int)))
		return nil
	}
	return r.replace(ctx, w, request, next)
}

// bidAtMarket returns a replacement bid, and whether it reaches the current price within the fee ceiling and the
// balance.
func (r *round) bidAtMarket(bid fees, p *prices, gas uint64, ahead *big.Int) (fees, bool) {
	next, ok := bid.replacement(p.wanted, r.limit(gas))
	return next, ok && next.covers(p.current) && p.balance.Cmp(new(big.Int).Add(ahead, next.cost(gas))) >= 0
}

// replace saves a new attempt, for rebroadcast to send. If the bid would exceed the transaction's MaxPrice or a budget,
// the new attempt is a no-op instead of the request.
func (r *round) replace(ctx context.Context, w *watch, request Request, bid fees) error {
	p, err := r.currentPrices(ctx)
	if err != nil {
		return err
	}
	maxPrice := r.open[indexOf(r.open, w.tx.Nonce())].MaxPrice
	if maxPrice > 0 && p.effectivePrice(bid).Cmp(new(big.Int).SetUint64(maxPrice)) > 0 {
		request = r.noopRequest(ctx)
	}
	tx, err := r.sign(ctx, w.tx.Nonce(), request, bid.within(r.limit(request.Gas)))
	if err != nil {
		return err
	}
	switch err := r.saveAttempts(ctx, tx); {
	case err == nil:
		r.noteReplacement(w, tx)
	case !errors.Is(err, ErrOverBudget):
		return err
	case r.isNoop(tx):
		r.stall(err)
	default:
		return r.replace(ctx, w, r.noopRequest(ctx), bid)
	}
	return nil
}

func (r *round) saveAttempts(ctx context.Context, attempts ...*types.Transaction) error {
	for _, tx := range attempts {
		if err := r.store.AddAttempt(ctx, r.account, tx); err != nil {
			return fmt.Errorf("save a new attempt at transaction %d of %s: %w", tx.Nonce(), r.account, err)
		}
	}
	return nil
}

// noteReplacement points the watch at a new attempt, and restarts its bump and broadcast timers.
func (r *round) noteReplacement(w *watch, tx *types.Transaction) {
	*w = watch{
		tx: tx, since: r.now, sinceBlock: r.head.Number,
		refusedSince: w.refusedSince, searchedAfter: w.searchedAfter,
		divisible: w.divisible, alone: w.alone, surcharge: w.surcharge,
	}
	r.Bumps++
	r.config.Logger.Info("replacing a stuck transaction",
		"accountNonce", tx.Nonce(), "txHash", tx.Hash(), "feeCapGwei", show.Gwei(tx.GasFeeCap()), "void", r.isNoop(tx))
}

// rebroadcast sends the latest attempt if the node seems to lack it, and now and then regardless,
// since what the node holds under that account nonce may be an older attempt.
func (r *round) rebroadcast(ctx context.Context, w *watch, inPool bool, ahead *big.Int) error {
	pause := r.now.Sub(w.sentAt)
	missing := !inPool || w.refusal != nil
	due := pause >= r.config.BumpAfter || missing && (pause >= r.config.resendAfter() || r.head.Number != w.sentBlock)
	if !due {
		return nil
	}
	answer := r.backend.SendTransaction(ctx, w.tx)
	if answer == nil {
		w.noteTaken(r.now, r.head)
		return nil
	}
	if !chain.RefusedQuery(answer) {
		return fmt.Errorf("broadcast transaction %s: %w", w.tx.Hash(), answer)
	}
	refusal, err := r.diagnoseRefusal(ctx, w.tx, ahead, answer)
	if err != nil {
		return err
	}
	// A node answers with an error when it is sent what it already holds, and it may not show its mempool.
	if errors.Is(refusal, ErrRefused) && r.now.Sub(w.takenAt) < r.config.BumpAfter {
		refusal = nil
	}
	w.sentAt, w.sentBlock, w.refusal = r.now, r.head.Number, refusal
	if !errors.Is(refusal, ErrRefused) {
		w.refusedSince, w.searchedAfter = time.Time{}, 0
	} else if w.refusedSince.IsZero() || w.tx.Nonce() != r.mined {
		w.refusedSince = r.now
	}
	return nil
}

// diagnoseRefusal finds in the chain's state why the node answered a broadcast with an error. The refusal
// is nil if the node already has the transaction, or its account nonce is already used.
func (r *round) diagnoseRefusal(ctx context.Context, tx *types.Transaction, ahead *big.Int, answer error) (refusal, err error) {
	if _, _, err := chain.Transaction(ctx, r.backend, tx.Hash()); err == nil {
		return nil, nil
	} else if !errors.Is(err, ethereum.NotFound) && !chain.Refused(err) {
		return nil, fmt.Errorf("look up transaction %s: %w", tx.Hash(), err)
	}
	if mined, err := r.nonceAt(ctx, nil); err != nil || mined > tx.Nonce() {
		return nil, err
	}
	balance, err := r.balance(ctx)
	if err != nil {
		return nil, err
	}
	surcharge, err := r.surcharge(ctx, requestOf(tx), true)
	if err != nil {
		return nil, err
	}
	forGas := new(big.Int).Add(ahead, tx.Cost())
	if balance.Cmp(new(big.Int).Add(forGas, surcharge)) < 0 {
		return r.fundsError(balance, forGas, surcharge), nil
	}
	return fmt.Errorf("%w (account nonce %d of %s): %s", ErrRefused, tx.Nonce(), r.account, printable.Text(answer.Error())), nil
}

// fillGap sends a no-op transaction under an account nonce that holds up ours and that nobody is
// going to use: the key sent something by other means, and the node has dropped it.
func (r *round) fillGap(ctx context.Context, missing, last uint64) error {
	if missing > last || indexOf(r.open, missing) >= 0 {
		r.gapSince = time.Time{}
		return nil
	}
	if !r.lasted(&r.gapSince, r.config.BumpAfter) {
		return nil
	}
	p, err := r.currentPrices(ctx)
	if err != nil {
		return err
	}
	request := r.noopRequest(ctx)
	tx, err := r.sign(ctx, missing, request, p.wanted.within(r.limit(request.Gas)))
	if err != nil {
		return err
	}
	if err := r.store.Create(ctx, r.account, tx); errors.Is(err, ErrNonceTaken) {
		return nil // there is no gap: the node lags, or another process was quicker
	} else if err != nil {
		return fmt.Errorf("save transaction %d of %s: %w", missing, r.account, err)
	}
	r.config.Logger.Info("filling a gap", "accountNonce", missing, "txHash", tx.Hash())
	w := &watch{tx: tx, since: r.now, sinceBlock: r.head.Number}
	r.watches[missing] = w
	r.open = insert(r.open, tx)
	return r.rebroadcast(ctx, w, false, new(big.Int))
}

// noopRequest is an empty transfer to the account itself, which uses up an account nonce.
func (s *Sender) noopRequest(ctx context.Context) Request {
	// Some rollups want more than 21,000 gas for it. If the estimate fails, we use 21,000.
	gas, _ := s.backend.EstimateGas(ctx, ethereum.CallMsg{From: s.account, To: &s.account})
	if gas > params.TxGas {
		gas = limitFor(gas)
	}
	return Request{Call: relay.Call{To: &s.account}, Gas: max(gas, params.TxGas)}
}

func (s *Sender) isNoop(tx *types.Transaction) bool {
	return tx.To() != nil && *tx.To() == s.account && len(tx.Data()) == 0
}
