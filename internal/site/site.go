// Package site puts a website behind a paywall, as a reverse proxy with a relayer inside.
package site

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay/api"
	"github.com/transferrelay/transferrelay/relay/paywall"
)

// Site is an upstream server, its paywall, and the relayer that this settles through.
type Site struct {
	Upstream *url.URL
	Paywall  *paywall.Paywall
	Relayer  *api.Server
	Log      *slog.Logger
	Drain    time.Duration // how long requests may take once it is told to stop
}

// ParseUpstream reads the URL of a site.
func ParseUpstream(text string) (*url.URL, error) {
	u, err := url.Parse(text)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" || u.User != nil {
		return nil, errors.New("expected http:// or https:// and a host, with no user name")
	}
	return u, nil
}

// Serve runs until the context ends. The relayer stops last, since the requests that are under way need it.
func (s *Site) Serve(ctx context.Context, listener net.Listener) error {
	errorLog := slog.NewLogLogger(s.Log.Handler(), slog.LevelWarn)
	server := &http.Server{
		Handler:           s.handler(),
		ErrorLog:          errorLog,
		MaxHeaderBytes:    2 * x402.MaxHeaderSize,
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
	}
	relaying, stopRelaying := context.WithCancel(context.WithoutCancel(ctx))
	work, ctx := errgroup.WithContext(ctx)
	work.Go(func() error { return s.Relayer.Run(relaying) })
	work.Go(func() error {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return fmt.Errorf("serve on %s: %w", listener.Addr(), err)
		}
		return nil
	})
	s.Log.InfoContext(ctx, "serving", "address", listener.Addr().String(), "upstream", s.Upstream.Host)

	<-ctx.Done()
	s.Log.Info("draining")
	grace, cancel := context.WithTimeout(relaying, s.Drain)
	defer cancel()
	if server.Shutdown(grace) != nil {
		_ = server.Close() // a request that is cut off is not charged
	}
	stopRelaying()
	return work.Wait()
}

func (s *Site) handler() http.Handler {
	paid := s.Paywall.Wrap(s.proxy())
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/healthz" || r.URL.Path == "/readyz" {
			s.Relayer.ServeHTTP(w, r)
		} else {
			paid.ServeHTTP(w, r)
		}
	})
}

func (s *Site) proxy() http.Handler {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns = 256
	transport.MaxIdleConnsPerHost = 256
	transport.DisableCompression = true
	return &httputil.ReverseProxy{
		Transport:  transport,
		BufferPool: new(buffers),
		ErrorLog:   slog.NewLogLogger(s.Log.Handler(), slog.LevelWarn),
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(s.Upstream)
			r.SetXForwarded()
			// Set the payer's header again, since a client could have it dropped by naming it in Connection.
			if payer := r.In.Header.Get(paywall.PayerHeader); payer != "" {
				r.Out.Header.Set(paywall.PayerHeader, payer)
			}
			// Allow no upgrade: after one on a free path, a client could ask the site for any other.
			r.Out.Header.Del("Upgrade")
			r.Out.Header.Del("Connection")
		},
	}
}

// buffers spares the proxy an allocation of 32 KiB for each response.
type buffers struct{ pool sync.Pool }

type buffer = [32 << 10]byte

func (b *buffers) Get() []byte {
	if kept, ok := b.pool.Get().(*buffer); ok {
		return kept[:]
	}
	return new(buffer)[:]
}

func (b *buffers) Put(used []byte) { b.pool.Put((*buffer)(used)) }
