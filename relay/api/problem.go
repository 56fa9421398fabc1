package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
)

// The service's own reasons for refusing a message.
var (
	errTokenNotListed = relay.NewReason("token_not_listed", "this relayer does not relay the token")
	errKeyRequired    = relay.NewReason("key_required", "this relayer has no fee for the token, and relays it only for callers with the API key")
	errFeeTooLow      = relay.NewReason("fee_too_low", "the message does not pay the fee")
	errTooFarAhead    = relay.NewReason("too_far_ahead", "without the API key, a message must become valid within an hour, and expire within 48")
	errPayerQueueFull = relay.NewReason("payer_queue_full", "the payer has too many messages queued")
)

// problem is the refusal of a whole request.
func problem(status int, code, format string, args ...any) error {
	model := &huma.ErrorModel{Type: wire.ProblemPrefix + code, Title: http.StatusText(status), Status: status, Detail: fmt.Sprintf(format, args...)}
	switch status {
	case http.StatusUnauthorized:
		return huma.ErrorWithHeaders(model, http.Header{"Www-Authenticate": {"Bearer"}})
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		return huma.ErrorWithHeaders(model, http.Header{"Retry-After": {"1"}})
	}
	return model
}

func unauthorized(detail string) error {
	return problem(http.StatusUnauthorized, "unauthorized", "%s", detail)
}

// invalid names the part of a request that is at fault.
func invalid(place string, err error) error {
	return problem(http.StatusUnprocessableEntity, "invalid", "%s: %v", place, err)
}

// refuse turns an error that has a reason code into a problem.
func refuse(status int, why error) error { return problem(status, relay.ReasonCode(why), "%v", why) }

// asProblem keeps the words of a failing node or database for the log: they can name hosts and users.
func (s *Server) asProblem(ctx context.Context, err error) error {
	if _, is := errors.AsType[huma.StatusError](err); is {
		return err
	}
	if relay.ReasonCode(err) != "" {
		return refuse(http.StatusUnprocessableEntity, err)
	}
	if !errors.Is(ctx.Err(), context.Canceled) {
		s.log.ErrorContext(ctx, "a request failed", "cause", err)
	}
	return problem(http.StatusServiceUnavailable, "unavailable", "the relayer's node or database did not answer; it is safe to send the request again")
}

// writeProblem answers outside an operation.
func writeProblem(w http.ResponseWriter, err error) {
	model, _ := errors.AsType[*huma.ErrorModel](err)
	if extra, ok := errors.AsType[huma.HeadersError](err); ok {
		maps.Copy(w.Header(), extra.GetHeaders())
	}
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(model.Status)
	_ = json.NewEncoder(w).Encode(model) // the client has gone
}
