package txmgr

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"

	"github.com/transferrelay/transferrelay/internal/chain"
)

// This file finds out what a node wants when it refuses a transaction and the chain's state shows no
// reason. Every rollup words its errors differently, so we try things, and remember what worked.

const (
	// Over largeBytes of calldata, size is a likelier cause than the tip.
	largeBytes = 48 << 10
	// Every known network takes a transaction of smallBytes.
	smallBytes = 16 << 10
	// A transaction within both of these is not refused for its size.
	tinyBytes, smallGas = 2 << 10, 4_000_000
	// firstTip is where the search for a tip starts if ours is next to nothing.
	firstTip = params.GWei / 100
	// searchBackoff is how many times longer a refusal must have lasted for a failed search to be repeated.
	searchBackoff = 9
)

// handleRefusal deals with an attempt that the node has refused and does not hold. It replaces the attempt with a no-op
// if it is known to be too large or has been refused for too long, and with a higher bid if its tip is below the
// current one. Otherwise it searches for a variation that the node accepts.
func (r *round) handleRefusal(ctx context.Context, tx Tx, w *watch, ahead *big.Int) error {
	p, err := r.currentPrices(ctx)
	if err != nil {
		return err
	}
	isNext, waited := tx.Nonce == r.mined, r.now.Sub(w.refusedSince)
	bid := feesOf(w.tx)
	tooLarge := w.divisible && r.exceedsLearnedLimits(w.tx)
	refusedTooLong := isNext && waited >= r.config.noopAfter()
	switch {
	case !r.isNoop(w.tx) && (tooLarge || refusedTooLong):
		return r.replace(ctx, w, r.noopRequest(ctx), p.wanted)
	case bid.tip.Cmp(p.current.tip) < 0 && bid.tip.Cmp(r.limit(w.tx.Gas())) < 0:
		return r.replace(ctx, w, requestOf(w.tx), p.wanted)
	case !isNext: // sequencers refuse any transaction but the next
		return nil
	case waited < max(r.config.searchAfter(), searchBackoff*w.searchedAfter):
		return nil
	}
	s := search{round: r, w: w, refused: w.tx, prices: p, ahead: ahead}
	if err := s.run(ctx); err != nil {
		return err
	}
	if w.refusal != nil {
		w.searchedAfter = waited
	}
	return nil
}

func (s *Sender) exceedsLearnedLimits(tx *types.Transaction) bool {
	bytes, gas := s.lessons[mostBytes], s.lessons[mostGas]
	return bytes > 0 && uint64(len(tx.Data())) > bytes || gas > 0 && tx.Gas() > gas
}

// checkNodeLimit refuses a lone message that is as large as a transaction which the node has refused for its size.
func (s *Sender) checkNodeLimit(request Request) error {
	size := uint64(len(request.Call.Data))
	bytes, gas := s.lessons[refusedBytes], s.lessons[refusedGas]
	asLarge := bytes > 0 && size >= bytes || gas > 0 && request.Gas >= gas
	if !request.Alone || !asLarge {
		return nil
	}
	return fmt.Errorf("%w, which takes smaller transactions but none of %d bytes and %d gas. "+
		"Cancel it and pay in smaller messages, or try another node after %.0f minutes",
		ErrOverNodeLimit, size, request.Gas, refusalLifetime.Minutes())
}

func mayBeTooLarge(tx *types.Transaction) bool {
	return len(tx.Data()) > tinyBytes || tx.Gas() > smallGas
}

// learnTooLarge notes the size of a refused transaction, and bounds later ones to two thirds of it.
func (s *Sender) learnTooLarge(ctx context.Context, tx *types.Transaction) error {
	limitLesson, refusedLesson := mostBytes, refusedBytes
	size, lowestLimit := uint64(len(tx.Data())), uint64(smallBytes)
	lifetime := lessonLifetime
	switch {
	case size <= largeBytes && tx.Gas() > smallGas: // gas is the likelier cause
		limitLesson, refusedLesson = mostGas, refusedGas
		size, lowestLimit = tx.Gas(), smallGas
	case size <= smallBytes:
		lowestLimit = tinyBytes
		lifetime = refusalLifetime
	}
	limit := min(max(size*2/3, lowestLimit), cmp.Or(s.lessons[limitLesson], size))
	return errors.Join(s.learnFor(ctx, limitLesson, limit, lifetime), s.learnFor(ctx, refusedLesson, size, refusalLifetime))
}

// search tries other attempts in place of a refused one, until the node takes one.
type search struct {
	*round
	w       *watch
	refused *types.Transaction
	prices  *prices
	ahead   *big.Int // what earlier transactions may cost
}

