package api

import (
	"context"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
)

// schedule weighs the parts of a message by their gas, so that a fee grows as its cost does. Fixed
// weights, unlike a simulation, can be quoted before there is a signature, and published.
type schedule wire.FeeSchedule

// Each figure is a little above what the part costs in a batch, with OpenZeppelin's ERC-20.
var (
	osaka     = schedule{Ordinary: 42_000, Payment: 10_000, NewSlot: 18_000, Permit: 62_000, SmartAccount: 150_000, SignatureByte: 40}
	amsterdam = schedule{Ordinary: 72_000, Payment: 18_000, NewSlot: 99_000, Permit: 240_000, SmartAccount: 200_000, SignatureByte: 64}
)

// includedSignatureBytes is how long a smart account's signature can be at no further charge.
const includedSignatureBytes = 1024

// scheduleFor goes by EIP-7928's header field, which comes with Amsterdam's prices for storage.
func scheduleFor(head *types.Header) *schedule {
	if head.BlockAccessListHash != nil {
		return &amsterdam
	}
	return &osaka
}

// feeOrder is a message to be priced, fee line and all.
type feeOrder struct {
	*relay.Message
	permit         bool
	smartSignature int // its length in bytes; 0 if the payer's own key signs
}

func (s *schedule) gas(order feeOrder, newSlots int) uint64 {
	gas := s.Ordinary + s.Payment*uint64(max(len(order.Payments)-2, 0)) + s.NewSlot*uint64(newSlots)
	if order.permit {
		gas += s.Permit
	}
	if order.smartSignature > 0 {
		gas += s.SmartAccount + s.SignatureByte*uint64(max(order.smartSignature-includedSignatureBytes, 0))
	}
	return gas
}

// fees prices messages whose tokens have a fee.
func (s *Server) fees(ctx context.Context, orders []feeOrder) ([]*big.Int, error) {
	slots, err := s.newSlots(ctx, orders)
	if err != nil {
		return nil, err
	}
	schedule := s.schedule.Load()
	ordinary := new(big.Int).SetUint64(schedule.Ordinary)
	fees := make([]*big.Int, len(orders))
	for i, order := range orders {
		fee := new(big.Int).SetUint64(schedule.gas(order, slots[i]))
		fee.Mul(fee, s.tokens[order.Token].Fee.ToBig())
		fees[i] = fee.Add(fee, ordinary).Sub(fee, common.Big1).Div(fee, ordinary) // rounded up
	}
	return fees, nil
}

// newSlots counts the empty storage slots that each message would fill: its nonce's, and its
// recipients' balances. The slots of the fee recipient and of shared nonces are the operator's own.
func (s *Server) newSlots(ctx context.Context, orders []feeOrder) ([]int, error) {
	claims := make([]relay.Claim, len(orders))
	recipients := map[common.Address][]common.Address{} // by token
	owners := map[common.Address][]int{}                // the order of each of those
	for i, order := range orders {
		claims[i] = order.Claim()
		seen := map[common.Address]bool{s.config.FeeRecipient: true}
		for _, payment := range order.Payments {
			if !seen[payment.To] {
				seen[payment.To] = true
				recipients[order.Token], owners[order.Token] = append(recipients[order.Token], payment.To), append(owners[order.Token], i)
			}
		}
	}
	opens, err := s.client.OpensSlot(ctx, claims)
	if err != nil {
		return nil, err
	}
	slots := make([]int, len(orders))
	for i, claim := range claims {
		if opens[i] && s.client.Variant().Issuer(claim.Payer, claim.Nonce) == claim.Payer {
			slots[i]++
		}
	}
	for token, accounts := range recipients {
		funds, err := s.client.Funds(ctx, token, accounts)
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

func (s *Server) feePaid(m *relay.Message) *big.Int {
	paid := new(big.Int)
	for _, payment := range m.Payments {
		if payment.To == s.config.FeeRecipient {
			paid.Add(paid, payment.Amount.ToBig())
		}
	}
	return paid
}

// gasAllowance holds an anonymous message that can run its payer's code to the gas that it has paid
// for. That code can be cheap at admission and dear later, and a message that executes counts
// against no loss budget. A permit can run it too: USDC's asks an owner that has code.
func (s *Server) gasAllowance(m *relay.Signed) uint64 {
	schedule := s.schedule.Load()
	price := s.tokens[m.Token].Fee
	if m.Proof == relay.ByKey && m.Permit == nil || price == nil {
		return 0
	}
	bought := s.feePaid(&m.Message)
	bought.Mul(bought, new(big.Int).SetUint64(schedule.Ordinary)).Div(bought, price.ToBig())
	if bought.Cmp(big.NewInt(relay.MaxFrameGas)) > 0 {
		return 0
	}
	gas := max(bought.Uint64(), schedule.Ordinary) // the price may have risen since
	if m.Proof == relay.ByKey {                    // room for a heavy token, which a smart account's fee has already
		gas += schedule.SmartAccount + schedule.Payment*uint64(len(m.Payments))
	}
	return gas
}
