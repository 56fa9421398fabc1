// Package api serves a relayer over HTTP: payers post signed messages, and it batches and settles them.
//
// A caller with an API key is sponsored. Anyone else pays a fee, as one more payment of their
// message. All state is in the journal, so several servers can share one. Package client calls it.
package api

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/rs/cors"
	"github.com/samber/lo"
	"golang.org/x/sync/errgroup"

	"github.com/transferrelay/transferrelay/internal/facilitator"
	"github.com/transferrelay/transferrelay/internal/order"
	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/txmgr"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/relayer"
	"github.com/transferrelay/transferrelay/relay/sender"
)

// orderPolls is how many polls pass between looks for orders that were paid through another relayer.
const orderPolls = 5

// Backend is the part of *ethclient.Client that a Server uses.
type Backend interface {
	sender.Backend
	relay.Backend
}

// Server is a relayer and its HTTP API.
type Server struct {
	config  Config
	log     *slog.Logger
	backend Backend
	client  *relay.Client
	journal *store.Journal
	relayer *relayer.Relayer
	terms   *policy.Service
	orders  *order.Preparer

	callers  *policy.Callers
	metrics  *metrics
	webhooks *webhooks // nil if there are none
	handler  http.Handler

	facilitator *facilitator.Facilitator

	draining atomic.Bool
	lastKeys atomic.Pointer[keyStates]
	stopping chan struct{} // closed when draining is set
}

// New returns a server for the client's relay, whose journal j must be. If a token has EIP-3009, it deploys
// the contract that batches x402 payments where that is missing.
func New(ctx context.Context, backend Backend, client *relay.Client, j *journal.Journal, config Config) (*Server, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	if err := config.checkFeeRecipient(client.Domain().Relay); err != nil {
		return nil, err
	}
	config = config.withDefaults()
	s := &Server{config: config, log: config.Relayer.Logger, backend: backend, client: client, journal: (*store.Journal)(j)}
	s.callers = policy.NewCallers(s.journal, config.APIKey, config.Rate, config.Relayer.MaxQueued)
	s.terms = &policy.Service{
		Tokens:       map[common.Address]*policy.Pricing{},
		FeeRecipient: config.FeeRecipient,
		FeeMargin:    *config.FeeMargin,
		FeedMaxAge:   config.FeedMaxAge,
		MaxQueued:    config.Relayer.MaxQueued,
		Poll:         config.Relayer.Poll,
		Keys:         txmgr.Addresses(config.Relayer.Keys),
		Node:         backend,
		Gauge:        txmgr.NewGauge(backend, s.journal.Chain(), config.Relayer.Sender, config.Relayer.Poll),
		Client:       client,
		Journal:      s.journal,
	}
	for _, token := range config.Tokens {
		s.terms.Tokens[token.Address] = token.pricing()
	}
	if err := s.journal.Chain().AddSenders(ctx, s.terms.Keys); err != nil {
		return nil, fmt.Errorf("record the sender keys: %w", err)
	}
	if err := s.terms.Start(ctx); err != nil {
		return nil, err
	}
	s.metrics = newMetrics(s)

	engine := config.Relayer
	engine.GasAllowance = s.terms.GasAllowance
	engine.CheckFees = s.terms.CheckFees
	engine.FeeValue = s.terms.FeeValue
	engine.Observer = func(event relayer.Event) {
		s.metrics.observe(event)
		if config.Relayer.Observer != nil {
			config.Relayer.Observer(event)
		}
	}
	s.relayer = relayer.New(backend, client, j, engine)
	s.orders = order.NewPreparer(backend, s.terms, s.relayer)
	s.stopping = make(chan struct{})
	if err := s.openFacilitator(ctx, engine); err != nil {
		return nil, err
	}

	if config.WebhookURL != "" {
		var err error
		if s.webhooks, err = newWebhooks(ctx, s); err != nil {
			return nil, fmt.Errorf("set up webhooks: %w", err)
		}
	}
	s.handler = s.routes()
	if len(config.Origins) > 0 {
		// Authorization is not among the headers: the API key has no place in a browser.
		s.handler = cors.New(cors.Options{
			AllowedOrigins: config.Origins, AllowedHeaders: []string{"Content-Type"}, ExposedHeaders: []string{"Retry-After"}, MaxAge: 600,
		}).Handler(s.handler)
	}
	return s, nil
}

// ServeHTTP serves the API. What it admits waits in the journal until some server runs.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.handler.ServeHTTP(w, r) }

// Run sends messages and delivers webhooks until the context ends and what is in flight has drained.
// It is for a program that mounts the server in an HTTP server of its own.
func (s *Server) Run(ctx context.Context) error {
	defer context.AfterFunc(ctx, func() {
		if !s.draining.Swap(true) {
			close(s.stopping)
		}
	})()
	// Webhooks keep running until the drain is over, so that they report what it settles.
	relaying, relayed := context.WithCancel(context.WithoutCancel(ctx))
	var others sync.WaitGroup
	defer others.Wait()
	defer relayed()
	others.Go(func() { s.orders.Watch(relaying, orderPolls*s.config.Relayer.Poll, s.log) })
	// The relayer sends the open tabs before it drains.
	sending, stopSending := context.WithCancel(relaying)
	others.Go(func() {
		defer stopSending()
		s.facilitator.Run(ctx)
		grace, cancel := context.WithTimeout(sending, s.config.Relayer.DrainTimeout/2)
		defer cancel()
		s.facilitator.Drain(grace)
	})
	if s.webhooks != nil {
		others.Go(func() { s.webhooks.run(relaying) })
		others.Go(func() { s.webhooks.watchKeys(ctx) })
	}
	return s.relayer.Run(sending)
}

// Serve is [Server.Run] with the API on a listener. Unless metrics is nil, it serves /metrics there
// too, with no API key. Once the context ends it takes no new request, and finishes those it has.
func (s *Server) Serve(ctx context.Context, api, metrics net.Listener) error {
	work, ctx := errgroup.WithContext(ctx)
	work.Go(func() error { return s.Run(ctx) })
	work.Go(func() error { return s.serveOn(ctx, api, s) })
	if metrics != nil {
		mux := http.NewServeMux()
		mux.Handle("GET /metrics", s.metrics)
		work.Go(func() error { return s.serveOn(ctx, metrics, mux) })
	}
	s.log.InfoContext(ctx, "serving", "address", api.Addr().String(), "chainId", s.client.Domain().ChainID,
		"relay", s.client.Domain().Relay.Hex(), "variant", s.client.Variant().String(), "keys", s.keys())
	context.AfterFunc(ctx, func() { s.log.Info("draining") })
	defer s.log.Info("stopped")
	return work.Wait()
}

func (s *Server) serveOn(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler: handler, MaxHeaderBytes: 16 << 10, ErrorLog: slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
		ReadTimeout: s.config.ReadTimeout, WriteTimeout: 3 * time.Minute, IdleTimeout: 2 * time.Minute,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return fmt.Errorf("serve on %s: %w", listener.Addr(), err)
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), s.config.Relayer.DrainTimeout)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close() // a caller who got no answer posts again
}

func (s *Server) keys() []string {
	return lo.Map(s.terms.Keys, func(key common.Address, _ int) string { return key.Hex() })
}
