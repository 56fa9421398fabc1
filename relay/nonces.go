package relay

import (
	"bytes"
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/bindings"
)

// spentSelector lets Spent encode its calls without reflection, which would be most of its work.
var spentSelector = relayABI.PackIsSignerNonceConsumed(common.Address{}, common.Big0)[:4]

// Spent reports which claims can no longer be used, as of a block (nil for the latest).
func (c *Client) Spent(ctx context.Context, claims []Claim, block *big.Int) ([]bool, error) {
	words, err := bulkRead(ctx, c.backend, c.domain.Relay, block, claims, func(claim Claim) []byte {
		payer, nonce := addressWord(claim.Payer), claim.Nonce.Bytes32()
		return slices.Concat(spentSelector, payer[:], nonce[:])
	})
	if err != nil {
		return nil, fmt.Errorf("reading nonces: %w", err)
	}
	spent := make([]bool, len(words))
	for i := range words {
		spent[i] = !words[i].IsZero()
	}
	return spent, nil
}

// Stranded shows what else cancelling some nonces would close. For each lane whose window would pass
// an open nonce that is not among them, it returns the highest such nonce.
func (c *Client) Stranded(ctx context.Context, payer common.Address, nonces []uint256.Int) (stranded []uint256.Int, err error) {
	window := c.variant.Window()
	cancelled, highest := map[uint256.Int]bool{}, map[uint256.Int]uint64{}
	for _, nonce := range nonces {
		lane, seq := c.variant.Position(nonce)
		if cancelled[nonce] = true; window != 0 && seq >= window {
			highest[lane] = max(highest[lane], seq)
		}
	}
	for lane, seq := range highest {
		// The contract records only a window's worth of closed nonces, so reading one more than that
		// finds an open nonce if there is one.
		var claims []Claim
		for older := seq - window + 1; older > 0 && uint64(len(claims)) <= window; older-- {
			if nonce := c.variant.Nonce(payer, lane, older-1); !cancelled[nonce] {
				claims = append(claims, Claim{payer, nonce})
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
