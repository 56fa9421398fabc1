package lane

import (
	"bytes"
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/ethcall"
	"github.com/transferrelay/transferrelay/relay"
)

// slotsPerProbe keeps a probe within the size limit on creation code.
const slotsPerProbe = 200

var (
	bitmapABI  = bindings.NewBitmapTransferRelay()
	slidingABI = bindings.NewSlidingTransferRelay()
	sharedABI  = bindings.NewSharedTransferRelay()
)

// OpensSlot reports which claims would write to an empty storage slot, which costs far more than
// writing to a used one.
func OpensSlot(ctx context.Context, c *relay.Client, claims []relay.Claim) ([]bool, error) {
	opens := make([]bool, 0, len(claims))
	for part := range slices.Chunk(claims, slotsPerProbe) {
		calls := make([][]byte, len(part))
		for i, claim := range part {
			calls[i] = slotGetter(c.Variant(), claim)
		}
		answers, err := ethcall.Probe(ctx, c.Backend(), c.Domain().Relay, calls...)
		if err != nil {
			return nil, fmt.Errorf("reading nonce slots: %w", err)
		}
		for _, answer := range answers {
			opens = append(opens, len(bytes.Trim(answer, "\x00")) == 0)
		}
	}
	return opens, nil
}

// slotGetter returns the call that reads the storage slot of a claim's nonce. The naive relay has no such getter,
// so the call fails and the slot counts as empty, as it always is there.
func slotGetter(v *relay.Variant, claim relay.Claim) []byte {
	word := new(big.Int).Rsh(claim.Nonce.ToBig(), 8)
	switch {
	case v.Window() > 0:
		lane, _ := v.Position(claim.Nonce)
		return slidingABI.PackSignerNonceWindow(claim.Payer, lane.ToBig())
	case v.Issued():
		return sharedABI.PackIssuerNonceBitmap(word)
	}
	return bitmapABI.PackSignerNonceBitmap(claim.Payer, word)
}
