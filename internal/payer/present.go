package payer

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/transferrelay/transferrelay/internal/clock"
	"github.com/transferrelay/transferrelay/internal/waiting"
	"github.com/transferrelay/transferrelay/internal/x402"
)

const (
	// busyPatience outlasts a seller's hold on a payment that it was settling when it died. The payment is sent again each busyPoll.
	busyPatience, busyPoll = 12 * time.Second, 500 * time.Millisecond
	// takenTimeout bounds the look at the chain after a request has failed.
	takenTimeout = 5 * time.Second
)

// present sends a payment. If the seller still holds it for the earlier request that failed, it waits, since a new payment
// could be a second charge: until the exchange is busyPatience old. A seller holds an authorization for longer, so
// one whose money has moved is waited for as long as a reservation lasts.
func (e *exchange) present(ctx context.Context, o *option, s *slip) (*http.Response, answer, error) {
	step := waiting.Progress(ctx)
	for {
		response, err := e.send(ctx, e.paymentOf(s.accepted, s.payload))
		a, waited := answerOf(response), time.Since(e.began)
		if s.resent && a.outcome == failed && a.reason != "" && a.reason != x402.ReasonPending && s.taken(ctx) {
			a.outcome = used // sellers have many words for that
		}
		if !s.resent || a.outcome != busy || waited > x402.ReservationLife ||
			waited > busyPatience && (o.Scheme == x402.SchemeTab || !s.taken(ctx)) {
			return response, a, err
		}
		discard(response)
		step("for %s to let go of an earlier payment that got no response", e.request.URL.Host)
		if !clock.Sleep(ctx, busyPoll) {
			return nil, answer{}, ctx.Err()
		}
	}
}

// warn tells the user of a payment that has, or may have, moved money with no response. The response is nil if none came.
func (e *exchange) warn(ctx context.Context, o *option, s *slip, response *http.Response, a answer) {
	if e.config.Warn == nil || a.outcome != used && a.outcome != failed {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, takenTimeout)
	defer cancel()
	const next = "The next request to it at that price presents the same payment, and signs no new one."
	switch host, price := e.request.URL.Host, e.format(o.price); {
	case a.outcome == used:
		e.config.Warn(fmt.Sprintf("%s has charged %s for a response that never arrived, and will not serve it again.", host, price))
	case s.taken(ctx):
		e.config.Warn(fmt.Sprintf("%s has been paid %s, and has not served it. %s", host, price, next))
	case response == nil || response.StatusCode == http.StatusServiceUnavailable || a.reason == x402.ReasonPending:
		e.config.Warn(fmt.Sprintf("%s has not served a payment of %s, and may still take it. %s", host, price, next))
	}
}
