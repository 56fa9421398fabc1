package policy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/internal/reasoncode"
)

// A quote holds for at least quoteLife. Its end is rounded up to quoteStep, so that the journal has few to keep.
const quoteLife, quoteStep = time.Minute, 10 * time.Second

// minAnchorCost is the lowest cost that a fee is anchored to: an ordinary transfer at a thousandth of a gwei. A fee
// that was set while gas was almost free would otherwise rise without limit.
const minAnchorCost = 42_000 * params.GWei / 1000

var errFeeTooLarge = reasoncode.Temporary("price_stale", "the relayer's coin price gives a fee that no token can hold")

// Pricing is how the fee for an ordinary transfer in one token follows the price of gas.
type Pricing struct {
	Least    *big.Int // in the token's smallest units
	Decimals uint8
	// CoinPrice is how many whole tokens the chain's coin costs, or else Feed is where to read that. With
	// neither, Least is taken to cover what a transfer cost when it was set.
	CoinPrice *big.Rat
	Feed      common.Address

	anchor *big.Int // what a transfer cost when Least was set, in wei
	latest atomic.Pointer[feeRate]
	worth  atomic.Pointer[big.Rat] // the worth of the last rate that was not stale

	mu     sync.Mutex
	quoted Quote // the last quote saved in the journal
}

func (p *Pricing) knowsCoin() bool { return p.CoinPrice != nil || p.Feed != common.Address{} }

// feeRate is the fee for an ordinary transfer at one moment, in the token's smallest units.
type feeRate struct {
	asked     *big.Int // what new messages must pay
	breakEven *big.Int // a message that pays less waits for gas to fall
	worth     *big.Rat // the wei of gas that one unit pays for
	stale     error    // if set, there is no fee
	at        time.Time
}

// rateByCoin prices a cost in wei, given what a whole coin costs in whole tokens, and a margin in percent.
func (p *Pricing) rateByCoin(wei *big.Int, coinPrice *big.Rat, margin int) *feeRate {
	units := new(big.Int).Mul(wei, coinPrice.Num())
	units.Mul(units, pow10(p.Decimals))
	per := new(big.Int).Mul(coinPrice.Denom(), big.NewInt(params.Ether))
	asked := scale(units, big.NewInt(100+int64(margin)), new(big.Int).Mul(per, big.NewInt(100)))
	worth := new(big.Rat).SetFrac(big.NewInt(params.Ether), pow10(p.Decimals))
	worth.Quo(worth, coinPrice)
	return &feeRate{asked: larger(asked, p.Least), breakEven: p.breakEven(wei, worth), worth: worth}
}

// rateByAnchor keeps the fee at Least until a transfer costs twice its anchor, and from there scales it by cost over
// anchor. Every fee is taken to cover twice the cost that it was set for.
func (p *Pricing) rateByAnchor(wei *big.Int) *feeRate {
	doubled := new(big.Int).Lsh(p.anchor, 1)
	worth := new(big.Rat).SetFrac(doubled, p.Least)
	asked := lo.Ternary(wei.Cmp(doubled) <= 0, p.Least, scale(p.Least, wei, p.anchor))
	return &feeRate{asked: asked, breakEven: p.breakEven(wei, worth), worth: worth}
}

// breakEven returns the fee that covers a cost in wei, given a [feeRate]'s worth. Without a coin price, it is 0 for as
// long as Least covers the cost.
func (p *Pricing) breakEven(wei *big.Int, worth *big.Rat) *big.Int {
	fee := scale(wei, worth.Denom(), worth.Num())
	if !p.knowsCoin() && fee.Cmp(p.Least) <= 0 {
		return new(big.Int)
	}
	return fee
}

// scale returns amount × by / per, rounded up.
func scale(amount, by, per *big.Int) *big.Int {
	scaled := new(big.Int).Mul(amount, by)
	return scaled.Add(scaled, per).Sub(scaled, common.Big1).Div(scaled, per)
}

func larger(amounts ...*big.Int) *big.Int { return slices.MaxFunc(amounts, (*big.Int).Cmp) }

