package api_test

import (
	"bufio"
	"fmt"
	"io"
	"math/big"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api"
)

func zeros(n int) string { return "[" + strings.Repeat("0,", n-1) + "0]" }

func TestABadRequestGetsItsCause(t *testing.T) {
	s := newFixture(t, relaytest.Config{}).serve(withFee)
	for _, c := range []struct {
		method, path, body string
		headers            []string
		status             int
		cause              string
	}{
		{"POST", "/v1/messages", `[]`, bearer, 202, "[]"},
		{"POST", "/v1/messages", zeros(10_000), bearer, 202, "malformed"},
		{"POST", "/v1/messages", zeros(10_001), bearer, 413, "at most 10000 messages"},
		{"POST", "/v1/messages", zeros(101), nil, 413, "at most 100 messages"},
		{"POST", "/v1/messages", `{}`, bearer, 400, "array"},
		{"POST", "/v1/messages", `[{"domain":`, bearer, 400, "unexpected EOF"},
		{"POST", "/v1/messages", `[0`, bearer, 400, "EOF"},
		{"POST", "/v1/messages", `[] []`, bearer, 400, "more follows"},
		{"POST", "/v1/messages", ``, bearer, 400, "body is required"},
		{"POST", "/v1/messages?reference=a%00b", `[]`, bearer, 422, "control characters"},
		{"POST", "/v1/messages?reference=a", `[]`, nil, 401, "needs the API key"},
		{"POST", "/v1/lookup", `["0x12"]`, nil, 422, "hex string"},
		{"POST", "/v1/cancellations", `{}`, nil, 422, "domain"},
		{"GET", "/v1/messages/0x12", ``, nil, 422, "64 hex digits"},
		{"GET", "/v1/messages?recipent=0x12", ``, bearer, 422, "unknown query parameter"},
		{"GET", "/v1/messages?payer=0x12", ``, bearer, 422, "query.payer"},
		{"GET", "/v1/changes?recipient=0x" + strings.Repeat("0", 40), ``, bearer, 422, "zero address"},
		{"GET", "/v1/changes?limit=1001", ``, bearer, 422, "query.limit"},
	} {
		response, body := s.request(c.method, c.path, c.body, c.headers...)
		assert.Equal(t, c.status, response.StatusCode, "%s %.20s: %.200s", c.path, c.body, body)
		assert.Contains(t, body, c.cause)
	}
}

// raw sends the start of a request, and waits for the answer's status.
func (s *service) raw(text string) (status int) {
	conn, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
	require.NoError(s.t, err)
	defer conn.Close()
	require.NoError(s.t, conn.SetDeadline(time.Now().Add(hang)))
	_, err = io.WriteString(conn, text)
	require.NoError(s.t, err)
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	require.NoError(s.t, err)
	require.NoError(s.t, response.Body.Close())
	return response.StatusCode
}

func TestASlowOrEndlessBodyIsCutOff(t *testing.T) {
	f := newFixture(t, relaytest.Config{})
	const start = "POST /v1/messages HTTP/1.1\r\nHost: relayer\r\n"
	hasty := f.serve(func(c *api.Config) { c.ReadTimeout = 500 * time.Millisecond })
	assert.Equal(t, http.StatusRequestTimeout, hasty.raw(start+"Content-Length: 100\r\n\r\n["))

	s := f.serve()
	assert.Equal(t, http.StatusRequestEntityTooLarge, s.raw(start+"Authorization: Bearer "+apiKey+"\r\nContent-Length: 99999999999\r\n\r\n"))
	assert.Equal(t, http.StatusRequestEntityTooLarge, s.raw(start+"Content-Length: 262145\r\n\r\n"))
	chunk := zeros(131_072) // one byte too long, so that all of it is read before the answer
	assert.Equal(t, http.StatusRequestEntityTooLarge,
		s.raw(fmt.Sprintf("%sTransfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n", start, len(chunk), chunk)))
}

func TestASlowClientHoldsOnlyItsOwnRoom(t *testing.T) {
	s := newFixture(t, relaytest.Config{}).serve(withFee, func(c *api.Config) { c.ClientIPHeader, c.ReadTimeout = "X-Real-Ip", hang })
	from := func(address string) int {
		response, _ := s.request(http.MethodPost, "/v1/messages", "[]", "X-Real-Ip", address)
		return response.StatusCode
	}
	for range 8 {
		conn, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
		require.NoError(t, err)
		defer conn.Close()
		_, err = io.WriteString(conn, "POST /v1/messages HTTP/1.1\r\nHost: relayer\r\nX-Real-Ip: 192.0.2.1\r\nExpect: 100-continue\r\nContent-Length: 262144\r\n\r\n")
		require.NoError(t, err)
		line, err := bufio.NewReader(conn).ReadString('\n')
		require.NoError(t, err)
		require.Contains(t, line, "100 Continue")
	}
	assert.Equal(t, http.StatusTooManyRequests, from("192.0.2.1"))
	assert.Contains(t, []int{from("192.0.2.2"), from("192.0.2.3")}, http.StatusAccepted)
}

