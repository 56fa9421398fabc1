package client_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/client"
)

// Package api tests the client against a real relayer. These are the answers that one never gives.

func clientOf(t *testing.T, handler http.HandlerFunc) (*client.Client, *httptest.Server) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	c, err := client.New(server.URL+"/secret-path", "key")
	require.NoError(t, err)
	c.Poll = time.Millisecond
	return c, server
}

var message = &relay.Signed{Message: relay.Message{Payments: make([]relay.Payment, 1)}}

func TestACallIsRepeatedUntilItIsAnswered(t *testing.T) {
	var calls atomic.Int64
	c, _ := clientOf(t, func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "/secret-path/v1/messages", r.URL.Path)
		switch calls.Add(1) {
		case 1:
			panic(http.ErrAbortHandler)
		case 2:
			http.Error(w, "<html>", http.StatusBadGateway)
		case 3:
			w.WriteHeader(http.StatusTooManyRequests)
		default:
			fmt.Fprintf(w, `[{"id":"%s","status":"queued"}]`, message.ID())
		}
	})
	reports, err := c.Post(t.Context(), "", message)
	require.NoError(t, err)
	assert.Equal(t, []relay.Report{{ID: message.ID(), Status: relay.Queued}}, reports)
}

func TestAStrangeAnswerIsAnError(t *testing.T) {
	for _, body := range []string{"<html>", "null", "[]", `[{"status":"executed"}]`} {
		c, _ := clientOf(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) })
		_, err := c.Post(t.Context(), "", message)
		assert.Error(t, err, body)
	}
}

func TestErrorsAreSafeToPrint(t *testing.T) {
	c, server := clientOf(t, func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, `{"detail":"\u001b[2J"}`, http.StatusForbidden)
	})
	_, err := c.Info(t.Context())
	require.EqualError(t, err, "the relayer answered 403: \uFFFD[2J")

	server.Close()
	c.Patience = time.Nanosecond
	_, err = c.Info(t.Context())
	require.ErrorContains(t, err, "reach the relayer")
	assert.NotContains(t, err.Error(), "secret-path")
}

func TestItLinksNoNodeAndNoDatabase(t *testing.T) {
	output, err := exec.Command("go", "list", "-deps").Output()
	require.NoError(t, err)
	linked := strings.Fields(string(output))
	require.Contains(t, linked, "net/http")
	for _, heavy := range []string{"modernc.org/sqlite", "github.com/jackc/pgx/v5", "github.com/ethereum/go-ethereum/core", "github.com/ethereum/go-ethereum/node"} {
		assert.NotContains(t, linked, heavy)
	}
}
