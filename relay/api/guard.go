package api

import (
	"context"
	"log/slog"
	"net/http"
	"slices"
	"time"
)

// guard applies the gate to every request but the health checks, and logs and counts each request.
func (s *Server) guard(mux *http.ServeMux) http.Handler {
	pass := func(w *statusWriter, r *http.Request) error {
		if !slices.Contains([]string{"/healthz", "/readyz"}, r.URL.Path) {
			c, err := s.gate.identify(r)
			if err != nil {
				return err
			}
			r = r.WithContext(context.WithValue(r.Context(), callerKey{}, c))
			leave, err := s.gate.enter(w.ResponseWriter, r, c)
			if err != nil {
				return err
			}
			defer leave()
		}
		r.Header.Set("Content-Type", "application/json") // curl and fetch say otherwise unless told
		mux.ServeHTTP(w, r)
		return nil
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		started, answer := time.Now(), &statusWriter{w, http.StatusOK}
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		if err := pass(answer, r); err != nil {
			writeProblem(answer, err)
		}
		_, route := mux.Handler(r)
		s.metrics.request(route, answer.status, time.Since(started))
		s.log.LogAttrs(r.Context(), slog.LevelDebug, "request", slog.String("route", route), slog.Int("status", answer.status),
			slog.String("client", r.RemoteAddr), slog.Duration("took", time.Since(started)))
	})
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
