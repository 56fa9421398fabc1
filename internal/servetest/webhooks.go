package servetest

import (
	"encoding/json"
	"errors"
	"io"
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
	alerts  []wire.Alert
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
	var alert wire.Alert
	body, err := io.ReadAll(request.Body)
	if err := errors.Join(err, json.Unmarshal(body, &event), json.Unmarshal(body, &alert)); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if event.Type == wire.EventType {
		r.changes = append(r.changes, event.Data)
	} else {
		r.alerts = append(r.alerts, alert)
	}
}

// Changes returns the changes that have arrived, in that order.
func (r *Receiver) Changes() []wire.Change {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.changes)
}

// Alerts returns the alerts that have arrived, in that order.
func (r *Receiver) Alerts() []wire.Alert {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.alerts)
}
