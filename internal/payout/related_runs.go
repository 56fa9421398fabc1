package payout

import (
	"context"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/evidence"
	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// finderOf returns the evidence finder for a relay, which may be known only from the journal.
func (r *Run) finderOf(ctx context.Context, address common.Address) (*evidence.Finder, error) {
	for _, finder := range r.relays {
		if finder.Client().Domain().Relay == address {
			return finder, nil
		}
	}
	client, err := relay.NewClient(ctx, r.config.Client.Backend(), address)
	if err != nil {
		return nil, err
	}
	j, err := r.config.Journal.Chain().Relay(ctx, address)
	return evidence.New(client, j), err
}

// readAhead reads the nonces that a look-up usually needs, in one request for each relay.
func (r *Run) readAhead(ctx context.Context) (err error) {
	named := func(id string) store.RunKey {
		key := r.key()
		key.ID = id
		return key
	}
	for i, finder := range r.relays {
		variant := finder.Client().Variant()
		claims := claimsOf(variant, named(r.defaultID()), lane.RunWidth)
		if r.ID() != "" {
			count := lane.RunWidth
			if i == 0 {
				count = r.ownCount()
			}
			claims = slices.Concat(claims, claimsOf(variant, r.key(), count), claimsOf(variant, named(r.ID()+OwedSuffix), lane.RunWidth),
				[]relay.Claim{singleClaim(variant, named(firstID(r.ID())))})
		}
		if r.relays[i], err = finder.ReadAhead(ctx, claims, r.view); err != nil {
			return err
		}
	}
	return nil
}

// singleClaim returns the nonce that `sign --id` uses for a run's id.
func singleClaim(variant *relay.Variant, key store.RunKey) relay.Claim {
	return relay.Claim{Payer: key.Payer, Nonce: variant.Nonce(key.Payer, lane.Payment(key.Token, key.ID), 0)}
}

// isSamePayerAndRelay reports whether a run has this run's payer and relay.
func (r *Run) isSamePayerAndRelay(key store.RunKey) bool {
	return key.Payer == r.own.Payer && key.Relay == r.own.Relay
}

// firstID strips the suffixes from a remainder's id, which leaves the id of the original run.
func firstID(id string) string {
	for strings.HasSuffix(id, OwedSuffix) {
		id = strings.TrimSuffix(id, OwedSuffix)
	}
	return id
}

// isOrigin reports whether this run is a remainder of h: a run that pays what h left unpaid.
func (r *Run) isOrigin(h *history) bool { return len(h.ID) < len(r.ID()) }

// findRelated returns the other runs that are part of the same payout, oldest id first. They are single payments
// under the first id, the runs of which this one is a remainder, runs under the same id by another payer or on
// another relay, and this run's remainders.
func (r *Run) findRelated(ctx context.Context) ([]*history, error) {
	related, err := r.findSinglePayments(ctx, firstID(r.ID()))
	if err != nil {
		return nil, err
	}
	for id := firstID(r.ID()); ; id += OwedSuffix {
		keys, err := r.findID(ctx, id)
		if err != nil {
			return nil, err
		}
		if len(keys) == 0 && len(id) > len(r.ID()) {
			return related, nil
		}
		for _, key := range keys {
			h, err := r.readHistory(ctx, key, maxMessages)
			if err != nil {
				return nil, err
			}
			related = append(related, h)
		}
	}
}

// findID returns where an id has been used, apart from this run: by any payer that the journal
// knows of, and by this payer on the relays that are searched. On those it reads the first lane of
// nonces, which is 12,800 rows.
func (r *Run) findID(ctx context.Context, id string) (keys []store.RunKey, _ error) {
	for _, record := range r.records {
		if record.ID == id && record.RunKey != r.key() {
			keys = append(keys, record.RunKey)
		}
	}
	for _, finder := range r.relays {
		client, key := finder.Client(), r.key()
		key.Relay, key.ID = client.Domain().Relay, id
		if key == r.key() || slices.Contains(keys, key) {
			continue
		}
		spent, err := finder.Spent(ctx, claimsOf(client.Variant(), key, lane.RunWidth), r.view)
		if err != nil {
			return nil, err
		}
		if len(spent) > 0 {
			keys = append(keys, key)
		}
	}
	return keys, nil
}

// findSinglePayments returns the payments that `sign --id` has made under an id: by any payer that the journal knows
// of, and by this payer on the relays that are searched.
func (r *Run) findSinglePayments(ctx context.Context, id string) (found []*history, _ error) {
	signed, err := r.config.Journal.Chain().SignedUnder(ctx, r.own.Token, id)
	if err != nil {
		return nil, err
	}
	var keys []store.RunKey
	if signed != nil {
		keys = append(keys, store.RunKey{Relay: signed.Domain.Relay, Token: signed.Token, Payer: signed.From, ID: id})
	}
	for _, finder := range r.relays {
		key := r.key()
		key.Relay, key.ID = finder.Client().Domain().Relay, id
		if !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	for i, key := range keys {
		finder, err := r.finderOf(ctx, key.Relay)
		if err != nil {
			return nil, err
		}
		h := &history{RunKey: key, single: true, claims: []relay.Claim{singleClaim(finder.Client().Variant(), key)}}
		if h.closures, err = r.closures(ctx, finder, h.claims); err != nil {
			return nil, err
		}
		submitted, err := finder.Journal().Claimants(ctx, h.claims)
		if err != nil {
			return nil, err
		}
		if signedHere := signed != nil && i == 0; signedHere || len(submitted) > 0 || h.begun() {
			found = append(found, h)
		}
	}
	return found, nil
}
