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
	// busyTimeout is how long a payment that the seller calls reserved is sent again, every busyPoll. It outlasts the
	// reservation of a seller that died while settling a tab.
	busyTimeout = 12 * time.Second
	busyPoll    = 500 * time.Millisecond
	// takenTimeout bounds the look at the chain after a request has failed.
	takenTimeout = 5 * time.Second
)

// present sends a payment. If the seller still has it reserved for an earlier request that failed, present sends it again
// for up to busyTimeout, since a new payment could be a second charge. A seller reserves an authorization for longer, so
// one that has been executed is sent again for as long as a reservation can last.
func (e *exchange) present(ctx context.Context, o *option, s *signedPayment) (*http.Response, answer, error) {
	step := waiting.Progress(ctx)
	for {
		response, err := e.send(ctx, e.paymentOf(s.accepted, s.payload))
		a, waited := answerOf(response), time.Since(e.began)
		if s.resent && a.outcome == failed && a.reason != "" && a.reason != x402.ReasonPending && s.taken(ctx) {
			a.outcome = used // whatever reason this seller gives for it
		}
		if !s.resent || a.outcome != busy || waited > x402.ReservationLife {
			return response, a, err
		}
		if waited > busyTimeout && (o.Scheme == x402.SchemeTab || !s.taken(ctx)) {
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
// A status from 502 up may be a gateway's, for a seller that died while it was settling.
func (e *exchange) warn(ctx context.Context, o *option, s *signedPayment, response *http.Response, a answer) {
	if e.config.Warn == nil || a.outcome != used && a.outcome != failed {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, takenTimeout)
	defer cancel()
	const next = "The next request to it at that price presents the same payment before it signs a new one."
	switch host, price := e.request.URL.Host, e.format(o.price); {
	case a.outcome == used:
		e.config.Warn(fmt.Sprintf("%s has charged %s for a response that never arrived, and will not serve it again.", host, price))
	case s.taken(ctx):
		e.config.Warn(fmt.Sprintf("%s has been paid %s, and has not served it. %s", host, price, next))
	case response == nil || response.StatusCode >= http.StatusBadGateway || a.reason == x402.ReasonPending:
		e.config.Warn(fmt.Sprintf("%s has not served a payment of %s, and may still take it. %s", host, price, next))
	}
}
