package relay

import (
	"context"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
)

// Cause is what closed a nonce.
type Cause uint8

// The causes of a [Closure].
const (
	Untraced       Cause = iota // the node cannot show
	ByMessage                   // a message spent it
	ByCancellation              // its payer cancelled it, alone, in a mask or by moving a window
	ByWindow                    // a later nonce took its lane's window past it
)

// Closure is the chain's evidence of what closed a nonce.
type Closure struct {
	Cause       Cause
	Message     *Message // set for ByMessage; where nonces are shared, it may be another payer's
	TxHash      common.Hash
	BlockNumber uint64
}

// Closures finds what closed each claim, and gives nil for one that is open. The search of logs goes
// back to the block since, at which all of them must still have been open; 0 is always right.
func (c *Client) Closures(ctx context.Context, claims []Claim, since uint64) ([]*Closure, error) {
	head, err := c.head(ctx)
	if err != nil {
		return nil, err
	}
	return c.ClosuresAt(ctx, claims, since, head.Number.Uint64())
}

// ClosuresAt is [Client.Closures] as of a recent block, for a caller who must know how new the evidence is.
func (c *Client) ClosuresAt(ctx context.Context, claims []Claim, since, block uint64) ([]*Closure, error) {
	return c.closures(ctx, claims, nil, since, block)
}

// closures takes the messages that the caller knows by their ids, which spares fetching their transactions.
func (c *Client) closures(ctx context.Context, claims []Claim, known map[common.Hash]*Message, since, head uint64) ([]*Closure, error) {
	spent, err := c.Spent(ctx, claims, new(big.Int).SetUint64(head))
	if err != nil {
		return nil, err
	}
	search := newClosureSearch(c, known)
	closures := make([]*Closure, len(claims))
	for i, claim := range claims {
		if spent[i] {
			closures[i] = search.want(claim)
		}
	}
	if err := search.run(ctx, min(since, head), head); err != nil {
		return nil, fmt.Errorf("searching for what spent a nonce: %w", err)
	}
	return closures, nil
}
