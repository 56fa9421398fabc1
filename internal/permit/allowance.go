package permit

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/relay"
)

// ErrNotSigned means that a signature is not the owner's, or not of the permit that the token expects next.
var ErrNotSigned = errors.New("it is not the payer's signature of the token's next permit for this amount")

// unlimited is the largest allowance, and the latest deadline.
var unlimited = *new(uint256.Int).SetAllOne()

// Allowance is how much of an owner's token the relay is to be allowed to move.
//
// An approval alone does not enforce a limit, since anyone who holds an unused permit of the owner's
// can replace the allowance with it. A token takes an owner's permits in order, so setting the limit
// with a new permit voids the one that is outstanding, wherever that was signed.
type Allowance struct {
	Client       *relay.Client
	Token, Owner common.Address
	Amount       uint256.Int
}

// Permit returns the permit that sets the allowance. It returns nil if an approval is enough, because
// the token has no permits or there is no limit to enforce. The permit has no deadline, so that it is
// the same when a wallet's signature comes back.
func (a Allowance) Permit(ctx context.Context) (*relay.PermitRequest, error) {
	if a.Amount == unlimited {
		return nil, nil
	}
	request, err := a.Client.PreparePermit(ctx, a.Token, a.Owner, a.Amount, unlimited)
	if errors.Is(err, relay.ErrNoPermit) {
		return nil, nil
	}
	return request, err
}

// Call returns the call by which anyone presents a signed permit to its token, or [ErrNotSigned].
func Call(request *relay.PermitRequest, signature []byte) (relay.Call, error) {
	signed, err := request.Attach(signature)
	if err != nil {
		return relay.Call{}, ErrNotSigned
	}
	r := [32]byte(signed.Signature)
	s := [32]byte(signed.Signature[32:])
	v := signed.Signature[64]
	data := bindings.NewFaucetToken().PackPermit(request.Owner, request.Spender, request.Value.ToBig(), request.Deadline.ToBig(), v, r, s)
	return relay.Call{To: &request.Token, Data: data}, nil
}

// Set sets the allowance with the owner's key. It makes each transaction through send, which returns
// once the transaction has succeeded in a block. If Set fails part of the way, its error says what has changed.
func (a Allowance) Set(ctx context.Context, owner relay.Signer, send func(relay.Call) error) error {
	request, err := a.Permit(ctx)
	if err != nil {
		return err
	}
	if request == nil {
		return a.approve(ctx, send)
	}
	failure := sendPermit(ctx, request, owner, send)
	if failure == nil {
		return nil
	}
	// The permit failed. Lowering an allowance is urgent, so fall back on a plain approval.
	if err := a.approve(ctx, send); err != nil {
		return err
	}
	// If the token's permit nonce has moved, the outstanding permit was used first, and is no longer a threat.
	// It may have overwritten the approval, so approve again.
	if next, err := a.Permit(ctx); err == nil && next != nil && next.Nonce != request.Nonce {
		return a.approve(ctx, send)
	}
	return fmt.Errorf("the allowance is set, but a permit that was signed earlier can still raise it: voiding it failed: %w", failure)
}

func sendPermit(ctx context.Context, request *relay.PermitRequest, owner relay.Signer, send func(relay.Call) error) error {
	signed, err := request.Sign(ctx, owner)
	if err != nil {
		return err
	}
	call, err := Call(request, signed.Signature)
	if err != nil {
		return err
	}
	return send(call)
}

// ZeroedError says that a token needed the allowance zeroed first, and that the approval which was to
// follow has failed.
type ZeroedError struct{ error }

func (e ZeroedError) Unwrap() error { return e.error }

func (a Allowance) approve(ctx context.Context, send func(relay.Call) error) error {
	calls, err := a.Client.Approve(ctx, a.Token, a.Owner, a.Amount)
	if err != nil {
		return err
	}
	for i, call := range calls {
		switch err := send(call); {
		case err != nil && i > 0:
			return ZeroedError{err}
		case err != nil:
			return fmt.Errorf("approving: %w", err)
		}
	}
	return nil
}
