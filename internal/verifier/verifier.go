// Package verifier submits the source of a deployed contract to Sourcify and Etherscan for verification.
package verifier

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/transferrelay/transferrelay/internal/deployment"
	"github.com/transferrelay/transferrelay/internal/redact"
	"github.com/transferrelay/transferrelay/internal/waiting"
)

const (
	// patience is how long a service has to find the contract, compile it and give its verdict.
	patience  = 5 * time.Minute
	maxAnswer = 8 << 20
)

// Service is a place that verifies source code.
type Service interface {
	fmt.Stringer
	// submit sends the source, and returns the id of a job.
	submit(ctx context.Context, contract deployment.Record) (job string, err error)
	// verdict returns nil if the job has verified the contract.
	verdict(ctx context.Context, contract deployment.Record, job string) error
}

// The answers of a service that are neither a verdict nor a refusal.
var (
	errVerifiedBefore = errors.New("it is already verified")
	errNotYet         = errors.New("no verdict yet")
	errResubmit       = errors.New("the job came too early")
)

func notYet(why string) error { return fmt.Errorf("%w: %.200s", errNotYet, why) }

// Verify submits a contract and waits for the verdict. It reports whether the service had verified it before.
func Verify(ctx context.Context, service Service, contract deployment.Record) (before bool, err error) {
	defer waiting.For(ctx, "for %s to verify the source", service)()
	var job string
	step := func() (err error) {
		if job == "" {
			if job, err = service.submit(ctx, contract); err != nil {
				return err
			}
		}
		err = service.verdict(ctx, contract, job)
		if errors.Is(err, errResubmit) {
			job = ""
		}
		return err
	}
	pace := backoff.NewExponentialBackOff()
	pace.InitialInterval, pace.MaxInterval = 250*time.Millisecond, 5*time.Second
	_, stopped := backoff.Retry(ctx, func() (struct{}, error) {
		err = step()
		if errors.Is(err, errNotYet) {
			return struct{}{}, err
		}
		return struct{}{}, nil
	}, backoff.WithBackOff(pace), backoff.WithMaxElapsedTime(patience))
	switch {
	case stopped != nil && ctx.Err() != nil:
		return false, ctx.Err()
	case err == nil, errors.Is(err, errVerifiedBefore):
		return err != nil, nil
	}
	return false, fmt.Errorf("%s: %w", service, err)
}

// client follows no redirect, which would hand an API key to another host.
var client = &http.Client{
	Timeout:       time.Minute,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// exchange makes a request, which is a GET if it has no body, and decodes the answer whatever its HTTP status.
// Its errors leave out the URL's path and query.
func exchange(ctx context.Context, target, contentType string, body io.Reader, answer any) error {
	method := http.MethodPost
	if body == nil {
		method = http.MethodGet
	}
	request, err := http.NewRequestWithContext(ctx, method, target, body)
	if err != nil {
		return errors.New("its URL should look like https://host/path")
	}
	request.Header.Set("Content-Type", contentType)
	response, err := client.Do(request)
	if err != nil {
		return fmt.Errorf("%s: %w", redact.URL(target), errors.Unwrap(err)) // a url.Error quotes the URL
	}
	defer response.Body.Close()
	err = json.NewDecoder(io.LimitReader(response.Body, maxAnswer)).Decode(answer)
	switch {
	case response.StatusCode == http.StatusTooManyRequests || response.StatusCode > http.StatusInternalServerError:
		return notYet("it answers HTTP " + response.Status)
	case err != nil:
		return fmt.Errorf("%s answered HTTP %s, and not with the JSON of its API", redact.URL(target), response.Status)
	}
	return nil
}
