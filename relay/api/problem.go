package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
	"github.com/transferrelay/transferrelay/relay/internal/order"
)

// statusOf gives the HTTP status of a request that fails with a reason code. Any other code gets 422.
var statusOf = map[string]int{
	"unauthorized":       http.StatusUnauthorized,
	"key_required":       http.StatusUnauthorized,
	"not_held":           http.StatusNotFound,
	"reference_conflict": http.StatusConflict,
	"cursor_pruned":      http.StatusGone,
}

// problem returns an RFC 9457 error that refuses a whole request.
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

// asProblem turns a handler's error into the answer. An error of the node or the database goes only to
// the log, since it can name hosts and users.
func (s *Server) asProblem(ctx context.Context, err error) error {
	if _, is := errors.AsType[huma.StatusError](err); is {
		return err
	}
	if field, is := errors.AsType[*order.FieldError](err); is {
		return invalid("body."+field.Field, field.Err)
	}
	if code := relay.ReasonCode(err); code != "" {
		return refuse(cmp.Or(statusOf[code], http.StatusUnprocessableEntity), err)
	}
	if !errors.Is(ctx.Err(), context.Canceled) {
		s.log.ErrorContext(ctx, "a request failed", "cause", err)
	}
	return problem(http.StatusServiceUnavailable, "unavailable", "the relayer's node or database did not answer; it is safe to send the request again")
}

// writeProblem sends a problem from a handler that huma does not manage.
func writeProblem(w http.ResponseWriter, err error) {
	model, _ := errors.AsType[*huma.ErrorModel](err)
	if extra, ok := errors.AsType[huma.HeadersError](err); ok {
		maps.Copy(w.Header(), extra.GetHeaders())
	}
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(model.Status)
	_ = json.NewEncoder(w).Encode(model) // the client has gone
}
