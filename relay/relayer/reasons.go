package relayer

import (
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// Reasons of the relayer's own for not sending a message.
var (
	errKeepsFailing = reasoncode.New("keeps_failing", "the message passes simulation and keeps failing on chain")
	errWithdrawn    = reasoncode.New("withdrawn",
		"the payer has withdrawn the message, and the cancellation could not be executed")
	errRunReplaced = reasoncode.New("run_replaced",
		"its id has been paid with other rows or on another relay, so sending it could pay people twice")
	errRunUntraced = reasoncode.New("run_untraced",
		"nonces of its id are spent, and this node cannot tell by what, so sending it could pay people twice")
	errOverBalance = reasoncode.Temporary("key_unfunded", "the relayer's key holds too little to pay for the message's gas")
	errOverFeeCap  = reasoncode.Temporary("fee_ceiling",
		"at today's gas price the message costs more than the node allows for one transaction")
	errWouldEvict = reasoncode.New("would_evict", "executing it would close the nonce of an earlier message that is still waiting")
)

// worthRetrying reports whether a message that is refused for this reason is worth trying again.
func worthRetrying(why error) bool {
	return relay.Retryable(why) || errors.Is(why, errWouldEvict) || errors.Is(why, errRunUntraced)
}

// reject returns the report of a well-signed message that a relayer will not send.
func reject(id common.Hash, why error) relay.Report {
	return refusal(id, warnStillExecutable(why))
}

func refusal(id common.Hash, why error) relay.Report {
	report := relay.Rejection(id, why)
	if errors.Is(why, relay.ErrExpired) {
		report.Status = relay.Expired
	}
	return report
}

// warnStillExecutable adds a warning that the signed message can still execute, so that nobody pays again by other
// means.
func warnStillExecutable(why error) error {
	switch {
	case errors.Is(why, relay.ErrNonceSpent), errors.Is(why, relay.ErrExpired), errors.Is(why, store.ErrConflict):
		return why
	case errors.Is(why, relay.ErrNotIssuer):
		return fmt.Errorf("%w; it can still be executed until its expiry or cancellation is final", why)
	}
	return fmt.Errorf("%w; anyone can still execute it until its expiry or cancellation is final", why)
}

func notIssuer(issuer common.Address) error {
	return fmt.Errorf("%w, and that is %s", relay.ErrNotIssuer, issuer)
}
