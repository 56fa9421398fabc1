package lane

import (
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
)

// Evicts reports whether spending or cancelling one nonce of a payer closes an older one as well.
func Evicts(v *relay.Variant, spent, older uint256.Int) bool {
	lane, seq := v.Position(spent)
	olderLane, olderSeq := v.Position(older)
	return v.Window() != 0 && lane == olderLane && seq > olderSeq && seq-olderSeq >= v.Window()
}
