package paywall

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/amount"
	"github.com/transferrelay/transferrelay/internal/clock"
	"github.com/transferrelay/transferrelay/internal/x402"
)

const (
	// A settlement whose outcome is not known is asked about again after settlePause, for up to settleTimeout.
	settlePause   = 250 * time.Millisecond
	settleTimeout = 5 * time.Minute
	// maxSettleFailures bounds those attempts while the relayer does not answer.
	maxSettleFailures = 4
	// releaseTimeout bounds the wait to end a reservation, which otherwise runs out by itself.
	releaseTimeout = 10 * time.Second
)

// Wrap returns a handler that answers 402 until a request is paid for, and then calls next.
//
// One payment buys one success of next. Its response is held until the payment is settled, so it cannot be a stream. If it
// has a status of 400 or more, or next panics, nothing is charged, and the payment can run next again.
// The same holds for a redirect to a path of the same site that costs at least as much, since that is charged instead.
//
// Next sees the path cleaned, [PayerHeader], and no payment. Its context ends when the payment is about to expire.
func (p *Paywall) Wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := r.Header.Get(x402.HeaderSignature)
		r = r.Clone(r.Context())
		dropPaymentHeaders(r.Header)
		if clean := cleanPath(r.URL.Path); clean != r.URL.Path || r.URL.Opaque != "" {
			r.URL.Path = clean
			r.URL.RawPath = ""
			r.URL.Opaque = ""
			r.RequestURI = r.URL.RequestURI()
		}
		if price := p.prices.of(r.URL); price == amount.Zero {
			next.ServeHTTP(w, r)
		} else {
			s := &sale{Paywall: p, w: w, r: r, price: price}
			s.run(header, next)
		}
	})
}

// ourHeaders are those that neither a client nor a handler may set.
var ourHeaders = lo.Map([]string{x402.HeaderSignature, x402.HeaderRequired, x402.HeaderResponse, PayerHeader, "X-Payment", "X-Payment-Response"},
	func(name string, _ int) string { return withoutPunctuation(name) })

// dropPaymentHeaders also drops the spellings that differ only in punctuation, which CGI-style servers treat as the same header.
func dropPaymentHeaders(header http.Header) {
	maps.DeleteFunc(header, func(name string, _ []string) bool { return slices.Contains(ourHeaders, withoutPunctuation(name)) })
}

func withoutPunctuation(name string) string {
	return strings.Map(func(r rune) rune {
		return lo.Ternary(unicode.IsLetter(r) || unicode.IsDigit(r), unicode.ToLower(r), -1)
	}, name)
}

// sale is one request that has a price.
type sale struct {
	*Paywall
	w       http.ResponseWriter
	r       *http.Request
	price   amount.Amount
	request x402.Request
	ended   bool // its reservation has been settled or released
}

// lateMessage names the chain's clock, since that of a local chain can be well ahead of the payer's.
const lateMessage = "by the chain's clock, the payment expired before a response was ready, so nothing is charged"

// relayerDown lists the reasons for a refusal that are the seller's fault, and not the payment's.
var relayerDown = []string{"key_unfunded", "key_busy", "fee_ceiling", "spending_cap", "node_refused", "signer_unavailable", "node_unavailable", "paused"}

// run reserves the payment, runs the handler, holds its response, settles, and releases the response.
func (s *sale) run(header string, next http.Handler) {
	if !s.readPayment(header) {
		return
	}
	reserved, err := s.facilitator.Reserve(s.r.Context(), &s.request)
	switch {
	case err != nil:
		s.release() // only the answer may have been lost
		s.fail("the payment cannot be checked now", err)
	case reserved.Valid:
		s.serve(reserved, next)
	case reserved.Reason == x402.ReasonTabOffer:
		s.requirePayment(reserved.Reason, reserved.Message, reserved.Extra)
	case slices.Contains(relayerDown, reserved.Reason):
		s.fail("the seller cannot take payments now, so nothing is charged", fmt.Errorf("%s: %s", reserved.Reason, reserved.Message))
	default:
		s.refuse(&x402.Settlement{
			Reason: reserved.Reason, Message: reserved.Message, Payer: reserved.Payer, Extra: map[string]any{x402.ExtraNotRun: true},
		})
	}
}

