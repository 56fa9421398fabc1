package api

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/samber/lo"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"golang.org/x/sync/errgroup"

	"github.com/transferrelay/transferrelay/internal/clock"
	"github.com/transferrelay/transferrelay/internal/redact"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay/api/wire"
)

const (
	webhookTimeout     = 10 * time.Second
	webhookConnections = 32
	webhookRound       = 4 * webhookConnections
	// webhookLease outlasts the slowest round. After it, another server repeats a dead one's.
	webhookLease = time.Minute
	// A failed delivery waits for Poll, and then twice as long each time, up to this.
	longestWebhookPause = 10 * time.Minute

	minSecretBytes = 24
)

// webhooks delivers the journal's outbox.
type webhooks struct {
	*Server
	outbox *store.Outbox
	signer *standardwebhooks.Webhook
	http   *http.Client
}

func parseWebhookSecret(secret string) (*standardwebhooks.Webhook, error) {
	key, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(secret, "whsec_"))
	if err != nil || len(key) < minSecretBytes {
		return nil, fmt.Errorf("webhooks need a secret of whsec_ and at least %d bytes in base64, such as whsec_$(openssl rand -base64 32)", minSecretBytes)
	}
	return standardwebhooks.NewWebhookRaw(key)
}

func newWebhooks(ctx context.Context, s *Server) (*webhooks, error) {
	signer, err := parseWebhookSecret(s.config.WebhookSecret)
	if err != nil {
		return nil, err
	}
	outbox, err := s.journal.Outbox(ctx)
	return &webhooks{s, outbox, signer, &http.Client{
		Timeout:   webhookTimeout,
		Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, MaxIdleConnsPerHost: webhookConnections, IdleConnTimeout: time.Minute},
		// Following one would turn the POST into a GET, and count that as delivered.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}, err
}

// run delivers until the context ends, and then for one webhookTimeout at most, while any is due.
func (w *webhooks) run(ctx context.Context) {
	defer w.http.CloseIdleConnections()
	work, abort := clock.WithGrace(ctx, clock.System, webhookTimeout)
	defer abort()

	var complained time.Time
	for work.Err() == nil {
		last := ctx.Err() != nil
		busy, err := w.round(work)
		if err != nil && time.Since(complained) > time.Minute {
			complained = time.Now()
			w.log.WarnContext(ctx, "a webhook failed, and will be sent again", "url", redact.URL(w.config.WebhookURL), "cause", err)
		}
		if busy {
			continue
		}
		if last {
			return
		}
		clock.Sleep(ctx, w.config.Relayer.Poll/4)
	}
}

// round reports whether it delivered anything.
func (w *webhooks) round(ctx context.Context) (busy bool, err error) {
	deliveries, err := w.outbox.Take(ctx, webhookRound, webhookLease)
	if err != nil || len(deliveries) == 0 {
		return false, err
	}
	var sending errgroup.Group
	sending.SetLimit(webhookConnections)
	for _, d := range deliveries {
		sending.Go(func() error {
			err := w.deliver(ctx, d.Change)
			w.metrics.webhooks.WithLabelValues(lo.Ternary(err == nil, "delivered", "failed")).Inc()
			if err != nil {
				d.RetryAt = time.Now().Add(min(w.config.Relayer.Poll<<min(d.Attempts, 20), longestWebhookPause))
			}
			return err
		})
	}
	err = errors.Join(sending.Wait(), w.outbox.Finish(context.WithoutCancel(ctx), deliveries))
	return slices.ContainsFunc(deliveries, func(d *store.Delivery) bool { return d.RetryAt.IsZero() }), err
}

func (w *webhooks) deliver(ctx context.Context, change store.Change) error {
	body, err := json.Marshal(wire.Event{Type: wire.EventType, Timestamp: change.Time.UTC(), Data: changeOf(change)})
	if err != nil {
		return err
	}
	id, now := fmt.Sprintf("msg_%x_%d", change.ID[:16], change.Cursor), time.Now()
	signature, err := w.signer.Sign(id, now, body)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, w.config.WebhookURL, bytes.NewReader(body))
	if err != nil {
		return errors.Unwrap(err)
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set(standardwebhooks.HeaderWebhookID, id)
	request.Header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standardwebhooks.HeaderWebhookSignature, signature)
	response, err := w.http.Do(request)
	if err != nil {
		return errors.Unwrap(err) // less the URL, which may hold a secret
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, 64<<10) // so that the connection can be used again
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("the receiver answered %d", response.StatusCode)
	}
	return nil
}
