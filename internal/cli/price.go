package cli

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/txmgr"
	"github.com/transferrelay/transferrelay/relay/sender"
)

// senderConfig returns the settings of a command that sends transactions. If the node refuses a tip as too low, the
// user is told the new gas price. A user at a terminal who has agreed to a lower cost is asked first.
func (a *app) senderConfig(ctx context.Context) sender.Config {
	cost := func(price *big.Int, gas uint64) string {
		return a.chain.RoughCoins(new(big.Int).Mul(price, new(big.Int).SetUint64(gas)))
	}
	var asking sync.Once
	allowed := true
	return a.withFees(sender.Config{
		Confirmations: a.confirmations,
		Shared:        journalLessons{a},
		AllowHigherTip: func(refusal error) bool {
			asking.Do(func() {
				if a.confirmedGas > 0 && !a.yes && isTerminal(a.stdin) {
					a.notef("Held up: %s", printable.Text(refusal.Error()))
					question := fmt.Sprintf("Double the tip until the node takes it? "+
						"At the most, which is the --max-fee of %s gwei, the gas would cost about %s.",
						show.Gwei(a.maxFeeWei), cost(a.maxFeeWei, a.confirmedGas))
					allowed = a.confirm(ctx, question) == nil
				}
			})
			return allowed
		},
		TipRaised: func(price *big.Int, gas uint64) {
			gas = cmp.Or(a.confirmedGas, gas)
			a.notef("The node refused a lower tip, so gas now costs %s gwei: about %s for %d gas.",
				show.Rough(price, show.GweiDecimals), cost(price, gas), gas)
		},
	})
}

// journalLessons lets a single transaction share what the journal has learned of the chain. The command may
// need no journal otherwise, so one is created only for a new lesson, and one that does not answer is passed over.
type journalLessons struct{ *app }

// learnedTipTimeout is how long to wait for a PostgreSQL journal before sending without its lessons.
const learnedTipTimeout = 2 * time.Second

func (l journalLessons) open(ctx context.Context) (*store.DB, error) {
	if l.onServer() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, learnedTipTimeout)
		defer cancel()
	}
	return l.database(ctx)
}

func (l journalLessons) onServer() bool { return strings.Contains(l.db, "://") }

func (l journalLessons) Lessons(ctx context.Context, now time.Time) (map[txmgr.Lesson]uint64, error) {
	if l.openJournal != nil {
		return l.openJournal.Chain().Lessons(ctx, now)
	}
	if _, err := os.Stat(cmp.Or(l.db, store.DefaultPath())); err != nil && !l.onServer() {
		return nil, err
	}
	db, err := l.open(ctx)
	if err != nil {
		return nil, err
	}
	chains, err := db.Chains(ctx)
	if chain, found := lo.Find(chains, func(c *store.Chain) bool { return c.ChainID() == uint64(l.chain) }); found {
		return chain.Lessons(ctx, now)
	}
	return nil, err
}

func (l journalLessons) Learn(ctx context.Context, lesson txmgr.Lesson, value uint64, until time.Time) error {
	db, err := l.open(ctx)
	if err != nil {
		return err
	}
	chain, err := db.Chain(ctx, uint64(l.chain), l.openNode)
	if err != nil {
		return err
	}
	return chain.Learn(ctx, lesson, value, until)
}
