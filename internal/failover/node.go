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
	// codeLimitExceeded is EIP-1474's. Providers use it both for rate limits and for eth_getLogs ranges.
	codeLimitExceeded = -32005
)

// node is one URL.
type node struct {
	url     string
	name    string // the part of the URL that may be shown
	scrub   *strings.Replacer
	http    *http.Client
	checked atomic.Bool // whether its chain id is known to be right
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

// reply is the part of a JSON-RPC reply that decides where a request goes next.
type reply struct {
	Error *struct {
		Code int `json:"code"`
	} `json:"error"`
}

// post returns the node's JSON-RPC reply, which may hold a JSON-RPC error, or the reason it gave none.
func (n *node) post(ctx context.Context, body []byte) ([]byte, error) {
	status, header, content, err := n.exchange(ctx, body)
	if err != nil {
		if !errors.Is(err, context.Canceled) {
			n.checked.Store(false) // the URL may serve another chain when it recovers
		}
		if withURL, ok := errors.AsType[*url.Error](err); ok {
			err = withURL.Err
		}
		return nil, &temporaryError{error: fmt.Errorf("%s: %s", n.name, n.scrub.Replace(err.Error()))}
	}
	var r reply
	isJSON := json.Unmarshal(content, &r) == nil || json.Valid(content)
	if r.Error != nil || !isJSON || status != http.StatusOK {
		content = []byte(n.scrub.Replace(string(content))) // some providers repeat the API key in errors
	}
	failure := func() error {
		return fmt.Errorf("%s answered HTTP %d: %.200s", n.name, status, printable.Text(strings.TrimSpace(string(content))))
	}
	limited := r.Error != nil && (r.Error.Code == http.StatusTooManyRequests ||
		r.Error.Code == codeLimitExceeded && !bytes.Contains(body, []byte(`"eth_getLogs"`)))

	switch {
	case status == http.StatusTooManyRequests || status > http.StatusInternalServerError || limited:
		seconds, _ := strconv.Atoi(header.Get("Retry-After"))
		return nil, &temporaryError{error: failure(), retryAfter: min(seconds, 30)}
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return nil, failure()
	case r.Error != nil || status == http.StatusOK && isJSON:
		return content, nil // some providers send an ordinary JSON-RPC error as a 400 or a 500
	case status == http.StatusInternalServerError || status == http.StatusRequestTimeout:
		return nil, &temporaryError{error: failure()}
	default:
		return nil, failure()
	}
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
	content, err := n.post(ctx, fmt.Appendf(nil, `{"jsonrpc":"2.0","id":1,"method":%q,"params":[]}`, method))
	if err != nil {
		return 0, err
	}
	var answer struct {
		Result *hexutil.Uint64 `json:"result"`
	}
	if err := json.Unmarshal(content, &answer); err != nil || answer.Result == nil {
		return 0, fmt.Errorf("%s did not answer %s: %.200s", n.name, method, printable.Text(n.scrub.Replace(string(content))))
	}
	return uint64(*answer.Result), nil
}
