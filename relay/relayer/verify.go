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

	newSlots int // that it fills, or 0 if that is not known
}

// undecided reports whether the candidate has passed every check so far, and is not stored yet.
func (c *candidate) undecided() bool { return c.refusal == nil && c.answer.Status == "" }

// signaturesTogether is how many signatures one core checks at a time. More would be hardly quicker for each.
const signaturesTogether = 512

// verify checks signatures on all cores. It works on copies, since verifying rewrites a signature.
func (r *Relayer) verify(ctx context.Context, requests []Request) ([]*candidate, error) {
	candidates, now := make([]*candidate, len(requests)), r.now()
	for i, request := range requests {
		if request.Message == nil {
			return nil, fmt.Errorf("message %d is nil", i)
		}
		candidates[i] = &candidate{Entry: r.entry(request, now), refusal: request.Refusal, newSlots: policy.NewSlots(request)}
		if request.Message.Kind == relay.Authorization {
			candidates[i].held = policy.SimulatedFunds(request)
		}
	}
	var provers errgroup.Group
	provers.SetLimit(runtime.GOMAXPROCS(0))
	for some := range slices.Chunk(lo.Reject(candidates, isAuthorization), signaturesTogether) {
		provers.Go(func() error { return r.proveByKey(ctx, some) })
	}
	if err := provers.Wait(); err != nil {
		return nil, err
	}
	askers, ctx := errgroup.WithContext(ctx)
	askers.SetLimit(runtime.GOMAXPROCS(0))
	for _, c := range candidates {
		if c.Signed.Proof == relay.ByKey {
			c.invalid = r.kind.verify(ctx, c.Signed)
			continue
		}
		askers.Go(func() error { // a smart account's signature needs the node
			if c.invalid = r.kind.verify(ctx, c.Signed); c.invalid != nil && relay.ReasonCode(c.invalid) == "" {
				return fmt.Errorf("verify message %s: %w", c.ID, c.invalid)
			}
			return nil
		})
	}
	return candidates, askers.Wait()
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
		if candidates[i].Signed.Proof = relay.Unverified; valid {
			candidates[i].Signed.Proof = relay.ByKey
		}
	}
	return nil
}

func (r *Relayer) entry(request Request, now time.Time) store.Entry {
	entry := store.NewEntry(r.client.Variant(), new(*request.Message), store.Anonymous, now)
	if entry.Reference, entry.Urgent = request.Reference, request.Urgent; request.Sponsored {
		entry.Origin, entry.Customer = store.Sponsored, request.Customer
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
