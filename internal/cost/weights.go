package cost

import (
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/transferrelay/transferrelay/internal/chain"
)

// Weights is the gas that each part of a message is charged for, so that a fee grows as its cost does.
// Fixed weights, unlike a simulation, can be quoted before there is a signature, and published.
type Weights struct{ Ordinary, Payment, NewSlot, Permit, SmartAccount, SignatureByte uint64 }

// Each figure is a little above what the part costs in a batch, with OpenZeppelin's ERC-20.
var (
	osaka     = Weights{Ordinary: 42_000, Payment: 10_000, NewSlot: 18_000, Permit: 62_000, SmartAccount: 150_000, SignatureByte: 40}
	amsterdam = Weights{Ordinary: 72_000, Payment: 18_000, NewSlot: 99_000, Permit: 240_000, SmartAccount: 200_000, SignatureByte: 64}
)

// IncludedSignatureBytes is how long a smart account's signature can be at no further charge.
const IncludedSignatureBytes = 1024

// WeightsAt returns the weights for a block's fork.
// It goes by EIP-7928's header field, which comes with Amsterdam's prices for storage.
func WeightsAt(head *types.Header) *Weights {
	if head.BlockAccessListHash != nil {
		return &amsterdam
	}
	return &osaka
}

// Weights returns the weights for the price's fork.
func (p Price) Weights() *Weights {
	if p.Fork >= chain.Amsterdam {
		return &amsterdam
	}
	return &osaka
}

// Gas adds up a message's parts. signatureBytes is 0 unless a smart account signs.
func (w *Weights) Gas(payments, newSlots, signatureBytes int, permit bool) uint64 {
	gas := w.Ordinary + w.Payment*uint64(max(payments-2, 0)) + w.NewSlot*uint64(newSlots)
	if permit {
		gas += w.Permit
	}
	if signatureBytes > 0 {
		gas += w.SmartAccount + w.SignatureByte*uint64(max(signatureBytes-IncludedSignatureBytes, 0))
	}
	return gas
}
