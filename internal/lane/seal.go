package lane

import (
	"encoding/binary"
	"math/bits"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
)

// Seal is the validAfter of every message of a payout run: a time long past, whose bits describe the
// whole file. So any one message shows whether a file has been edited since. Its layout is on chain, and must not change.
//
//	bit 29: set    bits 28-25: ceil(log2(messages))    bits 24-0: the top of the rows' digest
type Seal uint32

const (
	sealMark     = 1 << 29
	sealHashBits = 25
)

// NewSeal returns the seal of a run, given the digest of its rows and its number of messages.
func NewSeal(digest common.Hash, messages int) Seal {
	return sealOf(binary.BigEndian.Uint32(digest[:])>>(32-sealHashBits), messages)
}

func sealOf(hash uint32, messages int) Seal {
	return Seal(sealMark | uint32(bits.Len(uint(messages-1)))<<sealHashBits | hash)
}

// SealOf returns a message's seal. One that was signed with some other validAfter has none.
func SealOf(message *relay.Message) (seal Seal, ok bool) {
	ok = !message.ValidAfter.LtUint64(sealMark) && message.ValidAfter.LtUint64(2*sealMark)
	return Seal(message.ValidAfter.Uint64()), ok
}

// MaxMessages returns an upper bound on the run's number of messages.
func (s Seal) MaxMessages() int { return 1 << ((s - sealMark) >> sealHashBits) }
