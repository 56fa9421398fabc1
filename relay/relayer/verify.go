package relayer

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/sync/errgroup"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
)

// candidate is a message on its way into the journal.
type candidate struct {
	journal.Entry
	invalid error // why it is not a well-signed message for this relay
	refusal error // why the caller does not want it relayed
}

// verify checks signatures on all cores. It works on copies, since verifying rewrites a signature.
func (r *Relayer) verify(ctx context.Context, requests []Request) ([]*candidate, error) {
	candidates := make([]*candidate, len(requests))
	var next atomic.Int64
	workers, ctx := errgroup.WithContext(ctx)
	for range min(len(requests), runtime.GOMAXPROCS(0)) {
		workers.Go(func() error {
			for i := next.Add(1) - 1; i < int64(len(requests)) && ctx.Err() == nil; i = next.Add(1) - 1 {
				c := &candidate{Entry: r.entry(requests[i])}
				c.invalid = r.client.Verify(ctx, c.Signed)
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

func (r *Relayer) entry(request Request) journal.Entry {
	m, variant := new(*request.Message), r.client.Variant()
	entry := journal.Entry{ID: m.ID(), Signed: m, Origin: journal.Anonymous, Reference: request.Reference}
	if request.Origin == journal.Sponsored {
		entry.Origin = journal.Sponsored
	}
	if issuer := variant.Issuer(m.From, m.Nonce); issuer != m.From {
		entry.Submitter = issuer
	}
	entry.Lane = r.laneOf(m)
	return entry
}

// laneOf names a message's sliding lane. It is nil on the other variants.
func (r *Relayer) laneOf(m *relay.Signed) []byte {
	if r.client.Variant().Window() == 0 {
		return nil
	}
	lane, _ := r.client.Variant().Position(m.Nonce)
	return append(m.From.Bytes(), lane.Bytes()...)
}

// canSubmit reports whether one of the keys may submit a message.
func (r *Relayer) canSubmit(m *relay.Signed) (issuer common.Address, ok bool) {
	issuer = r.client.Variant().Issuer(m.From, m.Nonce)
	return issuer, issuer == m.From || slices.Contains(r.Keys(), issuer)
}
