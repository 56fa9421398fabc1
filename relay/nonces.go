package relay

import (
	"bytes"
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/relay/internal/ethcall"
)

// spentSelector lets Spent encode its calls without reflection, which would be most of its work.
var spentSelector = relayABI.PackIsSignerNonceConsumed(common.Address{}, common.Big0)[:4]

// Spent reports for each claim whether its nonce is closed, by any cause, at a block (nil for the latest).
func (c *Client) Spent(ctx context.Context, claims []Claim, block *big.Int) ([]bool, error) {
	words, err := ethcall.BulkRead(ctx, c.backend, c.domain.Relay, block, claims, func(claim Claim) []byte {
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
		answers, err := ethcall.Probe(ctx, c.backend, c.domain.Relay, calls...)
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
