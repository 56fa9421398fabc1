package x402

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

// maxAnswerSize bounds what is read of a facilitator's answer, in bytes.
const maxAnswerSize = 1 << 20

// Client is a [Facilitator] that is reached over HTTP.
type Client struct {
	URL    string // such as https://relayer.example/x402
	APIKey string
	HTTP   *http.Client // http.DefaultClient if nil
}

// Supported implements [Facilitator].
func (c *Client) Supported(ctx context.Context) (*Supported, error) {
	return call[Supported](ctx, c, http.MethodGet, "supported", nil)
}

// Verify implements [Facilitator].
func (c *Client) Verify(ctx context.Context, request *Request) (*Verification, error) {
	return call[Verification](ctx, c, http.MethodPost, "verify", request)
}

// Reserve implements [Facilitator].
func (c *Client) Reserve(ctx context.Context, request *Request) (*Verification, error) {
	return call[Verification](ctx, c, http.MethodPost, "reserve", request)
}

// Release implements [Facilitator].
func (c *Client) Release(ctx context.Context, request *Request) error {
	_, err := call[struct{}](ctx, c, http.MethodPost, "release", request)
	return err
}

// Settle implements [Facilitator].
func (c *Client) Settle(ctx context.Context, request *Request) (*Settlement, error) {
	return call[Settlement](ctx, c, http.MethodPost, "settle", request)
}

func call[Answer any](ctx context.Context, c *Client, method, path string, request *Request) (*Answer, error) {
	answer := new(Answer)
	if err := c.exchange(ctx, method, path, request, answer); err != nil {
		return nil, fmt.Errorf("call the facilitator's /%s: %w", path, err)
	}
	return answer, nil
}

func (c *Client) exchange(ctx context.Context, method, path string, request *Request, answer any) error {
	var body bytes.Buffer
	if request != nil {
		if err := json.NewEncoder(&body).Encode(request); err != nil {
			return err
		}
	}
	req, err := http.NewRequestWithContext(ctx, method, strings.TrimRight(c.URL, "/")+"/"+path, &body)
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/json")
	if c.APIKey != "" {
		req.Header.Set("Authorization", "Bearer "+c.APIKey)
	}
	response, err := cmp.Or(c.HTTP, http.DefaultClient).Do(req)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, maxAnswerSize))
	if err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %.300q", response.Status, bytes.TrimSpace(data))
	}
	return json.Unmarshal(data, answer)
}

// NewClient returns a Client for `transferrelay serve` at a URL, with or without /x402. It keeps enough connections
// open for a seller's parallel requests.
func NewClient(url, apiKey string) *Client {
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, MaxIdleConnsPerHost: 256, IdleConnTimeout: time.Minute}
	url = strings.TrimSuffix(strings.TrimRight(url, "/"), "/x402") + "/x402"
	return &Client{URL: url, APIKey: apiKey, HTTP: &http.Client{Transport: transport, Timeout: 90 * time.Second}}
}
