package txmgr

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/clock"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/internal/waiting"
	"github.com/transferrelay/transferrelay/relay"
)

// Errors of [Transact].
var (
	ErrReverted = errors.New("the transaction reverted")
	ErrReplaced = errors.New("another transaction took its account nonce")
)

// maxSends is how many account nonces Transact tries.
const maxSends = 3

// longestPoll is the longest pause between Transact's polls. It stays within providers' rate limits.
const longestPoll = time.Second

// Quote is the price of a transaction, in wei. Both figures include a rollup's data fee and operator fee.
type Quote struct {
	Gas     uint64
	Likely  *big.Int // at today's price, if all the gas is used
	Max     *big.Int // what the account must hold for a node to accept the transaction
	Balance *big.Int // what it holds
}

// Estimate finds a gas limit for the call and prices it, as [Transact] would. If the call reverts,
// the error wraps the node's, which carries the revert data.
func Estimate(ctx context.Context, backend Backend, signer Signer, call relay.Call, config Config) (Quote, error) {
	s, err := newOneShot(ctx, backend, signer, config)
	if err != nil {
		return Quote{}, err
	}
	request, err := s.estimate(ctx, call, 0)
	if err != nil {
		return Quote{}, err
	}
	p, err := s.currentPrices(ctx)
	if err != nil {
		return Quote{}, err
	}
	surcharge, err := s.surcharge(ctx, request, true)
	if err != nil {
		return Quote{}, err
	}
	likely, most := p.current.cost(request.Gas), p.wanted.cost(request.Gas)
	return Quote{Gas: request.Gas, Likely: likely.Add(likely, surcharge), Max: most.Add(most, surcharge), Balance: p.balance}, nil
}

// Transact sends one call, or creates a contract if call.To is nil, and waits for its confirmations,
// bumping and rebroadcasting as needed. Nothing is saved, so use it for calls that are harmless to
// repeat. If the transaction reverts it returns the receipt with ErrReverted.
//
// If another transaction had the account nonce and the node never took ours, no reorg can execute it,
// so it is sent again under the next.
func Transact(ctx context.Context, backend Backend, signer Signer, call relay.Call, config Config) (*types.Receipt, error) {
	node := &broadcastRecorder{Backend: backend, highestTip: new(big.Int)}
	var next uint64 // the lowest account nonce to use
	for sends := 1; ; sends++ {
		s, err := newOneShot(ctx, node, signer, config)
		if err != nil {
			return nil, err
		}
		tx, err := s.sendOne(ctx, call, next)
		// A lagging replica may lack the contract or the funds that a recent block brought.
		mayBeLag := (chain.Refused(err) || errors.Is(err, ErrInsufficientFunds)) && !errors.Is(err, ErrSigner)
		if mayBeLag && chain.Doubt(ctx, node) {
			tx, err = s.sendOne(ctx, call, next)
		}
		if err != nil {
			return nil, err
		}
		receipt, err := s.await(ctx, tx, node)
		switch {
		case err == nil || errors.Is(err, ErrRefused) && !node.mayHaveTaken:
			return receipt, err
		case !errors.Is(err, ErrReplaced) || node.mayHaveTaken || sends == maxSends:
			return receipt, fmt.Errorf("transaction %s: %w", tx.Hash(), err)
		}
		next = tx.Nonce() + 1
	}
}

// broadcastRecorder notes whether any broadcast ended in something other than the node's refusal.
type broadcastRecorder struct {
	Backend
	mayHaveTaken bool
	highestTip   *big.Int
}

func (b *broadcastRecorder) SendTransaction(ctx context.Context, tx *types.Transaction) error {
	err := b.Backend.SendTransaction(ctx, tx)
	b.mayHaveTaken = b.mayHaveTaken || !chain.RefusedQuery(err)
	b.highestTip = larger(b.highestTip, tx.GasTipCap())
	return err
}

// newOneShot makes a Sender for one call.
func newOneShot(ctx context.Context, backend Backend, signer Signer, config Config) (*Sender, error) {
	chainID, err := backend.ChainID(ctx)
	if err != nil {
		return nil, fmt.Errorf("read the chain id: %w", err)
	}
	return New(backend, signer, chainID.Uint64(), &MemoryStore{shared: config.Shared}, config), nil
}