// over reports whether the node has taken an attempt.
func (s search) over() bool { return s.w.refusal == nil }

// run tries more gas, then higher tips, then a no-op. If the node accepts the no-op at the original price, the cause
// was the size, and the messages are sent again in smaller transactions.
func (s search) run(ctx context.Context) error {
	request, bid := requestOf(s.refused), feesOf(s.refused)
	gas, err := s.raiseToEstimate(ctx, request.Call, request.Gas)
	if err != nil {
		return err
	}
	if gas > request.Gas {
		request.Gas = gas
		if taken, err := s.try(ctx, request, bid); taken {
			return s.EstimateEach(ctx)
		} else if err != nil {
			return err
		}
	}
	canShrink := (s.w.divisible || s.w.alone) && mayBeTooLarge(s.refused)
	if !canShrink || len(request.Call.Data) <= largeBytes {
		if err := s.raiseTip(ctx, request, bid); err != nil {
			return err
		}
	}
	if !canShrink || s.over() {
		return nil
	}
	noop := s.noopRequest(ctx)
	if taken, err := s.try(ctx, noop, bid); taken {
		return s.learnTooLarge(ctx, s.refused)
	} else if err != nil {
		return err
	}
	return s.raiseTip(ctx, noop, bid)
}

// raiseTip doubles the tip until the node takes the request, or the fee ceiling is reached.
func (s search) raiseTip(ctx context.Context, request Request, bid fees) error {
	limit, forBaseFee := s.limit(request.Gas), new(big.Int).Sub(bid.cap, bid.tip)
	baseFee := s.prices.baseFee()
	highest := new(big.Int).Sub(limit, baseFee)
	for bid.tip.Cmp(highest) < 0 && !s.over() {
		bid.tip = smaller(larger(new(big.Int).Lsh(bid.tip, 1), big.NewInt(firstTip)), highest)
		bid.cap = new(big.Int).Add(forBaseFee, bid.tip)
		if !s.affords(request, bid) {
			return nil
		}
		if allow := s.config.AllowHigherTip; allow != nil && !allow(s.w.refusal) {
			return ErrDeclined
		}
		if taken, err := s.try(ctx, request, bid); taken && bid.tip.IsInt64() {
			if s.config.TipRaised != nil {
				s.config.TipRaised(new(big.Int).Add(baseFee, bid.tip), s.refused.Gas())
			}
			return s.learnTip(ctx, bid.tip.Uint64())
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (s search) affords(request Request, bid fees) bool {
	need := bid.within(s.limit(request.Gas)).cost(request.Gas)
	return need.Add(need, s.ahead).Cmp(s.prices.balance) <= 0
}

// try broadcasts the refused attempt once more and, if it is still refused, a new one. It reports whether the node
// accepted the new one. Without the first broadcast, the end of an outage would look like proof that the higher bid was
// needed.
func (s search) try(ctx context.Context, request Request, bid fees) (taken bool, err error) {
	if s.over() {
		return false, nil
	}
	trial, err := s.sign(ctx, s.refused.Nonce(), request, bid.within(s.limit(request.Gas)))
	if err != nil {
		return false, err
	}
	// The old attempt stays the latest, which is the one that later steps and processes broadcast.
	if err := s.saveAttempts(ctx, trial, s.refused); errors.Is(err, ErrOverBudget) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	if err := s.backend.SendTransaction(ctx, s.refused); err == nil {
		s.w.noteTaken(s.now, s.head)
		return false, nil
	} else if !chain.RefusedQuery(err) {
		return false, fmt.Errorf("broadcast transaction %s: %w", s.refused.Hash(), err)
	}
	if taken, err := s.offer(ctx, trial); !taken {
		return false, err
	}
	if err := s.saveAttempts(ctx, trial); err != nil {
		return false, err
	}
	s.noteReplacement(s.w, trial)
	s.w.noteTaken(s.now, s.head)
	return true, nil
}

// offer broadcasts an attempt, and reports whether the node then has it, whatever it answers.
func (s search) offer(ctx context.Context, tx *types.Transaction) (taken bool, err error) {
	if err = s.backend.SendTransaction(ctx, tx); chain.RefusedQuery(err) {
		_, _, err = chain.Transaction(ctx, s.backend, tx.Hash())
		if errors.Is(err, ethereum.NotFound) || chain.Refused(err) {
			return false, nil
		}
	}
	if err != nil {
		return false, fmt.Errorf("broadcast transaction %s: %w", tx.Hash(), err)
	}
	return true, nil
}
