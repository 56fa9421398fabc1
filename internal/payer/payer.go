// Package payer is the client's side of x402: an HTTP transport that pays for requests, on tabs or in the
// scheme exact. It trusts nothing in a 402, and signs only within its user's limits.
package payer

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/amount"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/waiting"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
)

const (
	// maxResends bounds the earlier payments that one request tries before it signs a new one.
	maxResends = 3
	// offerTimeout bounds the wait for a seller's offer of a nonce, which holds up other payments.
	offerTimeout = 5 * time.Second
)

// ErrOverLimit means that a price is above the limit for one request, or does not fit in the budget.
var ErrOverLimit = errors.New("over the limit")

// ErrTakenAndRefused means that a seller has refused a new payment, and the chain shows that it has been paid with it.
var ErrTakenAndRefused = errors.New("the seller took the payment and refused the request")

// Config says who pays, with what, and how much.
type Config struct {
	Node     relay.Backend
	DB       *store.DB
	Signer   relay.Signer
	Token    relay.Token // amounts in errors are in its units
	MaxPrice amount.Amount
	Budget   amount.Amount
	Base     http.RoundTripper // http.DefaultTransport if nil
	// Warn, if set, is told when money has moved, or may have, with no response.
	Warn func(sentence string)
}

// Transport is an [http.RoundTripper] that answers a 402 by paying. It is safe for concurrent use.
type Transport struct {
	config  Config
	chainID uint64
	holding store.Holding
	joining chan struct{} // held while a request waits for the turn

	mu                  sync.Mutex // held while a payment is chosen, and while its outcome is recorded
	turn                *turn      // nil while no request is paying
	spent               amount.Amount
	wallets             map[common.Address]*wallet // by relay
	authorizations      []*authorization
	authorizationShares map[common.Hash]*budgetShare // by nonce
}

// New returns a Transport for the node's chain.
func New(ctx context.Context, config Config) (*Transport, error) {
	chainID, err := config.Node.ChainID(ctx)
	if err != nil {
		return nil, fmt.Errorf("read the chain id: %w", err)
	}
	config.Base = cmp.Or(config.Base, http.DefaultTransport)
	return &Transport{
		config:              config,
		chainID:             chainID.Uint64(),
		holding:             store.Holding{Payer: config.Signer.Address(), Token: config.Token.Address},
		joining:             make(chan struct{}, 1),
		wallets:             map[common.Address]*wallet{},
		authorizationShares: map[common.Hash]*budgetShare{},
	}, nil
}

// Spent returns how much of the budget is used: by what was served, and by what was signed and could still be taken.
func (t *Transport) Spent() amount.Amount {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.spent
}

// RoundTrip implements [http.RoundTripper]. If it will not pay, it returns an error. If the seller refuses the
// payment, it returns that 402, or [ErrTakenAndRefused].
func (t *Transport) RoundTrip(request *http.Request) (*http.Response, error) {
	e := &exchange{Transport: t, request: request, getBody: request.GetBody}
	if err := e.keepBody(); err != nil {
		return nil, err
	}
	response, err := e.send(request.Context(), nil)
	if err != nil || response.StatusCode != http.StatusPaymentRequired || response.Header.Get(x402.HeaderRequired) == "" {
		return response, err
	}
	discard(response)
	if first := redirectedFrom(request); first != "" {
		return nil, fmt.Errorf("%s asks for payment, and a payment never follows a redirect from %s to another host", request.URL.Host, first)
	}
	required, err := x402.Decode[x402.Required](response.Header.Get(x402.HeaderRequired))
	if err != nil {
		return nil, fmt.Errorf("read the 402's %s: %w", x402.HeaderRequired, err)
	}
	e.resource = required.Resource
	return e.buy(request.Context(), required.Accepts)
}

// redirectedFrom returns the origin of an earlier request in a chain of redirects, if one differs from this one's.
func redirectedFrom(request *http.Request) string {
	origin := func(r *http.Request) string { return strings.ToLower(r.URL.Scheme + "://" + r.URL.Host) }
	for hop := request; hop.Response != nil && hop.Response.Request != nil; {
		hop = hop.Response.Request
		if origin(hop) != origin(request) {
			return origin(hop)
		}
	}
	return ""
}

// exchange is the state of one RoundTrip, whose request is sent first without a payment and then with one.
type exchange struct {
	*Transport
	request  *http.Request
	getBody  func() (io.ReadCloser, error)
	resource x402.Resource

	began    time.Time // when it got its turn
	retrying bool      // a new payment has been refused
	resends  int       // how many payments of earlier requests have been refused
}

// keepBody makes sure that the request's body can be sent more than once.
func (e *exchange) keepBody() error {
	if e.request.Body == nil || e.request.Body == http.NoBody {
		return nil
	}
	defer e.request.Body.Close()
	if e.getBody != nil {
		return nil
	}
	body, err := io.ReadAll(e.request.Body)
	e.getBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
	return err
}

