// Package failover is the HTTP transport behind package endpoint. It moves JSON-RPC requests between URLs
// when one fails or lags, retries with back-off, and keeps the URLs' secrets out of errors. It deals with
// outages, rate limits and lagging replicas itself, so a JSON-RPC error that gets through is about the request.
package failover

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/waiting"
)

// ErrBadURL means that a URL is missing, malformed, or neither http:// nor https://.
var ErrBadURL = errors.New("bad RPC URL")

// ErrWrongChain means that the URLs do not all serve one chain.
var ErrWrongChain = errors.New("the RPC URLs serve different chains")

// Dialer holds the settings of a connection. The zero value is ready to use.
type Dialer struct {
	// Timeout limits one request to one URL. It is 30 s by default.
	Timeout time.Duration
	// Rounds is how many times a request tries every URL before it fails. The default of 6 takes about 3 s,
	// or 25 s under a rate limit.
	Rounds uint
	// MaxLag is how far a URL may lag another before requests move on. It is a minute by default.
	MaxLag time.Duration
	// Floors is a folder in which short-lived processes leave the block of their newest receipt, so that the
	// next one reads no older state. Within one process that holds even if the folder cannot be written.
	Floors string
}

// Dial asks every URL for its chain id, and fails if they disagree or none answers. A URL that
// is down, now or later, has its chain id checked before it is used again.
func (d Dialer) Dial(ctx context.Context, urls ...string) (*ethclient.Client, error) {
	t, err := d.transport(urls)
	if err != nil {
		return nil, err
	}
	defer waiting.For(ctx, "for %s to answer", t.nodes[0].name)()
	if err := t.retry(ctx, func() error { return t.agreeOnChain(ctx) }); err != nil {
		return nil, err
	}
	if d.Floors != "" {
		shared := openFloor(d.Floors, t.chainID, urls)
		for _, n := range t.nodes {
			n.floor = shared
		}
	}
	client, err := t.client(ctx)
	if err != nil {
		return nil, err
	}
	return ethclient.NewClient(client), nil
}

// DialService connects to a JSON-RPC service that is not a node, such as a remote signer.
func (d Dialer) DialService(ctx context.Context, url string) (*rpc.Client, error) {
	t, err := d.transport([]string{url})
	if err != nil {
		return nil, err
	}
	return t.client(ctx)
}

func (d Dialer) transport(urls []string) (*transport, error) {
	if len(urls) == 0 {
		return nil, fmt.Errorf("%w: none was given", ErrBadURL)
	}
	client := &http.Client{
		Transport: &http.Transport{
			Proxy:               http.ProxyFromEnvironment,
			ForceAttemptHTTP2:   true,
			MaxIdleConnsPerHost: 64, // with the default of two, a busy service reconnects all the time
			IdleConnTimeout:     time.Minute,
		},
		Timeout: cmp.Or(d.Timeout, 30*time.Second),
		// Following a redirect would hand the URL to another host, as the referrer.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	t := &transport{rounds: cmp.Or(d.Rounds, 6), lag: lagWatch{interval: cmp.Or(d.MaxLag, chain.MaxLag), checkedAt: time.Now()}}
	for i, url := range urls {
		n, err := newNode(url, client)
		if err != nil {
			return nil, fmt.Errorf("%w (%d of %d): %w", ErrBadURL, i+1, len(urls), err)
		}
		t.nodes = append(t.nodes, n)
	}
	return t, nil
}

// client returns an RPC client over the transport. It is given a redacted URL, because net/http quotes the URL in
// errors.
func (t *transport) client(ctx context.Context) (*rpc.Client, error) {
	return rpc.DialOptions(ctx, t.nodes[0].name, rpc.WithHTTPClient(&http.Client{Transport: t}))
}

// agreeOnChain sets the chain id, and starts with the first URL that answered.
func (t *transport) agreeOnChain(ctx context.Context) error {
	ids, errs := t.askAll(ctx, methodChainID)
	var first *node
	for i, n := range t.nodes {
		switch {
		case errs[i] != nil:
			continue
		case first == nil:
			first, t.chainID = n, ids[i]
			t.current.Store(int64(i))
		case ids[i] != t.chainID:
			return fmt.Errorf("%w: %s has chain id %d, and %s has %d", ErrWrongChain, first.name, t.chainID, n.name, ids[i])
		}
		n.checked.Store(true)
	}
	if first == nil {
		return fmt.Errorf("no RPC URL answers: %w", errors.Join(errs...))
	}
	return nil
}