// serve runs the handler for a reserved payment, and charges for its response if that is a success.
func (s *sale) serve(reserved *x402.Verification, next http.Handler) {
	held := &heldResponse{header: http.Header{}}
	defer held.discard()
	defer s.release() // should the handler panic
	late := s.runHandler(reserved, next, held)
	dropPaymentHeaders(held.header)

	var settlement *x402.Settlement
	var err error
	if !late && !held.aborted && held.err == nil && held.status < http.StatusBadRequest && !s.isChargedAtTarget(held) {
		settlement, err = s.settle(s.r.Context())
		s.ended = err == nil && settlement.Success
	}
	// The payment is released before the client hears of a failure, since it may send it again at once.
	s.release()
	switch {
	case late:
		s.answer(http.StatusGatewayTimeout, map[string]string{"message": lateMessage})
	case held.aborted:
		s.answer(http.StatusBadGateway, map[string]string{"message": "the response was cut short, so nothing is charged"})
	case held.err != nil:
		s.fail("the response could not be held until it was paid for, so nothing is charged", held.err)
	case err != nil:
		s.fail("the payment cannot be settled now: send the same payment again", err)
	case settlement == nil:
		held.sendTo(s.w)
	case settlement.Success:
		setHeader(held.header, x402.HeaderResponse, *settlement)
		keepPrivate(held.header)
		held.sendTo(s.w)
	default:
		s.refuse(settlement)
	}
}

// runHandler runs next under a context that ends when the payment is too close to its expiry to be settled. It reports
// whether that time has passed.
func (s *sale) runHandler(reserved *x402.Verification, next http.Handler, held *heldResponse) (late bool) {
	stopRenewing := s.keepReserved(s.r.Context())
	defer stopRenewing()
	s.r.Header.Set(PayerHeader, reserved.Payer)

	text, limited := reserved.Extra[x402.ExtraSettleWithin].(string)
	if !limited {
		held.fill(next, s.r)
		return false
	}
	milliseconds, _ := strconv.ParseInt(text, 10, 64) // our own facilitator wrote it
	ctx, cancel := context.WithTimeout(s.r.Context(), time.Duration(milliseconds)*time.Millisecond)
	defer cancel()
	if ctx.Err() == nil {
		held.fill(next, s.r.WithContext(ctx))
	}
	return errors.Is(ctx.Err(), context.DeadlineExceeded)
}

// isChargedAtTarget reports whether a response only redirects to a path of this site that costs at least as much.
func (s *sale) isChargedAtTarget(held *heldResponse) bool {
	switch held.status {
	case http.StatusMovedPermanently, http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
	case http.StatusFound, http.StatusSeeOther:
		if s.r.Method != http.MethodGet && s.r.Method != http.MethodHead {
			return false // the request has been carried out, and the target is another request
		}
	default:
		return false
	}
	location := held.header.Get("Location")
	target, err := s.r.URL.Parse(location)
	if location == "" || err != nil || target.Host != "" && !strings.EqualFold(target.Host, s.r.Host) {
		return false
	}
	target.Path = cleanPath(target.Path)
	return !s.price.Above(s.prices.of(target))
}

// release ends the reservation without charging, unless it has ended already.
func (s *sale) release() {
	if s.ended {
		return
	}
	s.ended = true
	ctx, cancel := context.WithTimeout(context.WithoutCancel(s.r.Context()), releaseTimeout)
	defer cancel()
	_ = s.facilitator.Release(ctx, &s.request) // should this fail, the reservation runs out by itself
}

// readPayment fills in the request to the facilitator, or answers 402. The terms are the seller's own: the client
// only picks the scheme.
func (s *sale) readPayment(header string) bool {
	if header == "" {
		s.requirePayment("payment_required", "this request must be paid for, with x402", nil)
		return false
	}
	payment, err := x402.Decode[x402.Payment](header)
	if err != nil {
		s.requirePayment(x402.ReasonPayload, x402.HeaderSignature+": "+err.Error(), nil)
		return false
	}
	required, offered := lo.Find(s.accepts, func(way x402.Requirements) bool { return way.Scheme == payment.Accepted.Scheme })
	if !offered {
		s.requirePayment(x402.ReasonScheme, "the payment is in a scheme that is not offered", nil)
		return false
	}
	required.Amount = s.price.String()
	if payment.Accepted.Amount != required.Amount {
		s.requirePayment(x402.ReasonRequirements, "the payment is for another price", nil)
		return false
	}
	s.request = x402.Request{Version: x402.Version, Payment: payment, Requirements: required, Reservation: rand.Text()}
	if required.Scheme == x402.SchemeExact {
		s.request.Binding = s.binding(&payment)
	}
	return true
}

// binding returns what tells a payment's own client from one who has copied it from the chain: the ticket of the 402
// that it answers. For a client that does not echo the ticket, the method and URL must do.
func (s *sale) binding(payment *x402.Payment) string {
	if ticket, _ := payment.Accepted.Extra[x402.ExtraTicket].(string); ticket != "" {
		return "ticket " + ticket
	}
	return s.r.Method + " " + s.r.URL.RequestURI()
}

