package batch

import (
	"bytes"
	"slices"

	"github.com/ethereum/go-ethereum/params"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/relay"
)

// roundGasCap is the unit to which a gas cap may be rounded up. A multiple of it packs with a zero byte, which is cheaper calldata.
const roundGasCap = 1 << 16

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
	return cost.DefaultAllowance(len(message.Payments))
}

// neededGas is a cap with which a simulated frame passes. The eighth covers the 1/64 that each nested
// call holds back.
func (f *frame) neededGas() uint64 { return f.GasUsed + f.GasUsed/8 }

// gasCap is what a simulated frame is given in a batch of n.
func (o Options) gasCap(f *frame, n int) uint64 {
	if o.Tight && !f.runsPayerCode() {
		return f.neededGas() + o.SlotGas
	}
	gasCap := f.neededGas() + cost.NewSlotGas
	if n > 1 && !f.runsPayerCode() {
		return (gasCap + roundGasCap - 1) / roundGasCap * roundGasCap
	}
	return gasCap
}

// directLimit is the gas limit of a lone message that is sent without a batch, and so needs no spare gas for
// a frame's cap. Where margins cost money, it gets room for a new slot only after it has failed once.
func (o Options) directLimit(f *frame, gasCap uint64, calldata []byte) uint64 {
	gas := f.neededGas()
	if !o.Tight || o.Alone[f.entries[0].id] {
		gas += o.SlotGas
	}
	zeros := uint64(bytes.Count(calldata, []byte{0}))
	size := uint64(len(calldata))
	forData := zeros*params.TxDataZeroGas + (size-zeros)*params.TxDataNonZeroGasEIP2028
	return params.TxGas + max(forData+min(gas, gasCap), size*cost.FloorGasPerByte)
}

// runsPayerCode reports whether the payer is a smart account, whose code may use more gas on chain than
// in a simulation.
func (f *frame) runsPayerCode() bool {
	return slices.ContainsFunc(f.entries, func(e *entry) bool { return e.Proof != relay.ByKey })
}

// contestedGas is the gas that anyone can add to a frame after its simulation, where nonces are issued: they cancel
// the same nonces under their own address. They can do so for every frame at once.
func (f *frame) contestedGas(variant *relay.Variant) uint64 {
	if !variant.Issued() {
		return 0
	}
	words := map[uint256.Int]bool{}
	for _, e := range f.entries {
		words[*new(uint256.Int).Rsh(&e.Nonce, 8)] = true
	}
	return uint64(cost.ContestedWordGas*len(words) + cost.ContestedRunGas*len(f.entries))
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
	return params.TxGas + max(size*params.TxDataNonZeroGasEIP2028+cost.BatchGas+b.peak, size*cost.FloorGasPerByte)
}
