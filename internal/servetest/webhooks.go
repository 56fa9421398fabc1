package servetest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"github.com/transferrelay/transferrelay/relay/api/wire"
)

// WebhookSecret signs the webhooks that a [Receiver] gets.
const WebhookSecret = "whsec_dGhlIHNlY3JldCBvZiB0aGUgd2ViaG9vayByZWNlaXZlcg=="

// Receiver records a relayer's webhooks.
type Receiver struct {
	mu      sync.Mutex
	changes []wire.Change
}

// NewReceiver starts a receiver for a relayer that is not running yet. It lasts until the test ends.
func NewReceiver(t testing.TB, r *Relayer) *Receiver {
	receiver := new(Receiver)
	server := httptest.NewServer(http.HandlerFunc(receiver.serve))
	t.Cleanup(server.Close)
	r.Env = append(r.Env, "TRANSFERRELAY_WEBHOOK_URL="+server.URL, "TRANSFERRELAY_WEBHOOK_SECRET="+WebhookSecret)
	return receiver
}

func (r *Receiver) serve(w http.ResponseWriter, request *http.Request) {
	var event wire.Event
	if err := json.NewDecoder(request.Body).Decode(&event); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.changes = append(r.changes, event.Data)
}

// Changes returns what has arrived, in that order.
func (r *Receiver) Changes() []wire.Change {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.changes)
}
