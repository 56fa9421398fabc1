package failover_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/failover"
	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/redact"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

var impatient = failover.Dialer{Rounds: 1}

func startChain(t *testing.T, id uint64) string {
	t.Helper()
	chain, err := devnet.New(devnet.Config{ChainID: id, Listen: true})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, chain.Close()) })
	return chain.URL()
}

// provider answers eth_chainId for chain 1, and leaves other requests to the handler.
func provider(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); strings.Contains(string(body), "eth_chainId") {
			fmt.Fprint(w, `{"jsonrpc":"2.0","id":1,"result":"0x1"}`)
			return
		}
		handler(w, r)
	}))
	t.Cleanup(server.Close)
	return server
}

func TestFailsOverAndStaysWithTheURLThatWorks(t *testing.T) {
	url := startChain(t, 1)
	first, second := faultproxy.New(t, url), faultproxy.New(t, url)
	client, err := impatient.Dial(t.Context(), first.URL, second.URL)
	require.NoError(t, err)
	ask := func() error {
		_, err := client.BlockNumber(t.Context())
		return err
	}
	require.NoError(t, ask())
	require.Zero(t, second.Counts()["eth_blockNumber"])

	first.Set(faultproxy.Faults{DropReply: faultproxy.Method("eth_blockNumber")})
	require.NoError(t, ask())
	require.NoError(t, ask())
	require.Equal(t, 2, first.Counts()["eth_blockNumber"])

	second.Set(faultproxy.Faults{Down: true})
	err = ask()
	require.ErrorContains(t, err, second.URL+" answered HTTP 503")
	require.ErrorContains(t, err, first.URL+": EOF")

	first.Set(faultproxy.Faults{})
	require.NoError(t, ask())
}

