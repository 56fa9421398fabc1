package relay

import (
	"bytes"
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/transferrelay/transferrelay/bindings"
)

// slotsPerProbe keeps a probe within the size limit on creation code.
const slotsPerProbe = 200

var bitmapABI, sharedABI = bindings.NewBitmapTransferRelay(), bindings.NewSharedTransferRelay()

// OpensSlot reports which claims would write to an empty storage slot, which costs far more than
// writing to a used one.
func (c *Client) OpensSlot(ctx context.Context, claims []Claim) ([]bool, error) {
	opens := make([]bool, 0, len(claims))
	for part := range slices.Chunk(claims, slotsPerProbe) {
		calls := make([][]byte, len(part))
		for i, claim := range part {
			calls[i] = c.variant.slotGetter(claim)
		}
		answers, err := probe(ctx, c.backend, c.domain.Relay, calls...)
		if err != nil {
			return nil, fmt.Errorf("reading nonce slots: %w", err)
		}
		for _, answer := range answers {
			opens = append(opens, len(bytes.Trim(answer, "\x00")) == 0)
		}
	}
	return opens, nil
}

// slotGetter returns the call that reads a claim's slot. A relay whose nonces share none does not answer it.
func (v *Variant) slotGetter(claim Claim) []byte {
	slot := new(big.Int).Rsh(claim.Nonce.ToBig(), v.seqBits)
	switch {
	case v.Window() > 0:
		return relayABI.PackSignerNonceWindow(claim.Payer, slot)
	case v.Issued():
		return sharedABI.PackIssuerNonceBitmap(slot)
	}
	return bitmapABI.PackSignerNonceBitmap(claim.Payer, slot)
}
