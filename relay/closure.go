package relay

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/chain"
)

// Cause says how a nonce was closed.
type Cause uint8

// The causes of a [Closure]. Journals store their numbers.
const (
	Untraced       Cause = iota // the nonce is closed, but the search did not find out how
	ByMessage                   // a message spent it
	ByCancellation              // its payer cancelled it
	ByWindow                    // a later nonce moved its lane's window past it
)

// Closure says how a nonce was closed, and in which transaction.
type Closure struct {
	Cause       Cause
	Message     *Message // set for ByMessage; where nonces are shared, it may be another payer's
	TxHash      common.Hash
	BlockNumber uint64
	BlockHash   common.Hash
	Final       bool // no reorg can remove that block
}

// Search holds the options of [Client.Trace].
type Search struct {
	// View is the block at which the search ends, and decides which results are final.
	View View
	// Since is the block at which the search starts. All the nonces must have been open then, so 0 is always safe.
	Since uint64
	// Known lists messages that may have spent the nonces. The search need not fetch their transactions.
	Known []*Message
}

// Closures returns how each claim's nonce was closed, or nil where it is still open. It searches the logs from
// block since, at which all the nonces must have been open, so 0 is always safe.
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

// Trace is [Client.Closures] for nonces that the caller already knows to be closed. No result is nil. Those
// that are still unexplained when 250 queries in a row have found nothing are [Untraced].
func (c *Client) Trace(ctx context.Context, claims []Claim, search Search) ([]*Closure, error) {
	if len(claims) == 0 {
		return nil, nil
	}
	s := newClosureSearch(ctx, c, search)
	closures := make([]*Closure, len(claims))
	for i, claim := range claims {
		closures[i] = s.want(claim)
	}
	if err := s.run(ctx); err != nil && !errors.Is(err, chain.ErrBudget) {
		return nil, fmt.Errorf("searching for what spent a nonce: %w", err)
	}
	for _, closure := range closures {
		closure.Final = closure.Cause != Untraced && closure.BlockNumber <= search.View.Final.Number
	}
	return closures, nil
}
