package cancelplan

import (
	"context"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
)

// findStranded finds other nonces that cancelling these would close. For each lane whose window would pass
// an open nonce that is not among them, it returns the highest such nonce.
func findStranded(ctx context.Context, c *relay.Client, payer common.Address, nonces []uint256.Int) (stranded []uint256.Int, err error) {
	window := c.Variant().Window()
	cancelled := map[uint256.Int]bool{}
	highest := map[uint256.Int]uint64{} // by lane, the highest position that is cancelled
	for _, nonce := range nonces {
		lane, seq := c.Variant().Position(nonce)
		cancelled[nonce] = true
		if window != 0 && seq >= window {
			highest[lane] = max(highest[lane], seq)
		}
	}
	for lane, seq := range highest {
		// Cancelling seq evicts every position up to seq-window, so read downwards from there.
		// The contract records only a window's worth of closed nonces, so reading one more than that
		// finds an open nonce if there is one.
		var claims []relay.Claim
		for older := seq - window + 1; older > 0 && uint64(len(claims)) <= window; older-- {
			if nonce := c.Variant().Nonce(payer, lane, older-1); !cancelled[nonce] {
				claims = append(claims, relay.Claim{Payer: payer, Nonce: nonce})
			}
		}
		spent, err := c.Spent(ctx, claims, nil)
		if err != nil {
			return nil, err
		}
		if i := slices.Index(spent, false); i >= 0 {
			stranded = append(stranded, claims[i].Nonce)
		}
	}
	return stranded, nil
}
