package api

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/ethereum/go-ethereum/common"
	"github.com/go-json-experiment/json"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/facilitator"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay/api/wire"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

// maxX402Body is room for a payment as large as a header can hold, and its requirements.
const maxX402Body = 2 * x402.MaxHeaderSize

var sellers = security{{"apiKey": {string(store.ScopeSponsor)}}}

func (s *Server) openFacilitator(ctx context.Context, engine relayer.Config) (err error) {
	s.facilitator, err = facilitator.Open(ctx, facilitator.Config{
		Backend: s.backend, Client: s.client, Journal: s.journal, Relayer: s.relayer, Engine: engine, Stopping: s.stopping,
		Tokens: lo.Map(s.config.Tokens, func(token Token, _ int) common.Address { return token.Address }),
	})
	return err
}

// Facilitator returns what answers under /x402, for package paywall to call within the process.
func (s *Server) Facilitator() x402.Facilitator { return s.facilitator }

func (s *Server) x402Routes(api huma.API) {
	register(s, api, func(ctx context.Context, _ *struct{}) (*x402.Supported, error) { return s.facilitator.Supported(ctx) }, huma.Operation{
		OperationID: "x402Supported", Method: http.MethodGet, Path: "/x402/supported", Security: keyOnly, Tags: []string{"x402"},
		Summary: "List the x402 schemes, and the tokens of each",
	})
	registerX402(s, api, s.facilitator.Verify, huma.Operation{
		OperationID: "x402Verify", Path: "/x402/verify", Security: sellers, Summary: "Check that a payment would settle",
		Description: "It counts what the payer has queued or reserved, and commits nothing.",
	})
	registerX402(s, api, s.facilitator.Settle, huma.Operation{
		OperationID: "x402Settle", Path: "/x402/settle", Security: sellers, Summary: "Take a payment",
		Description: "It succeeds for one caller only, and answers within a minute. After settlement_pending, ask again.",
	})
	registerX402(s, api, s.facilitator.Reserve, huma.Operation{
		OperationID: "x402Reserve", Path: "/x402/reserve", Security: sellers, Summary: "Verify a payment, and set it aside for one run of a handler",
		Description: "Until it is settled, released or five minutes old, the payment is refused to callers with another reservation or none. " +
			"If the answer has extra.settleWithinMs, the handler must end within that time.",
	})
	registerX402(s, api, s.releasePayment, huma.Operation{
		OperationID: "x402Release", Path: "/x402/release", Security: sellers, Summary: "End a reservation without charging",
	})
	registerX402(s, api, s.lookUpPayment, huma.Operation{
		OperationID: "x402LookUp", Path: "/x402/lookup", Security: keyOnly, Summary: "Find what became of a payment",
	})
}

// registerX402 adds an operation on a payment. It parses the body itself: x402 lets requests carry members that
// a schema would refuse, and validating would parse each one twice.
func registerX402[Out any](s *Server, api huma.API, handle func(context.Context, *x402.Request) (Out, error), op huma.Operation) {
	op.Method, op.Tags = http.MethodPost, []string{"x402"}
	register(s, api, func(ctx context.Context, in *struct{ RawBody []byte }) (out Out, err error) {
		var request x402.Request
		if len(in.RawBody) > maxX402Body {
			return out, problem("body_too_large", "an x402 request is at most %d bytes", maxX402Body)
		}
		if err := json.Unmarshal(in.RawBody, &request); err != nil {
			return out, problem(unreadable, "the body must be JSON with x402Version, paymentPayload and paymentRequirements: %v", err)
		}
		return handle(facilitator.WithCustomer(ctx, callerOf(ctx).Customer), &request)
	}, op)
	api.OpenAPI().Paths[op.Path].Post.RequestBody = jsonBody[x402Request](api)
}

// x402Request describes an [x402.Request].
type x402Request struct {
	_       struct{} `additionalProperties:"true"`
	Version int      `json:"x402Version" enum:"2"`
	Payment struct {
		_        struct{}          `additionalProperties:"true"`
		Version  int               `json:"x402Version" enum:"2"`
		Accepted x402.Requirements `json:"accepted"`
		Payload  map[string]any    `json:"payload" doc:"For exact: signature, and authorization with from, to, value, validAfter, validBefore and nonce. For transferrelay: from, total, validBefore, nonce, signature, and perhaps secret and permit"`
	} `json:"paymentPayload" doc:"The PAYMENT-SIGNATURE header, decoded"`
	Requirements x402.Requirements `json:"paymentRequirements"`
	Reservation  string            `json:"reservation,omitempty" maxLength:"128" doc:"A random name for one run of a handler"`
	Binding      string            `json:"binding,omitempty" doc:"With a reservation in the scheme exact: a text that a later caller must repeat to get the payment's success"`
}

type released struct{}

func (s *Server) releasePayment(ctx context.Context, request *x402.Request) (released, error) {
	return released{}, s.facilitator.Release(ctx, request)
}

// standing is a [facilitator.PaymentStatus] as the API writes it.
type standing struct {
	wire.Report
	Redeemed   bool      `json:"redeemed" doc:"A caller of /x402/settle has been given its success"`
	RedeemedAt time.Time `json:"redeemedAt,omitzero" required:"false"`
}

func (s *Server) lookUpPayment(ctx context.Context, request *x402.Request) (*standing, error) {
	found, err := s.facilitator.Lookup(ctx, request)
	if refusal, ok := errors.AsType[*x402.Refusal](err); ok {
		return nil, problem("invalid", "%s", refusal.Message)
	} else if err != nil {
		return nil, err
	}
	return &standing{wire.Report(found.Report), found.Redeemed, found.RedeemedAt}, nil
}
