package chain

import (
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/rpc"
)

// Package failover retries every temporary failure, so a refusal that arrives here is about the request itself. Errors
// are told apart by type and code, since their wording differs from node to node.

// SeeDoctor is the hint that we add to an error that a node's limits have caused.
const SeeDoctor = "'transferrelay doctor' shows this node's limits"

// Limited adds [SeeDoctor] to an error.
func Limited(err error) error { return fmt.Errorf("%w (%s)", err, SeeDoctor) }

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

// RefusedQuery is like [Refused], but also counts the HTTP statuses with which some providers refuse a request that is
// too large or too old.
func RefusedQuery(err error) bool {
	if status, ok := errors.AsType[rpc.HTTPError](err); ok {
		return slices.Contains([]int{http.StatusBadRequest, http.StatusForbidden, http.StatusRequestEntityTooLarge}, status.StatusCode)
	}
	return Refused(err)
}

var numbers = regexp.MustCompile(`[0-9a-fA-Fx.]*[0-9][0-9a-fA-Fx.]*`)

// Wording returns an error's text without its numbers and hashes, so that two errors of one node can be compared.
func Wording(text string) string { return numbers.ReplaceAllString(text, "#") }

// RevertData returns the revert data in the data member of a JSON-RPC error, or else in its message.
// Most clients give plain hex. Hardhat nests it, and older Nethermind writes "Reverted 0x…" in either place.
func RevertData(data any, message string) ([]byte, bool) {
	const prefix = "Reverted "
	if nested, ok := data.(map[string]any); ok {
		data = nested["data"]
	}
	text, _ := data.(string)
	if text == "" && strings.HasPrefix(message, prefix) {
		text = message
	}
	decoded, err := hexutil.Decode(strings.TrimPrefix(text, prefix))
	return decoded, err == nil
}

// Reverted returns the revert data in a node's error, if it has any.
func Reverted(err error) ([]byte, bool) {
	withData, ok := errors.AsType[rpc.DataError](err)
	if !ok {
		return nil, false
	}
	return RevertData(withData.ErrorData(), withData.Error())
}
