package api

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"github.com/transferrelay/transferrelay/internal/policy"
)

type callerKey struct{}

// callerOf returns the request's caller, which is zero for a health check.
func callerOf(ctx context.Context) policy.Caller {
	c, _ := ctx.Value(callerKey{}).(policy.Caller)
	return c
}

// gate applies each caller's limits before any work is done, and logs and counts each request.
func (s *Server) gate(mux *http.ServeMux) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		started := time.Now()
		answer := &statusWriter{ResponseWriter: w, status: http.StatusOK}
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		r.Header.Set("Content-Type", "application/json") // curl and fetch say otherwise unless told
		if r.URL.Path == "/healthz" || r.URL.Path == "/readyz" {
			mux.ServeHTTP(answer, r)
		} else if err := s.serveWithinLimits(answer, r, mux); err != nil {
			writeProblem(answer, s.asProblem(r.Context(), err))
		}
		_, route := mux.Handler(r)
		s.metrics.request(route, answer.status, time.Since(started))
		s.log.LogAttrs(r.Context(), slog.LevelDebug, "request", slog.String("route", route), slog.Int("status", answer.status),
			slog.String("client", r.RemoteAddr), slog.Duration("took", time.Since(started)))
	})
}

// serveWithinLimits reserves memory for a request's body, and bounds its size and the time it may take.
func (s *Server) serveWithinLimits(w *statusWriter, r *http.Request, next http.Handler) error {
	c, err := s.identify(r)
	if err != nil {
		return err
	}
	r = r.WithContext(context.WithValue(r.Context(), callerKey{}, c))
	if r.ContentLength != 0 {
		connection := http.NewResponseController(w.ResponseWriter)
		readUntil := func(t time.Time) { _ = connection.SetReadDeadline(t) } // a writer with no connection cannot be slow
		timeout := s.config.ReadTimeout
		if c.Sponsored() {
			timeout *= 6
		}
		readUntil(time.Now().Add(timeout))
		reserved, err := c.Reserve(r.Context(), r.ContentLength, func() { readUntil(time.Now()) })
		if err != nil {
			return err
		}
		defer reserved.Release()
		r.Body = &watchedBody{ReadCloser: http.MaxBytesReader(w.ResponseWriter, r.Body, c.Limits.BodyBytes), reserved: reserved}
	}
	next.ServeHTTP(w, r)
	return nil
}

// watchedBody tells a body's reservation when all of it has arrived.
type watchedBody struct {
	io.ReadCloser
	reserved *policy.Body
}

func (b *watchedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if err != nil {
		b.reserved.Received()
	}
	return n, err
}

// identify checks the API key. A request without one costs its client a read.
func (s *Server) identify(r *http.Request) (policy.Caller, error) {
	header := r.Header.Get("Authorization")
	if header == "" {
		c := s.callers.Anonymous(s.clientAddress(r))
		return c, c.Spend(1)
	}
	scheme, key, _ := strings.Cut(header, " ")
	if !strings.EqualFold(scheme, "Bearer") {
		key = ""
	}
	return s.callers.WithKey(r.Context(), s.clientAddress(r), strings.TrimSpace(key))
}

// clientAddress returns the zero address if it cannot read one, so all such clients count as one.
func (s *Server) clientAddress(r *http.Request) netip.Addr {
	text := r.RemoteAddr
	if values := r.Header.Values(s.config.ClientIPHeader); len(values) > 0 {
		last := values[len(values)-1] // the client can forge every entry but the proxy's own, which is last
		text = strings.TrimSpace(last[strings.LastIndex(last, ",")+1:])
	}
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		return withPort.Addr()
	}
	address, _ := netip.ParseAddr(text)
	return address
}

// statusWriter records a response's status. It has no Unwrap method, so that huma cannot replace the read deadline that
// the gate has set for this caller.
type statusWriter struct {
	http.ResponseWriter
	status int
}

func (w *statusWriter) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}
