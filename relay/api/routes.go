package api

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/transferrelay/transferrelay/internal/policy"
)

// workTimeout bounds the work on a request once it has been read.
const workTimeout = time.Minute

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	api := humago.New(mux, newDocument())

	register(s, api, s.post, huma.Operation{
		OperationID: "postMessages", Method: http.MethodPost, Path: "/v1/messages", Security: payers, DefaultStatus: http.StatusAccepted,
		Summary:     "Post signed messages",
		Description: "Answers once the accepted ones are on disk, with a report for each message in order. Posting again is harmless.",
	})
	register(s, api, s.message, huma.Operation{
		OperationID: "getMessage", Method: http.MethodGet, Path: "/v1/messages/{id}", Security: anyone, Summary: "Read a message",
	})
	register(s, api, s.lookUp, huma.Operation{
		OperationID: "lookUpMessages", Method: http.MethodPost, Path: "/v1/lookup", Security: anyone,
		Summary: "Read the statuses of many messages", Description: "Ids that the relayer does not hold are left out.",
	})
	register(s, api, s.list, huma.Operation{
		OperationID: "listMessages", Method: http.MethodGet, Path: "/v1/messages", Security: keyOnly,
		Summary: "List messages, in the order they were admitted",
	})
	register(s, api, s.changes, huma.Operation{
		OperationID: "listChanges", Method: http.MethodGet, Path: "/v1/changes", Security: keyOnly,
		Summary: "List changes of status, in the order they happened", Description: "Resuming from next misses none and repeats none.",
	})
	register(s, api, s.prepare, huma.Operation{
		OperationID: "prepareMessage", Method: http.MethodPost, Path: "/v1/prepare", Security: payers,
		Summary: "Get a message to sign, with its nonce, fee and permit",
	})
	register(s, api, s.cancel, huma.Operation{
		OperationID: "postCancellation", Method: http.MethodPost, Path: "/v1/cancellations", Security: payers,
		DefaultStatus: http.StatusAccepted,
		Summary:       "Post a signed cancellation",
		Description: "It is sent in place of the messages that it covers, and the answer lists those. " +
			"One that is already submitted may still execute.",
	})
	register(s, api, s.usage, huma.Operation{
		OperationID: "getUsage", Method: http.MethodGet, Path: "/v1/usage", Security: keyOnly,
		Summary: "Read the key's budget, and what its messages have cost",
	})
	register(s, api, s.status, huma.Operation{
		OperationID: "getStatus", Method: http.MethodGet, Path: "/v1/status", Security: monitors,
		Summary: "Read the keys, the transactions in flight, the budgets and what holds the queue up",
	})
	register(s, api, s.pause, huma.Operation{
		OperationID: "pause", Method: http.MethodPost, Path: "/v1/pause", Security: admins,
		Summary: "Send no new transaction", Description: "It holds for every instance until it is resumed. Messages are still admitted.",
	})
	register(s, api, s.resume, huma.Operation{
		OperationID: "resume", Method: http.MethodPost, Path: "/v1/resume", Security: admins,
		Summary: "Send again", Description: "It also restarts webhooks that a 410 has disabled.",
	})
	register(s, api, s.stop, huma.Operation{
		OperationID: "stopMessage", Method: http.MethodPost, Path: "/v1/messages/{id}/stop", Security: admins,
		Summary:     "Stop trying a queued message",
		Description: "It becomes rejected, and posting it again changes nothing. Anyone else can still execute it.",
	})
	register(s, api, s.retry, huma.Operation{
		OperationID: "retryMessage", Method: http.MethodPost, Path: "/v1/messages/{id}/retry", Security: admins,
		Summary: "Try a queued, rejected or stopped message now",
	})
	register(s, api, s.info, huma.Operation{
		OperationID: "getInfo", Method: http.MethodGet, Path: "/v1/info", Security: anyone,
		Summary: "Read the chain, relay, tokens, fees and limits",
	})
	register(s, api, s.healthy, huma.Operation{
		OperationID: "getHealth", Method: http.MethodGet, Path: "/healthz", Summary: "Check that the process is alive",
	})
	register(s, api, s.ready, huma.Operation{
		OperationID: "getReadiness", Method: http.MethodGet, Path: "/readyz", Summary: "Check that it can send",
	})
	s.x402Routes(api)
	mux.HandleFunc("GET /metrics", func(w http.ResponseWriter, r *http.Request) {
		if err := authorize(callerOf(r.Context()), monitors); err != nil {
			writeProblem(w, err)
		} else {
			s.metrics.ServeHTTP(w, r)
		}
	})
	completeDocument(api)
	return s.gate(mux)
}

type reply[T any] struct{ Body T }

// register adds an operation whose handler returns the body of the answer.
func register[In, Out any](s *Server, api huma.API, handle func(context.Context, *In) (Out, error), op huma.Operation) {
	op.MaxBodyBytes = policy.MaxBodyBytes // the gate sets each caller's own limit
	huma.Register(api, op, func(ctx context.Context, in *In) (*reply[Out], error) {
		if err := authorize(callerOf(ctx), op.Security); err != nil {
			return nil, err
		}
		ctx, cancel := context.WithTimeout(ctx, workTimeout)
		defer cancel()
		out, err := handle(ctx, in)
		if err != nil {
			return nil, s.asProblem(ctx, err)
		}
		return &reply[Out]{out}, nil
	})
}

func (s *Server) healthy(context.Context, *struct{}) (health, error) {
	return health{Status: "ok"}, nil
}

func (s *Server) ready(ctx context.Context, _ *struct{}) (health, error) {
	if cause := s.notReady(ctx); cause != nil {
		return health{}, newProblem(http.StatusServiceUnavailable, cause.ReasonCode, cause.Reason) // whatever the code's usual status
	}
	return health{Status: "ok"}, nil
}

// health is the response of a successful health check.
type health struct {
	Status string `json:"status" enum:"ok"`
}
