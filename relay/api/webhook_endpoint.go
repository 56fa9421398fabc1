package api

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

const (
	webhookTimeout = 15 * time.Second
	minSecretBytes = 24
	// longestRetryAfter keeps a receiver's mistake from putting a webhook off for good.
	longestRetryAfter = time.Hour
)

// endpoint posts signed webhooks to a receiver.
type endpoint struct {
	url     string
	signers []*standardwebhooks.Webhook
	http    *http.Client
}

// newEndpoint takes one secret or, during a rotation, several with spaces between them.
func newEndpoint(url, secrets string) (*endpoint, error) {
	e := &endpoint{url: url, http: &http.Client{
		Timeout:   webhookTimeout,
		Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, MaxIdleConnsPerHost: webhookSlots, IdleConnTimeout: time.Minute},
		// Following a redirect would turn the POST into a GET, and count that as delivered.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	for secret := range strings.SplitSeq(strings.Join(strings.Fields(secrets), " "), " ") {
		key, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(secret, "whsec_"))
		if err != nil || len(key) < minSecretBytes {
			return nil, fmt.Errorf("webhooks need a secret of whsec_ and at least %d bytes in base64, "+
				"such as whsec_$(openssl rand -base64 32)", minSecretBytes)
		}
		signer, err := standardwebhooks.NewWebhookRaw(key)
		if err != nil {
			return nil, err
		}
		e.signers = append(e.signers, signer)
	}
	return e, nil
}

// refusedError is a receiver's answer that is not a 2xx.
type refusedError struct {
	status     int
	retryAfter time.Duration // zero if it gave none
}

func (e *refusedError) Error() string { return fmt.Sprintf("the receiver answered %d", e.status) }

// overloaded reports whether the answer asks for fewer requests.
func (e *refusedError) overloaded() bool {
	return e.status == http.StatusTooManyRequests || e.status == http.StatusBadGateway || e.status == http.StatusGatewayTimeout
}

func (e *endpoint) post(ctx context.Context, id string, body []byte) error {
	now := time.Now()
	signatures := make([]string, len(e.signers))
	for i, signer := range e.signers {
		var err error
		if signatures[i], err = signer.Sign(id, now, body); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, e.url, bytes.NewReader(body))
	if err != nil {
		return errors.Unwrap(err)
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set(standardwebhooks.HeaderWebhookID, id)
	request.Header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standardwebhooks.HeaderWebhookSignature, strings.Join(signatures, " "))
	response, err := e.http.Do(request)
	if err != nil {
		return errors.Unwrap(err) // without the URL, which may hold a secret
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, 64<<10) // so that the connection can be used again
	if response.StatusCode/100 != 2 {
		return &refusedError{status: response.StatusCode, retryAfter: retryAfter(response.Header.Get("Retry-After"))}
	}
	return nil
}

// retryAfter reads a number of seconds or a date.
func retryAfter(header string) time.Duration {
	var pause time.Duration
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil {
		pause = time.Duration(seconds) * time.Second
	} else if date, err := http.ParseTime(header); err == nil {
		pause = time.Until(date)
	}
	return min(max(pause, 0), longestRetryAfter)
}
