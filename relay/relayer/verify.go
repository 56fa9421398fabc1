package relayer

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"
	"golang.org/x/sync/errgroup"

	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/sigbatch"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// candidate is a message on its way into the journal.
type candidate struct {
	store.Entry
	chainFacts
	invalid error // why it is not a well-signed message for this relay
	refusal error // why it is not to be stored
	answer  Admission

	newSlots int // how many empty storage slots it fills, or 0 if that is not known
}

// undecided reports whether the candidate has passed every check so far, and is not stored yet.
func (c *candidate) undecided() bool { return c.refusal == nil && c.answer.Status == "" }

// signatureBatchSize is how many signatures one core verifies together. Larger batches are hardly quicker.
const signatureBatchSize = 512

// verify checks signatures on all cores. It works on copies, since verifying rewrites a signature.
func (r *Relayer) verify(ctx context.Context, requests []Request) ([]*candidate, error) {
	now := r.now()
	candidates := make([]*candidate, len(requests))
	for i, request := range requests {
		if request.Message == nil {
			return nil, fmt.Errorf("message %d is nil", i)
		}
		candidates[i] = &candidate{Entry: r.entry(request, now), refusal: request.Refusal, newSlots: policy.NewSlots(request)}
		if request.Message.Kind == relay.Authorization {
			candidates[i].held = policy.SimulatedFunds(request)
		}
	}
	var keyChecks errgroup.Group
	keyChecks.SetLimit(runtime.GOMAXPROCS(0))
	for some := range slices.Chunk(lo.Reject(candidates, isAuthorization), signatureBatchSize) {
		keyChecks.Go(func() error { return r.proveByKey(ctx, some) })
	}
	if err := keyChecks.Wait(); err != nil {
		return nil, err
	}
	nodeChecks, ctx := errgroup.WithContext(ctx)
	nodeChecks.SetLimit(runtime.GOMAXPROCS(0))
	for _, c := range candidates {
		if c.Signed.Proof == relay.ByKey {
			c.invalid = r.kind.verify(ctx, c.Signed)
			continue
		}
		nodeChecks.Go(func() error { // a smart account's signature needs the node
			c.invalid = r.kind.verify(ctx, c.Signed)
			if c.invalid != nil && relay.ReasonCode(c.invalid) == "" {
				return fmt.Errorf("verify message %s: %w", c.ID, c.invalid)
			}
			return nil
		})
	}
	return candidates, nodeChecks.Wait()
}

// proveByKey sets each message's Proof, to ByKey if it has an ordinary signature by its payer.
func (r *Relayer) proveByKey(ctx context.Context, candidates []*candidate) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	signatures := make([]sigbatch.Signature, len(candidates))
	for i, c := range candidates {
		signatures[i] = sigbatch.Signature{Signer: c.Signed.From, Digest: c.ID, Bytes: c.Signed.Signature}
	}
	for i, valid := range r.signatures.Verify(signatures) {
		candidates[i].Signed.Proof = lo.Ternary(valid, relay.ByKey, relay.Unverified)
	}
	return nil
}

func (r *Relayer) entry(request Request, now time.Time) store.Entry {
	entry := store.NewEntry(r.client.Variant(), new(*request.Message), store.Anonymous, now)
	entry.Reference = request.Reference
	entry.Urgent = request.Urgent
	if request.Sponsored {
		entry.Origin = store.Sponsored
		entry.Customer = request.Customer
	}
	return entry
}

// laneOf names a message's sliding lane. It is empty on the other variants.
func (r *Relayer) laneOf(m *relay.Signed) string {
	return string(lane.Name(r.client.Variant(), &m.Message))
}

// canSubmit reports whether one of the keys may submit a message.
func (r *Relayer) canSubmit(m *relay.Signed) (issuer common.Address, ok bool) {
	if m.Kind == relay.Authorization {
		return m.From, true
	}
	issuer = r.client.Variant().Issuer(m.From, m.Nonce)
	return issuer, issuer == m.From || slices.Contains(r.keys, issuer)
}
