// Package rpcerr tells a JSON-RPC server's refusal from a failure to reach it.
package rpcerr

import (
	"errors"

	"github.com/ethereum/go-ethereum/rpc"
)

// Refused reports whether an error is the server's answer, as opposed to a failure to get one.
func Refused(err error) bool {
	_, ok := errors.AsType[rpc.Error](err)
	return ok
}

// HasCode reports whether the server refused with this JSON-RPC error code.
func HasCode(err error, code int) bool {
	refusal, ok := errors.AsType[rpc.Error](err)
	return ok && refusal.ErrorCode() == code
}
