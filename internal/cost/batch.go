package cost

import "github.com/transferrelay/transferrelay/internal/chain"

// A block takes a transaction only if its whole gas limit fits, and some chains charge the whole limit. So these
// margins are the higher of Osaka's and Amsterdam's prices, with nothing added.
const (
	// NewSlotGas is what a frame needs in addition if, by the time it runs, one more storage slot is
	// empty than in its simulation: a recipient has spent their balance, or an earlier frame has failed.
	NewSlotGas = 110_020
	// BatchGas covers executeBatch outside its frames, and the log of a frame that fails.
	BatchGas = 25_000
	// ContestedWordGas and ContestedRunGas are what a frame pays to look for its payer's cancellations,
	// first in a word and then for each run of nonces, once anyone has cancelled those shared nonces.
	ContestedWordGas = 2_000
	ContestedRunGas  = 300
	// FloorGasPerByte is the least that a byte of calldata costs (EIP-7976).
	FloorGasPerByte = 64
)

// SlotGas is [NewSlotGas] at one fork's prices.
func SlotGas(fork chain.Fork) uint64 {
	if fork < chain.Amsterdam {
		return 17_100
	}
	return NewSlotGas
}

// The least gas that a message of one payment, and a frame apart from its messages, can take.
const (
	LeastMessageGas = 4_500
	LeastFrameGas   = 14_000
)

// By default a message may use MessageAllowance, plus PaymentAllowance for each of its payments.
const (
	MessageAllowance = 1_600_000
	PaymentAllowance = 400_000
)

// MaxRunMessageGas leaves room within a transaction's 2^24 for the margin that package batch adds.
const MaxRunMessageGas = 14_500_000

// DefaultAllowance is the most gas that a message with this many payments may use, unless a relayer sets another limit.
func DefaultAllowance(payments int) uint64 {
	return MessageAllowance + PaymentAllowance*uint64(payments)
}
