package api

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"log/slog"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"github.com/transferrelay/transferrelay/internal/policy"
)

type callerKey struct{}

func callerOf(ctx context.Context) policy.Caller { return ctx.Value(callerKey{}).(policy.Caller) }

// gate applies each caller's limits before any work is done, and logs and counts each request.
func (s *Server) gate(mux *http.ServeMux) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		started, answer := time.Now(), &statusWriter{w, http.StatusOK}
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
	if r = r.WithContext(context.WithValue(r.Context(), callerKey{}, c)); r.ContentLength != 0 {
		release, err := c.Reserve(r.Context(), r.ContentLength)
		if err != nil {
			return err
		}
		defer release()
		timeout := s.config.ReadTimeout
		if c.Sponsored() {
			timeout *= 6
		}
		r.Body = http.MaxBytesReader(w.ResponseWriter, r.Body, c.Limits.BodyBytes)
		_ = http.NewResponseController(w.ResponseWriter).SetReadDeadline(time.Now().Add(timeout)) // a writer with no connection cannot be slow
	}
	next.ServeHTTP(w, r)
	return nil
}

// identify checks the API key. A request without it, or with a wrong one, costs its client a read.
func (s *Server) identify(r *http.Request) (policy.Caller, error) {
	header := r.Header.Get("Authorization")
	scheme, key, _ := strings.Cut(header, " ")
	hash := sha256.Sum256([]byte(strings.TrimSpace(key)))
	if s.config.APIKey != "" && strings.EqualFold(scheme, "Bearer") && subtle.ConstantTimeCompare(hash[:], s.keyHash[:]) == 1 {
		return s.callers.WithKey, nil
	}
	c := s.callers.Anonymous(s.clientAddress(r))
	if err := c.Spend(1); err != nil || header == "" {
		return c, err
	}
	return c, unauthorized("the Authorization header is not Bearer and this relayer's API key")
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

// statusWriter has no Unwrap, so that huma cannot replace the gate's deadline with one for all callers.
type statusWriter struct {
	http.ResponseWriter
	status int
}

func (w *statusWriter) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}
