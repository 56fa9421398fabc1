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
	var reply []byte
	err = t.retry(request.Context(), func() (err error) {
		reply, err = t.round(request.Context(), body)
		return err
	})
	if err != nil {
		return nil, err
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(reply)), Request: request}, nil
}

// round tries each node once.
func (t *transport) round(ctx context.Context, body []byte) ([]byte, error) {
	var errs []error
	start := int(t.current.Load())
	for offset := range t.nodes {
		i := (start + offset) % len(t.nodes)
		reply, err := t.ask(ctx, t.nodes[i], body)
		if err == nil {
			t.current.CompareAndSwap(int64(start), int64(i)) // a late answer must not undo a newer choice
			return reply, nil
		}
		errs = append(errs, err)
	}
	return nil, errors.Join(errs...)
}

func (t *transport) ask(ctx context.Context, n *node, body []byte) ([]byte, error) {
	if t.chainID != 0 && !n.checked.Load() {
		id, err := n.quantity(ctx, "eth_chainId")
		if err != nil {
			return nil, err
		}
		if id != t.chainID {
			return nil, fmt.Errorf("%w: %s has chain id %d, not %d", ErrWrongChain, n.name, id, t.chainID)
		}
		n.checked.Store(true)
	}
	return n.post(ctx, body)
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

// retry repeats an operation, with back-off, while its error includes a temporary one.
func (t *transport) retry(ctx context.Context, operation func() error) error {
	pace := backoff.NewExponentialBackOff()
	pace.InitialInterval, pace.Multiplier = 100*time.Millisecond, 2
	var last error
	_, err := backoff.Retry(ctx, func() (struct{}, error) {
		last = operation()
		switch temporary, ok := errors.AsType[*temporaryError](last); {
		case !ok:
			return struct{}{}, backoff.Permanent(last)
		case temporary.retryAfter > 0:
			return struct{}{}, backoff.RetryAfter(temporary.retryAfter)
		default:
			return struct{}{}, last
		}
	}, backoff.WithBackOff(pace), backoff.WithMaxTries(t.rounds), backoff.WithMaxElapsedTime(time.Minute))
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return last
}

// temporaryError is a failure that is worth retrying.
type temporaryError struct {
	error
	retryAfter int // seconds, from the Retry-After header
}

func (e *temporaryError) Unwrap() error { return e.error }
