package facilitator

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/internal/reasoncode"
)

// fundedPolls is for how many polls a key that could pay for a transaction is taken to still be able to.
const fundedPolls = 10

var errNoEther = reasoncode.New("key_unfunded", "none of the relayer's keys holds enough to pay for a transaction")

// whyNotSending returns the reason why the relayer cannot send a transaction now, or nil if it can.
func (c *Config) whyNotSending(ctx context.Context) (reason, err error) {
	reason, err = c.Relayer.CheckSending(ctx)
	if reason != nil || err != nil {
		return reason, err
	}
	err = c.checkEther(ctx)
	if errors.Is(err, errNoEther) {
		return err, nil
	}
	return nil, err
}

// checkEther returns errNoEther unless one of the keys can pay for a small transaction. The relayer itself finds that
// out only when it tries to send, by when a handler has run.
func (c *Config) checkEther(ctx context.Context) error {
	now := c.Engine.Clock.Now()
	if now.UnixMilli() < c.fundedUntil.Load() {
		return nil
	}
	price, err := c.Backend.SuggestGasPrice(ctx)
	if err != nil {
		return fmt.Errorf("read the gas price: %w", err)
	}
	needed := new(big.Int).Mul(price, big.NewInt(cost.SmallTxGas))
	for _, key := range c.Engine.Keys {
		balance, err := c.Backend.BalanceAt(ctx, key.Address(), nil)
		if err != nil {
			return fmt.Errorf("read the balance of %s: %w", key.Address(), err)
		}
		if balance.Cmp(needed) >= 0 {
			c.fundedUntil.Store(now.Add(fundedPolls * c.Engine.Poll).UnixMilli())
			return nil
		}
	}
	return errNoEther
}