func TestOnlyAnonymousCallersHaveARate(t *testing.T) {
	s := newFixture(t, relaytest.Config{}).serve(withFee, func(c *api.Config) { c.Rate, c.ClientIPHeader = 1, "X-Forwarded-For" })
	post := func(headers ...string) answer {
		response, _ := s.request(http.MethodPost, "/v1/messages", zeros(100), headers...)
		return response
	}
	from := func(address string) int { return post("X-Forwarded-For", address).StatusCode }
	assert.Equal(t, http.StatusAccepted, from("2001:db8::1"))
	assert.Equal(t, http.StatusTooManyRequests, from("2001:db8::2"), "the same /64")
	assert.Equal(t, http.StatusTooManyRequests, from("192.0.2.9, 2001:db8::1"), "only the proxy's own entry counts")
	assert.Equal(t, "1", post("X-Forwarded-For", "2001:db8::1").Header.Get("Retry-After"))
	// One address in thousands shares the first one's bucket, so either of two will do.
	assert.Contains(t, []int{from("192.0.2.1"), from("192.0.2.2")}, http.StatusAccepted)
	for range 3 {
		assert.Equal(t, http.StatusAccepted, post(append(bearer, "X-Forwarded-For", "2001:db8::1")...).StatusCode)
	}
}

func TestNobodyTakesAnotherCallersRoom(t *testing.T) {
	onBothDatabases(t, relaytest.Config{}, func(t *testing.T, f *fixture) {
		s := f.serve(withFee, holding, func(c *api.Config) { c.Relayer.MaxQueued = 520 })
		var seq uint64
		paying := func(payer, count int) (messages []*relay.Signed) {
			for range count {
				seq++
				messages = append(messages, f.Signed(f.Payers[payer], seq, relaytest.Pay(shop, 1), relaytest.Pay(treasury, 10*price)))
			}
			return messages
		}
		s.post(s.visitor, paying(0, 100)...)
		s.post(s.visitor, paying(0, 100)...)
		assert.Equal(t, []string{"queued", "payer_queue_full"}, outcomes(s.post(s.visitor, paying(0, 57)...))[55:])
		assert.Equal(t, []string{"queued", "queue_full"}, outcomes(s.post(s.visitor, paying(1, 5)...))[3:])
		_, err := s.visitor.Post(t.Context(), "", paying(2, 1)...)
		requireRefusal(t, err, http.StatusServiceUnavailable, "queue_full")

		assert.Equal(t, []string{"queued", "queue_full"}, outcomes(s.post(s.operator, paying(0, 261)...))[259:])
		_, err = s.operator.Post(t.Context(), "", paying(2, 1)...)
		requireRefusal(t, err, http.StatusServiceUnavailable, "queue_full")
	})
}

func TestTheSpendingCapClosesTheDoor(t *testing.T) {
	f := newFixture(t, relaytest.Config{})
	s := f.serve(func(c *api.Config) { c.Relayer.SpendingCap = new(big.Int) })
	_, err := s.operator.Post(t.Context(), "", f.Signed(f.Payers[0], 0, relaytest.Pay(shop, 1)))
	requireRefusal(t, err, http.StatusServiceUnavailable, "spending_cap")
}

func TestCORSIsOffUntilOriginsAreGiven(t *testing.T) {
	f := newFixture(t, relaytest.Config{})
	const origin = "https://shop.example"
	closed, open := f.serve(), f.serve(func(c *api.Config) { c.Origins = []string{origin} })
	allowed := func(s *service, origin, headers string) string {
		response, _ := s.request(http.MethodOptions, "/v1/messages", "",
			"Origin", origin, "Access-Control-Request-Method", "POST", "Access-Control-Request-Headers", headers)
		return response.Header.Get("Access-Control-Allow-Origin")
	}
	assert.Empty(t, allowed(closed, origin, "content-type"))
	assert.Equal(t, origin, allowed(open, origin, "content-type"))
	assert.Empty(t, allowed(open, "https://other.example", "content-type"))
	assert.Empty(t, allowed(open, origin, "authorization"))

	refused, _ := open.request(http.MethodPost, "/v1/messages", "[]", "Origin", origin, "Authorization", "Bearer wrong")
	assert.Equal(t, origin, refused.Header.Get("Access-Control-Allow-Origin"), "a page can read why it was refused")
}
