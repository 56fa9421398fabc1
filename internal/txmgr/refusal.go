package txmgr

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"
)

// This file decides what to do when a node refuses a transaction and the chain's state shows no reason.
// Every rollup words its errors differently, so a [search] tries things, and we remember what worked.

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
// if it is known to be too large and can be split, and with a higher bid if its tip is below the current one. For the
// account's next transaction, it otherwise searches from time to time for a variation that the node accepts, and in the
// end gives it up.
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
	s := search{round: r, w: w, refused: w.tx, prices: p, ahead: ahead, confirmed: map[string]bool{}}
	if err := s.run(ctx); errors.Is(err, errMayHold) {
		r.nodeMayHold = true
	} else if err != nil {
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
