package txmgr

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/transferrelay/transferrelay/internal/chain"
)

// search tries other attempts in place of a refused one, until the node takes one.
type search struct {
	*round
	w         *watch
	refused   *types.Transaction
	prices    *prices
	ahead     *big.Int        // what earlier transactions may cost
	confirmed map[string]bool // the answers that are known to be real refusals
}

// over reports whether the node has taken an attempt.
func (s search) over() bool { return s.w.refusal == nil }

// run tries more gas, then higher tips, then a no-op. If the node accepts the no-op at the original price, the cause
// was the size, and the messages are sent again in smaller transactions.
func (s search) run(ctx context.Context) error {
	answer, err := s.resend(ctx)
	if answer != nil {
		err = s.confirm(ctx, s.refused, answer)
	}
	if err != nil || s.over() {
		return err
	}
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
	trial, err := s.prepare(ctx, request, bid)
	if trial == nil {
		return false, err
	}
	if answer, err := s.resend(ctx); answer == nil {
		return false, err
	}
	answer, err := s.offer(ctx, trial)
	if answer == nil {
		return err == nil, err
	}
	return false, s.confirm(ctx, trial, answer)
}

// prepare signs and saves an attempt. It returns nil if a budget has no room for it.
func (s search) prepare(ctx context.Context, request Request, bid fees) (*types.Transaction, error) {
	trial, err := s.sign(ctx, s.refused.Nonce(), request, bid.within(s.limit(request.Gas)))
	if err != nil {
		return nil, err
	}
	// The old attempt stays the latest, which is the one that later steps and processes broadcast.
	if err := s.saveAttempts(ctx, trial, s.refused); errors.Is(err, ErrOverBudget) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return trial, nil
}

// resend broadcasts the refused attempt again. It returns the node's error, or nil if the node now takes it.
func (s search) resend(ctx context.Context) (answer, err error) {
	answer = s.backend.SendTransaction(ctx, s.refused)
	if answer == nil {
		s.w.noteTaken(s.now, s.head)
	} else if !chain.RefusedQuery(answer) {
		return nil, fmt.Errorf("broadcast transaction %s: %w", s.refused.Hash(), answer)
	}
	return answer, nil
}

// offer broadcasts a new attempt, and returns the node's error. If the node accepts or shows the attempt, that
// becomes the latest, and the answer is nil.
func (s search) offer(ctx context.Context, trial *types.Transaction) (answer, err error) {
	err = s.backend.SendTransaction(ctx, trial)
	if chain.RefusedQuery(err) {
		answer = err
		_, _, err = chain.Transaction(ctx, s.backend, trial.Hash())
		if errors.Is(err, ethereum.NotFound) || chain.Refused(err) {
			return answer, nil
		}
	}
	if err != nil {
		return nil, fmt.Errorf("broadcast transaction %s: %w", trial.Hash(), err)
	}
	if err := s.saveAttempts(ctx, trial); err != nil {
		return nil, err
	}
	s.noteReplacement(s.w, trial)
	s.w.noteTaken(s.now, s.head)
	return nil, nil
}

// errMayHold ends a search, since the node may hold an attempt although it has answered with an error.
var errMayHold = errors.New("the node may hold the transaction")

// confirm returns errMayHold unless the node's answer to an attempt is a real refusal. Many providers do not show pending
// transactions, so "already known", a rate limit and a gateway's timeout would all look like one. Bidding higher after
// those would replace a good transaction, up to the fee ceiling. Two more broadcasts, which cost nothing, tell them apart:
//
//   - A twin, which differs by one unit of gas. A real refusal applies to both, but a node that holds the attempt has
//     another answer for the twin: that it pays too little to replace it.
//   - Bytes that are no transaction. If they get the same answer, it is not about the attempt.
func (s search) confirm(ctx context.Context, attempt *types.Transaction, answer error) error {
	wording := chain.Wording(answer.Error())
	twinWording := wording
	if !s.confirmed[wording] {
		toTwin, err := s.offerTwin(ctx, attempt)
		if toTwin == nil {
			return err
		}
		twinWording = chain.Wording(toTwin.Error())
	}
	toJunk := s.backend.Client().CallContext(ctx, nil, "eth_sendRawTransaction", "0x00")
	if !chain.RefusedQuery(toJunk) || slices.Contains([]string{wording, twinWording}, chain.Wording(toJunk.Error())) {
		return errMayHold
	}
	if twinWording != wording {
		s.w.noteTaken(s.now, s.head)
		return errMayHold
	}
	s.confirmed[wording] = true
	return nil
}

// offerTwin is [search.offer] for a copy of an attempt with another gas limit.
func (s search) offerTwin(ctx context.Context, attempt *types.Transaction) (answer, err error) {
	request := requestOf(attempt)
	if s.isNoop(attempt) {
		request.Gas++ // it has none to spare
	} else {
		request.Gas-- // one more might be over a limit
	}
	twin, err := s.prepare(ctx, request, feesOf(attempt))
	if twin == nil {
		return nil, cmp.Or(err, errMayHold)
	}
	return s.offer(ctx, twin)
}
