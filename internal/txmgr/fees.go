package txmgr

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/show"
)

// pricesLifetime lets transactions sent together share one reading of prices.
const pricesLifetime = time.Second

// fees is a bid for gas, in wei. A legacy bid has one price, which is both its cap and its tip.
type fees struct {
	cap, tip *big.Int
	legacy   bool
}

func feesOf(tx *types.Transaction) fees {
	return fees{cap: tx.GasFeeCap(), tip: tx.GasTipCap(), legacy: tx.Type() == types.LegacyTxType}
}

// cost is what the account must hold for a node to accept the bid.
func (f fees) cost(gas uint64) *big.Int {
	return new(big.Int).Mul(f.cap, new(big.Int).SetUint64(gas))
}

// covers reports whether f is at least other in both cap and tip.
func (f fees) covers(other fees) bool {
	return f.cap.Cmp(other.cap) >= 0 && f.tip.Cmp(other.tip) >= 0
}

// within lowers the bid to a limit. A cap that is too close to the limit ever to be bumped is
// raised to it instead, which is free where only the base fee and the tip are charged.
func (f fees) within(limit *big.Int) fees {
	if f.cap.Cmp(limit) > 0 || !f.legacy && bump(f.cap).Cmp(limit) > 0 {
		f.cap = limit
	}
	f.tip = smaller(f.tip, f.cap)
	return f
}

// replacement returns a bid that nodes accept in place of f, and that is at least the wanted one if
// the limit allows. It returns false if the limit leaves no room for one.
func (f fees) replacement(wanted fees, limit *big.Int) (fees, bool) {
	least := fees{cap: bump(f.cap), tip: bump(f.tip)}
	next := fees{cap: larger(least.cap, wanted.cap), tip: larger(least.tip, wanted.tip), legacy: f.legacy}
	next = next.within(limit)
	return next, next.covers(least)
}

// bump adds the 10% that nodes demand of a replacement. It rounds up, because some nodes do, and
// adds at least one wei, because they also demand a strict rise.
func bump(price *big.Int) *big.Int {
	rise := new(big.Int).Add(price, big.NewInt(9))
	rise.Div(rise, big.NewInt(10))
	return new(big.Int).Add(price, larger(rise, big.NewInt(1)))
}

// prices is what gas costs now, and what the account has to pay with.
type prices struct {
	at      time.Time
	head    *chain.Block
	current fees // the least that is likely to be included in the next block
	wanted  fees // the same with room for the base fee to double, which takes six full blocks
	balance *big.Int
}

// baseFee returns the latest block's base fee, or 0 on a chain that has none.
func (p *prices) baseFee() *big.Int { return new(big.Int).Sub(p.current.cap, p.current.tip) }

// effectivePrice returns what a bid pays for a unit of gas at the present base fee, or its cap if that is less.
func (p *prices) effectivePrice(bid fees) *big.Int {
	return smaller(bid.cap, new(big.Int).Add(p.baseFee(), bid.tip))
}

// currentPrices returns the prices and the balance, cached for pricesLifetime.
func (s *Sender) currentPrices(ctx context.Context) (*prices, error) {
	if s.prices != nil && s.config.Now().Sub(s.prices.at) < pricesLifetime {
		return s.prices, nil
	}
	p, err := s.readPrices(ctx)
	if err != nil {
		return nil, err
	}
	if p.balance, err = s.balance(ctx); err != nil {
		return nil, err
	}
	s.prices = p
	return p, nil
}

// readPrices reads the head and the gas price from the node. It does not set the balance.
func (s *Sender) readPrices(ctx context.Context) (*prices, error) {
	head, err := chain.Read(ctx, s.backend, rpc.LatestBlockNumber)
	if err != nil {
		return nil, err
	}
	p := &prices{at: s.config.Now(), head: head}
	if err := s.loadLessons(ctx); err != nil {
		return nil, err
	}
	tip, err := s.tip(ctx, head.BaseFee)
	if err != nil {
		return nil, fmt.Errorf("read the gas price: %w", err)
	}
	tip = larger(tip, new(big.Int).SetUint64(s.lessons[leastTip]))
	legacy, baseFee := head.BaseFee == nil, cmp.Or(head.BaseFee, new(big.Int))
	p.current = fees{cap: new(big.Int).Add(baseFee, tip), tip: tip, legacy: legacy}
	p.wanted = fees{cap: new(big.Int).Add(baseFee, p.current.cap), tip: tip, legacy: legacy}
	return p, nil
}

// tip returns what to offer above the base fee, which is the whole price on a chain that has none.
func (s *Sender) tip(ctx context.Context, baseFee *big.Int) (*big.Int, error) {
	if s.config.Tip != nil {
		return s.config.Tip, nil
	}
	if baseFee != nil {
		if tip, err := s.backend.SuggestGasTipCap(ctx); !chain.Refused(err) {
			return tip, err
		}
	}
	price, err := s.backend.SuggestGasPrice(ctx)
	if err != nil || baseFee == nil {
		return price, err
	}
	return larger(price.Sub(price, baseFee), new(big.Int)), nil
}

// limit is the highest fee cap allowed to a transaction with this gas limit.
func (s *Sender) limit(gas uint64) *big.Int {
	if s.config.NodeFeeCap.Sign() == 0 {
		return s.config.MaxFeePerGas
	}
	return smaller(s.config.MaxFeePerGas, new(big.Int).Div(s.config.NodeFeeCap, new(big.Int).SetUint64(max(gas, 1))))
}

// ceilingError says which limit the gas price exceeds. It is a [ShortfallError] if a smaller transaction could be sent.
func (s *Sender) ceilingError(p *prices, gas uint64) error {
	limit := s.limit(gas)
	if limit.Cmp(s.config.MaxFeePerGas) < 0 {
		err := fmt.Errorf("%w: it costs %s gwei, and the node's fee cap of %s a transaction allows %s gwei for %d gas",
			ErrFeeCeiling, show.Gwei(p.current.cap), s.coins(s.config.NodeFeeCap), show.Gwei(limit), gas)
		if p.current.cap.Cmp(s.config.MaxFeePerGas) > 0 {
			return err
		}
		return &ShortfallError{Cause: err, Needed: p.current.cost(gas), Left: s.config.NodeFeeCap}
	}
	return fmt.Errorf("%w: it costs %s gwei, and the fee ceiling is %s gwei",
		ErrFeeCeiling, show.Gwei(p.current.cap), show.Gwei(limit))
}

// GasPrice returns what a unit of gas is likely to cost in the next block, in wei.
func (s *Sender) GasPrice(ctx context.Context) (*big.Int, error) {
	p, err := s.currentPrices(ctx)
	if err != nil {
		return nil, err
	}
	return new(big.Int).Set(p.current.cap), nil
}

func smaller(amounts ...*big.Int) *big.Int { return slices.MinFunc(amounts, (*big.Int).Cmp) }
func larger(amounts ...*big.Int) *big.Int  { return slices.MaxFunc(amounts, (*big.Int).Cmp) }
