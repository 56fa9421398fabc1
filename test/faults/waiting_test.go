package faults

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// Standard error is a pipe here, as it is in a script, so no progress bar is drawn.
func TestACommandSaysWhatItWaitsFor(t *testing.T) {
	t.Parallel()
	for name, args := range map[string]func(*world) []string{
		"submit, for a block": func(w *world) []string {
			return []string{"submit", w.file(w.transfer(1, 10))}
		},
		"approve, for a block": func(w *world) []string {
			return []string{"approve", "--token", w.Token.Hex(), "--amount", "5", "--yes"}
		},
		"submit, for a scheduled time": func(w *world) []string {
			return []string{"submit", w.file(w.scheduled(1, 10, time.Hour)), "--wait"}
		},
		"status, for a node that hangs": func(w *world) []string {
			return []string{"status", w.file(w.transfer(1, 10)), "--rpc-url", hangingNode(w.t)}
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, relaytest.Config{Chain: devnet.Config{Manual: true}}).funded()
			command := w.machine().Start(args(w)...)

			// The limit is loose for a busy machine, and still below every timeout that the command has.
			require.EventuallyWithT(t, func(t *assert.CollectT) {
				require.Regexp(t, `(?m)^Waiting\b.+`, command.Stderr())
			}, 18*time.Second, 50*time.Millisecond)
		})
	}
}

// hangingNode returns the URL of a server that takes requests and never answers.
func hangingNode(t *testing.T) string {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body) // only then does the server notice that the caller has gone
		select {
		case <-r.Context().Done():
		case <-t.Context().Done():
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}
