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

	"github.com/transferrelay/transferrelay/internal/order"
	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/relay"
)

// statusOf gives the HTTP status of a request that fails with a reason code. Any other code gets 422.
var statusOf = map[string]int{
	unreadable:           http.StatusBadRequest,
	"unauthorized":       http.StatusUnauthorized,
	"key_required":       http.StatusUnauthorized,
	"forbidden":          http.StatusForbidden,
	"too_late":           http.StatusConflict,
	"not_held":           http.StatusNotFound,
	"reference_conflict": http.StatusConflict,
	"maybe_paid":         http.StatusConflict,
	"cursor_pruned":      http.StatusGone,
	"body_too_large":     http.StatusRequestEntityTooLarge,
	"too_many_messages":  http.StatusRequestEntityTooLarge,
	"rate_limited":       http.StatusTooManyRequests,
	"queue_full":         http.StatusServiceUnavailable,
	"spending_cap":       http.StatusServiceUnavailable,
	"anonymous_budget":   http.StatusServiceUnavailable,
	"price_stale":        http.StatusServiceUnavailable,
	"busy":               http.StatusServiceUnavailable,
	"draining":           http.StatusServiceUnavailable,
	"restoring":          http.StatusServiceUnavailable,
	"unavailable":        http.StatusServiceUnavailable,
}

// unreadable is the code of a body that cannot be parsed. Callers see it as "invalid", with its own status.
const unreadable = "unreadable"

// problem returns an RFC 9457 error that refuses a whole request, with the status of its code.
func problem(code, format string, args ...any) error {
	status := cmp.Or(statusOf[code], http.StatusUnprocessableEntity)
	if code == unreadable {
		code = "invalid"
	}
	return newProblem(status, code, fmt.Sprintf(format, args...))
}

func newProblem(status int, code, detail string) error {
	model := &huma.ErrorModel{Type: reasoncode.ProblemPrefix + code, Title: http.StatusText(status), Status: status, Detail: detail}
	switch status {
	case http.StatusUnauthorized:
		return huma.ErrorWithHeaders(model, http.Header{"Www-Authenticate": {"Bearer"}})
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		return huma.ErrorWithHeaders(model, http.Header{"Retry-After": {"1"}})
	}
	return model
}

func unauthorized(detail string) error { return problem("unauthorized", "%s", detail) }

// invalid names the part of a request that is at fault.
func invalid(place string, err error) error { return problem("invalid", "%s: %v", place, err) }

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
		return problem(code, "%v", err)
	}
	if !errors.Is(ctx.Err(), context.Canceled) {
		s.log.ErrorContext(ctx, "a request failed", "cause", err)
	}
	return problem("unavailable", "the relayer's node or database did not answer; it is safe to send the request again")
}

// writeProblem sends a problem from a handler that huma does not manage.
func writeProblem(w http.ResponseWriter, err error) {
	model, _ := errors.AsType[*huma.ErrorModel](err)
	if extra, ok := errors.AsType[huma.HeadersError](err); ok {
		maps.Copy(w.Header(), extra.GetHeaders())
	}
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(model.Status)
	_ = json.NewEncoder(w).Encode(model) // it fails only if the client has gone
}
