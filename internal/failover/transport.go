package failover

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/waiting"
)

// transport carries JSON-RPC requests to whichever node works. Repeating one is safe: reads change
// nothing, and a signed transaction can be included only once.
type transport struct {
	nodes   []*node
	rounds  uint
	chainID uint64       // zero for a service that is not a node
	current atomic.Int64 // the node in use; it changes only when needed, because nodes lag each other
	lag     lagWatch
}

// RoundTrip implements http.RoundTripper.
func (t *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	defer request.Body.Close()
	body, err := io.ReadAll(request.Body)
	if err != nil {
		return nil, err
	}
	defer waiting.For(request.Context(), "for %s to answer", t.nodes[t.current.Load()].name)()
	t.checkLag(request.Context())
	r := &call{body: body}
	if t.isNode() {
		r = newCall(body)
	}
	var reply []byte
	err = t.retry(request.Context(), func() (err error) {
		reply, err = t.round(request.Context(), r)
		return err
	})
	if err != nil {
		return nil, err
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(reply)), Request: request}, nil
}

func (t *transport) isNode() bool { return t.chainID != 0 }

// round tries each node once. A read that one refuses goes to the others that are up, since they may
// keep more history or allow larger requests.
func (t *transport) round(ctx context.Context, c *call) ([]byte, error) {
	var errs []error
	var refusal []byte
	start := int(t.current.Load())
	for offset := range t.nodes {
		i := (start + offset) % len(t.nodes)
		if refusal != nil && !t.nodes[i].checked.Load() {
			continue
		}
		reply, refused, err := t.ask(ctx, t.nodes[i], c)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		if refusal == nil {
			t.current.CompareAndSwap(int64(start), int64(i)) // a late answer must not undo a newer choice
		}
		if !refused || c.Method == methodSend {
			return reply, nil
		}
		refusal = reply
	}
	if refusal != nil {
		return refusal, nil
	}
	return nil, errors.Join(errs...)
}

func (t *transport) ask(ctx context.Context, n *node, c *call) (reply []byte, refused bool, err error) {
	if !t.isNode() {
		reply, err = n.post(ctx, c.body).fromService()
		return reply, false, err
	}
	if !n.checked.Load() {
		id, err := n.quantity(ctx, methodChainID)
		if err != nil {
			return nil, false, err
		}
		if id != t.chainID {
			return nil, false, fmt.Errorf("%w: %s has chain id %d, not %d", ErrWrongChain, n.name, id, t.chainID)
		}
		n.checked.Store(true)
	}
	if c.Method == methodChainID && n.floor != nil { // spare a short-lived process the request: it has just checked the id
		return c.answer(fmt.Appendf(nil, `"%#x"`, t.chainID)), false, nil
	}
	return n.askAboveFloor(ctx, c)
}

// askAll asks every node at once for a number.
func (t *transport) askAll(ctx context.Context, method string) ([]uint64, []error) {
	numbers, errs := make([]uint64, len(t.nodes)), make([]error, len(t.nodes))
	var asking sync.WaitGroup
	for i, n := range t.nodes {
		asking.Go(func() { numbers[i], errs[i] = n.quantity(ctx, method) })
	}
	asking.Wait()
	return numbers, errs
}

// retry repeats an operation, with back-off, while its error includes a temporary one. A node that
// is up, and only throttles or lags, gets about twice as many rounds as one that is down.
func (t *transport) retry(ctx context.Context, operation func() error) error {
	pace := backoff.NewExponentialBackOff()
	pace.InitialInterval, pace.Multiplier, pace.MaxInterval = 100*time.Millisecond, 2, 5*time.Second
	var last error
	var rounds uint
	_, err := backoff.Retry(ctx, func() (struct{}, error) {
		last = operation()
		rounds++
		temporary, ok := errors.AsType[*temporaryError](last)
		switch {
		case !ok, !temporary.up && rounds >= t.rounds:
			return struct{}{}, backoff.Permanent(last)
		case temporary.retryAfter > 0:
			return struct{}{}, backoff.RetryAfter(min(temporary.retryAfter, 30))
		default:
			return struct{}{}, last
		}
	}, backoff.WithBackOff(pace), backoff.WithMaxTries(2*t.rounds-1), backoff.WithMaxElapsedTime(time.Minute))
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	if temporary, ok := errors.AsType[*temporaryError](last); ok && temporary.up && t.isNode() {
		return chain.Limited(last)
	}
	return last
}

// temporaryError is a failure that is worth retrying.
type temporaryError struct {
	error
	up         bool // the server answers, but throttles or lags
	retryAfter int  // seconds, from the Retry-After header
}

func (e *temporaryError) Unwrap() error { return e.error }
