// Package lane lays out the ranges of nonces, so that those chosen in different ways never collide.
// A lane is a run of consecutive nonces: see relay.Variant.Nonce.
//
//	below 2^16      left to people and programs that count from zero
//	2^16 to 2^32    Fresh: handed out by a journal
//	2^63 to 2^64    Unreserved: used once, with no record
//	2^83 to 2^85    Sealed and Marker: cancelled by a Safe batch, and never signed
//	2^85 to 2^86    Payment: derived from the id of `sign --id`
//	2^86 to 2^87    Run: derived from the id of a payout run
//
// The derived lanes are stored formats. Old payments are found on chain by them, so a change would
// pay those again.
package lane

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
)

// RunWidth is how many messages of a run share a lane. It is the width of a sliding window, so none
// of them can evict another.
const RunWidth = 128

const (
	paymentBit = 85
	runBit     = 86

	paymentTag = "TransferRelay payment lane 1"
	runTag     = "TransferRelay payout lane 1"
)

// Fresh returns a lane for a journal to hand out nonces from. It is random because the chain cannot
// show what another machine has signed.
func Fresh() int64 {
	const lowest, limit = 1 << 16, 1 << 32
	return lowest + rand.Int64N(limit-lowest)
}

// Unreserved returns a random lane from a range so large that it needs no reservation.
func Unreserved() uint256.Int { return *uint256.NewInt(rand.Uint64() | 1<<63) }

// Payment returns the lane of the single payment that an id names. The payment is number 0 in it.
func Payment(token common.Address, id string) uint256.Int {
	return derive(paymentBit, []byte(paymentTag), token[:], []byte(id))
}

// Run returns a lane of the payout run that an id names. Message i of the run is number i%RunWidth
// in the lane with index i/RunWidth.
func Run(token common.Address, id string, index int) uint256.Int {
	return derive(runBit, []byte(runTag), token[:], binary.BigEndian.AppendUint32(nil, uint32(index)), []byte(id))
}

// IsDerived reports whether a nonce is in the range of [Payment] or of [Run].
func IsDerived(variant *relay.Variant, nonce uint256.Int) bool {
	lane, _ := variant.Position(nonce)
	return lane.BitLen() == paymentBit+1 || IsRun(lane)
}

// IsRun reports whether a lane is in the range of [Run].
func IsRun(lane uint256.Int) bool { return lane.BitLen() == runBit+1 }

// Name returns a key that identifies a message's sliding lane among those of all payers. It is nil on the other variants,
// and for an authorization.
func Name(v *relay.Variant, m *relay.Message) []byte {
	if v.Window() == 0 || m.Kind == relay.Authorization {
		return nil
	}
	lane, _ := v.Position(m.Nonce)
	return append(m.From.Bytes(), lane.Bytes()...)
}

// Evicts reports whether spending or cancelling one nonce of a payer closes an older one as well.
func Evicts(v *relay.Variant, spent, older uint256.Int) bool {
	lane, seq := v.Position(spent)
	olderLane, olderSeq := v.Position(older)
	return v.Window() != 0 && lane == olderLane && seq > olderSeq && seq-olderSeq >= v.Window()
}

// derive returns the number that has one bit set, and the top of a hash in the bits below it.
func derive(bit uint, preimage ...[]byte) (lane uint256.Int) {
	lane.SetBytes(crypto.Keccak256(preimage...))
	return withBit(*lane.Rsh(&lane, 256-bit), bit)
}

// MayBeDerived is [IsDerived] for a relay whose variant is not known: any variant's layout will do.
func MayBeDerived(nonce uint256.Int) bool {
	return slices.ContainsFunc(relay.Variants(), func(v *relay.Variant) bool { return IsDerived(v, nonce) })
}
