package lane

import (
	"github.com/holiman/uint256"
)

// A Safe batch pays a run's messages with plain transfers, and cancels their nonces so that it executes
// once. For each message it also cancels the same sequence number in two more lanes, [Marker] and [Sealed],
// which are derived from the run's. Their layouts are on chain, and must not change.
const (
	markerBit = 84
	sealedBit = 83

	sizeBits = 14
	// sealedShift leaves room below the run's bits for its size and its digest.
	sealedShift = sizeBits + sealHashBits
	familyBits  = sealedBit - sealedShift
)

// Marker returns the marker lane of a [Run] lane. A Safe batch cancels nonces in it, and a real cancellation does not.
func Marker(run uint256.Int) uint256.Int { return withBit(lowBits(run, markerBit), markerBit) }

// Sealed returns the lane through which a Safe batch describes its whole file, as a message does through its [Seal].
//
//	bit 83: set    bits 82-39: the low bits of the run's lane    bits 38-25: messages    bits 24-0: as in the seal
func Sealed(run uint256.Int, seal Seal, messages int) uint256.Int {
	lane := lowBits(run, familyBits)
	lane.Lsh(&lane, sealedShift).AddUint64(&lane, uint64(messages)<<sealHashBits|uint64(seal)%(1<<sealHashBits))
	return withBit(lane, sealedBit)
}

// ReadSealed is the inverse of [Sealed]. It returns zeros for any other lane.
func ReadSealed(lane uint256.Int) (seal Seal, messages int) {
	messages = int(lane.Uint64() >> sealHashBits % (1 << sizeBits))
	if lane.BitLen() != sealedBit+1 || messages == 0 {
		return 0, 0
	}
	return sealOf(uint32(lane.Uint64()%(1<<sealHashBits)), messages), messages
}

// Family returns a number that a lane of [Run] shares with its [Marker] and [Sealed] lanes. It reports
// false for a lane that is none of the three.
func Family(lane uint256.Int) (uint64, bool) {
	switch lane.BitLen() - 1 {
	case sealedBit:
		lane.Rsh(&lane, sealedShift)
	case runBit, markerBit:
	default:
		return 0, false
	}
	return lane.Uint64() % (1 << familyBits), true
}

func lowBits(n uint256.Int, count uint) uint256.Int { return *n.Lsh(&n, 256-count).Rsh(&n, 256-count) }

func withBit(n uint256.Int, bit uint) uint256.Int {
	return *n.Or(&n, new(uint256.Int).Lsh(uint256.NewInt(1), bit))
}
