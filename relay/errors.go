package relay

import (
	"errors"

	"github.com/transferrelay/transferrelay/internal/reasoncode"
)

// The reasons why a message cannot execute. This module's errors wrap them, whether the cause was found
// locally or in a contract's revert, so test for them with [errors.Is].
var (
	ErrMalformed    = reasoncode.New("malformed", "the message is malformed")
	ErrWrongDomain  = reasoncode.New("wrong_domain", "the message was signed for another chain or relay")
	ErrBadSignature = reasoncode.New("bad_signature", "the signature is not the payer's")
	ErrExpired      = reasoncode.New("expired", "the message has expired")
	ErrNonceSpent   = reasoncode.New("nonce_spent", "the nonce is already spent or cancelled")
	ErrNotIssuer    = reasoncode.New("not_issuer", "only the issuer of its nonce can submit this message")
	ErrTokenRefused = reasoncode.New("token_refused", "the token refused the transfer")
	ErrNotToken     = reasoncode.New("not_token", "the address is not an ERC-20 token")
	ErrOutOfGas     = reasoncode.New("out_of_gas", "the message ran out of gas")
	ErrReverted     = reasoncode.New("reverted", "the call reverted")

	ErrNotYetValid           = reasoncode.Temporary("not_yet_valid", "the message is not valid yet")
	ErrNonceTooNew           = reasoncode.Temporary("nonce_too_new", "the nonce is too far ahead of its lane's window")
	ErrInsufficientBalance   = reasoncode.Temporary("insufficient_balance", "the payer's balance is too low")
	ErrInsufficientAllowance = reasoncode.Temporary("insufficient_allowance", "the payer's allowance for the relay is too low")
)

var reasons = []error{
	ErrMalformed, ErrWrongDomain, ErrBadSignature, ErrExpired, ErrNonceSpent,
	ErrNotIssuer, ErrTokenRefused, ErrNotToken, ErrOutOfGas, ErrReverted,
	ErrNotYetValid, ErrNonceTooNew, ErrInsufficientBalance, ErrInsufficientAllowance,
}

// ReasonCode returns the stable code of the reason that err wraps. It returns "" for any other error,
// such as a node's failure, which says nothing about a message.
func ReasonCode(err error) string {
	if r, ok := errors.AsType[*reasoncode.Error](err); ok {
		return r.Code
	}
	return ""
}

// Retryable reports whether err wraps a temporary reason, which waiting or more funds may remove.
func Retryable(err error) bool {
	r, ok := errors.AsType[*reasoncode.Error](err)
	return ok && r.Temporary
}
