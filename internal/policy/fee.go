package policy

import (
	"context"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/internal/packed"
	"github.com/transferrelay/transferrelay/relay"
)

// FeeItem is a message to be priced, with its fee line.
type FeeItem struct {
	*relay.Message
	Permit         bool
	SignatureBytes int // 0 unless a smart account signs
}

// Schedule turns the fee for an ordinary transfer into that for any message. A relayer publishes it, so a payer
// can work out the same fee.
type Schedule struct {
	cost.Weights
	Recipient common.Address
}

// Schedule returns the service's schedule as of the last block seen.
func (s *Service) Schedule() Schedule {
	weights := *cost.WeightsAt(s.head.Load())
	if lo.SomeBy(lo.Values(s.Tokens), func(p *Pricing) bool { return p != nil && p.knowsCoin() }) {
		weights.Ordinary += params.TxGas // a fee that is worked out from the cost must cover a message that goes alone
	}
	if s.chargesForData.Load() { // on a rollup, a long signature costs more in data than in gas
		weights.SignatureByte = weights.Ordinary / cost.OrdinaryBytes
		weights.SmartAccount = max(weights.SmartAccount, weights.SignatureByte*cost.IncludedSignatureBytes)
	}
	return Schedule{Weights: weights, Recipient: s.FeeRecipient}
}

// Fee prices a message, given the fee for an ordinary transfer.
func (s Schedule) Fee(ctx context.Context, client *relay.Client, item FeeItem, ordinary *big.Int) (*big.Int, error) {
	slots, err := s.newSlots(ctx, client, []FeeItem{item})
	if err != nil {
		return nil, err
	}
	return s.fee(item, slots[0], ordinary), nil
}

// GasOf adds up the weights of a message that a key signs.
func (s Schedule) GasOf(ctx context.Context, client *relay.Client, m *relay.Message) (uint64, error) {
	slots, err := s.newSlots(ctx, client, []FeeItem{{Message: m}})
	if err != nil {
		return 0, err
	}
	return s.Gas(len(m.Payments), slots[0], 0, false), nil
}

// CountSlots gives a request the [NewSlots] that [Service.Screen] would.
func (s *Service) CountSlots(ctx context.Context, r *Request) error {
	slots, err := s.Schedule().newSlots(ctx, s.Client, []FeeItem{feeItemOf(r.Message)})
	if err == nil {
		r.newSlots = slots[0]
	}
	return err
}

func (s Schedule) fee(item FeeItem, newSlots int, ordinary *big.Int) *big.Int {
	gas := s.Gas(len(item.Payments), newSlots, item.SignatureBytes, item.Permit)
	return scale(ordinary, new(big.Int).SetUint64(gas), new(big.Int).SetUint64(s.Ordinary))
}

// newSlots counts the empty storage slots that each message would fill: its nonce's, and its
// recipients' balances. The slots of the fee recipient and of shared nonces are the operator's own.
func (s Schedule) newSlots(ctx context.Context, client *relay.Client, items []FeeItem) ([]int, error) {
	claims := lo.Map(items, func(item FeeItem, _ int) relay.Claim { return item.Claim() })
	opens, err := lane.OpensSlot(ctx, client, claims)
	if err != nil {
		return nil, err
	}
	slots := make([]int, len(items))
	recipients := map[common.Address][]common.Address{} // by token
	owners := map[common.Address][]int{}                // the index of the item that pays each of those
	for i, item := range items {
		if opens[i] && client.Variant().Issuer(item.From, item.Nonce) == item.From {
			slots[i]++
		}
		seen := map[common.Address]bool{s.Recipient: true}
		for _, payment := range item.Payments {
			if !seen[payment.To] {
				seen[payment.To] = true
				recipients[item.Token] = append(recipients[item.Token], payment.To)
				owners[item.Token] = append(owners[item.Token], i)
			}
		}
	}
	for token, accounts := range recipients {
		funds, err := client.Funds(ctx, token, accounts)
		if err != nil {
			return nil, err
		}
		for n := range funds {
			if funds[n].Balance.IsZero() {
				slots[owners[token][n]]++
			}
		}
	}
	return slots, nil
}

func (s *Service) feePaid(m *relay.Message) *big.Int {
	paid := new(big.Int)
	for _, payment := range m.Payments {
		if payment.To == s.FeeRecipient {
			paid.Add(paid, payment.Amount.ToBig())
		}
	}
	return paid
}

// FeeValue returns how many wei of gas a message's fee pays for, or nil if its token has no price.
func (s *Service) FeeValue(m *relay.Signed) *big.Int {
	pricing := s.Tokens[m.Token]
	if pricing == nil {
		return nil
	}
	worth := pricing.worth.Load()
	if worth == nil {
		return nil
	}
	return scale(s.feePaid(&m.Message), worth.Num(), worth.Denom())
}

// CheckFees returns for each anonymous message why it must wait, or nil: its fee does not cover its gas at a price
// in wei, or the price feed is stale.
func (s *Service) CheckFees(ctx context.Context, messages []*relay.Signed, gasPrice *big.Int) ([]error, error) {
	wei, err := s.ordinaryCost(ctx, gasPrice)
	if err != nil {
		return nil, err
	}
	reasons := make([]error, len(messages))
	for token, places := range lo.GroupBy(lo.Range(len(messages)), func(i int) common.Address { return messages[i].Token }) {
		if s.Tokens[token] == nil { // it had a fee when they were admitted
			continue
		}
		r, err := s.rate(ctx, token)
		switch {
		case IsOverload(err):
			for _, i := range places {
				reasons[i] = err
			}
			continue
		case err != nil:
			return nil, err
		}
		breakEven := s.Tokens[token].breakEven(wei, r.worth)
		if breakEven.Sign() == 0 {
			continue
		}
		schedule := s.Schedule()
		items := lo.Map(places, func(i, _ int) FeeItem { return feeItemOf(messages[i]) })
		slots, err := schedule.newSlots(ctx, s.Client, items)
		if err != nil {
			return nil, err
		}
		for n, item := range items {
			if s.feePaid(item.Message).Cmp(schedule.fee(item, slots[n], breakEven)) < 0 {
				reasons[places[n]] = errOvertaken
			}
		}
	}
	return reasons, nil
}

// feeItemOf is for a message whose Proof is set.
func feeItemOf(m *relay.Signed) FeeItem {
	return FeeItem{Message: &m.Message, Permit: m.Permit != nil, SignatureBytes: signatureBytes(m)}
}

// GasAllowance returns the gas that an anonymous message's fee has paid for, if the message can run its payer's code,
// or 0 for no limit. That code can be cheap at admission and costly later, and a message that executes counts against
// no loss budget. A permit can run it too: USDC's calls an owner that has code.
func (s *Service) GasAllowance(m *relay.Signed) uint64 {
	pricing := s.Tokens[m.Token]
	if m.Proof == relay.ByKey && m.Permit == nil || pricing == nil {
		return 0
	}
	weights, price := s.Schedule(), pricing.Least
	if r := pricing.latest.Load(); r != nil && r.stale == nil {
		price = larger(price, r.breakEven)
	}
	bought := s.feePaid(&m.Message)
	bought.Mul(bought, new(big.Int).SetUint64(weights.Ordinary)).Div(bought, price)
	if bought.Cmp(big.NewInt(packed.MaxFrameGas)) > 0 {
		return 0
	}
	gas := max(bought.Uint64(), weights.Ordinary) // the price may have risen since
	if m.Proof == relay.ByKey {                   // room for a heavy token, which a smart account's fee has already
		gas += weights.SmartAccount + weights.Payment*uint64(len(m.Payments))
	}
	return gas
}
