package policy

import (
	"context"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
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

// Weights returns the fee weights as of the last block seen.
func (s *Service) Weights() *cost.Weights { return cost.WeightsAt(s.head.Load()) }

// Fees prices messages whose tokens have a fee. Both quotes and admission use it.
func (s *Service) Fees(ctx context.Context, items []FeeItem) ([]*big.Int, error) {
	slots, err := s.newSlots(ctx, items)
	if err != nil {
		return nil, err
	}
	weights := s.Weights()
	ordinary := new(big.Int).SetUint64(weights.Ordinary)
	fees := make([]*big.Int, len(items))
	for i, item := range items {
		fee := new(big.Int).SetUint64(weights.Gas(len(item.Payments), slots[i], item.SignatureBytes, item.Permit))
		fee.Mul(fee, s.Tokens[item.Token].ToBig())
		fees[i] = fee.Add(fee, ordinary).Sub(fee, common.Big1).Div(fee, ordinary) // rounded up
	}
	return fees, nil
}

// newSlots counts the empty storage slots that each message would fill: its nonce's, and its
// recipients' balances. The slots of the fee recipient and of shared nonces are the operator's own.
func (s *Service) newSlots(ctx context.Context, items []FeeItem) ([]int, error) {
	claims := lo.Map(items, func(item FeeItem, _ int) relay.Claim { return item.Claim() })
	opens, err := lane.OpensSlot(ctx, s.Client, claims)
	if err != nil {
		return nil, err
	}
	slots := make([]int, len(items))
	recipients := map[common.Address][]common.Address{} // by token
	owners := map[common.Address][]int{}                // the index of the item that pays each of those
	for i, item := range items {
		if opens[i] && s.Client.Variant().Issuer(item.From, item.Nonce) == item.From {
			slots[i]++
		}
		seen := map[common.Address]bool{s.FeeRecipient: true}
		for _, payment := range item.Payments {
			if !seen[payment.To] {
				seen[payment.To] = true
				recipients[item.Token], owners[item.Token] = append(recipients[item.Token], payment.To), append(owners[item.Token], i)
			}
		}
	}
	for token, accounts := range recipients {
		funds, err := s.Client.Funds(ctx, token, accounts)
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

// GasAllowance limits an anonymous message that can run its payer's code to the gas that it has paid
// for. That code can be cheap at admission and costly later, and a message that executes counts
// against no loss budget. A permit can run it too: USDC's asks an owner that has code.
func (s *Service) GasAllowance(m *relay.Signed) uint64 {
	weights := s.Weights()
	price := s.Tokens[m.Token]
	if m.Proof == relay.ByKey && m.Permit == nil || price == nil {
		return 0
	}
	bought := s.feePaid(&m.Message)
	bought.Mul(bought, new(big.Int).SetUint64(weights.Ordinary)).Div(bought, price.ToBig())
	if bought.Cmp(big.NewInt(packed.MaxFrameGas)) > 0 {
		return 0
	}
	gas := max(bought.Uint64(), weights.Ordinary) // the price may have risen since
	if m.Proof == relay.ByKey {                   // room for a heavy token, which a smart account's fee has already
		gas += weights.SmartAccount + weights.Payment*uint64(len(m.Payments))
	}
	return gas
}
