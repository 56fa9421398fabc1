package chain

import (
	"errors"
	"net/http"

	"github.com/ethereum/go-ethereum/rpc"
)

// This file is the one place that tells a node's errors apart. It goes by their kind and their code,
// never by their wording, which differs from node to node.

// codeHistoryPruned is the JSON-RPC error code for blocks that a node has dropped (EIP-4444).
const codeHistoryPruned = 4444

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

// RefusedQuery is [Refused] for a query of logs or of old state, which some providers refuse in HTTP.
func RefusedQuery(err error) bool {
	if status, ok := errors.AsType[rpc.HTTPError](err); ok {
		return status.StatusCode == http.StatusBadRequest || status.StatusCode == http.StatusRequestEntityTooLarge
	}
	return Refused(err)
}
