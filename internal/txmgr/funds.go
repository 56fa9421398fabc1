package txmgr

import (
	"context"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/core/types"

	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/internal/show"
)

// ShortfallError says that a transaction costs more than is left for it, so that a smaller one might be sent.
type ShortfallError struct {
	Cause        error
	Needed, Left *big.Int // in wei
}

func (e *ShortfallError) Error() string { return e.Cause.Error() }

func (e *ShortfallError) Unwrap() error { return e.Cause }

// surcharge returns what the chain charges for a transaction on top of its gas: a rollup's data fee and operator fee.
// Unless exact is set, it is 0 without a request on a chain that has not been seen to charge any.
func (s *Sender) surcharge(ctx context.Context, request Request, exact bool) (*big.Int, error) {
	if !exact && s.lessons[surcharges] == 0 {
		return new(big.Int), nil
	}
	tariff, err := s.meter.Tariff(ctx)
	if err != nil {
		return nil, err
	}
	fee := tariff.Surcharge(len(request.Call.Data), request.Gas)
	if fee.Sign() > 0 {
		err = s.learn(ctx, surcharges, 1)
	}
	return fee, err
}

// maxCost is what the account must hold for a node to accept a transaction.
func (s *Sender) maxCost(ctx context.Context, tx *types.Transaction) (*big.Int, error) {
	fee, err := s.surcharge(ctx, requestOf(tx), false)
	if err != nil {
		return nil, err
	}
	return fee.Add(fee, tx.Cost()), nil
}

// checkBalance makes sure that the balance covers a new transaction and those in flight, as a node will.
func (s *Sender) checkBalance(ctx context.Context, balance, forGas, surcharge *big.Int, inFlight []Tx) error {
	need := new(big.Int).Add(forGas, surcharge)
	if balance.Cmp(need) < 0 {
		return &ShortfallError{Cause: s.fundsError(balance, forGas, surcharge), Needed: need, Left: balance}
	}
	for _, tx := range inFlight {
		w, err := s.watch(ctx, tx, s.prices.head)
		if err != nil {
			return err
		}
		most, err := s.maxCost(ctx, w.tx)
		if err != nil {
			return err
		}
		need.Add(need, most)
	}
	if balance.Cmp(need) < 0 {
		// They will cost less than their caps, so the balance may be enough once they are mined.
		return fmt.Errorf("%w: they may use up the %s that %s holds", ErrBusy, s.coins(balance), s.account)
	}
	return nil
}

// CheckFunds returns [ErrInsufficientFunds] if the account cannot pay for even a small transaction.
func (s *Sender) CheckFunds(ctx context.Context) error {
	p, err := s.currentPrices(ctx)
	if err != nil {
		return err
	}
	if need := p.wanted.cost(cost.SmallTxGas); p.balance.Cmp(need) < 0 {
		return s.fundsError(p.balance, need, new(big.Int))
	}
	return nil
}

func (s *Sender) fundsError(balance, forGas, surcharge *big.Int) error {
	need := s.coins(new(big.Int).Add(forGas, surcharge))
	if surcharge.Sign() > 0 {
		need += fmt.Sprintf(", of which %s is the L1 data fee and any operator fee", s.coins(surcharge))
	}
	return fmt.Errorf("%w: %s holds %s and needs %s", ErrInsufficientFunds, s.account, s.coins(balance), need)
}

func (s *Sender) balance(ctx context.Context) (*big.Int, error) {
	balance, err := s.backend.BalanceAt(ctx, s.account, nil)
	if err != nil {
		return nil, fmt.Errorf("read the balance of %s: %w", s.account, err)
	}
	return balance, nil
}

// coins formats an amount of wei in the chain's native coin.
func (s *Sender) coins(wei *big.Int) string { return show.Chain(s.chainID.Uint64()).Coins(wei) }
