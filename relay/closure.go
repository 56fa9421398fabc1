package relay

import (
	"context"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
)

// Cause is what closed a nonce.
type Cause uint8

// The causes of a [Closure]. Journals store their numbers.
const (
	Untraced       Cause = iota // the node cannot show
	ByMessage                   // a message spent it
	ByCancellation              // its payer cancelled it, alone, in a mask or by moving a window
	ByWindow                    // a later nonce took its lane's window past it
)

// Closure is the evidence of what closed a nonce.
type Closure struct {
	Cause       Cause
	Message     *Message // set for ByMessage; where nonces are shared, it may be another payer's
	TxHash      common.Hash
	BlockNumber uint64
	BlockHash   common.Hash
	Final       bool // no reorg can remove that block
}

// Search says where [Client.Trace] looks for what closed nonces.
type Search struct {
	// View is the state of the chain that the answer describes.
	View View
	// Since is a block at which all of the nonces were still open. 0 is always right.
	Since uint64
	// Known are messages that may have spent them, which spares reading their transactions.
	Known []*Message
}

// Closures finds what closed each claim, and gives nil for one that is open. The search of logs goes
// back to the block since, at which all of them must still have been open; 0 is always right.
func (c *Client) Closures(ctx context.Context, claims []Claim, since uint64) ([]*Closure, error) {
	view, err := c.View(ctx)
	if err != nil {
		return nil, err
	}
	return c.closures(ctx, claims, Search{View: view, Since: since})
}

func (c *Client) closures(ctx context.Context, claims []Claim, search Search) ([]*Closure, error) {
	spent, err := c.Spent(ctx, claims, new(big.Int).SetUint64(search.View.Head.Number))
	if err != nil {
		return nil, err
	}
	var wanted []Claim
	for i, claim := range claims {
		if spent[i] {
			wanted = append(wanted, claim)
		}
	}
	found, err := c.Trace(ctx, wanted, search)
	if err != nil {
		return nil, err
	}
	closures := make([]*Closure, len(claims))
	for i := range claims {
		if spent[i] {
			closures[i], found = found[0], found[1:]
		}
	}
	return closures, nil
}

// Trace searches the relay's logs for what closed claims that are known to be spent.
func (c *Client) Trace(ctx context.Context, claims []Claim, search Search) ([]*Closure, error) {
	if len(claims) == 0 {
		return nil, nil
	}
	s := newClosureSearch(c, search.Known)
	closures := make([]*Closure, len(claims))
	for i, claim := range claims {
		closures[i] = s.want(claim)
	}
	head := search.View.Head.Number
	if err := s.run(ctx, min(search.Since, head), head); err != nil {
		return nil, fmt.Errorf("searching for what spent a nonce: %w", err)
	}
	for _, closure := range closures {
		closure.Final = closure.Cause != Untraced && closure.BlockNumber <= search.View.Final.Number
	}
	return closures, nil
}
