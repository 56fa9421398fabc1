package api

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"time"

	"github.com/samber/lo"
	"golang.org/x/time/rate"

	"github.com/transferrelay/transferrelay/internal/clock"
	"github.com/transferrelay/transferrelay/internal/group"
	"github.com/transferrelay/transferrelay/internal/redact"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay/api/wire"
)

const (
	// A delivery needs one of webhookSlots to start, and keeps it for slotTime at most. So a receiver that hangs
	// for some messages delays the others only briefly, and still has fewer than a thousand requests open.
	webhookSlots = 32
	slotTime     = 500 * time.Millisecond

	// webhookRound is how many deliveries are taken from the outbox at once.
	webhookRound = 4 * webhookSlots
	// webhookLease is longer than a round's slowest delivery. Once it ends, another server takes the deliveries over.
	webhookLease = 2 * webhookTimeout
	// A failed delivery waits for about Poll, and then twice as long each time, up to this.
	longestWebhookPause = 10 * time.Minute
)

// webhooks delivers the journal's outbox.
type webhooks struct {
	*Server
	outbox   *store.Outbox
	endpoint *endpoint

	slots           chan struct{}
	sending         sync.WaitGroup
	finishing       group.Runner[*store.Delivery, struct{}]
	failureLogLimit rate.Sometimes

	mu        sync.Mutex
	heldUntil time.Time // nothing is sent before, at the receiver's request
}

func newWebhooks(ctx context.Context, s *Server) (*webhooks, error) {
	endpoint, err := newEndpoint(s.config.WebhookURL, s.config.WebhookSecret)
	if err != nil {
		return nil, err
	}
	outbox, err := s.journal.Outbox(ctx, s.config.WebhookURL)
	return &webhooks{
		Server: s, outbox: outbox, endpoint: endpoint,
		slots: make(chan struct{}, webhookSlots), failureLogLimit: rate.Sometimes{Interval: time.Minute},
	}, err
}

// run delivers until the context ends, and then for one webhookTimeout at most, while any is due.
func (w *webhooks) run(ctx context.Context) {
	defer w.endpoint.http.CloseIdleConnections()
	work, abort := clock.WithGrace(ctx, clock.System, webhookTimeout)
	defer abort()
	defer w.sending.Wait()

	for work.Err() == nil {
		last := ctx.Err() != nil
		if last {
			w.sending.Wait() // a delivery makes its message's next change due
		}
		switch {
		case w.startRound(work):
		case last:
			return
		default:
			clock.Sleep(ctx, w.config.Relayer.Poll/4)
		}
	}
}

// startRound starts the deliveries that are due, and reports whether there were any. It does not wait for them.
func (w *webhooks) startRound(ctx context.Context) bool {
	if time.Now().Before(w.holdFor(0)) {
		return false
	}
	deliveries, err := w.outbox.Take(ctx, webhookRound, webhookLease)
	if err != nil {
		w.logFailure(ctx, err)
	}
	for _, d := range deliveries {
		w.slots <- struct{}{}
		free := sync.OnceFunc(func() { <-w.slots })
		w.sending.Go(func() {
			timer := time.AfterFunc(slotTime, free)
			d.RetryAt = w.attempt(ctx, d)
			timer.Stop()
			free()
			if _, err := w.finishing.Do(context.WithoutCancel(ctx), []*store.Delivery{d}, w.finish); err != nil {
				w.logFailure(ctx, err)
			}
		})
	}
	return len(deliveries) > 0
}

func (w *webhooks) finish(ctx context.Context, deliveries []*store.Delivery) ([]struct{}, error) {
	return make([]struct{}, len(deliveries)), w.outbox.Finish(ctx, deliveries)
}

// attempt returns when to try again, or the zero time if the webhook was delivered.
func (w *webhooks) attempt(ctx context.Context, d *store.Delivery) (retryAt time.Time) {
	if until := w.holdFor(0); time.Now().Before(until) {
		return until
	}
	err := w.deliver(ctx, d)
	w.metrics.webhooks.WithLabelValues(lo.Ternary(err == nil, "delivered", "failed")).Inc()
	if err == nil {
		return time.Time{}
	}
	w.logFailure(ctx, err)

	pause := retryPause(w.config.Relayer.Poll, d.Attempts)
	if refusal, answered := errors.AsType[*refusedError](err); answered {
		pause += refusal.retryAfter
		if refusal.overloaded() {
			w.holdFor(max(refusal.retryAfter, w.config.Relayer.Poll))
		}
		if refusal.status == http.StatusGone {
			w.disable(ctx)
		}
	}
	return time.Now().Add(pause)
}

// retryPause doubles with each attempt. Its jitter keeps webhooks that failed together from coming back together.
func retryPause(first time.Duration, attempts int) time.Duration {
	pause := min(first<<min(attempts, 20), longestWebhookPause)
	return pause + rand.N(pause/2+1)
}

func (w *webhooks) disable(ctx context.Context) {
	w.holdFor(w.config.Relayer.Poll) // for the rest of the round
	if err := w.outbox.SetGone(ctx, true); err != nil {
		w.logFailure(ctx, err)
		return
	}
	w.log.ErrorContext(ctx, "the receiver answered 410 Gone, so webhooks are kept unsent until 'transferrelay admin resume' or a new URL")
}

// holdFor stops deliveries for a while, and returns when they may resume. With a pause of 0 it only reads that time.
func (w *webhooks) holdFor(pause time.Duration) time.Time {
	w.mu.Lock()
	defer w.mu.Unlock()
	if pause > 0 {
		w.heldUntil = lo.Latest(w.heldUntil, time.Now().Add(pause))
	}
	return w.heldUntil
}

func (w *webhooks) deliver(ctx context.Context, d *store.Delivery) error {
	if d.Alert != nil {
		digest := sha256.Sum256(d.Alert.Body)
		return w.endpoint.post(ctx, fmt.Sprintf("alert_%x", digest[:16]), d.Alert.Body)
	}
	body, err := json.Marshal(wire.Event{Type: wire.EventType, Timestamp: d.Time.UTC(), Data: changeOf(d.Change)})
	if err != nil {
		return err
	}
	return w.endpoint.post(ctx, fmt.Sprintf("msg_%x_%d", d.ID[:16], d.Cursor), body)
}

func (w *webhooks) logFailure(ctx context.Context, err error) {
	w.failureLogLimit.Do(func() {
		w.log.WarnContext(ctx, "a webhook failed, and will be sent again", "url", redact.URL(w.config.WebhookURL), "cause", err)
	})
}

func (w *webhooks) state(ctx context.Context) (*wire.Webhooks, error) {
	backlog, err := w.outbox.Backlog(ctx)
	if err != nil {
		return nil, err
	}
	gone, err := w.outbox.Gone(ctx)
	return &wire.Webhooks{Backlog: backlog, Disabled: gone}, err
}
