package relayer

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/sync/errgroup"

	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// candidate is a message on its way into the journal.
type candidate struct {
	store.Entry
	invalid error // why it is not a well-signed message for this relay
	refusal error // why it is not to be stored
	answer  Admission
}

// undecided reports whether the candidate has passed every check so far, and is not stored yet.
func (c *candidate) undecided() bool { return c.refusal == nil && c.answer.Status == "" }

// verify checks signatures on all cores. It works on copies, since verifying rewrites a signature.
func (r *Relayer) verify(ctx context.Context, requests []Request) ([]*candidate, error) {
	candidates := make([]*candidate, len(requests))
	now := r.now()
	var next atomic.Int64
	workers, ctx := errgroup.WithContext(ctx)
	for range min(len(requests), runtime.GOMAXPROCS(0)) {
		workers.Go(func() error {
			for i := next.Add(1) - 1; i < int64(len(requests)) && ctx.Err() == nil; i = next.Add(1) - 1 {
				c := &candidate{Entry: r.entry(requests[i], now), refusal: requests[i].Refusal}
				c.invalid = r.kind.verify(ctx, c.Signed)
				if c.invalid != nil && relay.ReasonCode(c.invalid) == "" {
					return fmt.Errorf("verify message %s: %w", c.ID, c.invalid)
				}
				candidates[i] = c
			}
			return ctx.Err()
		})
	}
	return candidates, workers.Wait()
}

func (r *Relayer) entry(request Request, now time.Time) store.Entry {
	m, variant := new(*request.Message), r.client.Variant()
	entry := store.Entry{ID: m.ID(), Signed: m, Origin: store.Anonymous, Reference: request.Reference, Admitted: now}
	if request.Sponsored {
		entry.Origin = store.Sponsored
	}
	if issuer := variant.Issuer(m.From, m.Nonce); issuer != m.From {
		entry.Submitter = issuer
	}
	if lane := r.laneOf(m); lane != "" {
		entry.Lane = []byte(lane)
	}
	return entry
}

// laneOf names a message's sliding lane. It is empty on the other variants.
func (r *Relayer) laneOf(m *relay.Signed) string {
	if r.client.Variant().Window() == 0 {
		return ""
	}
	lane, _ := r.client.Variant().Position(m.Nonce)
	return string(append(m.From.Bytes(), lane.Bytes()...))
}

// canSubmit reports whether one of the keys may submit a message.
func (r *Relayer) canSubmit(m *relay.Signed) (issuer common.Address, ok bool) {
	issuer = r.client.Variant().Issuer(m.From, m.Nonce)
	return issuer, issuer == m.From || slices.Contains(r.Keys(), issuer)
}
