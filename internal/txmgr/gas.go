package txmgr

import (
	"cmp"
	"context"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/params"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/relay"
)

// maxData leaves room for a transaction's other fields.
const maxData = chain.MaxTxBytes - 256

// Capacity is how large a transaction is worth asking for, on this chain and at today's prices.
type Capacity struct {
	// BlockGas is the highest gas limit that fits a block and leaves room to double the bid under [Config.NodeFeeCap].
	BlockGas uint64
	// SlotGas is the most that filling a storage slot costs.
	SlotGas uint64
	// ChargesLimit says that the chain charges the whole gas limit, so that a margin costs money.
	ChargesLimit bool

	gas    uint64 // the highest gas limit that the node is known to accept
	bytes  int    // the most calldata
	tariff cost.Tariff
}

// Capacity returns the bounds for new transactions.
func (s *Sender) Capacity(ctx context.Context) (Capacity, error) {
	p, err := s.currentPrices(ctx)
	if err != nil {
		return Capacity{}, err
	}
	c := Capacity{
		BlockGas:     p.head.GasLimit,
		SlotGas:      cost.SlotGas(p.head.Fork),
		ChargesLimit: s.lessons[chargesLimit] > 0,
		gas:          cmp.Or(s.lessons[mostGas], params.MaxTxGas),
		bytes:        int(cmp.Or(s.lessons[mostBytes], maxData)),
	}
	if nodeCap := s.config.NodeFeeCap; nodeCap.Sign() > 0 {
		price := smaller(new(big.Int).Lsh(p.wanted.cap, 1), s.config.MaxFeePerGas)
		gas := new(big.Int).Div(nodeCap, larger(price, big.NewInt(1)))
		c.BlockGas = smaller(gas, new(big.Int).SetUint64(c.BlockGas)).Uint64()
	}
	c.tariff, err = s.meter.GasTariff(ctx)
	return c, err
}

// Split divides a gas limit between the EVM and the calldata, which gets at most half. A request within
// both results stays within that limit when the chain's extra gas has been added.
func (c Capacity) Split(limit uint64) (evmGas uint64, bytes int) {
	limit, bytes = min(limit, c.gas), c.bytes
	extra := func() uint64 { return cost.WithMargin(c.tariff.ExtraGas(bytes)) }
	for extra() > limit/2 && bytes > 1 {
		bytes = bytes * 3 / 4
	}
	return max(limit-min(limit, extra()), 1), bytes
}

// gasLimit returns the EVM's gas plus any extra gas that the chain charges, as Arbitrum does for calldata. On such a
// chain it also asks the node for an estimate. Elsewhere it does not, since an estimate runs a batch many times over.
func (s *Sender) gasLimit(ctx context.Context, call relay.Call, evmGas uint64) (uint64, error) {
	gas, err := s.withExtraGas(ctx, call, evmGas)
	if err == nil && gas > evmGas {
		err = s.EstimateEach(ctx)
	}
	if err != nil || s.lessons[extraGas] == 0 {
		return gas, err
	}
	return s.raiseToEstimate(ctx, call, gas)
}

func (s *Sender) withExtraGas(ctx context.Context, call relay.Call, evmGas uint64) (uint64, error) {
	tariff, err := s.meter.GasTariff(ctx)
	return evmGas + cost.WithMargin(tariff.ExtraGas(len(call.Data))), err
}

// raiseToEstimate returns a gas limit that covers the node's estimate. If the node makes none, as when the
// call depends on a transaction in flight, the limit stays.
func (s *Sender) raiseToEstimate(ctx context.Context, call relay.Call, gas uint64) (uint64, error) {
	estimate, err := s.backend.EstimateGas(ctx, ethereum.CallMsg{From: s.account, To: call.To, Data: call.Data})
	if err != nil && !chain.Refused(err) {
		return 0, fmt.Errorf("estimate gas: %w", err)
	}
	if estimate <= gas {
		return gas, nil
	}
	// Cap the limit at twice what we can account for. A payer's contract can detect an estimate and burn gas in it, and
	// must not get to choose the limit that way.
	s.meter.Forget()
	explained, err := s.withExtraGas(ctx, call, gas)
	return min(limitFor(estimate), 2*explained), err
}

// limitFor adds a margin to a node's estimate, without crossing EIP-7825's cap.
func limitFor(estimate uint64) uint64 {
	if estimate > params.MaxTxGas {
		return cost.WithMargin(estimate)
	}
	return min(cost.WithMargin(estimate), params.MaxTxGas)
}
