// Package permit decides whether a message needs an EIP-2612 permit, and sets allowances that no earlier
// permit can undo.
package permit

import (
	"context"
	"errors"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
)

// ErrTooSmall means that a permit would not cover its own message.
var ErrTooSmall = errors.New("it is less than the amount")

// For returns the permit that raises the allowance of a message's payer to value, and expires with the
// message, along with the current allowance. There is no permit if the allowance is that high
// already: a permit replaces the allowance, and a lower one would leave other messages short.
func For(ctx context.Context, client *relay.Client, m *relay.Message, value uint256.Int) (_ *relay.PermitRequest, allowance uint256.Int, _ error) {
	if total, _ := relay.Sum(m.Payments); value.Lt(&total) {
		return nil, allowance, ErrTooSmall
	}
	funds, err := client.Funds(ctx, m.Token, []common.Address{m.From})
	if err != nil {
		return nil, allowance, err
	}
	allowance = funds[0].Allowance
	if value == unlimited && funds[0].Unlimited() {
		return nil, unlimited, nil
	}
	if !allowance.Lt(&value) {
		return nil, allowance, nil
	}
	request, err := client.PreparePermit(ctx, m.Token, m.From, value, m.ValidBefore)
	return request, allowance, err
}

// Covering returns the allowance that a new permit must set: what is due plus what is queued, capped at the maximum.
// A token takes an owner's permits one at a time, so the new permit voids any that came with the queued messages.
func Covering(due uint256.Int, queued *big.Int) (value uint256.Int) {
	if overflow := value.SetFromBig(new(big.Int).Add(due.ToBig(), queued)); overflow {
		value.SetAllOne()
	}
	return value
}

// Holds reports whether a token would accept its owner's permit in a block with this time. A
// permit that has already been used is not accepted again.
func Holds(ctx context.Context, client *relay.Client, token, owner common.Address, p *relay.Permit, blockTime uint64) (bool, error) {
	request, err := client.PreparePermit(ctx, token, owner, p.Value, p.Deadline)
	if errors.Is(err, relay.ErrNoPermit) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	_, badSignature := request.Attach(p.Signature)
	return badSignature == nil && p.Deadline.GtUint64(blockTime), nil
}
