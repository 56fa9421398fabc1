// Package packed has the limits, the framing and the number encodings of the batch format that
// contracts/internal/Packed.sol defines. Package relay encodes and decodes the messages inside frames.
package packed

import (
	"bytes"
	"math"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/bindings"
)

// Limits of the format, which stores a frame's length and its gas cap in 16 bits each.
const (
	MaxFrameBytes = math.MaxUint16
	MaxFrameGas   = math.MaxUint16 * GasCapUnit
	// GasCapUnit is the unit in which a gas cap is stored.
	GasCapUnit = 256
)

// Fields are the values that a message inherits from the previous message of its frame, or from the
// batch's header, unless it gives its own.
type Fields struct {
	To, Token                      common.Address
	ValidAfter, ValidBefore, Nonce uint256.Int
}

// Frame is a frame whose messages are not decoded yet.
type Frame struct {
	GasCap uint64
	Data   []byte
}

// Split splits the ABI-encoded arguments of executeBatch into the header and the frames.
func Split(arguments []byte) (defaults Fields, frames []Frame) {
	r := Reader{Data: arguments}
	r = r.Follow(0)
	r = Reader{Data: r.Take(r.Length())}
	to, token := r.Number(), r.Number()
	defaults = Fields{to.Bytes20(), token.Bytes20(), r.Number(), r.Number(), r.Number()}
	for !r.Done() {
		frames = append(frames, Frame{uint64(r.Uint16()) * GasCapUnit, r.Take(r.Uint16())})
	}
	return defaults, frames
}

var executeBatchSelector = bindings.NewSlidingTransferRelay().PackExecuteBatch(nil)[:4]

// FrameGasBounds returns the most gas that each frame of a batch can cost: its gas cap plus the gas of its calldata. It
// returns nil if the calldata is not a call of executeBatch.
func FrameGasBounds(calldata []byte) (bounds []uint64) {
	arguments, isBatch := bytes.CutPrefix(calldata, executeBatchSelector)
	if !isBatch {
		return nil
	}
	_, frames := Split(arguments)
	for _, frame := range frames {
		bounds = append(bounds, frame.GasCap+uint64(len(frame.Data))*params.TxDataNonZeroGasEIP2028)
	}
	return bounds
}
