package cost

import "github.com/transferrelay/transferrelay/internal/chain"

// RunRowGas is what a row of a payout run costs beside the token's own work.
const RunRowGas = 600

// Run describes a payout run in one token, for an estimate of its gas.
type Run struct {
	Rows, Messages, Transactions int
	// NonceSlots is how many storage slots of the relay its messages are the first to use.
	NonceSlots int
	Permit     bool
	// FirstUse says that the permit or the Safe batch is the payer's first, and so starts a counter in storage.
	FirstUse bool
	// Owners is how many owners sign, if the payer is a Safe.
	Owners int
	// SafeBatch says that the Safe makes the transfers itself.
	SafeBatch bool
}

// runPrices are measured with OpenZeppelin's ERC-20 and Safe 1.4.1. The tests of the preview check them.
type runPrices struct {
	transaction, message, permit uint64
	safeCheck, safeExecution     uint64 // of one message's signature, and of one batch
	owner                        uint64
	batchMessage, batchRow       uint64
}

var (
	osakaRun = runPrices{
		transaction: 28_000, message: 8_000, permit: 19_000,
		safeCheck: 20_000, safeExecution: 16_000, owner: 7_500, batchMessage: 30_000, batchRow: 1_500,
	}
	amsterdamRun = runPrices{
		transaction: 17_500, message: 8_000, permit: 22_000,
		safeCheck: 21_000, safeExecution: 15_000, owner: 7_500, batchMessage: 30_000, batchRow: 1_500,
	}
)

// batchLanes is how many lanes a Safe batch cancels a nonce in, for each message.
const batchLanes = 3

// Overhead returns the gas beside that of the rows, which is the token's own work and [RunRowGas] each.
func (r Run) Overhead(fork chain.Fork) uint64 {
	prices, slot := osakaRun, SlotGas(fork)
	if fork >= chain.Amsterdam {
		prices = amsterdamRun
	}
	rows := uint64(r.Rows)
	messages := uint64(r.Messages)
	transactions := uint64(r.Transactions)
	owners := uint64(r.Owners)
	gas := transactions*prices.transaction + uint64(r.NonceSlots)*slot
	if r.FirstUse {
		gas += slot
	}
	if r.SafeBatch {
		return gas + transactions*(prices.safeExecution+owners*prices.owner) +
			messages*prices.batchMessage + rows*prices.batchRow + (batchLanes-1)*uint64(r.NonceSlots)*slot
	}
	if owners > 0 {
		gas += messages * (prices.safeCheck + owners*prices.owner)
	}
	if r.Permit {
		gas += prices.permit
	}
	return gas + messages*prices.message
}

// Bytes returns about how much calldata the run takes.
func (r Run) Bytes() int {
	// The size of each part, in bytes.
	const (
		row, message, signature = 24, 110, 65
		batchRow                = 153
		batchGuard              = 121 // a call that cancels a nonce
		execution               = 550 // the Safe's own call
	)
	if r.SafeBatch {
		return r.Rows*batchRow + r.Messages*batchLanes*batchGuard + r.Transactions*(execution+r.Owners*signature)
	}
	return r.Rows*row + r.Messages*(message+r.Owners*signature)
}
