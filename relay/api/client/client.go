// Package client talks to a relayer's HTTP API. It needs no node, no database and no key with ether.
//
// [Client.Pay] makes a payment in one call. The other methods are the steps that it takes, and the
// rest of the API. Every request is idempotent, so the client retries after a rate limit, a server
// error or a network failure.
package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/internal/waiting"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
)

const (
	defaultPoll    = 250 * time.Millisecond
	requestTimeout = 90 * time.Second
	maxReplyBytes  = 256 << 20
)

// Client is a client of one relayer. It is safe for concurrent use once its fields are set.
type Client struct {
	HTTP     *http.Client
	Patience time.Duration // how long a request is retried
	Poll     time.Duration // how often [Client.Submit] asks for the status of its messages

	base   *url.URL
	apiKey string
}

// New returns a client of the relayer at a URL. With no API key it is anonymous. It makes no request.
func New(rawURL, apiKey string) (*Client, error) {
	base, err := url.Parse(rawURL)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, errors.New("a relayer's URL starts with http:// or https:// and a host")
	}
	return &Client{
		HTTP: &http.Client{Timeout: requestTimeout}, Patience: waiting.NodePatience, Poll: defaultPoll, base: base, apiKey: apiKey,
	}, nil
}

// Error is an HTTP error response from the relayer. The rejection of a single message is not an Error: it is in
// that message's report.
type Error struct {
	Status int    // the HTTP status code
	Code   string // a reason code, if the relayer gave one
	Detail string
}

func (e *Error) Error() string {
	return fmt.Sprintf("the relayer answered %d: %s", e.Status, e.Detail)
}

// Unwrap gives the reason that Code stands for, so that [errors.Is] and [relay.ReasonCode] find it.
func (e *Error) Unwrap() error {
	if e.Code == "" {
		return nil
	}
	return relay.Report{Status: relay.Rejected, Reason: e.Detail, ReasonCode: e.Code}.Err()
}

// Info describes the relayer, with this client's limits.
func (c *Client) Info(ctx context.Context) (*wire.Info, error) {
	return call[*wire.Info](ctx, c, "info", nil, nil)
}

// Prepare asks for a message to sign.
func (c *Client) Prepare(ctx context.Context, order wire.Order) (*wire.Prepared, error) {
	return call[*wire.Prepared](ctx, c, "prepare", nil, order)
}

// Post sends messages in one request, so they must fit in [wire.Limits]. It returns once the relayer has stored
// them, without waiting for execution. The reference may be empty.
func (c *Client) Post(ctx context.Context, reference string, messages ...*relay.Signed) ([]relay.Report, error) {
	reports, err := call[[]relay.Report](ctx, c, "messages", values{"reference": reference}, messages)
	if err != nil {
		return nil, err
	}
	answers := func(r relay.Report, m *relay.Signed) bool { return r.Status == relay.Rejected || r.ID == m.ID() }
	if !slices.EqualFunc(reports, messages, answers) {
		return nil, errors.New("the relayer's answer is not about the messages that it was given")
	}
	return reports, nil
}

// Message returns one message. If the relayer does not hold it, the [Error] has status 404.
func (c *Client) Message(ctx context.Context, id common.Hash) (*wire.Message, error) {
	return call[*wire.Message](ctx, c, "messages/"+id.Hex(), nil, nil)
}

// Lookup returns a report for each id, or nil where the relayer does not have the message. The
// number of ids is limited by [wire.Limits.Messages].
func (c *Client) Lookup(ctx context.Context, ids []common.Hash) ([]*relay.Report, error) {
	held, err := call[[]*relay.Report](ctx, c, "lookup", nil, ids)
	byID := map[common.Hash]*relay.Report{}
	for _, report := range held {
		if report != nil {
			byID[report.ID] = report
		}
	}
	reports := make([]*relay.Report, len(ids))
	for i, id := range ids {
		reports[i] = byID[id]
	}
	return reports, err
}

// List returns messages in the order they were admitted. It needs the API key.
func (c *Client) List(ctx context.Context, query wire.Query) (*wire.Page[wire.Message], error) {
	return call[*wire.Page[wire.Message]](ctx, c, "messages", valuesOf(query), nil)
}

