package failover

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/common/hexutil"
	json "github.com/go-json-experiment/json/v1" // encoding/json's API, several times as fast on large receipts

	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/internal/redact"
)

const (
	maxReply = 256 << 20
	// checkTimeout stops an unresponsive fallback URL from delaying every command.
	checkTimeout = 5 * time.Second
)

// node is one URL.
type node struct {
	url      string
	name     string // the part of the URL that may be shown
	scrub    *strings.Replacer
	http     *http.Client
	checked  atomic.Bool // whether its chain id is known to be right
	failures failureHistory
	replicas replicas
	floor    *floor // shared by all the nodes
}

func newNode(rawURL string, client *http.Client) (*node, error) {
	u, err := url.Parse(strings.TrimSpace(rawURL))
	if err != nil || u.Host == "" {
		return nil, errors.New("it should look like https://host/path or http://127.0.0.1:8545")
	}
	if u.Scheme != "http" && u.Scheme != "https" {
		return nil, fmt.Errorf("%s is not supported: give the provider's http:// or https:// URL", redact.URL(rawURL))
	}
	return &node{url: u.String(), name: redact.URL(rawURL), scrub: redact.Scrubber(u), http: client}, nil
}

// anyValue takes any JSON value, and keeps none of it.
type anyValue struct{}

func (*anyValue) UnmarshalJSON([]byte) error { return nil }

// post makes one request.
func (n *node) post(ctx context.Context, body []byte) *response {
	status, header, content, err := n.exchange(ctx, body)
	if err != nil {
		if !errors.Is(err, context.Canceled) {
			n.checked.Store(false) // the URL may serve another chain when it recovers
		}
		timedOut := errors.Is(err, context.DeadlineExceeded)
		if withURL, ok := errors.AsType[*url.Error](err); ok {
			err = withURL.Err
		}
		return &response{timedOut: timedOut, err: fmt.Errorf("%s: %s", n.name, n.scrub.Replace(err.Error()))}
	}
	var reply struct {
		Error  *rpcError `json:"error"`
		Result *anyValue `json:"result"`
	}
	isJSON := json.Unmarshal(content, &reply) == nil || json.Valid(content)
	r := &response{status: status, body: content, rpcErr: reply.Error, null: reply.Result == nil}
	if r.rpcErr != nil || !isJSON || status != http.StatusOK {
		text := n.scrub.Replace(string(content)) // some providers repeat the API key in errors
		r.body = []byte(text)
		r.err = fmt.Errorf("%s answered HTTP %d: %.200s", n.name, status, printable.Text(strings.TrimSpace(text)))
		r.retryAfter, _ = strconv.Atoi(header.Get("Retry-After"))
	}
	return r
}

func (n *node) exchange(ctx context.Context, body []byte) (status int, header http.Header, content []byte, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, n.url, bytes.NewReader(body))
	if err != nil {
		return 0, nil, nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := n.http.Do(request)
	if err != nil {
		return 0, nil, nil, err
	}
	defer response.Body.Close()
	content, err = io.ReadAll(http.MaxBytesReader(nil, response.Body, maxReply))
	return response.StatusCode, response.Header, content, err
}

// quantity calls a method that takes nothing and returns a number.
func (n *node) quantity(ctx context.Context, method string) (uint64, error) {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	r := n.post(ctx, request(method))
	if r.err != nil {
		return 0, r.unavailable()
	}
	var answer struct {
		Result *hexutil.Uint64 `json:"result"`
	}
	if err := json.Unmarshal(r.body, &answer); err != nil || answer.Result == nil {
		return 0, fmt.Errorf("%s did not answer %s: %.200s", n.name, method, printable.Text(n.scrub.Replace(string(r.body))))
	}
	return uint64(*answer.Result), nil
}