// Start reads the chain's fork, checks the price feeds, and anchors each new fee to today's gas price in the journal.
// Call it before any other method.
func (s *Service) Start(ctx context.Context) error {
	if _, err := s.Now(ctx); err != nil {
		return err
	}
	for token, p := range s.Tokens {
		if p == nil {
			continue
		}
		if !p.knowsCoin() {
			wei, err := s.ordinaryCost(ctx, nil)
			if err != nil {
				return err
			}
			if p.anchor, err = s.Journal.AnchorFee(ctx, token, p.Least, larger(wei, big.NewInt(minAnchorCost))); err != nil {
				return err
			}
		}
		if _, err := s.rate(ctx, token); errors.Is(err, errNotFeed) {
			return fmt.Errorf("the coin price of token %s is to come from %s, but %w", token, p.Feed, errNotFeed)
		} else if err != nil && !IsOverload(err) {
			return err
		}
	}
	return nil
}

// ordinaryCost is what an ordinary transfer costs in a transaction of its own, in wei. A nil gasPrice means today's.
func (s *Service) ordinaryCost(ctx context.Context, gasPrice *big.Int) (*big.Int, error) {
	price, err := s.Gauge.Price(ctx)
	if err != nil {
		return nil, err
	}
	s.chargesForData.Store(price.Tariff.ChargesForData())
	price.Gas = cmp.Or(gasPrice, price.Gas)
	return price.Likely(cost.OrdinaryBytes, params.TxGas+price.Weights().Ordinary), nil
}

// rate returns the rate of a token that has a fee, as read less than a poll ago.
func (s *Service) rate(ctx context.Context, token common.Address) (*feeRate, error) {
	p := s.Tokens[token]
	if r := p.latest.Load(); r != nil && time.Since(r.at) < s.Poll {
		return r, r.stale
	}
	r, err := s.readRate(ctx, p)
	switch {
	case IsOverload(err):
		r = &feeRate{stale: err}
	case err != nil:
		return nil, err
	case r.asked.BitLen() > 256:
		r = &feeRate{stale: errFeeTooLarge}
	default:
		p.worth.Store(r.worth)
	}
	r.at = time.Now()
	p.latest.Store(r)
	return r, r.stale
}

func (s *Service) readRate(ctx context.Context, p *Pricing) (*feeRate, error) {
	wei, err := s.ordinaryCost(ctx, nil)
	switch {
	case err != nil:
		return nil, err
	case !p.knowsCoin():
		return p.rateByAnchor(wei), nil
	case p.CoinPrice != nil:
		return p.rateByCoin(wei, p.CoinPrice, s.FeeMargin), nil
	}
	now, err := s.Now(ctx)
	if err != nil {
		return nil, err
	}
	coinPrice, err := readFeed(ctx, s.Client.Backend(), p.Feed, now.Add(-s.FeedMaxAge))
	if err != nil {
		return nil, err
	}
	return p.rateByCoin(wei, coinPrice, s.FeeMargin), nil
}

// Quote is a fee for an ordinary transfer that every instance of the service accepts until a time.
type Quote struct {
	Fee   *big.Int
	Until time.Time
}

// Quote promises today's fee of a token that has one.
func (s *Service) Quote(ctx context.Context, token common.Address) (Quote, error) {
	r, err := s.rate(ctx, token)
	if err != nil {
		return Quote{}, err
	}
	p := s.Tokens[token]
	now := time.Now()
	quote := Quote{Fee: r.asked, Until: now.Add(quoteLife + quoteStep).Truncate(quoteStep).UTC()}
	p.mu.Lock()
	defer p.mu.Unlock()
	if quote.Until.After(p.quoted.Until) || quote.Fee.Cmp(p.quoted.Fee) < 0 {
		if err := s.Journal.AddQuote(ctx, token, quote.Fee, now, quote.Until); err != nil {
			return Quote{}, err
		}
		p.quoted = quote
	}
	return quote, nil
}

// acceptedRate is today's fee for an ordinary transfer, or a lower one that is still promised.
func (s *Service) acceptedRate(ctx context.Context, token common.Address) (*big.Int, error) {
	r, err := s.rate(ctx, token)
	if err != nil {
		return nil, err
	}
	least := s.Tokens[token].Least
	if r.asked.Cmp(least) == 0 {
		return least, nil
	}
	promised, err := s.Journal.LowestQuote(ctx, token, time.Now())
	if promised != nil && promised.Cmp(r.asked) < 0 {
		return promised, nil
	}
	return r.asked, err
}
