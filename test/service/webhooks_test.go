package service_test

import (
	"encoding/base64"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
)

// receive gives a relayer a webhook receiver, which takes either of two secrets as during a rotation.
func receive(t *testing.T, r *servetest.Relayer, answer func(http.ResponseWriter, *http.Request, wire.Change)) {
	secrets := []string{servetest.WebhookSecret, "whsec_" + base64.StdEncoding.EncodeToString([]byte("the secret that is to replace it"))}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, err := io.ReadAll(request.Body)
		if err != nil {
			return // the relayer has been killed
		}
		for _, secret := range secrets {
			assert.NoError(t, lo.Must(standardwebhooks.NewWebhook(secret)).Verify(body, request.Header))
		}
		var event wire.Event
		assert.NoError(t, json.Unmarshal(body, &event))
		answer(w, request, event.Data)
	}))
	t.Cleanup(func() { r.Kill(); server.Close() })
	r.Env = append(r.Env, "TRANSFERRELAY_WEBHOOK_URL="+server.URL, "TRANSFERRELAY_WEBHOOK_SECRET="+strings.Join(secrets, " "))
}

func TestAReceiverThatHangsHoldsUpNoOtherWebhook(t *testing.T) {
	rig := newRig(t, relaytest.Config{})
	rig.AutoMine(poll)
	r, messages := servetest.New(t, rig.World, rig.Proxy.URL, sqlite(t), brisk...), stream(rig.World, 101)
	var hanging atomic.Int32
	told := make(chan int32, 8)
	receive(t, r, func(_ http.ResponseWriter, request *http.Request, change wire.Change) {
		if change.ID != messages[100].ID() {
			hanging.Add(1)
			<-request.Context().Done()
			hanging.Add(-1000)
		} else if change.Status == relay.Executed {
			told <- hanging.Load()
		}
	})
	post(t, r.Start(), messages[:100])
	require.Eventually(t, func() bool { return hanging.Load() != 0 }, hang, poll)
	post(t, r, messages[100:])
	select {
	case open := <-told:
		assert.EqualValues(t, 100, open, "it comes while all the others still hang")
	case <-time.After(hang):
		t.Fatal("no webhook told of the last message")
	}
}

func TestWebhooksHeedTheReceiver(t *testing.T) {
	rig := newRig(t, relaytest.Config{})
	r, messages := servetest.New(t, rig.World, rig.Proxy.URL, sqlite(t), "--max-wait", "1h"), stream(rig.World, 22)
	var mu sync.Mutex
	attempts, status := map[common.Hash][]time.Time{}, http.StatusServiceUnavailable
	receive(t, r, func(w http.ResponseWriter, _ *http.Request, change wire.Change) {
		mu.Lock()
		defer mu.Unlock()
		if attempts[change.ID] = append(attempts[change.ID], time.Now()); len(attempts[change.ID]) == 1 {
			w.Header().Set("Retry-After", "2")
			w.WriteHeader(status)
		}
	})
	attemptsAt := func(m *relay.Signed) []time.Time {
		mu.Lock()
		defer mu.Unlock()
		return slices.Clone(attempts[m.ID()])
	}
	post(t, r.Start("--poll", "400ms"), messages[:20])
	awaitMetrics(t, r, `webhooks_total{result="delivered"} 20`)
	pauses := lo.Map(messages[:20], func(m *relay.Signed, _ int) time.Duration { return attemptsAt(m)[1].Sub(attemptsAt(m)[0]) })
	assert.GreaterOrEqual(t, slices.Min(pauses), 2*time.Second, "a busy machine can only lengthen these")

	mu.Lock()
	status = http.StatusGone
	mu.Unlock()
	post(t, r, messages[20:21])
	awaitMetrics(t, r, "webhooks_disabled 1")
	r.Kill()
	post(t, r.Start("--poll", "20ms"), messages[21:])
	assert.Contains(t, admin(t, r, "status"), "Webhooks: 2 undelivered, and disabled")
	assert.Never(t, func() bool { return len(attemptsAt(messages[21])) > 0 }, 10*poll, poll)

	mu.Lock()
	status = http.StatusOK
	mu.Unlock()
	admin(t, r, "resume")
	require.Eventually(t, func() bool { return len(attemptsAt(messages[21])) == 1 }, hang, poll)
}
