package relay

import "errors"

// Why a message cannot execute. Errors from this module wrap these, whether the cause was found
// here or in a contract's revert, so test for them with [errors.Is].
var (
	ErrMalformed    = permanent("malformed", "the message is malformed")
	ErrWrongDomain  = permanent("wrong_domain", "the message was signed for another chain or relay")
	ErrBadSignature = permanent("bad_signature", "the signature is not the payer's")
	ErrExpired      = permanent("expired", "the message has expired")
	ErrNonceSpent   = permanent("nonce_spent", "the nonce is already spent or cancelled")
	ErrNotIssuer    = permanent("not_issuer", "only the issuer of its nonce can submit this message")
	ErrTokenRefused = permanent("token_refused", "the token refused the transfer")
	ErrNotToken     = permanent("not_token", "the address is not an ERC-20 token")
	ErrOutOfGas     = permanent("out_of_gas", "the message ran out of gas")
	ErrReverted     = permanent("reverted", "the call reverted")

	ErrNotYetValid           = temporary("not_yet_valid", "the message is not valid yet")
	ErrNonceTooNew           = temporary("nonce_too_new", "the nonce is too far ahead of its lane's window")
	ErrInsufficientBalance   = temporary("insufficient_balance", "the payer's balance is too low")
	ErrInsufficientAllowance = temporary("insufficient_allowance", "the payer's allowance for the relay is too low")
)

type reason struct {
	code, text string
	retryable  bool
}

func permanent(code, text string) error { return &reason{code, text, false} }
func temporary(code, text string) error { return &reason{code, text, true} }

func (r *reason) Error() string { return r.text }

// ReasonCode returns the stable code of the reason that err wraps. It returns "" for any other error,
// such as a node's failure, which says nothing about a message.
func ReasonCode(err error) string {
	if r, ok := errors.AsType[*reason](err); ok {
		return r.code
	}
	return ""
}

// Retryable reports whether err wraps a reason that is temporary: time or funds may remove it.
func Retryable(err error) bool {
	r, ok := errors.AsType[*reason](err)
	return ok && r.retryable
}

// NewReason returns a sentinel error that [ReasonCode] recognises. It is for the reasons that a
// relayer has of its own for not sending a message.
func NewReason(code, text string) error { return permanent(code, text) }
