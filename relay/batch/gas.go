package batch

import (
	"slices"

	"github.com/ethereum/go-ethereum/params"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
)

// A gas limit costs nothing unless it is used, but a block takes a transaction only if all of its
// limit fits. So these are the higher of Osaka's and Amsterdam's prices, and no more.
const (
	// newSlotGas is what a frame needs in addition if, by the time it runs, one more storage slot is
	// empty than in its simulation: a recipient has spent their balance, or an earlier frame has failed.
	newSlotGas = 110_020
	// batchGas covers executeBatch outside its frames, and the log of a frame that fails.
	batchGas = 25_000
	// contestedWordGas and contestedRunGas are what a frame pays to look for its payer's cancellations,
	// first in a word and then for each run of nonces, once anyone has cancelled those shared nonces.
	contestedWordGas, contestedRunGas = 2_000, 300
	// roundGasCap divides the caps whose second byte is zero, and so cheaper, in the packed format.
	roundGasCap = 1 << 16
	// floorGasPerByte is the least that a byte of calldata costs (EIP-7976).
	floorGasPerByte = 64
)

// allowance returns the most gas that a message may use.
func (o Options) allowance(message *relay.Signed, givenPermit bool) uint64 {
	allowanceOf := o.GasAllowance
	if givenPermit && o.PermitGasAllowance != nil {
		allowanceOf = o.PermitGasAllowance
	}
	if allowanceOf != nil {
		if allowance := allowanceOf(message); allowance != 0 {
			return allowance
		}
	}
	return DefaultGasAllowance(message)
}

// DefaultGasAllowance is what [Options.GasAllowance] gives unless it is set.
func DefaultGasAllowance(message *relay.Signed) uint64 {
	return 1_600_000 + 400_000*uint64(len(message.Payments))
}

// neededGas is a cap with which a simulated frame passes. The eighth covers the 1/64 that each nested
// call holds back.
func (f *frame) neededGas() uint64 { return f.GasUsed + f.GasUsed/8 }

// gasCap is what a simulated frame is given in a batch of n.
func (f *frame) gasCap(n int) uint64 {
	gasCap := f.neededGas() + newSlotGas
	if n > 1 && !f.runsPayerCode() {
		return (gasCap + roundGasCap - 1) / roundGasCap * roundGasCap
	}
	return gasCap
}

// runsPayerCode reports whether the payer is a smart account, whose code may use more gas on chain than
// in a simulation.
func (f *frame) runsPayerCode() bool {
	return slices.ContainsFunc(f.entries, func(e *entry) bool { return e.Proof != relay.ByKey })
}

// contestedGas is what a stranger can add to a frame after its simulation, by cancelling for
// themselves the nonces that an issuer shares. They can do so for every frame at once.
func (f *frame) contestedGas(variant *relay.Variant) uint64 {
	if !variant.Issued() {
		return 0
	}
	words := map[uint256.Int]bool{}
	for _, e := range f.entries {
		words[*new(uint256.Int).Rsh(&e.Nonce, 8)] = true
	}
	return uint64(contestedWordGas*len(words) + contestedRunGas*len(f.entries))
}

// gasBudget adds up the gas limit for a batch, frame by frame.
type gasBudget struct {
	spent   uint64 // by the frames so far
	peak    uint64 // the most that is needed at the start of any of them
	overrun uint64 // the most by which any one of them can exceed its simulation
}

func (b gasBudget) with(f *frame, gasCap uint64, variant *relay.Variant) gasBudget {
	// The relay reverts unless it can offer a frame its whole cap, even after another has used up its own.
	b.peak = max(b.peak, b.spent+b.overrun+gasCap+gasCap/63)
	if f.runsPayerCode() {
		b.spent += gasCap
	} else {
		b.spent += f.GasUsed + f.contestedGas(variant)
		b.overrun = max(b.overrun, gasCap-min(gasCap, f.GasUsed))
	}
	return b
}

// limit returns the gas limit of a transaction with this calldata.
func (b gasBudget) limit(calldata []byte) uint64 {
	size := uint64(len(calldata))
	return params.TxGas + max(size*params.TxDataNonZeroGasEIP2028+batchGas+b.peak, size*floorGasPerByte)
}