func TestFailsOverFromAURLThatHangs(t *testing.T) {
	hanging := provider(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	client, err := failover.Dialer{Timeout: 300 * time.Millisecond}.Dial(t.Context(), hanging.URL, startChain(t, 1))
	require.NoError(t, err)
	_, err = client.BlockNumber(t.Context())
	require.NoError(t, err)
}

func TestLeavesAURLThatHasStoppedFollowingTheChain(t *testing.T) {
	stuck, live := startChain(t, 1), startChain(t, 1)
	miner, err := rpc.Dial(live)
	require.NoError(t, err)
	require.NoError(t, miner.Call(nil, "evm_mine"))

	client, err := failover.Dialer{MaxLag: time.Millisecond}.Dial(t.Context(), stuck, live)
	require.NoError(t, err)
	require.Eventually(t, func() bool {
		head, err := client.BlockNumber(t.Context())
		return err == nil && head == 2
	}, time.Minute, 5*time.Millisecond)
}

func TestLeavesAURLThatAnswersOnlyWithErrors(t *testing.T) {
	exhausted := provider(t, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"jsonrpc":"2.0","id":1,"error":{"code":-32000,"message":"monthly quota used up"}}`)
	})
	client, err := failover.Dialer{MaxLag: time.Millisecond}.Dial(t.Context(), exhausted.URL, startChain(t, 1))
	require.NoError(t, err)
	require.Eventually(t, func() bool {
		_, err := client.BlockNumber(t.Context())
		return err == nil
	}, time.Minute, 5*time.Millisecond)
}

func TestALateAnswerDoesNotBringBackAURLThatWasLeft(t *testing.T) {
	var requests atomic.Int64
	asked, answer := make(chan struct{}), make(chan struct{})
	left := provider(t, func(w http.ResponseWriter, _ *http.Request) {
		switch requests.Add(1) {
		case 1:
			close(asked)
			<-answer
		case 2:
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		fmt.Fprint(w, `{"jsonrpc":"2.0","id":1,"result":"0x0"}`)
	})
	client, err := impatient.Dial(t.Context(), left.URL, startChain(t, 1))
	require.NoError(t, err)
	ask := func() error {
		_, err := client.BlockNumber(t.Context())
		return err
	}
	late := make(chan error)
	go func() { late <- ask() }()
	<-asked
	err = ask()
	close(answer)
	require.NoError(t, errors.Join(err, <-late, ask()))
	require.EqualValues(t, 2, requests.Load())
}

func TestAnotherChainIsNeverUsed(t *testing.T) {
	ours, theirs := faultproxy.New(t, startChain(t, 1)), faultproxy.New(t, startChain(t, 2))
	_, err := failover.Dialer{}.Dial(t.Context(), ours.URL, theirs.URL)
	require.ErrorIs(t, err, failover.ErrWrongChain)

	theirs.Set(faultproxy.Faults{Down: true})
	client, err := impatient.Dial(t.Context(), theirs.URL, ours.URL)
	require.NoError(t, err)
	theirs.Set(faultproxy.Faults{})
	ours.Set(faultproxy.Faults{Down: true})
	_, err = client.BlockNumber(t.Context())
	require.ErrorIs(t, err, failover.ErrWrongChain)
	require.Zero(t, theirs.Total("eth_chainId"))
}

func TestBacksOffWhenRateLimited(t *testing.T) {
	proxy := faultproxy.New(t, startChain(t, 1))
	client, err := failover.Dialer{}.Dial(t.Context(), proxy.URL)
	require.NoError(t, err)
	proxy.Set(faultproxy.Faults{RateLimited: 2})
	_, err = client.BlockNumber(t.Context())
	require.NoError(t, err)
	require.Equal(t, 3, proxy.Counts()["eth_blockNumber"])

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = client.BlockNumber(ctx)
	require.ErrorIs(t, err, context.Canceled)
}

// scripted starts a node at block 100 that gives a failure to the calls that fails picks. It returns a
// client, and the count of calls since the first.
func scripted(t *testing.T, failure *faultproxy.Error, fails func(method string, count int64) bool) (*rpc.Client, *atomic.Int64) {
	t.Helper()
	calls := new(atomic.Int64)
	proxy := faultproxy.New(t, provider(t, http.NotFound).URL)
	proxy.Use(faultproxy.Profile{Wrap: func(faultproxy.Handler) faultproxy.Handler {
		return func(_ context.Context, c faultproxy.Call) (json.RawMessage, error) {
			if c.Method != "eth_chainId" && fails(c.Method, calls.Add(1)) {
				return nil, failure
			}
			return json.RawMessage(`"0x64"`), nil
		}
	}})
	client, err := failover.Dialer{Rounds: 2}.Dial(t.Context(), proxy.URL)
	require.NoError(t, err)
	return client.Client(), calls
}

func TestAFailureIsJudgedByWhatTheNodeDoesNext(t *testing.T) {
	const answered, refused, unavailable = "answered", "refused", "unavailable"
	always := func(string, int64) bool { return true }
	thatCall := func(method string, _ int64) bool { return method != "eth_blockNumber" }
	twice := func(_ string, count int64) bool { return count <= 2 }
	everyOther := func(_ string, count int64) bool { return count%2 == 1 }
	for name, c := range map[string]struct {
		status, code  int
		method, block string
		fails         func(string, int64) bool
		outcome       string
		calls, again  int64 // for the first request, and for the same once more if it was refused
	}{
		"a revert":                {200, 3, "eth_call", "latest", thatCall, refused, 1, 1},
		"a revert in a 500":       {500, 3, "eth_call", "latest", thatCall, refused, 1, 1},
		"a rejected transaction":  {200, -32000, "eth_sendRawTransaction", "", thatCall, refused, 1, 1},
		"an unknown method":       {200, -32601, "eth_feeHistory", "", thatCall, refused, 1, 1},
		"too large by its status": {413, -32614, "eth_getLogs", "", thatCall, refused, 1, 1},
		"too large in a 200":      {200, -32005, "eth_getLogs", "", thatCall, refused, 9, 1},
		"too large in a 503":      {503, -32011, "eth_getLogs", "", thatCall, refused, 9, 1},
		"pruned state in a 403":   {403, -32602, "eth_call", "0x1", thatCall, refused, 9, 1},
		"a throttle that passes":  {200, -32005, "eth_getLogs", "", twice, answered, 3, 0},
		"a throttled transaction": {200, -32007, "eth_sendRawTransaction", "", twice, answered, 3, 0},
		"a throttle that lasts":   {200, -32016, "eth_call", "latest", always, unavailable, 6, 0},
		"an outage":               {503, -32011, "eth_getLogs", "", always, unavailable, 4, 0},
		"a wrong API key":         {401, -32600, "eth_call", "latest", always, unavailable, 1, 0},
		"a lagging replica":       {200, -32000, "eth_call", "0x64", everyOther, answered, 4, 0},
		"a node that is behind":   {200, -32000, "eth_call", "0x65", thatCall, unavailable, 27, 0},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			client, calls := scripted(t, &faultproxy.Error{Status: c.status, Code: c.code, Message: "no"}, c.fails)
			ask := func() string {
				switch err := client.Call(nil, c.method, struct{}{}, c.block); {
				case err == nil:
					return answered
				case chain.Refused(err):
					return refused
				}
				return unavailable
			}
			require.Equal(t, c.outcome, ask())
			require.Equal(t, c.calls, calls.Swap(0))
			if c.outcome == refused {
				require.Equal(t, refused, ask())
				require.Equal(t, c.again, calls.Load())
			}
		})
	}
}

func TestAURLNeverGoesBackInTime(t *testing.T) {
	url := startChain(t, 1)
	proxy := faultproxy.New(t, url)
	proxy.Use(faultproxy.LoadBalancer(time.Hour))
	client, err := failover.Dialer{}.Dial(t.Context(), proxy.URL)
	require.NoError(t, err)
	for range 4 {
		require.NoError(t, client.Client().Call(nil, "evm_mine"))
	}
	for range 2 { // one of these reaches the replica that is up to date
		_, err = client.BlockNumber(t.Context())
		require.NoError(t, err)
	}
	for range 4 {
		for _, number := range []*big.Int{nil, big.NewInt(5)} {
			header, err := client.HeaderByNumber(t.Context(), number)
			require.NoError(t, err)
			require.EqualValues(t, 5, header.Number.Int64())
		}
	}
}

func TestAReadThatOneURLRefusesGoesToAnother(t *testing.T) {
	url := startChain(t, 1)
	limited, full := faultproxy.New(t, url), faultproxy.New(t, url)
	limited.Use(faultproxy.Stack("BNB")...)
	client, err := impatient.Dial(t.Context(), limited.URL, full.URL)
	require.NoError(t, err)
	_, err = client.FilterLogs(t.Context(), ethereum.FilterQuery{ToBlock: common.Big1})
	require.NoError(t, err)
	_, err = client.BlockNumber(t.Context())
	require.NoError(t, err)
	require.Equal(t, map[string]int{"eth_chainId": 1, "eth_getLogs": 1}, full.Counts())
}

func TestErrorsHoldNoSecrets(t *testing.T) {
	withSecrets := func(url string) string {
		return strings.Replace(url, "//", "//SECRETuser:SECRETword@", 1) + "/v2/SECRETpath?key=SECRET%2Bquery"
	}
	check := func(err error) {
		t.Helper()
		require.Error(t, err)
		require.NotContains(t, err.Error(), "SECRET")
	}
	for _, status := range []int{200, 307, 401, 404, 429, 500} {
		for _, format := range []string{"\x1b[2J%s", `{"jsonrpc":"2.0","id":1,"error":{"code":-1,"message":"%s"}}`} {
			server := provider(t, func(w http.ResponseWriter, r *http.Request) {
				user, password, _ := r.BasicAuth()
				w.Header().Set("Location", r.RequestURI)
				w.WriteHeader(status)
				fmt.Fprintf(w, format, strings.Join([]string{"bad key", r.RequestURI, r.FormValue("key"), user, password}, " "))
			})
			client, err := impatient.Dial(t.Context(), withSecrets(server.URL))
			require.NoError(t, err)
			_, err = client.BlockNumber(t.Context())
			check(err)
			require.ErrorContains(t, err, "bad key /v2/[redacted]?key=[redacted]")
			require.NotContains(t, err.Error(), "\x1b")

			server.Close()
			_, err = client.BlockNumber(t.Context())
			check(err)
		}
	}
	for _, url := range []string{withSecrets("ws://127.0.0.1"), withSecrets("http://127.0.0.1:port"), "127.0.0.1/SECRETpath"} {
		_, err := impatient.Dial(t.Context(), url)
		check(err)
		require.ErrorIs(t, err, failover.ErrBadURL)
		require.NotContains(t, redact.URL(url), "SECRET")
	}
}

func TestAGarbledSuccessIsRetried(t *testing.T) {
	for _, garbled := range []string{"<html>Back soon</html>", `{"jsonrpc":"2.0","id":1,"result":null}`} {
		var calls atomic.Int64
		server := provider(t, func(w http.ResponseWriter, _ *http.Request) {
			if calls.Add(1) == 1 {
				fmt.Fprint(w, garbled)
			} else {
				fmt.Fprint(w, `{"jsonrpc":"2.0","id":1,"result":"0x7"}`)
			}
		})
		client, err := failover.Dialer{Rounds: 2}.Dial(t.Context(), server.URL)
		require.NoError(t, err)
		head, err := client.BlockNumber(t.Context())
		require.NoError(t, err)
		require.EqualValues(t, 7, head)
	}
}