// send sends a copy of the request, so that the payment is not among the headers that a redirect carries on.
func (e *exchange) send(ctx context.Context, payment *x402.Payment) (response *http.Response, err error) {
	request := e.request.Clone(ctx)
	if payment != nil {
		header, err := x402.Encode(*payment)
		if err != nil {
			return nil, err
		}
		request.Header.Set(x402.HeaderSignature, header)
	}
	if e.getBody != nil {
		if request.Body, err = e.getBody(); err != nil {
			return nil, err
		}
	}
	defer waiting.For(ctx, "for %s to answer", request.URL.Host)()
	response, err = e.config.Base.RoundTrip(request)
	if err == nil {
		response.Request = e.request
	}
	return response, err
}

func (e *exchange) paymentOf(accepted x402.Requirements, payload any) *x402.Payment {
	data, _ := json.Marshal(payload) // it has only strings
	return &x402.Payment{Version: x402.Version, Resource: &e.resource, Accepted: accepted, Payload: data}
}

func discard(response *http.Response) {
	_, _ = io.CopyN(io.Discard, response.Body, 64<<10) // only so that the connection can be used again
	_ = response.Body.Close()
}

// signedPayment is a payment that is ready to send, and is counted against the budget.
type signedPayment struct {
	accepted x402.Requirements
	payload  any
	resent   bool                                // an earlier request failed with it
	taken    func(context.Context) bool          // whether the chain shows that the seller has been paid with it
	record   func(context.Context, answer) error // stores the seller's answer, and updates the budget
}

// buy pays for the request. A seller can refuse a payment and keep it, so a new one is signed only once more,
// and not at all if the chain shows that the seller has taken the first.
func (e *exchange) buy(ctx context.Context, accepts []x402.Requirements) (*http.Response, error) {
	options, err := e.readOptions(accepts)
	if err != nil {
		return nil, err
	}
	if err := e.joinTurn(ctx); err != nil {
		return nil, err
	}
	defer e.leaveTurn(context.WithoutCancel(ctx))
	e.began = time.Now()
	for {
		o, s, err := e.sign(ctx, options)
		if err != nil {
			return nil, err
		}
		response, a, err := e.present(ctx, o, s)
		refused := a.reason != "" && a.reason != x402.ReasonPending
		cheated := refused && !s.resent && s.taken(ctx)
		e.mu.Lock()
		// Should this fail, the payment stays counted as one that may be taken, and a paid response is not thrown away.
		_ = s.record(context.WithoutCancel(ctx), a)
		e.mu.Unlock()
		if cheated {
			discard(response)
			return nil, fmt.Errorf("%w: %s has charged %s, and says %.100q", ErrTakenAndRefused, e.request.URL.Host, e.format(o.price), a.reason)
		}
		e.warn(context.WithoutCancel(ctx), o, s, response, a)
		switch {
		case a.outcome == served || a.outcome == failed:
			return response, err
		case a.ran && e.request.Method != http.MethodGet && e.request.Method != http.MethodHead:
			return response, nil // to send it again could repeat what it does
		case s.resent && a.outcome != unfunded:
			e.resends++
		case e.retrying:
			return response, nil
		default:
			e.retrying = true
		}
		discard(response)
	}
}

// sign signs a payment for the first option that the budget and the payer's funds allow.
func (e *exchange) sign(ctx context.Context, options []*option) (o *option, s *signedPayment, err error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, o = range options {
		sign := e.signAuthorization
		if o.Scheme == x402.SchemeTab {
			sign = e.signTotal
		}
		s, failure := sign(ctx, o)
		if errors.Is(failure, ErrOverLimit) && e.reclaim(ctx) == nil {
			s, failure = sign(ctx, o)
		}
		if failure == nil {
			return o, s, nil
		}
		err = cmp.Or(err, failure)
	}
	return nil, nil, err
}

// askForNonce has the seller offer a nonce of the shared relay. It returns "" if none comes.
func (e *exchange) askForNonce(ctx context.Context, o *option) string {
	ctx, cancel := context.WithTimeout(ctx, offerTimeout)
	defer cancel()
	response, err := e.send(ctx, e.paymentOf(o.Requirements, x402.TabPayload{From: e.config.Signer.Address().Hex()}))
	if err != nil {
		return ""
	}
	discard(response)
	required, _ := x402.Decode[x402.Required](response.Header.Get(x402.HeaderRequired))
	for _, accepted := range required.Accepts {
		if nonce, offered := accepted.Extra[x402.ExtraNonce].(string); offered && accepted.Scheme == x402.SchemeTab {
			return nonce
		}
	}
	return ""
}
