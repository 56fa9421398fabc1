package cli

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"os"
	"sync"
	"time"

	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/txmgr"
	"github.com/transferrelay/transferrelay/relay/sender"
)

// senderConfig returns the settings of a command that sends. It tells the user when the node's refusals
// raise the price, and on a terminal it asks first if they have confirmed a lower one.
func (a *app) senderConfig(ctx context.Context) sender.Config {
	cost := func(price *big.Int, gas uint64) string {
		return a.chain.RoughCoins(new(big.Int).Mul(price, new(big.Int).SetUint64(gas)))
	}
	var asking sync.Once
	allowed := true
	return a.withFees(sender.Config{
		Confirmations: a.confirmations,
		AllowHigherTip: func(refusal error) bool {
			asking.Do(func() {
				if a.confirmedGas > 0 && !a.yes && isTerminal(a.stdin) {
					a.notef("Held up: %s", printable.Text(refusal.Error()))
					allowed = a.confirm(ctx, fmt.Sprintf("Double the tip until the node takes it? At the most, which is the --max-fee of %s gwei, the gas would cost about %s.",
						show.Gwei(a.maxFeeWei), cost(a.maxFeeWei, a.confirmedGas))) == nil
				}
			})
			return allowed
		},
		TipRaised: func(price *big.Int, gas uint64) {
			gas = cmp.Or(a.confirmedGas, gas)
			a.notef("The node refused a lower tip, so gas now costs %s gwei: about %s for %d gas.", show.Rough(price, show.GweiDecimals), cost(price, gas), gas)
		},
	})
}

// learnedTip returns the tip that a journal on this machine has found the chain to need, or nil. It is for a
// command that needs no journal, so it creates none, and gives up on one that does not answer.
func (a *app) learnedTip(ctx context.Context) *big.Int {
	if _, err := os.Stat(cmp.Or(a.db, store.DefaultPath())); err != nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	db, err := a.database(ctx)
	if err != nil {
		return nil
	}
	chain, err := db.Chain(ctx, uint64(a.chain), nil)
	if err != nil {
		return nil
	}
	tip, _ := txmgr.LearnedTip(ctx, chain)
	return tip
}
