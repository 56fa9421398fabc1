package relay

import (
	"bytes"
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/ethcall"
)

// These let Spent encode its calls without reflection, which would be most of its work.
var (
	spentSelector = relayABI.PackIsSignerNonceConsumed(common.Address{}, common.Big0)[:4]
	wordSelector  = bindings.NewBitmapTransferRelay().PackSignerNonceBitmap(common.Address{}, common.Big0)[:4]
)

// Spent reports for each claim whether its nonce is closed, by any cause, at a block (nil for the latest).
func (c *Client) Spent(ctx context.Context, claims []Claim, block *big.Int) ([]bool, error) {
	if c.known && c.variant.plainBits {
		return c.spentByWord(ctx, claims, block)
	}
	if c.known && c.variant.Window() > 0 {
		return c.spentByLane(ctx, claims, block)
	}
	return c.spentOneByOne(ctx, claims, block)
}

func (c *Client) spentOneByOne(ctx context.Context, claims []Claim, block *big.Int) ([]bool, error) {
	answers, err := c.readNonces(ctx, spentSelector, claims, block)
	spent := make([]bool, len(answers))
	for i := range answers {
		spent[i] = !answers[i].IsZero()
	}
	return spent, err
}

// spentByWord reads each word of 256 nonces once.
func (c *Client) spentByWord(ctx context.Context, claims []Claim, block *big.Int) ([]bool, error) {
	var words []Claim // with a word's number in place of the nonce
	places := map[Claim]int{}
	wordOf := make([]int, len(claims))
	for i, word := range claims {
		word.Nonce.Rsh(&word.Nonce, 8)
		place, seen := places[word]
		if !seen {
			place = len(words)
			places[word] = place
			words = append(words, word)
		}
		wordOf[i] = place
	}
	bits, err := c.readNonces(ctx, wordSelector, words, block)
	if err != nil {
		return nil, err
	}
	spent := make([]bool, len(claims))
	var shifted uint256.Int
	for i := range claims {
		spent[i] = shifted.Rsh(&bits[wordOf[i]], uint(claims[i].Nonce.Uint64()%256)).Uint64()%2 == 1
	}
	return spent, nil
}

// spentByLane skips the claims in sliding lanes that were never used, where that saves requests.
func (c *Client) spentByLane(ctx context.Context, claims []Claim, block *big.Int) ([]bool, error) {
	const manyClaims, lanesPerProbe = 2000, 200
	laneOf := func(claim Claim) Claim {
		claim.Nonce, _ = c.variant.Position(claim.Nonce)
		return claim
	}
	lanes := lo.UniqMap(claims, func(claim Claim, _ int) Claim { return laneOf(claim) })
	if len(claims) < manyClaims || len(lanes) > lanesPerProbe {
		return c.spentOneByOne(ctx, claims, block)
	}
	windows, err := ethcall.ProbeAt(ctx, c.backend, c.domain.Relay, block, lo.Map(lanes, func(lane Claim, _ int) []byte {
		return relayABI.PackSignerNonceWindow(lane.Payer, lane.Nonce.ToBig())
	})...)
	if err != nil && !chain.RefusedQuery(err) {
		return nil, fmt.Errorf("reading nonces: %w", err)
	}
	unused := map[Claim]bool{}
	for i, window := range windows {
		unused[lanes[i]] = len(window) > 0 && len(bytes.Trim(window, "\x00")) == 0
	}
	places := lo.Filter(lo.Range(len(claims)), func(i, _ int) bool { return !unused[laneOf(claims[i])] })
	answers, err := c.spentOneByOne(ctx, lo.Map(places, func(i, _ int) Claim { return claims[i] }), block)
	if err != nil {
		return nil, err
	}
	spent := make([]bool, len(claims))
	for n, i := range places {
		spent[i] = answers[n]
	}
	return spent, nil
}

// readNonces calls a getter that takes a payer and a number, for each claim.
func (c *Client) readNonces(ctx context.Context, selector []byte, claims []Claim, block *big.Int) ([]uint256.Int, error) {
	answers, err := ethcall.BulkRead(ctx, c.backend, c.domain.Relay, block, claims, func(claim Claim) []byte {
		payer, number := addressWord(claim.Payer), claim.Nonce.Bytes32()
		return slices.Concat(selector, payer[:], number[:])
	})
	if err != nil {
		return nil, fmt.Errorf("reading nonces: %w", err)
	}
	return answers, nil
}
