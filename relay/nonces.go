package relay

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"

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