// Changes returns changes of status in the order they happened. It needs the API key.
func (c *Client) Changes(ctx context.Context, query wire.Query) (*wire.Page[wire.Change], error) {
	return call[*wire.Page[wire.Change]](ctx, c, "changes", valuesOf(query), nil)
}

// Usage returns the API key's budget, and what its customer's messages have cost in the last 24 hours.
func (c *Client) Usage(ctx context.Context) (*wire.Usage, error) {
	return call[*wire.Usage](ctx, c, "usage", nil, nil)
}

// Cancel asks the relayer to send a cancellation instead of the messages that it covers. It returns those
// messages' reports from before the cancellation is sent.
func (c *Client) Cancel(ctx context.Context, cancellation *relay.SignedCancellation) ([]relay.Report, error) {
	return call[[]relay.Report](ctx, c, "cancellations", nil, cancellation)
}

// values are query parameters. An empty one is left out.
type values map[string]string

func valuesOf(q wire.Query) values {
	v := values{
		"payer": q.Payer, "recipient": q.Recipient, "token": q.Token, "status": q.Status, "reference": q.Reference,
		"after": strconv.FormatInt(q.After, 10),
	}
	for name, t := range map[string]time.Time{"since": q.Since, "until": q.Until} {
		if !t.IsZero() {
			v[name] = t.Format(time.RFC3339Nano)
		}
	}
	if q.Limit != 0 {
		v["limit"] = strconv.Itoa(q.Limit)
	}
	return v
}

// call sends a POST request, or a GET if the body is nil, and decodes the reply.
func call[T any](ctx context.Context, c *Client, path string, query values, body any) (result T, err error) {
	if c.base == nil {
		return result, errors.New("the Client was not made by New")
	}
	target := c.base.JoinPath("v1", path)
	parameters := target.Query()
	for name, value := range query {
		if value != "" {
			parameters.Set(name, value)
		}
	}
	target.RawQuery = parameters.Encode()

	method, payload := http.MethodGet, []byte(nil)
	if body != nil {
		method = http.MethodPost
		if payload, err = json.Marshal(body); err != nil {
			return result, fmt.Errorf("encode the request: %w", err)
		}
	}
	defer waiting.For(ctx, "for the relayer at %s to answer", c.base.Host)()
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval, pauses.MaxInterval = c.Poll, 20*c.Poll
	reply, err := backoff.Retry(ctx, func() ([]byte, error) { return c.exchange(ctx, method, target, payload) },
		backoff.WithBackOff(pauses), backoff.WithMaxElapsedTime(c.Patience))
	if err != nil {
		return result, err
	}
	if string(bytes.TrimSpace(reply)) == "null" || json.Unmarshal(reply, &result) != nil {
		return result, fmt.Errorf("%s does not answer as a relayer does", c.base.Host)
	}
	return result, nil
}

func (c *Client) exchange(ctx context.Context, method string, target *url.URL, payload []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, target.String(), bytes.NewReader(payload))
	if err != nil {
		return nil, backoff.Permanent(err)
	}
	request.Header.Set("Content-Type", "application/json")
	if c.apiKey != "" {
		request.Header.Set("Authorization", "Bearer "+c.apiKey)
	}
	response, err := c.HTTP.Do(request)
	if err != nil {
		// Unwrapping drops the URL, which may hold a secret.
		return nil, fmt.Errorf("reach the relayer at %s: %w", target.Host, errors.Unwrap(err))
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	switch status := response.StatusCode; {
	case err != nil:
		return nil, fmt.Errorf("read the relayer's answer: %w", err)
	case status < http.StatusMultipleChoices:
		return reply, nil
	case status == http.StatusTooManyRequests, status == http.StatusRequestTimeout, status >= http.StatusInternalServerError:
		return nil, readError(status, reply)
	default:
		return nil, backoff.Permanent(readError(status, reply))
	}
}

func readError(status int, reply []byte) *Error {
	var problem struct {
		Type, Detail string
		Errors       []struct{ Location, Message string }
	}
	_ = json.Unmarshal(reply, &problem) // a proxy's error page leaves only the status
	detail := cmp.Or(problem.Detail, http.StatusText(status))
	for _, fault := range problem.Errors {
		detail += fmt.Sprintf("; %s: %s", fault.Location, fault.Message)
	}
	code, _ := strings.CutPrefix(problem.Type, reasoncode.ProblemPrefix)
	return &Error{Status: status, Code: code, Detail: printable.Text(detail)}
}