// keepReserved renews the reservation of a slow handler. Once stop has returned, no renewal is under way.
func (s *sale) keepReserved(ctx context.Context) (stop func()) {
	const interval = x402.ReservationLife / 3
	ctx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	timer := time.AfterFunc(interval, func() {
		defer close(done)
		for renew := true; renew; renew = clock.Sleep(ctx, interval) {
			_, _ = s.facilitator.Reserve(ctx, &s.request) // if the reservation is lost, Settle reports that
		}
	})
	return func() {
		cancel()
		if timer.Stop() {
			close(done)
		}
		<-done
	}
}

// settle asks until the outcome is known, for as long as the client waits.
func (s *sale) settle(ctx context.Context) (*x402.Settlement, error) {
	start := time.Now()
	failures := 0
	for {
		settlement, err := s.facilitator.Settle(ctx, &s.request)
		switch {
		case err != nil:
			failures++
		case settlement.Reason == x402.ReasonUsed && failures > 0:
			// The reservation has kept all others out, so the success was in the answer that was lost.
			return &x402.Settlement{Success: true, Payer: settlement.Payer, Network: settlement.Network}, nil
		case settlement.Reason != x402.ReasonPending:
			return settlement, nil
		}
		if failures == maxSettleFailures || time.Since(start) > settleTimeout || !clock.Sleep(ctx, settlePause<<failures) {
			return settlement, err
		}
	}
}

// refuse answers 402 to a payment, with the reason in both of the places where x402's clients look for it.
func (s *sale) refuse(settlement *x402.Settlement) {
	settlement.Network = s.request.Requirements.Network
	setHeader(s.w.Header(), x402.HeaderResponse, *settlement)
	s.requirePayment(settlement.Reason, settlement.Message, nil)
}

// requirePayment answers 402, with the ways to pay. It adds extra to the way that the request's payment has used.
func (s *sale) requirePayment(reason, message string, extra map[string]any) {
	scheme := lo.Ternary(s.r.TLS != nil || s.r.Header.Get("X-Forwarded-Proto") == "https", "https://", "http://")
	required := x402.Required{
		Version:  x402.Version,
		Error:    reason,
		Resource: x402.Resource{URL: scheme + s.r.Host + s.r.URL.EscapedPath()},
		Accepts:  slices.Clone(s.accepts),
	}
	for i := range required.Accepts {
		way := &required.Accepts[i]
		way.Amount = s.price.String()
		if way.Scheme == s.request.Requirements.Scheme {
			way.Extra = lo.Assign(way.Extra, extra)
		}
		if way.Scheme == x402.SchemeExact {
			way.Extra = lo.Assign(way.Extra, map[string]any{x402.ExtraTicket: rand.Text()})
		}
	}
	setHeader(s.w.Header(), x402.HeaderRequired, required)
	s.answer(http.StatusPaymentRequired, struct {
		x402.Required
		Message string `json:"message"`
	}{required, message})
}

// fail answers 503. The cause may name the node or the database, so it goes only to the log.
func (s *sale) fail(message string, cause error) {
	if s.r.Context().Err() == nil {
		s.log.ErrorContext(s.r.Context(), message, "cause", cause)
	}
	s.answer(http.StatusServiceUnavailable, map[string]string{"message": message})
}

func (s *sale) answer(status int, body any) {
	s.w.Header().Set("Content-Type", "application/json")
	s.w.Header().Set("Cache-Control", "no-store")
	s.w.WriteHeader(status)
	_ = json.NewEncoder(s.w).Encode(body) // the client has gone
}

// setHeader sets one of x402's headers. It leaves it out if it is too long, as a huge URL can make it.
func setHeader[H x402.Header](header http.Header, name string, message H) {
	if value, err := x402.Encode(message); err == nil {
		header.Set(name, value)
	}
}

// keepPrivate stops a shared cache from giving a paid response to others.
func keepPrivate(header http.Header) {
	directives := []string{"private"}
	for directive := range strings.SplitSeq(strings.Join(header.Values("Cache-Control"), ","), ",") {
		name, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(directive)), "=")
		if !slices.Contains([]string{"", "public", "private", "s-maxage"}, name) {
			directives = append(directives, strings.TrimSpace(directive))
		}
	}
	header.Set("Cache-Control", strings.Join(directives, ", "))
	header.Del("Cdn-Cache-Control")
	header.Del("Surrogate-Control")
}