// estimate returns the request for one call, with some gas to spare.
func (s *Sender) estimate(ctx context.Context, call relay.Call, spare uint64) (Request, error) {
	gas, err := s.backend.EstimateGas(ctx, ethereum.CallMsg{From: s.account, To: call.To, Data: call.Data})
	if err != nil {
		return Request{}, fmt.Errorf("estimate gas: %w", err)
	}
	return Request{Call: call, Gas: limitFor(gas + spare), single: true}, nil
}

// sendOne sends a call under an account nonce of at least next.
//
// With a lagging replica's account nonce and prices, we could sign the very transaction that an earlier command did,
// and mistake its receipt for ours. To make the two differ, the gas limit includes a little that depends on the time.
func (s *Sender) sendOne(ctx context.Context, call relay.Call, next uint64) (*types.Transaction, error) {
	const tick = 25 * time.Millisecond
	s.prices = nil
	if _, err := s.currentPrices(ctx); err != nil { // first, so that the estimate is no older than their block
		return nil, err
	}
	spareGas := uint64(time.Duration(s.config.Now().UnixNano()) % chain.MaxLag / tick)
	request, err := s.estimate(ctx, call, spareGas)
	if err != nil {
		return nil, err
	}
	// Unlike the pending account nonce, this one is read at the newest block that the node has shown.
	mined, err := s.nonceAt(ctx, nil)
	if err != nil {
		return nil, err
	}
	request.leastNonce = max(next, mined)
	return s.Send(ctx, request)
}

// await steps until the transaction has an outcome. Someone is waiting for
// it, so it gives up when the node stays out of reach or keeps refusing.
func (s *Sender) await(ctx context.Context, tx *types.Transaction, node *broadcastRecorder) (*types.Receipt, error) {
	nonce := tx.Nonce()
	say := waiting.Progress(ctx)
	lastGood := s.config.Now()
	warned := false
	pace := clock.Pacer{Longest: longestPoll}
	for {
		progress, err := s.Step(ctx)
		node.mayHaveTaken = node.mayHaveTaken || s.nodeMayHold
		for _, event := range progress.Events {
			switch {
			case event.Nonce != nonce:
			case event.Kind == Replaced || event.Void:
				return nil, ErrReplaced
			case event.Receipt.Status != types.ReceiptStatusSuccessful:
				return event.Receipt, ErrReverted
			default:
				return event.Receipt, nil
			}
		}
		switch trouble := errors.Join(err, progress.Stalled); {
		case slices.Contains(progress.Displaced, nonce):
			return nil, ErrReplaced
		case errors.Is(trouble, ErrInsufficientFunds), errors.Is(trouble, ErrDeclined):
			return nil, trouble
		case trouble == nil || errors.Is(trouble, ErrFeeCeiling):
			lastGood = s.config.Now()
		case errors.Is(trouble, ErrRefused) && !node.mayHaveTaken && s.config.Now().Sub(lastGood) >= s.config.giveUpAfter():
			return nil, fmt.Errorf("%w.\nNothing was sent. It has %d bytes and %d gas, and was refused at tips of up to %s gwei. "+
				"If the node wants more, raise the fee ceiling or the account's balance; otherwise try another node (%s)",
				trouble, len(tx.Data()), tx.Gas(), show.Gwei(node.highestTip), chain.SeeDoctor)
		case s.config.Now().Sub(lastGood) >= 2*s.config.BumpAfter:
			return nil, fmt.Errorf("gave up waiting, though it may still be included: %w", trouble)
		}
		if progress.Stalled != nil {
			say("%v (it has %d bytes and %d gas)", progress.Stalled, len(tx.Data()), tx.Gas())
		} else if w := s.watches[nonce]; w != nil {
			say("for transaction %s to be in a block, with %s", w.tx.Hash(), show.Count(int(s.config.Confirmations), "confirmation"))
		}
		// Most refusals are overcome within a few seconds.
		searching := errors.Is(progress.Stalled, ErrRefused) && s.config.Now().Sub(lastGood) < s.config.resendAfter()
		if progress.Stalled != nil && !warned && !searching {
			s.config.Logger.Warn("the transaction is held up", "cause", progress.Stalled)
			warned = true
		}
		if !clock.Sleep(ctx, pace.Next(false)) {
			return nil, fmt.Errorf("stopped waiting, though it may still be included: %w", ctx.Err())
		}
	}
}
